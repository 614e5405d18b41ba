"""Keep the figures that a cell draws, where Jupyter would have shown them."""

import base64
import contextlib
import importlib
import io
from typing import Any

MAX_FIGURES = 8
MAX_PIXELS = 1400  # Along the longer side.


def _pyplot() -> Any:
    return importlib.import_module("matplotlib.pyplot")


class Figures:
    """From its making until `stop`, a figure is kept when it is shown or closed."""

    def __init__(self) -> None:
        self._pyplot = _pyplot()
        self._originals = self._pyplot.show, self._pyplot.close
        # Matplotlib sets an attribute on `show`, which a method would refuse.
        self._pyplot.show = lambda *_, **__: self._close("all")
        self._pyplot.close = self._close
        self._pictures: list[str] = []

    def stop(self, last_value: Any) -> list[str]:
        """Each as a PNG, in base 64. A figure from an earlier cell shows as a cell's last value."""
        self._pyplot.show, self._pyplot.close = self._originals
        if not self._pictures and isinstance(last_value, self._pyplot.Figure):
            self._keep(last_value)
        return self._pictures

    def _close(self, fig: Any = None) -> None:
        from matplotlib._pylab_helpers import Gcf

        before = sorted(Gcf.get_all_fig_managers(), key=lambda manager: manager.num)
        self._originals[1](fig)
        for manager in before:
            if manager not in Gcf.get_all_fig_managers():
                self._keep(manager.canvas.figure)

    def _keep(self, figure: Any) -> None:
        if len(self._pictures) >= MAX_FIGURES or not figure.axes:
            return
        file, dpi = io.BytesIO(), min(100, MAX_PIXELS / max(figure.get_size_inches()))
        with contextlib.suppress(Exception):  # Such as a label with bad maths. Jupyter shows none.
            figure.savefig(file, format="png", dpi=dpi, bbox_inches="tight")
            self._pictures.append(base64.b64encode(file.getvalue()).decode())
