"""IPython's own shell, with nobody at the keyboard: it shows nothing and starts no program."""

import ast
import contextlib
import linecache
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.magics import execution, script
from IPython.utils.text import SList
from traitlets.config import Config

from autograder.submission.cells import Cell, read_cells

# IPython imports a magic when it is first used, which would otherwise be once for every student.
_COMMON_MAGICS = ("time", "matplotlib", "cd", "load_ext", "config", "pip", "who")
# Every escape, prompt and indent that IPython rewrites in a cell of several lines.
_COULD_BE_IPYTHON = re.compile(r"\A\s|[%?]|!(?!=)|^\s*[!,;/]|>>>|\.\.\.|In \[|\]:", re.MULTILINE)


def _nothing(*_: Any, **__: Any) -> None:
    pass


class _Compiler(CachingCompiler):
    """Gives code the cell and line numbers that the student sees."""

    place, lines_above, is_magic = "", 0, False

    def cache(self, *_: Any, **__: Any) -> str:
        return self.place

    def ast_parse(self, source: str, filename: str = "<unknown>", symbol: str = "exec") -> Any:
        above = self.lines_above
        if self.is_magic:
            self.lines_above += 1  # What is parsed next is the magic's body.
        try:
            tree = super().ast_parse(source, self.place, symbol)
        except SyntaxError as error:
            error.lineno = (error.lineno or 1) + above
            raise
        return ast.increment_lineno(tree, above) if above else tree

    def __call__(self, source: Any, filename: str, symbol: str, **flags: Any) -> Any:
        return super().__call__(source, self.place if self.is_magic else filename, symbol, **flags)


class _LastValue(DisplayHook):
    """Keeps `_` and `Out`, and draws nothing."""

    def __call__(self, result: Any = None) -> None:
        if result is not None and not (";" in self.shell.source and self.quiet()):
            self.update_user_ns(result)
            self.shell.last_value = result


class Shell(InteractiveShell):
    after_statement: Callable[[], None] = staticmethod(_nothing)
    source, error, last_value = "", None, None
    enable_gui = system = system_raw = system_piped = _inspect = debugger = _nothing
    _format_exception_for_storage = _nothing

    @classmethod
    def make(cls, folder: Path) -> "Shell":
        """`folder` takes the place of the user's profile, which is never read."""
        config = Config({"HistoryManager": {"enabled": False, "hist_file": ":memory:"}})
        shell = cls.instance(
            config=config,
            ipython_dir=str(folder),
            compiler_class=_Compiler,
            displayhook_class=_LastValue,
        )
        shell.display_formatter.format = lambda *_, **__: ({}, {})
        shell.set_hook("editor", _nothing)
        for name in _COMMON_MAGICS:
            shell.find_line_magic(name)
        for name in ("script", *script.ScriptMagics(shell).script_magics):
            shell.find_cell_magic(name)  # Or loading it later would undo the next line.
            shell.magics_manager.magics["cell"][name] = _nothing
        # Nobody reads a timing, so one loop may pass for a long enough sample.
        timer, time_loops = execution.Timer, execution.Timer.timeit
        timer.timeit = lambda self, number=1: max(time_loops(self, 1), 0.2)
        return shell

    def execute(self, cell: Cell) -> BaseException | None:
        """Run a cell, and return the first error that IPython would have shown."""
        lines = cell.source.split("\n")
        linecache.cache.setdefault(cell.place, (0, None, [], cell.place))
        known = linecache.getlines(cell.place)
        known += [""] * (cell.line - 1 - len(known))
        known[cell.line - 1 : cell.line - 1 + len(lines)] = lines
        # IPython drops leading blank lines, which would shift every line number.
        blank = next((number for number, line in enumerate(lines) if line.strip()), 0)
        self.source, self.error = "\n".join(lines[blank:]), None
        self.compile.place, self.compile.lines_above = cell.place, cell.line - 1 + blank
        self.compile.is_magic = self.source.lstrip().startswith("%%")
        result = self.run_cell(self.source, store_history=True)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")  # As Jupyter does once it has shown them.
        return self.error or result.error_before_exec or result.error_in_exec

    async def run_code(self, *arguments: Any, **named: Any) -> bool:
        try:
            return await super().run_code(*arguments, **named)
        finally:
            self.after_statement()

    def transform_cell(self, raw_cell: str) -> str:
        # Looking for magics takes IPython longer than the rest of a cell's run.
        is_plain = "\n" in raw_cell.strip() and not _COULD_BE_IPYTHON.search(raw_cell)
        return f"{raw_cell}\n" if is_plain else super().transform_cell(raw_cell)

    def should_run_async(self, raw_cell: str, **transformed: Any) -> bool:
        # In Jupyter a loop is always running, and so any cell can start a task.
        if re.search(r"\b(create_task|ensure_future|gather)\(", raw_cell):
            return not re.search(r"\b(asyncio\.run|run_until_complete)\(", raw_cell)
        # IPython compiles the whole cell once more to find out.
        could_be = "await" in raw_cell or "async" in raw_cell
        return could_be and super().should_run_async(raw_cell, **transformed)

    def _tee(self, channel: str) -> contextlib.nullcontext[None]:
        return contextlib.nullcontext()  # It would keep all that is printed.

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        error = (exc_tuple or sys.exc_info())[1]
        if isinstance(error, SyntaxError) and error.filename == "<tokenize>":
            error.filename = self.compile.place  # IPython's own reading of the cell failed.
            error.lineno = (error.lineno or 1) + self.compile.lines_above
        self.error = self.error or error

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()

    showindentationerror = showsyntaxerror

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> SList | str:
        return SList() if split else ""

    def ask_exit(self) -> None:
        raise SystemExit

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "Agg"

    def safe_execfile_ipy(self, fname: str, *_: Any, **__: Any) -> None:
        """`%run` on a notebook, through the reader that takes what fails validation."""
        outer = self.source, self.compile.place, self.compile.lines_above, self.compile.is_magic
        try:
            for cell in read_cells(Path(fname).name, Path(fname).read_bytes()):
                if cell.is_code and (error := self.execute(cell)):
                    raise error
        finally:
            self.source, self.compile.place, self.compile.lines_above, self.compile.is_magic = outer
