"""Refuse to hand out a question whose handout would hold its own graded answer."""

from collections.abc import Sequence

from autograder.author.chapter import Question
from autograder.author.exercise import Exercise
from autograder.author.plain_data import encoded_example
from autograder.author.problem import DrawnProblem
from autograder.author.problem_audit import gives_itself_away
from autograder.model.key import ExerciseKey, Key

# A shorter model answer, such as "Yes", may well be in the question.
MIN_MODEL_ANSWER = 20


def refuse_giveaways(questions: Sequence[Question], key: Key) -> None:
    for question in questions:
        if isinstance(question, Exercise):
            if not key[question.name].parameters:
                raise question.fault(
                    "it takes no arguments, so its example would show the answer. For a number "
                    "or a choice, use @chapter.problem"
                )
            if _has_only_its_example(question, key[question.name]):
                raise question.fault(
                    "its only case is its example, which shows the answer. Add cases that are "
                    "drawn at random"
                )
        elif isinstance(question, DrawnProblem):
            if gives_itself_away(key.problems[question.name].variants):
                raise question.fault(
                    "its statement holds its answer or its working. Move that to `solution`"
                )
        elif len(model := question.model_answer) > MIN_MODEL_ANSWER and model in question.prompt:
            raise question.fault("its prompt holds its model answer. Keep that in `answer` alone")


def _has_only_its_example(exercise: Exercise, key: ExerciseKey) -> bool:
    example = encoded_example(exercise)
    return all(case.arguments == example for case in key.cases)
