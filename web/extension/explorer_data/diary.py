"""The badminton table, which the explorer of ID3 uses too."""

import runpy
from pathlib import Path

data = runpy.run_path(str(Path(__file__).with_name("build_tree.py")))["data"]
