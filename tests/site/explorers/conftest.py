"""An explorer on a page of its own, and its arithmetic in Node."""

import json
import shutil
import subprocess
from contextlib import ExitStack

import numpy as np
import pytest

from web.extension.explorers import ROOT, opening_markup

WEB = ROOT / "web"
PAGE = """<!doctype html><html lang="en" data-theme="light"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>An explorer</title>
<style>{styles}</style><script defer src="explorers.js"></script>
<body style="max-width: 700px; margin: 16px 16px 100vh; font-family: DejaVu Sans, sans-serif">
<main><h1>A lesson</h1>{opening}<div class="explorer-prompt"><p>Try it.</p></div></div></main>"""


@pytest.fixture(scope="session", autouse=True)
def needs_node():
    if not (shutil.which("node") and (WEB / "node_modules").exists()):
        pytest.skip("needs Node, and `npm ci` in web/")


@pytest.fixture(scope="session")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundle")
    esbuild = [WEB / "node_modules" / ".bin" / "esbuild", "--bundle", f"--outdir={folder}"]
    subprocess.run([*esbuild, "explorers=src/explorers/index.ts"], cwd=WEB, check=True)
    return folder


@pytest.fixture(scope="session")
def tab(browser):
    """One tab for each set of options. An explorer stores nothing, so a new load starts afresh."""
    tabs = {}

    def with_options(**options):
        if repr(options) not in tabs:
            tabs[repr(options)] = browser.new_page(**options)
        return tabs[repr(options)]

    yield with_options
    for page in tabs.values():
        page.close()


@pytest.fixture
def show(tab, bundle):
    errors = []

    def note(error):
        errors.append(error)

    def open_explorer(name, **options):
        path = bundle / f"{name}.html"
        styles = (bundle / "explorers.css").read_text(encoding="utf-8")
        path.write_text(PAGE.format(styles=styles, opening=opening_markup(name)), encoding="utf-8")
        page = tab(**options)
        # A NaN in a path is logged to the console, and not thrown.
        for event in ("pageerror", "console"):
            page.on(event, note)
            listeners.callback(page.remove_listener, event, note)
        page.goto(path.as_uri())
        return page

    with ExitStack() as listeners:
        yield open_explorer
    assert not errors


# Node reads an expression and its variables, and evaluates it with all of maths/ in scope.
EVALUATE = """
const [expression, variables] = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const scope = { ...require(process.argv[1]), ...variables };
const value = new Function(...Object.keys(scope), `return ${expression}`)(...Object.values(scope));
console.log(JSON.stringify(value));
"""


@pytest.fixture(scope="session")
def js(tmp_path_factory):
    bundle = tmp_path_factory.mktemp("maths") / "maths.cjs"
    folder = WEB / "src" / "explorers" / "maths"
    exports = "".join(f'export * from "./{path.stem}";' for path in folder.glob("*.ts"))
    esbuild = [WEB / "node_modules" / ".bin" / "esbuild", "--bundle", "--format=cjs"]
    subprocess.run(
        [*esbuild, f"--outfile={bundle}"], input=exports, text=True, cwd=folder, check=True
    )

    def evaluate(expression, **variables):
        request = json.dumps([expression, variables], default=np.ndarray.tolist)
        command = ["node", "-e", EVALUATE, bundle]
        return json.loads(subprocess.check_output(command, input=request, text=True))

    return evaluate
