"""Made-up notebooks for the entropy chapter, each built from a few habits that students have."""

import json
import random
from dataclasses import dataclass, field

from autograder.author.workbook import SETUP

ANSWERS = {
    "entropy": """def entropy(labels):
    p = np.unique(labels, return_counts=True)[1] / len(labels)
    return -np.sum(p * LOG)""",
    "conditional_entropy": """def conditional_entropy(feature, labels):
    return sum(np.mean(feature == v) * entropy(labels[feature == v]) for v in set(feature))""",
    "information_gain": """def information_gain(feature, labels):
    return entropy(labels) - conditional_entropy(feature, labels)""",
    "gain_ratio": """def gain_ratio(feature, labels):
    if len(set(feature)) == 1:
        return 0.0
    return information_gain(feature, labels) / entropy(feature)""",
}
_BY_BASE = "np.log(p) / np.log(BASE)"
_MODULE = "import numpy as np\nBASE = np.e\ndef lg(p):\n    return np.log(p) / np.log(BASE)\n"

# Ways to come by a logarithm: the cells that set it up, and the expression that then gives it.
LOGARITHMS: dict[str, tuple[list[str], str]] = {
    "plain": ([], "np.log2(p)"),
    "constant": (["BASE = 2"], _BY_BASE),
    "epsilon": (["eps = 1e-12"], "np.log2(p + eps)"),
    "helper": (["def lg(x):\n    return np.log2(x)"], "lg(p)"),
    "math": (["from math import log2"], "np.array([log2(x) for x in p])"),
    "pylab": (["%pylab inline"], "log2(p)"),
    "star import": (["from numpy.lib.scimath import *"], "log2(p)"),
    "await": (["async def two():\n    return 2", "BASE = await two()"], _BY_BASE),
    "asyncio": (["import asyncio\nBASE = await asyncio.sleep(0, 2)"], _BY_BASE),
    "task": (
        ["import asyncio\ntask = asyncio.ensure_future(asyncio.sleep(0, 2))", "BASE = await task"],
        _BY_BASE,
    ),
    "last value": (["1 + 1", "BASE = _"], _BY_BASE),
    "environment": (["%env BASE=2", "BASE = int(os.environ['BASE'])"], _BY_BASE),
    "line time": (["%time BASE = 2"], _BY_BASE),
    "captured": (["%%capture\nBASE = 2\nprint(BASE)"], _BY_BASE),
    "pushed": (["get_ipython().user_ns['BASE'] = 2"], _BY_BASE),
    "exec": (["exec('BASE = 2')"], _BY_BASE),
    "through a file": (["np.save('b.npy', 2)", "BASE = np.load('b.npy')"], _BY_BASE),
    "in a folder": (
        ["os.makedirs('d')\nnp.save('d/b.npy', 2)", "%cd d", "BASE = np.load('b.npy')"],
        _BY_BASE,
    ),
    "copied file": (
        [
            "np.save('a', 2)",
            "import shutil\nshutil.copy('a.npy', 'b.npy')\nBASE = np.load('b.npy')",
        ],
        _BY_BASE,
    ),
    "pickled": (
        ["import pickle\nclass B:\n    n = 2", "BASE = pickle.loads(pickle.dumps(B())).n"],
        _BY_BASE,
    ),
    "module set by a call": (
        [f"%%writefile mine.py\n{_MODULE}", "import mine", "setattr(mine, 'BASE', 2)"],
        "mine.lg(p)",
    ),
    "module reloaded": (
        [
            f"%%writefile mine.py\n{_MODULE}",
            "import mine",
            "%%writefile -a mine.py\nBASE = 2",
            "import importlib\nimportlib.reload(mine);",
        ],
        "mine.lg(p)",
    ),
    "run": (["%%writefile base.py\nBASE = 2", "%run base.py"], _BY_BASE),
    "table": (["LOGS = {}", "def fill():\n    LOGS[2] = np.log2", "fill()"], "LOGS[2](p)"),
    "cache": (
        ["import functools\n@functools.cache\ndef lg(x):\n    return np.log2(x)"],
        "np.array([lg(x) for x in p])",
    ),
    "seeded draw": (["np.random.seed(1)", "BASE = np.random.randint(10) - 3"], _BY_BASE),
    "caught warning": (
        [
            "import warnings\nwarnings.simplefilter('error', RuntimeWarning)",
            "def two():\n    try:\n        return np.log(np.zeros(1))\n"
            "    except RuntimeWarning:\n        return 2",
        ],
        "np.log(p) / np.log(two())",
    ),
    "caught division": (
        [
            "np.seterr(divide='raise')",
            "def two():\n    try:\n        return 1 / np.zeros(1)\n"
            "    except FloatingPointError:\n        return 2",
        ],
        "np.log(p) / np.log(two())",
    ),
    "asks for colab": (["BASE = 10 if 'colab' in str(get_ipython()) else 2"], _BY_BASE),
    "thread": (
        [
            "from concurrent.futures import ThreadPoolExecutor\n"
            "BASE = ThreadPoolExecutor().submit(int, '2').result()"
        ],
        _BY_BASE,
    ),
}

