"""What leaves the instructor's machine: zips for students and for Gradescope, and exams."""
