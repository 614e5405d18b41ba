"""The page's reading and judging of problems, run in Node, against the grader's."""

import json
import random
import shutil
import subprocess

import pytest

from autograder.judge.problems import judge_problem
from autograder.model.key import practice_key
from autograder.model.problem import Part, ProblemKey, Variant
from tests.samples import ROOT

WEB = ROOT / "web"
READINGS = json.loads((ROOT / "tests/judge/readings.json").read_bytes())
PROGRAM = """
import { asHandedIn, judgePart } from "./judge";
import { CannotRead, readings } from "./reading";

function read(text, options) {
  try { return readings(text, options); }
  catch (error) { if (error instanceof CannotRead) return null; throw error; }
}
const judge = (part, texts) =>
  texts.map((text) => ({ ...judgePart(part, text), handed: asHandedIn(part, text) }));
const [job, calls] = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(calls.map((call) => ({ read, judge })[job](...call))));
"""


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    if not (shutil.which("node") and (WEB / "node_modules").exists()):
        pytest.skip("needs Node, and `npm ci` in web/")
    bundle = tmp_path_factory.mktemp("judge") / "judge.cjs"
    esbuild = [WEB / "node_modules/.bin/esbuild", "--bundle", "--platform=node"]
    folder = WEB / "src" / "questions"
    subprocess.run(
        [*esbuild, f"--outfile={bundle}"], input=PROGRAM, text=True, cwd=folder, check=True
    )

    def run(job, calls):
        request = json.dumps([job, calls]).encode()
        return json.loads(subprocess.check_output(["node", bundle], input=request))

    return run


def assert_agreement(node, cases):
    """Each case is a part and some texts. Returns the statuses that came up."""
    found, statuses = node("judge", [[vars(part), texts] for part, texts in cases]), set()
    for (part, texts), findings in zip(cases, found, strict=True):
        alone = Variant("", [Part(**vars(part) | {"name": ""})], "")
        problem = ProblemKey("p", "c", 1, [], "", "", "", [alone])
        for text, finding in zip(texts, findings, strict=True):
            verdict = judge_problem(problem, 0, finding["handed"])
            assert finding["status"] == verdict.status, (part, text)
            assert finding["advice"] == verdict.advice or verdict.status == "not attempted", text
            if len(text) < 200 and text.strip():
                assert judge_problem(problem, 0, text).credit == verdict.credit, text
            statuses.add(finding["status"])
    return statuses


def test_numbers_and_choices_are_read_as_the_grader_reads_them(node):
    numbers = READINGS["numbers"]
    assert node("read", [[text, []] for text in numbers]) == list(numbers.values())
    for choice in READINGS["choices"]:
        read = node("read", [[text, choice["options"]] for text in choice["typed"]])
        assert [each and each[0] for each in read] == list(choice["typed"].values())


def likely_answers(part):
    if part.options:
        return [*part.options, "a", "(B)", "Z", ""]
    right, within = part.right, part.within
    numbers = [right + step * within for step in (0, 1, -1, 1.01, -2.9, 3.1)]
    numbers += [-right, 100 * right, *(value for value, _ in part.mistakes)]
    forms = [f"{right:.3f}".replace(".", ","), f"{100 * right:.1f}%", f"{right} bits"]
    return [*(f"{number:.12g}" for number in numbers), *forms]


def test_the_courses_own_variants_get_the_graders_marks_and_words(node):
    problems = practice_key().problems.values()
    parts = [part for each in problems for variant in each.variants for part in variant.parts]
    statuses = assert_agreement(node, [(part, likely_answers(part)) for part in parts])
    assert statuses >= {"correct", "wrong", "error"}


def test_any_text_gets_the_graders_mark_and_words(node):
    rng = random.Random(0)
    pieces = [*'0011225.,,/%-+e =≈$−–⁄()aBc:`"\\\u00a0\u202f\u2028\t٣😀', "000", "1,585", "Wind"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 5))) for _ in range(3000)]
    long_option = "very " * 70 + "long"
    parts = [
        Part("", "", [], 1.5, 0.5, [[5, "Five."], [0, "Nothing."], [0, "Also nothing."]]),
        Part("", "", ["`Wind`", "1/2", "$-1$", long_option], 3, 0, [[1, "Half."]]),
        Part("", "", ["B", "a", "12"], 1, 0, []),
    ]
    cases = [(part, [*texts, "1" * 201, "1" * 400, long_option]) for part in parts]
    assert assert_agreement(node, cases) == {"correct", "wrong", "error", "not attempted"}
    assert node("judge", [[vars(parts[1]), [long_option]]])[0][0]["status"] == "correct"
