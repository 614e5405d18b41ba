"""Go back to the moment when a wrong answer was marked, for advice on it.

This is a new child, which is never given a secret case, and nothing in it can change a mark.
"""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import partial

from autograder.advice import advice_as_data
from autograder.grading.trail import Moment, Trail, Try
from autograder.grading.tries import Restart, Tries
from autograder.judge.outcome import compare_cases
from autograder.model.advice import Advice, advice_from
from autograder.model.key import ExerciseKey, Key
from autograder.model.limits import Limits
from autograder.run.remote import RemoteSession, Sighting
from autograder.run.watch import GARBLED, Stopped

# The search ends by its own count. This is for an operation that cannot be interrupted.
SEARCH_SECONDS = 10


class Revisit(Tries):
    def __init__(
        self,
        trail: Trail,
        key: Key,
        limits: Limits,
        moments: Mapping[str, Moment],
        start: Callable[[], AbstractContextManager[RemoteSession]],
    ) -> None:
        super().__init__(trail, key, limits, list(moments), start)
        self._waiting, self._advice = dict(moments), dict[str, Advice]()

    def advice(self) -> dict[str, Advice]:
        self._in_new_children(self._whole_notebook)
        return self._advice

    def _arrive(self, name: str, moment: Moment, sighting: Sighting) -> None:
        self._try(name, moment, sighting)

    def _try(self, name: str, moment: Moment, sighting: Sighting) -> None:
        if self._waiting.get(name) != moment:
            return
        del self._waiting[name]
        job = partial(advice_as_data, exercise=self.key[name].practice, course=set(self.key.order))
        try:
            self._advice[name] = advice_from(self._session.apply(sighting, job, SEARCH_SECONDS))
        except (Stopped, ValueError) as error:
            if self._waiting:
                raise Restart from None
            raise Stopped(str(error) or GARBLED) from None

    def _not_right(self) -> list[str]:
        return list(self._waiting)

    def _is_settled(self) -> bool:
        return not self._waiting


def fails_in_practice(exercise: ExerciseKey, best: Try) -> bool:
    if best.attempt.stopped:
        return "time limit" in best.attempt.stopped and not best.is_presumed
    return any(o.mismatch and o.case.practice for o in compare_cases(exercise, best.attempt))


def quoting_only(code: str, advice: Advice) -> Advice:
    """Beside stand-ins, any text but the student's own code could carry a reference's value."""
    leads = [lead for lead in advice.leads if lead.text in code and lead.piece in code]
    return Advice(leads, advice.needs_all, advice.is_partial) if leads == advice.leads else Advice()
