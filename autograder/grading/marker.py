"""Mark one student's files: run them, choose between them, and give follow-through credit."""

import contextlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from autograder.grading import explanations
from autograder.grading.by_hand.answers import WrittenWork
from autograder.grading.by_hand.drawing import Drawing, as_one_cell
from autograder.grading.file_choice import FileChoice, doubts_about
from autograder.grading.follow_through import Helped, try_with_help, with_follow_through
from autograder.grading.job import Job
from autograder.grading.our_faults import own_up
from autograder.grading.problem_answers import Jottings, id_in, problem_verdict
from autograder.grading.revisit import Revisit, fails_in_practice, quoting_only
from autograder.grading.trail import Trail, Try
from autograder.grading.tries import Tries
from autograder.judge import is_explained
from autograder.model.errors import InputError
from autograder.model.problem import STUDENT_ID
from autograder.model.result import UNREADABLE, Marked
from autograder.model.show import listing
from autograder.model.verdict import Status, Verdict
from autograder.run.launch import ForkServer, Launcher
from autograder.run.reach import MISSING
from autograder.run.remote import RemoteSession
from autograder.run.watch import Watched
from autograder.submission import mentions
from autograder.submission.cells import Cell
from autograder.submission.work import Work

if TYPE_CHECKING:
    from autograder.grading.reference_server import ReferenceServer

MAX_FILES_RUN = 30


class Marker:
    """Marks one submission at a time. Without a `server` to share, it starts its own."""

    def __init__(self, job: Job, server: ForkServer | None = None) -> None:
        self.job, self._cleanup = job, contextlib.ExitStack()
        if not server:
            server = ForkServer(job.confinement != "off", job.hidden)
            self._cleanup.callback(server.close)
        self.launcher = Launcher(server, job.limits)
        self._cleanup.callback(self.launcher.close)
        if job.confinement == "required" and (excuse := self.launcher.unconfined):
            self.close()
            raise InputError(f"Student code cannot be confined here ({excuse}), so none was run.")
        self.references: ReferenceServer | None = None
        if job.solutions:
            from autograder.grading import reference_server

            self.references = reference_server.ReferenceServer(
                job.solutions_folder, {**job.solutions, **job.key.data}, job.limits
            )
            self._cleanup.callback(self.references.close)

    def close(self) -> None:
        self._cleanup.close()

    def mark(self, work: Work, names: Sequence[str], known: Marked | None = None) -> Marked:
        """Exercises that `known` has a verdict for are not run again."""
        if not work.code:
            cause = "; ".join(work.unreadable) or _nothing_found(work)
            return Marked.without_work(self.job.key, names, UNREADABLE, cause)
        known = known or Marked({})
        marking = _Marking(
            self, work, [n for n in names if n not in known.verdicts], known.verdicts
        )
        trails = marking.run()
        return Marked(
            {name: marking.verdicts[name] for name in names},
            unreadable_files=work.unreadable,
            failed=list(dict.fromkeys(known.failed + explanations.failed_code(trails))),
            skipped=explanations.skipped_code(trails),
            unconfined=self.launcher.unconfined,
            doubts=list(dict.fromkeys(known.doubts + marking.doubts)),
            student_id=known.student_id or id_in(marking.jottings),
        )

    @contextlib.contextmanager
    def session(
        self, work: Work, file: str, names: Collection[str], stand_ins: Collection[str]
    ) -> Iterator[RemoteSession]:
        job = self.job
        # Tables are built in the child, whether or not the student's own code imports pandas.
        imports = work.imports() | {"pandas" for e in job.key.exercises.values() if e.has_tables}
        process = self.launcher.start(imports, work.beside(file, job.key.data))
        watched = [*job.key.problems, STUDENT_ID] if job.key.problems else []
        with contextlib.closing(Watched(process, self.launcher.scratch)) as child:
            yield RemoteSession(
                child, job.key, job.limits, names, stand_ins, self.references, watched
            )


