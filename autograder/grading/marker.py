"""Mark one student's files: find the work, run it, judge it, and give follow-through credit."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from autograder.grading.explanations import Explanations
from autograder.grading.job import Job
from autograder.judge import blame_helpers, judge
from autograder.model.answer import Attempt
from autograder.model.errors import InputError
from autograder.model.result import UNREADABLE, Marked
from autograder.model.show import listing
from autograder.model.verdict import Status, Verdict
from autograder.run.runner import Run, Runner
from autograder.submission.program import Program

if TYPE_CHECKING:
    from autograder.grading.reference_server import ReferenceServer

MAX_FATAL_STATEMENTS = 10


class Marker:
    def __init__(self, job: Job) -> None:
        self.key = job.key
        self.runner = Runner(job.key, job.limits, job.confinement != "off", job.hidden)
        if job.confinement == "required" and (excuse := self.runner.launcher.unconfined):
            self.runner.close()
            raise InputError(f"Student code cannot be confined here ({excuse}), so none was run.")
        self.references: ReferenceServer | None = None
        if job.solutions:
            from autograder.grading import reference_server

            self.references = reference_server.ReferenceServer(
                job.solutions_folder, job.solutions, job.limits
            )

    def close(self) -> None:
        if self.references:
            self.references.close()
        self.runner.close()

    def mark(self, program: Program, names: Sequence[str], known: Marked | None = None) -> Marked:
        """Exercises that `known` has a verdict for are not run again."""
        if not program.statements:
            cause = "; ".join(program.unreadable) or _nothing_found(program)
            return Marked.without_work(self.key, names, UNREADABLE, cause)
        marking = _Marking(self, program, names, known.verdicts if known else {})
        return Marked(
            {name: marking.verdict(name) for name in names},
            unreadable_files=program.unreadable,
            failed=list(
                dict.fromkeys([*(known.failed if known else []), *marking.explanations.failed()])
            ),
            skipped=marking.explanations.skipped(),
            unconfined=self.runner.launcher.unconfined,
            doubts=marking.explanations.doubts(),
        )


class _Marking:
    """The state of one submission. Verdicts are asked for in course order."""

    def __init__(
        self, marker: Marker, program: Program, names: Sequence[str], known: dict[str, Verdict]
    ) -> None:
        self.marker, self.key, self.program = marker, marker.key, program
        self.slices = {name: part for name in names if (part := program.slice_for(name))}
        self.run, self.wider_run = Run(), Run()
        self.explanations = Explanations(self.key, program, self.slices, self.run.failures)
        self.done = dict(known)

    def verdict(self, name: str) -> Verdict:
        if name not in self.done:
            self.done[name] = (
                self._answered(name) if name in self.slices else self.explanations.unanswered(name)
            )
        return self.done[name]

    def _answered(self, name: str) -> Verdict:
        part = self.slices[name]
        helpers = [helper for helper in self.key.earlier(name) if helper in part.names]
        # A helper that this run does not grade could be wrong too.
        suspects = [h for h in helpers if not self.done.get(h) or self.done[h].follow_through]
        # If a helper hit a limit, so would this. Trying follow-through first saves the wait.
        rerun = self._rerun(name, suspects) if self._calls_a_stopped_helper(name) else None
        verdict = rerun or self._own_verdict(name)
        if not verdict and suspects:
            verdict = self._follow_through(name, verdict, suspects, rerun)
        elif verdict is rerun:
            verdict = self._credited(name, verdict.credit, suspects)
        verdict.helpers, verdict.file = helpers, part.file
        verdict.code = self.explanations.code(name, part)
        verdict.notes += self.explanations.notes(name, part, bool(verdict))
        return verdict

    def _calls_a_stopped_helper(self, name: str) -> bool:
        stopped = {
            other for other, attempt in self.run.attempts.items() if attempt and attempt.stopped
        }
        return not stopped.isdisjoint(self.slices[name].names.intersection(self.key.earlier(name)))

    def _own_verdict(self, name: str) -> Verdict:
        while name not in self.run.attempts and len(self.run.fatal) < MAX_FATAL_STATEMENTS:
            waiting = {
                other: part
                for other, part in self.slices.items()
                if other == name
                or not (
                    other in self.run.attempts
                    or other in self.done
                    or self._calls_a_stopped_helper(other)
                )
            }
            self.marker.runner.step(self.program, waiting, self.run)
        verdict = self._judged(name, self.run)
        if not verdict and _raised(self.run.attempts.get(name)):
            return self._with_more_of_its_file(name, verdict)
        return verdict

    def _with_more_of_its_file(self, name: str, own: Verdict) -> Verdict:
        """An exception may be our doing, through a statement that we skipped."""
        run = self.wider_run
        wider = {
            other: self.program.widened(part)
            for other, part in self.slices.items()
            if _raised(self.run.attempts.get(other)) and other not in {*run.attempts, *self.done}
        }
        # One accident ends the attempt, so that it costs seconds at most.
        is_sound = not self.run.fatal and not run.fatal
        if (
            name in wider
            and is_sound
            and {*wider[name].statements} - {*self.slices[name].statements}
        ):
            self.marker.runner.step(self.program, wider, run)
        if (second := self._judged(name, run)).credit <= own.credit:
            return own
        self.slices[name] = self.program.widened(self.slices[name])
        return second

    def _judged(self, name: str, run: Run) -> Verdict:
        if attempt := run.attempts.get(name):
            return judge(self.key[name], attempt)
        advice = f"After your code had run, there was no function called `{name}`."
        return Verdict(name, self.key[name].points, Status.ERROR, advice=advice)

    def _rerun(self, name: str, helpers: Sequence[str]) -> Verdict | None:
        """Only the credit of this verdict may be used: its text could quote reference values."""
        if not self.marker.references:
            return None
        run = Run(fatal=set(self.run.fatal))
        while name not in run.attempts and len(run.fatal) < MAX_FATAL_STATEMENTS:
            self.marker.runner.step(
                self.program, {name: self.slices[name]}, run, helpers, self.marker.references
            )
        return self._judged(name, run)

    def _follow_through(
        self, name: str, own: Verdict, suspects: list[str], rerun: Verdict | None
    ) -> Verdict:
        rerun = rerun if rerun is not None else self._rerun(name, suspects)
        if rerun is not None and rerun.credit > own.credit:
            return self._credited(name, rerun.credit, suspects)
        if rerun is None or own.status != Status.PARTIAL or rerun.credit < own.credit:
            missing = [helper for helper in suspects if not self.program.binders(helper)]
            blame_helpers(own, [helper for helper in suspects if helper in self.done], missing)
        if rerun is not None and any(helper in self.done for helper in suspects):
            own.notes.append(
                f"Even with a correct {_names(suspects)}, it has a mistake of its own."
            )
        return own

    def _credited(self, name: str, credit: float, helpers: list[str]) -> Verdict:
        causes = [h for h in helpers if h not in self.done or not self.done[h]] or helpers
        verdict = Verdict(
            name, self.key[name].points, Status.CORRECT, credit, follow_through=causes
        )
        verdict.advice = (
            f"Follow-through credit: this is right when given a correct {_names(causes)}."
        )
        if credit < 1:
            verdict.status = Status.PARTIAL
            verdict.advice = (
                f"Follow-through credit: this was marked with a correct {_names(causes)}. It still "
                f"fails some cases, so it has a mistake of its own. Fix `{causes[0]}`, and `check` "
                "will show you where."
            )
        return verdict


def _raised(attempt: Attempt | None) -> bool:
    errors = {answer.error for answer in attempt.answers} if attempt else set()
    return bool(errors - {"", "NotImplementedError"})


def _names(names: Sequence[str]) -> str:
    return listing([f"`{name}`" for name in names])


def _nothing_found(program: Program) -> str:
    if not program.files:
        return "the submission is empty"
    return f"there is no notebook or .py file, only {listing(list(program.files)[:5])}"
