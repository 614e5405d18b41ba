"""How the landing page opens in editions with other chapters. MyST reads it, without a build."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from docutils.frontend import get_default_settings
from docutils.parsers.rst import directives
from docutils.utils import new_document
from myst_parser.config.main import MdParserConfig
from myst_parser.mdit_to_docutils.base import DocutilsRenderer
from myst_parser.parsers.docutils_ import Parser
from myst_parser.parsers.mdit import create_md_parser

from web.extension.edition import landing
from web.extension.edition.settings import read_settings

ROOT = Path(__file__).parents[2]


@pytest.fixture
def opening(monkeypatch, tmp_path):
    """The page down to its list of chapters, with its pictures' markup."""
    for name, directive in {
        "if-kept": landing.IfKept,
        "unless-kept": landing.UnlessKept,
        "course-description": landing.Description,
    }.items():
        monkeypatch.setitem(directives._directives, name, directive)
    monkeypatch.setattr(DocutilsRenderer, "sphinx_env", None)

    def read(*chapters, config=""):
        (tmp_path / "_config.yml").write_text(config)
        document = new_document("index.md", get_default_settings(Parser))
        document.settings.report_level = 5  # Sphinx's other directives are not here.
        document.settings.env = SimpleNamespace(
            srcdir=ROOT,
            found_docs={f"chapters/{name}{end}" for name in chapters for end in ("", "_workbook")},
            config=SimpleNamespace(course_settings=read_settings(tmp_path)),
        )
        parser = create_md_parser(MdParserConfig(), DocutilsRenderer)
        parser.options["document"] = document
        text = (ROOT / "index.md").read_text(encoding="utf-8")
        parser.render(text.partition("## The chapters")[0])
        return document.astext()

    return read


def test_with_the_trees_it_opens_with_them_alone(opening):
    text = opening(
        "learning_problem", "cross_validation", "decision_trees", "entropy", "overfitting"
    )
    for words in ("Why should", "and decision trees", "<img", "hero.svg", "This tree", "✗"):
        assert text.count(words) == 1, words
    assert "✗ conditional_entropy" in text


@pytest.mark.parametrize("chapters", [["learning_problem", "cross_validation"], []])
def test_without_them_it_has_no_tree_and_no_entropy(opening, chapters):
    text = opening(*chapters)
    assert text.count("Why should") == 1
    assert "tree" not in text.lower() and "entropy" not in text.lower()
    assert ("hero-curves.svg" in text) == ("✗ mean_squared_error" in text) == bool(chapters)


def test_a_description_replaces_ours_and_stays_text(opening):
    text = opening("decision_trees", config="description: All about *p* and $5 or $6.")
    assert "All about *p* and $5 or $6." in text and "Why should" not in text
