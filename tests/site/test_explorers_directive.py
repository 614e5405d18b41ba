"""The `explorer` directive, in a small Sphinx project."""

import io

import pytest
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from web.extension import explorers


@pytest.fixture
def build(tmp_path, monkeypatch):
    def run(fence, bundled):
        bundles, source, site = tmp_path / "web", tmp_path / "source", tmp_path / "site"
        monkeypatch.setattr(explorers, "BUNDLES", bundles)
        if bundled:
            bundles.mkdir()
            (bundles / "explorers.js").write_text("// script")
            (bundles / "explorers.css").write_text("/* styles */")
        source.mkdir()
        (source / "conf.py").write_text(
            # Its own suffixes, since another build in this process changes Sphinx's default.
            "source_suffix = {'.md': 'markdown'}\nextensions = ['myst_parser']\n"
            "from web.extension.explorers import setup"
        )
        (source / "index.md").write_text("# Home\n```{toctree}\nlesson\n```")
        (source / "lesson.md").write_text(f"# Lesson\n{fence}")
        warnings = io.StringIO()
        with docutils_namespace():
            Sphinx(source, source, site, tmp_path, "html", status=None, warning=warnings).build()
        pages = {page.stem: page.read_text(encoding="utf-8") for page in site.glob("*.html")}
        return site, pages, warnings.getvalue()

    return run


def test_only_a_page_with_an_explorer_loads_the_bundle(build):
    site, pages, _ = build("```{explorer} grid\nFlip a **cell**.\n```", bundled=True)
    assert "<strong>cell</strong>" in pages["lesson"]
    for name in ["explorers.js", "explorers.css"]:
        assert (site / "_static" / name).exists()
        assert [page for page, text in pages.items() if name in text] == ["lesson"]


def test_without_the_bundle_a_page_asks_for_nothing(build):
    _, pages, warnings = build("```{explorer} grid\nFlip a cell.\n```", bundled=False)
    assert "explorers." not in pages["lesson"]
    assert not warnings


@pytest.mark.parametrize(
    ("fence", "message"),
    [
        ("```{explorer} gird\nFlip a cell.\n```", "There is no explorer 'gird'. Choose from"),
        ("```{explorer} grid\n```", "Content block expected"),
    ],
)
def test_a_faulty_fence_is_reported(build, fence, message):
    assert message in build(fence, bundled=True)[2]
