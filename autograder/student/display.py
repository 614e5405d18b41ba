"""The student's session: its names, and its screen."""

import sys
from typing import Any


def callers_names() -> dict[str, Any]:
    """Those of whoever called the function that calls this."""
    frame = sys._getframe(2)
    return {**frame.f_globals, **frame.f_locals}


def display(text: str, html: str = "", markdown: str = "") -> None:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    rich = {"text/html": html} if html else {"text/markdown": markdown}
    if shell and (html or markdown):
        shell.display_pub.publish({"text/plain": text, **rich})
    else:
        encoding = sys.stdout.encoding or "utf-8"
        print(text.encode(encoding, "replace").decode(encoding))
