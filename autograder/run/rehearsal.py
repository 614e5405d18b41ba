"""Run a made-up answer in a clean parent, so that its children start warm.

Python, IPython and NumPy each set much up on first use, and Python tunes code that has run a few
times. Left to the children, all of that would be done again for every student.
"""

import json

import numpy as np

from autograder.model.codec import encode
from autograder.model.inputs import Inputs, packed
from autograder.model.limits import Limits
from autograder.run.calls import answer_all
from autograder.run.excerpts import code_shown
from autograder.run.namespace import Namespace
from autograder.run.randomness import repeatable
from autograder.run.reach import is_stub, reach_of
from autograder.run.shell import Shell
from autograder.submission.cells import Cell

_TIMES = 8  # Python 3.11 tunes a function on its eighth call.
_ANSWER = """import numpy as np
def answer(x):
    counts = np.unique(x, return_counts=True)[1]
    return np.sum(counts / len(x)) + np.mean(counts > 1) + np.log(counts).max()
"""


def rehearse(shell: Shell) -> None:
    """The shell is left as new."""
    cases = [[encode(np.array(values))] for values in ([1, 1, 2], [0.5], ["a", "b"], [True])]
    inputs, namespace = Inputs("answer", packed(cases)), Namespace(shell.user_ns, ["answer"])
    for source in ("1", "'1' % 2", *[_ANSWER] * _TIMES):
        shell.execute(Cell("", 0, source))
        if "answer" in namespace.end_cell()[1] and not is_stub(answer := shell.user_ns["answer"]):
            code_shown(reach_of(answer, "answer"), "answer", [])
            with repeatable():
                json.dumps(list(answer_all(answer, inputs, Limits())))
    shell.reset(new_session=True, aggressive=False)