class _Marking:
    """The state of one submission."""

    def __init__(
        self, marker: Marker, work: Work, names: list[str], known: dict[str, Verdict]
    ) -> None:
        self.marker, self.key, self.work = marker, marker.job.key, work
        self.names = [name for name in names if name in self.key.exercises]
        self.problems = [name for name in names if name in self.key.problems]
        self.written = [name for name in names if name in self.key.written]
        self.jottings: dict[str, Jottings] = {}
        self.verdicts = dict(known)
        self.doubts: list[str] = []
        self.trail_of: dict[str, Trail] = {}

    def run(self) -> list[Trail]:
        """Fill in `verdicts`, and return the trails that the student should hear about."""
        sought = [*self.names, *self.problems]
        files = [f for f in self.work.files_that_may_answer(sought) if sought and self.work.code[f]]
        if len(files) > MAX_FILES_RUN:
            self.doubts.append(f"has {len(files)} files with answers; {MAX_FILES_RUN} were run")
        trails, to_the_end = [], len(files) > 1 or bool(self.problems)
        for file in files[-MAX_FILES_RUN:]:
            cells = self.work.code[file]
            self.jottings[file] = jottings = Jottings(self.key, self.problems, cells)
            trails.append(
                self._try(Trail(cells), self.names, to_the_end=to_the_end, jottings=jottings)
            )
        choices = {name: FileChoice(name, trails, self.key) for name in self.names}
        self.doubts += doubts_about(list(choices.values()))
        self.trail_of = {name: c.chosen for name, c in choices.items() if c.chosen}
        for trail in trails:
            self._borrow_answers_for(trail)
        suspects = {name: self._suspects(name) for name in self.trail_of}
        helped = self._follow_through(suspects)
        for name in self.names:
            if name in self.trail_of:
                verdict = self._answered(name, suspects[name], helped.get(name))
                verdict.notes += choices[name].notes()
            else:
                verdict = explanations.unanswered(name, self.key, self.work, trails)
            tried_in = [self.trail_of[name]] if name in self.trail_of else trails
            own_up(verdict, self.key[name], tried_in, self.work, self.marker.job.limits)
            self.verdicts[name] = verdict
        self._advise(suspects, helped)
        for name, choice in choices.items():
            self.verdicts[name].doubts += choice.doubts(self.verdicts[name].credit)
        self._mark_problems(trails)
        if self.written:
            written = WrittenWork(self.work, self.key, partial(self._draw, trails))
            self.verdicts |= {n: written.verdict(self.key.written[n]) for n in self.written}
        if not all(self.verdicts[name] for name in sought):
            self.doubts += [
                f"has its own {file}, which differs from the one that it was graded with"
                for file in self.work.differing_copies(self.key.data)
            ]
        return trails

    def _mark_problems(self, trails: list[Trail]) -> None:
        for name in self.problems:
            verdict = problem_verdict(self.key.problems[name], self.jottings, self.work.files)
            if verdict.status == Status.NOT_ATTEMPTED:
                explanations.explain_absence(verdict, self.key.problems[name], self.work, trails)
            own_up(verdict, None, trails, self.work, self.marker.job.limits)
            self.verdicts[name] = verdict

    def _draw(self, trails: list[Trail], plot: Sequence[Cell]) -> tuple[list[str], Trail]:
        file = plot[0].file
        cells, plot = as_one_cell(self.work.code[file], plot)
        trail = Trail(cells)
        for earlier in trails:
            trail.failures |= {c: f for c, f in _again(earlier).failures.items() if c in cells}
        start = partial(self.marker.session, self.work, file, (), ())
        return Drawing(trail, plot, self.key, self.marker.job.limits, start).pictures(), trail

    def _advise(self, suspects: dict[str, list[str]], helped: dict[str, Helped]) -> None:
        """One child for each trail and set of stand-ins."""
        visits: dict[tuple[Trail, frozenset[str]], dict[str, Try]] = defaultdict(dict)
        for name, trail in self.trail_of.items():
            if (verdict := self.verdicts[name]) or verdict.doubts or not (best := trail.best(name)):
                continue
            if suspects[name]:
                is_wanted = name in helped and helped[name].is_unexplained
            else:
                is_wanted = not is_explained(verdict) and fails_in_practice(self.key[name], best)
            if is_wanted:
                visits[trail, frozenset(suspects[name])][name] = best
        for (trail, stand_ins), tries in visits.items():
            start = partial(self.marker.session, self.work, trail.file, tries, stand_ins)
            moments = {name: each.moment for name, each in tries.items()}
            revisit = Revisit(_again(trail), self.key, self.marker.job.limits, moments, start)
            for name, advice in revisit.advice().items():
                verdict = self.verdicts[name]
                verdict.take(quoting_only(verdict.code, advice) if stand_ins else advice)

    def _try(
        self,
        trail: Trail,
        names: Sequence[str],
        stand_ins: Collection[str] = (),
        presume: bool = True,
        to_the_end: bool = False,
        jottings: Jottings | None = None,
    ) -> Trail:
        start = partial(self.marker.session, self.work, trail.file, names, stand_ins)
        presume = presume and self.marker.references is not None and not stand_ins
        limits = self.marker.job.limits
        return Tries(trail, self.key, limits, names, start, presume, to_the_end, jottings).run()

    def _borrow_answers_for(self, trail: Trail) -> None:
        """Run first the other files that have the earlier answers which this one lacks."""
        lacking = {
            name: set(self._helpers(name)) - trail.answered
            for name, own in self.trail_of.items()
            if own is trail and not trail.is_right(name)
        }
        names = [name for name, helpers in lacking.items() if helpers]
        earlier = set(self.key.earlier(names[-1])) - trail.answered if names else set()
        lent = [
            cell
            for file, cells in list(self.work.code.items())[-MAX_FILES_RUN:]
            if file != trail.file and any(mentions.defined(c.source) & earlier for c in cells)
            for cell in cells
        ]
        if lent:
            second = self._try(_again(trail, lent), names)
            for name in names:
                if _credit(second, name) >= _credit(trail, name) and second.best(name):
                    self.trail_of[name] = second

    def _helpers(self, name: str) -> list[str]:
        best = self.trail_of[name].best(name)
        return [h for h in self.key.earlier(name) if best and h in best.sighting.names]

    def _suspects(self, name: str) -> list[str]:
        """The helpers of a failing answer, apart from those that it calls in a form found right."""
        best = self.trail_of[name].best(name)
        if not best or best.verdict:
            return []

        def is_cleared(helper: str) -> bool:
            if known := self.verdicts.get(helper):
                return not known.follow_through
            own = self.trail_of[helper].best(helper) if helper in self.trail_of else None
            seen = best.sighting.names[helper]
            return bool(own and own.verdict and own.sighting.names[helper] == seen)

        return [helper for helper in self._helpers(name) if not is_cleared(helper)]

    def _follow_through(self, suspects: dict[str, list[str]]) -> dict[str, Helped]:
        helped: dict[str, Helped] = {}
        if not self.marker.references:
            return helped
        for trail in dict.fromkeys(self.trail_of.values()):
            own = [name for name in suspects if self.trail_of[name] is trail]

            def rerun(names: list[str], stand_ins: set[str], trail: Trail = trail) -> Trail:
                return self._try(_again(trail), names, stand_ins)

            helped |= try_with_help({n: suspects[n] for n in own if suspects[n]}, self.key, rerun)
            settled = {name for name in helped if helped[name].credit == 1}
            # Waiting for these was put off in the hope that follow-through would settle them.
            if owed := [n for n in own if _is_presumed(trail, n) and n not in settled]:
                self.trail_of |= dict.fromkeys(owed, self._try(_again(trail), owed, presume=False))
        return helped

    def _answered(self, name: str, suspects: list[str], helped: Helped | None) -> Verdict:
        trail = self.trail_of[name]
        if not (best := trail.best(name)):
            return explanations.unanswered(name, self.key, self.work, [trail])
        verdict, names = best.verdict, best.sighting.names
        if suspects:
            missing = [helper for helper in suspects if names.get(helper) == MISSING]
            verdict = with_follow_through(verdict, helped, suspects, self.verdicts, missing)
        verdict.helpers, verdict.file = self._helpers(name), trail.file
        verdict.code, verdict.spans = best.sighting.code, best.sighting.spans
        verdict.notes += explanations.notes_on(name, trail, best, bool(verdict))
        return verdict


def _again(trail: Trail, lent: Sequence[Cell] = ()) -> Trail:
    """A new trail through the same cells, which need not wait for those that were left out."""
    new = Trail([*lent, *trail.cells])
    new.failures = {cell: f for cell, f in trail.failures.items() if trail.is_left_out(cell)}
    return new


def _credit(trail: Trail, name: str) -> float:
    return best.verdict.credit if (best := trail.best(name)) else 0


def _is_presumed(trail: Trail, name: str) -> bool:
    return not trail.is_right(name) and any(t and t.is_presumed for t in trail.tries[name].values())


def _nothing_found(work: Work) -> str:
    if not (files := [*work.upload.files, *work.upload.too_big]):
        return "the submission is empty"
    return f"there is no notebook or .py file, only {listing(files[:5])}"
