"""A made-up assignment with a written question and a plot, and made-up work for it."""

import base64
import csv
import json
import re
import struct
import zlib
from pathlib import Path

from tests.samples import markdown, notebook

PROMPT = "Why does gain favour `Day`?\n\nGive an example, with $H(Y)$."
SOLUTIONS = f"""
from autograder.author import Chapter

chapter = Chapter("essay", title="Essay")
chapter.written(
    "why_day",
    points=3,
    title="Many values",
    prompt={PROMPT!r},
    rubric={{"Every branch is pure": 2, "An example": 1, "Says that it generalizes": -1}},
    answer="Each day has one row, so $H(Y \\\\mid X) = 0$.",
)
chapter.plot("curve", points=2, prompt="Plot the error.", rubric={{"Two curves": 1, "Labels": 1}})
"""
WHY = f"## 1. `why_day`: Many values\n\n*3 points*\n\n{PROMPT}"
CURVE = "## 2. `curve`\n\n*2 points*\n\nPlot the error."
BLANK, NO_PLOT = "*Write your answer here.*", "# Draw your plot here."
SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.hacked=1">'
    '<script>top.hacked=1</script><image href="http://127.0.0.1:9/a.png"/></svg>'
)
HOSTILE = f"""Still here.

<script>window.hacked = 1</script></script><img src=x onerror="window.hacked = 1">

<iframe srcdoc="<script>top.hacked=1</script>"></iframe><style>body {{ display: none }}</style>
<link rel="stylesheet" href="http://127.0.0.1:9/a.css"><meta http-equiv="refresh" content="0">
<div id="answer" style="background: url(http://127.0.0.1:9/b)" onclick="window.hacked=1">x</div>

{SVG} [link](javascript:window.hacked=1) <a href="javascript:window.hacked=1">a</a>
![far](http://127.0.0.1:9/c.png) ![near](attachment:a.svg) </div></main><!--

$\\href{{javascript:window.hacked=1}}{{x}} \\text{{<img src=x onerror=window.hacked=1>}}$
<math><mtext><table><mglyph><style><img src=x onerror=window.hacked=1> {{{{ 7 * 7 }}}}"""


def png(shade, note=b""):
    """One grey pixel, in base 64."""

    def chunk(kind, data):
        return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    parts = [
        chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0)),
        chunk(b"tEXt", b"Software\0" + note),
        chunk(b"IDAT", zlib.compress(bytes([0, shade]))),
        chunk(b"IEND", b""),
    ]
    return base64.b64encode(b"\x89PNG\r\n\x1a\n" + b"".join(parts)).decode()


def plotted(data, code="plt.plot(errors)", kind="image/png"):
    output = {"output_type": "display_data", "data": {kind: data}, "metadata": {}}
    return {"cell_type": "code", "metadata": {}, "source": code, "outputs": [output]}


def essay(why=BLANK, plot=NO_PLOT):
    why = markdown(why) if isinstance(why, str) else why
    return notebook(markdown("# Workbook: Essay"), markdown(WHY), why, markdown(CURVE), plot)


def hostile_essay():
    text = markdown(HOSTILE) | {"attachments": {"a.svg": {"image/svg+xml": SVG}}}
    return essay(text, plotted(SVG, "'</pre><script>window.hacked=1</script>'", "image/svg+xml"))


def page_data(marker):
    page = Path(f"out/marking/{marker}.html").read_text(encoding="utf-8")
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])


def table(name):
    with Path("out", name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
