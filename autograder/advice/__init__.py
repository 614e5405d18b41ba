"""Read a wrong answer as a teaching assistant would: find the line, or show what happened.

It runs beside the student's code, with the practice cases alone, and never changes a mark.
"""

from autograder.advice.search import advice_for

__all__ = ["advice_for"]
