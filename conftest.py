"""Rules for every test run: the order of files, what nbval compares, and no skips in CI."""

import gc
import os
from collections.abc import Generator

import pytest

Report = pytest.TestReport | pytest.CollectReport
# Workers take whole files in turn, so a long one that started last would leave the others idle.
LONGEST_FILES = (
    "tests/run/test_accidents.py",
    "tests/site/test_pages.py",
    "tests/grading/test_record.py",
    "tests/author/test_audit.py",
    "tests/site/test_workbench_python.py",
    "tests/author/test_course.py",
    "tests/run/",
    "tests/grading/",
    "tests/report/",
    "tests/site/",
)


# Stored samples, and no lessons for nbval to run.
collect_ignore_glob = ["tests/formats/version-*"]


def pytest_xdist_auto_num_workers() -> int:
    """One more than there are cores, since many tests wait for a limit or for the browser."""
    return (os.cpu_count() or 1) + 1


def pytest_configure() -> None:
    """At the usual threshold, much of an import or a parse goes on looking for garbage."""
    gc.set_threshold(1_000_000)


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    def rank(item: pytest.Item) -> int:
        places = (i for i, path in enumerate(LONGEST_FILES) if item.nodeid.startswith(path))
        return next(places, len(LONGEST_FILES))

    items.sort(key=rank)


def pytest_collection_finish() -> None:
    """Spare the garbage collector from walking every imported library, again and again."""
    gc.freeze()


def pytest_collectstart(collector: pytest.Collector) -> None:
    """A diagram's coordinates depend on the machine's fonts. nbval still compares its text form."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("image/svg+xml",)


def forbid_skip(report: Report) -> None:
    if os.environ.get("CI") == "true" and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skips: {report.longrepr}"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport() -> Generator[None, Report, Report]:
    report = yield
    forbid_skip(report)
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report() -> Generator[None, Report, Report]:
    report = yield
    forbid_skip(report)
    return report
