"""Made-up student work."""

import io
import json
import textwrap
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]

IMPORTS = "import numpy as np"
ENTROPY = """def entropy(labels):
    p = np.unique(labels, return_counts=True)[1] / len(labels)
    return -np.sum(p * np.log2(p))"""
CONDITIONAL = """def conditional_entropy(feature, labels):
    return sum(np.mean(feature == v) * entropy(labels[feature == v]) for v in set(feature))"""
OVERWRITING = """def entropy(labels):
    total = 0
    for label in set(labels):
        p = np.mean(labels == label)
        total = -p * np.log2(p)
    return total"""
GAIN = """def information_gain(feature, labels):
    return entropy(labels) - conditional_entropy(feature, labels)"""
RATIO = """def gain_ratio(feature, labels):
    return information_gain(feature, labels) / entropy(feature) if len(set(feature)) > 1 else 0"""
STUB = 'def entropy(labels):\n    """Return the entropy."""\n    raise NotImplementedError'
CELLS = [IMPORTS, ENTROPY, CONDITIONAL, GAIN, RATIO]
OTHERS = CELLS[2:]
RIGHT = "\n\n".join(CELLS) + "\n"
NATURAL_LOG = RIGHT.replace("log2", "log")
ONLY_ENTROPY = f"{IMPORTS}\n{ENTROPY}\n"


def entropy_that_first(does):
    """A right `entropy` with these lines at the top of its body."""
    return ENTROPY.replace(
        "\n", "\n" + textwrap.indent(textwrap.dedent(does).strip(), "    ") + "\n", 1
    )


def notebook(*cells, **top):
    """A cell is code, or a dict of its fields."""
    code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [c if isinstance(c, dict) else code | {"source": c.splitlines(True)} for c in cells]
    return json.dumps(
        {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 2} | top, indent=1
    )


def markdown(text):
    return {"cell_type": "markdown", "metadata": {}, "source": text}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write_files(target, files):
    """Into a folder, or into a zip if `target` is named as one."""
    if target.suffix == ".zip":
        target.write_bytes(zipped(files))
        return
    for name, content in files.items():
        (path := target / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            path.mkdir(exist_ok=True)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