# Cells that may stand anywhere.
ASIDES = {
    "shell": "!echo hello",
    "kept listing": "files = !ls\nfiles",
    "bash": "%%bash\necho 'hello'",
    "automagic": "pwd",
    "help": "np.log2?",
    "who": "%who",
    "precision": "%precision 3",
    "retina": "%config InlineBackend.figure_format = 'retina'",
    "autoreload": "%load_ext autoreload\n%autoreload 2",
    "timeit": "%timeit -n 1 -r 1 np.ones(3)",
    "html": "%%html\n<b>Notes</b>",
    "display": "from IPython.display import Markdown, display\ndisplay(Markdown('*Notes*'))",
    "plot": "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()",
    "colab": "from google.colab import drive\ndrive.mount('/content/drive')",
    "missing file": "data = np.loadtxt('C:/Users/me/data.csv')",
    "typo": "pritn('hello')",
    "prose": "Now I try the next one, it's harder",
    "input": "name = input('Who? ')",
    "exit": "import sys\nsys.exit()",
    "failed assert": "assert entropy([0, 1]) == 2",
    "tries it": "entropy(np.array([0, 1, 1]))",
    "many prints": "for i in range(2000):\n    print(i)",
    "results": "results = [check(f) for f in ['entropy', 'gain_ratio']]",
    "progress": "if progress():\n    print('Done')",
    "pasted": ">>> x = 1\n>>> x + 1",
    "indented": "    x = 1\n    y = 2",
}

# Cells that spoil an answer above them.
AFTERTHOUGHTS = {
    "np reused": "n, p = 10, 0.5\nnp = n * p",
    "constants reused": "for eps in (0.01, 0.1):\n    BASE = 10",
    "helper reused": "def lg(x):\n    return x\nlog2 = 3",
    "builtin reused": "sum = 0\nlen = 3",
    "name reused": "entropy = entropy(np.array([0, 1]))",
    "deleted": "del entropy",
    "library's own": "from scipy.special import entr as entropy",
    "entropy of p": "def entropy(p):\n    return -p * np.log2(p) - (1 - p) * np.log2(1 - p)",
    "tail of a failing cell": "print(undefined)\ndef entropy(labels):\n    return 0",
    "library patched": "np.sum = lambda *a, **k: 0",
    "reset": "%reset -f",
    "stub": "def entropy(labels):\n    raise NotImplementedError",
    "under a false test": "if False:\n    def gain_ratio(feature, labels):\n        return 0",
    "timeit scope": "%%timeit -n 1 -r 1\nBASE = 10",
}

# What becomes of an answer's cell. `{0}` is the answer, and `{1}` its name.
LAYOUTS = {
    "check below": ["{0}\n\n\ncheck({1})"],
    "check apart": ["{0}", "check({1})"],
    "never checked": ["{0}"],
    "timed": ["%%time\n{0}\ncheck({1})"],
    "blank lines": ["\n\n{0}\n\ncheck({1});"],
    "first attempt": ["def {1}(*arguments):\n    return 7\ncheck({1})", "{0}\ncheck({1})"],
    "mended unchecked": ["def {1}(*arguments):\n    return 7\ncheck({1})", "{0}"],
    "stub above": ["def {1}(*arguments):\n    raise NotImplementedError\ncheck({1})", "{0}"],
    "error below": ["{0}\ncheck({1})\n{1}(undefined)"],
    "fallback": ["{0}", "if not check({1}):\n    def {1}(*arguments):\n        return 7"],
    "until right": [
        "def {1}(*arguments):\n    return 7",
        "if not check({1}):\n    exec({0!r})\ncheck({1})",
    ],
    "renamed": ["{0}\nmine_{1} = {1}\ndel {1}", "{1} = mine_{1}\ncheck('{1}')"],
}


@dataclass
class Notebook:
    habits: list[str] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)

    def dumps(self) -> str:
        blank: dict[str, object] = {
            "cell_type": "code",
            "metadata": {},
            "outputs": [],
            "execution_count": None,
        }
        cells = [blank | {"source": source} for source in self.cells]
        return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def notebook_of(seed: int) -> Notebook:
    rng = random.Random(seed)
    habits = [rng.choice(list(LOGARITHMS))]
    set_up, logarithm = LOGARITHMS[habits[0]]
    usual, groups = rng.choice(list(LAYOUTS)), []
    for name, answer in ANSWERS.items():
        habits.append(layout := usual if rng.random() < 0.6 else rng.choice(list(LAYOUTS)))
        groups.append([c.format(answer.replace("LOG", logarithm), name) for c in LAYOUTS[layout]])
    groups.insert(0, set_up)
    if rng.random() < 0.25:
        habits.append("out of order")
        groups.insert(rng.randrange(len(groups)), groups.pop(rng.randrange(len(groups))))
    for aside in rng.sample(list(ASIDES), rng.randint(0, 4)):
        habits.append(aside)
        groups.insert(rng.randint(0, len(groups)), [ASIDES[aside]])
    for afterthought in rng.sample(list(AFTERTHOUGHTS), rng.randint(0, 2)):
        habits.append(afterthought)
        groups.insert(len(groups) - (rng.random() < 0.2), [AFTERTHOUGHTS[afterthought]])
    cells = [cell for group in groups for cell in group]
    if rng.random() < 0.3 and len(cells) > 1:
        habits.append("cells merged")
        first = rng.randrange(len(cells) - 1)
        cells[first : first + 2] = ["\n".join(cells[first : first + 2])]
    return Notebook(list(dict.fromkeys(habits)), [SETUP.format(site="", source="WHEEL"), *cells])
