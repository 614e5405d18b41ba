"""An edition made as docs/edition.md says: by editing _toc.yml and _config.yml."""

import posixpath
import re
import shutil
import subprocess
import zipfile
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from click.testing import CliRunner
from jupyter_book.cli.main import main as jupyter_book
from sphinx.errors import ConfigError

from tests.site.html_page import HtmlPage
from web.extension.edition.settings import read_settings

ROOT = Path(__file__).parents[2]
SITE = "https://example.org/trees/"
TITLE, AUTHOR = "Trees & <b>Shrubs</b>", "Dr A. <i>Lecturer</i>"
KEPT = ["learning_problem", "decision_trees", "entropy", "id3", "overfitting"]
PAGES = ["pages/glossary", "pages/sources", "docs/schedule", "docs/quick-start", "docs/edition"]
PRIVATE = [
    "week6.key.json",
    "roster.csv",
    "marks/grades.csv",
    "autograder/practice/final_exam.practice.json",
    "chapters/final_exam.ipynb",
    "chapters/quizzes/final_exam.yml",
    "docs/exam-answers.md",
    "examples/class/a-real-student.ipynb",
    "solutions/final_exam.py",
    "solutions/_exam_tools.py",
    "solutions/notes.py",
    "web/static/ignored.js",
    "web/src/ignored_here.ts",
]
DROPPED = """\
(aside)=
# An *aside*

## Odds & ends

$$ x = 1 $$ (unity)

```{glossary}
widget
  A thing.
```
"""
REFERENCES = {
    "[the **forest**](forests.ipynb)": "the forest",
    "[](forests.ipynb)": "Bagging and random forests",
    "[](forests)": "Bagging and random forests",
    "[](/chapters/forests.ipynb#bagging)": "Bagging",
    "[](../pages/aside.md#odds--ends)": "Odds & ends",
    "[](#aside)": "An aside",
    "<project:forests.ipynb>": "Bagging and random forests",
    "{doc}`forests`": "Bagging and random forests",
    "{doc}`woods <forests>`": "woods",
    "{ref}`aside`": "An aside",
    "{eq}`unity`": "An aside",
    "{term}`widgets <widget>`": "widgets",
    "{download}`forests.ipynb`": "Bagging and random forests",
    "[by name][woods]": "by name",
    '<a href="forests.html">raw</a>': "raw",
}
MISTYPED = {
    "[](../chapters/forrests.ipynb)": "forrests",
    "[a](../chapters/forests.ipynb#baging)": "forests",
    "[a](../chapters/boosting.md)": "boosting.md",
    "{doc}`../chapters/entrpy`": "entrpy",
    "{ref}`asside`": "asside",
    "{term}`wodget`": "wodget",
    "```{if-kept} docs/shedule\nText\n```": "docs/shedule",
}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def copy_course(book, parts, **settings):
    for folder in ("chapters", "solutions", "docs", "pages", "examples", "web/static"):
        shutil.copytree(ROOT / folder, book / folder)
    for name in ("index.md", "progress.md", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, book)
    write(book / "pages/aside.md", DROPPED)
    write(book / "chapters/broken_draft.ipynb", "")
    write(book / "_toc.yml", yaml.dump({"format": "jb-book", "root": "index", "parts": parts}))
    config = yaml.safe_load((ROOT / "_config.yml").read_bytes())
    write(book / "_config.yml", yaml.dump(config | settings))


def build(book):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "web")
        command = ["build", "-W", "--keep-going", "-q", str(book)]
        return CliRunner().invoke(jupyter_book, command, env={"SOLUTIONS": None, "SITE_URL": SITE})


def files(*pages):
    return [{"file": page} for page in pages]


def chapter(name):
    page = f"chapters/{name}"
    return {"file": page, "sections": files(f"{page}_workbook", f"{page}_problems_workbook")}


@pytest.fixture(scope="module")
def edition(tmp_path_factory):
    book = tmp_path_factory.mktemp("edition")
    manual = (ROOT / "docs/edition.md").read_text(encoding="utf-8")
    example = yaml.safe_load(re.search(r"```yaml\n(title:.*?)```", manual, re.S)[1])
    trees = [*map(chapter, KEPT[1:]), *files("chapters/notes")]
    parts = [
        {"caption": "I. First", "numbered": 1, "chapters": [chapter(KEPT[0])]},
        {"caption": "Trees", "numbered": 1, "chapters": trees},
        {"caption": "More", "chapters": files("progress", *PAGES)},
    ]
    copy_course(book, parts, **example | {"title": TITLE, "author": AUTHOR})
    links = "\n".join(f"- {markup}" for markup in REFERENCES)
    text = f"# Notes\n\nHello. Is this mine? Yes.\n\n{links}\n\n[woods]: forests.ipynb"
    cells = [nbformat.v4.new_markdown_cell(text), nbformat.v4.new_code_cell("1")]
    metadata = nbformat.read(book / "chapters/entropy.ipynb", 4).metadata
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=metadata), book / "chapters/notes.ipynb"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("KEEP_GENERATED", raising=False)  # This copy has no keys of its own yet.
        result = build(book)
    assert result.exit_code == 0, result.output
    return book / "_build/html", result.output


@pytest.fixture(scope="module")
def site(edition):
    return edition[0]


@cache
def soup(site, page):
    return BeautifulSoup((site / f"{page}.html").read_bytes(), "html.parser")


def texts(site, page, selector):
    return [" ".join(tag.text.split()) for tag in soup(site, page).select(selector)]


def prose(site, name):
    cells = nbformat.read(site / f"notebooks/{name}.ipynb", 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def test_no_link_is_dead_in_a_page_a_download_or_the_search(site):
    parsed = cache(HtmlPage)
    pages = [p.relative_to(site) for p in site.rglob("*.html") if "_static" not in p.parts]
    links = {urljoin(f"{SITE}{page}", link) for page in pages for link in parsed(site / page).links}
    for notebook in site.glob("notebooks/*.ipynb"):
        found = re.findall(r"\]\(([^)\s]+)\)", prose(site, notebook.stem))
        links |= {urljoin(f"{SITE}notebooks/", link) for link in found}
    index = (site / "searchindex.js").read_text(encoding="utf-8")
    links |= {SITE + url for url in re.findall(r'"url":"([^"]+)"', index)}
    ours = [urlsplit(link.removeprefix(SITE)) for link in links if link.startswith(SITE)]
    assert len(ours) > 200
    for link in ours:
        assert (target := site / (unquote(link.path) or "index.html")).is_file()
        assert not link.fragment or unquote(link.fragment) in parsed(target).anchors, link


def test_the_title_and_author_are_everywhere_as_text(site):
    for page in ("index", "chapters/entropy_workbook"):
        assert texts(site, page, "title")[0].endswith(TITLE)
        assert texts(site, page, ".logo__title") == [TITLE]
        [footer] = texts(site, page, ".extra_footer")
        assert f"By {AUTHOR}. Adapted from Learning to Generalize" in footer
    assert texts(site, "index", "article h1") == [f"{TITLE}#"]
    assert f"By {AUTHOR}" in texts(site, "index", ".hero p")
    assert r"A lesson from [Trees \& \<b\>Shrubs\</b\>]" in prose(site, "entropy")


def test_the_landing_page_follows_the_contents(site):
    assert texts(site, "index", ".hero a") == ["Start with chapter 1", "See all 6 chapters"]
    assert texts(site, "index", "article h3") == ["Part I. First#", "Trees#"]
    rows = texts(site, "index", ".chapter-list tbody tr")
    assert [row.split()[0] for row in rows] == list("123456")
    assert rows[2] == "3 Entropy and information gain How much does a question reveal?"
    assert rows[5] == "6 Notes Is this mine?"


def test_dates_show_in_the_schedule_on_workbooks_and_in_their_downloads(site):
    rows = texts(site, "docs/schedule", ".schedule tbody tr")
    assert "Workbook: Mon 25 Jan, 17:00 Problems: Fri 22 Jan" in rows[1]
    assert rows[2] == "3 Mon 25 Jan Reading week"
    assert rows[4].startswith("5 Mon 15 Feb Overfitting")
    assert "In no set week: Notes." in texts(site, "docs/schedule", "article p")
    second = "Week 2, from Monday 18 January 2027."
    for name, line in {
        "entropy_workbook": f"{second} Due Monday 25 January 2027, 17:00.",
        "entropy_problems_workbook": f"{second} Due Friday 22 January 2027.",
        "id3_workbook": "Week 4, from Monday 1 February 2027.",
    }.items():
        assert texts(site, f"chapters/{name}", ".deadline") == [line]
        assert f"**{line}**" in prose(site, name)


def test_every_kind_of_reference_to_a_dropped_page_is_plain_text(site):
    assert texts(site, "chapters/notes", "article li") == list(REFERENCES.values())
    assert not soup(site, "chapters/notes").select("article li a[href]")
    assert not list(site.rglob("forests*.ipynb"))
    download = re.findall(r"^- (.*)", prose(site, "notes"), re.M)
    assert [re.sub(r"\*\*|</?a>", "", line) for line in download] == list(REFERENCES.values())


def test_the_build_says_once_which_lessons_lean_on_dropped_ones(edition):
    assert re.findall(r"  .* needs: .*", edition[1]) == [
        "  Overfitting and pruning needs: Gini impurity and CART; Cross-validation"
    ]


def test_the_source_is_offered_without_solutions_and_has_every_page_that_it_links_to(site):
    assert soup(site, "docs/quick-start").select("a[href='../course-source.zip']")
    assert soup(site, "index").select("a[href='course-source.zip']")
    with zipfile.ZipFile(site / "course-source.zip") as archive:
        names = set(archive.namelist())
        assert {"course/chapters/notes.ipynb", "course/chapters/forests.ipynb"} <= names
        assert not [name for name in names if re.match("course/(solutions|examples)", name)]
        for name in (name for name in names if name.endswith(".md")):
            for link in re.findall(
                r"\]\(([\w./-]+\.(?:md|ipynb|png))", archive.read(name).decode()
            ):
                path = posixpath.normpath(posixpath.join(posixpath.dirname(name), link))
                assert path in names, f"Add {path} to web/extension/edition/source.yml"


def test_even_with_solutions_the_source_holds_all_the_code_and_nothing_private(tmp_path):
    write(tmp_path / "chapters.txt", "secret")
    book = tmp_path / "book"
    parts = [{"caption": "All", "chapters": files("chapters/notes", "docs/schedule")}]
    copy_course(book, parts, source_download="with solutions")
    caches = shutil.ignore_patterns("node_modules", "__pycache__", "static")
    for folder in ("autograder", "web"):
        shutil.copytree(ROOT / folder, book / folder, ignore=caches, dirs_exist_ok=True)
    code = [p for top in ("autograder", "web", "solutions") for p in (book / top).rglob("*")]
    code = {p.relative_to(book).as_posix() for p in code if p.is_file() and p.suffix != ".pyc"}
    write(book / "chapters/notes.md", "# Notes\n\nAll mine. Really.")
    for name in PRIVATE:
        write(book / name, "secret")
    write(book / "web/static/.gitignore", "ignored.js")
    subprocess.run(["git", "init", "--quiet", book], check=True)
    write(book / ".git/info/exclude", "ignored_here.ts")
    (book / "chapters/course_link.py").symlink_to(tmp_path / "chapters.txt")
    result = build(book)
    assert result.exit_code == 0, result.output
    site = book / "_build/html"
    with zipfile.ZipFile(site / "course-source.zip") as archive:
        assert not [name for name in archive.namelist() if archive.read(name) == b"secret"]
        assert not code - {name.removeprefix("course/") for name in archive.namelist()}


def test_with_no_weeks_set_the_schedule_follows_the_contents(tmp_path):
    pages = files("chapters/b", "chapters/a", "chapters/c", "docs/schedule")
    copy_course(tmp_path, [{"caption": "All", "chapters": pages}], schedule={"start": "2027-01-11"})
    for name in "abc":
        write(tmp_path / f"chapters/{name}.md", f"# Topic {name}\n\nAbout {name}. And more.")
    outline = {"a": {"shares_week_with": "b"}, "c": {"shares_week_with": "d", "class_time": "Talk"}}
    write(tmp_path / "chapters/outline.yml", yaml.dump(outline))
    result = build(tmp_path)
    assert result.exit_code == 0, result.output
    assert texts(tmp_path / "_build/html", "docs/schedule", ".schedule tbody tr") == [
        "1 Mon 11 Jan Topic b, Topic a About b. About a.",
        "2 Mon 18 Jan Topic c Talk",
    ]


def test_mistyped_references_fail_and_a_repository_replaces_the_download(tmp_path):
    address = "https://git.example.org/ann/trees"
    parts = [{"caption": "All", "chapters": files("pages/typos")}]
    copy_course(tmp_path, parts, repository={"url": address})
    write(tmp_path / "pages/typos.md", "\n\n".join(["# Typos", *MISTYPED]))
    result = build(tmp_path)
    assert result.exit_code != 0
    warnings = re.findall(r"(?:WARNING|ERROR): .*", result.stderr)
    assert len(warnings) == len(MISTYPED), warnings
    assert [word for word in MISTYPED.values() if word not in "".join(warnings)] == []
    site = tmp_path / "_build/html"
    assert f"git clone {address} course cd course" in texts(site, "index", "pre")
    assert not (site / "course-source.zip").exists()


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("weeks: []", "under a line that says schedule:"),
        ("shedule: {}", "Did you mean schedule?"),
        ("schedule: [1]", "expected names and values"),
        ("schedule: {start: 11/1/2027}", 'start: write "11/1/2027" as "2027-03-15"'),
        ("schedule: {start: '2027-02-30'}", 'there is no "2027-02-30"'),
        ("schedule: {weeks: {chapters: id3}}", "begin each week with a dash"),
        ("schedule: {weeks: [{}, {chapters: entrpy}]}", "week 2 .* Did you mean entropy?"),
        ("schedule: {weeks: [{chapters: 'id3, entropy'}]}", "brackets"),
        ("schedule: {weeks: [{chapter: id3}]}", "Did you mean chapters?"),
        ("schedule: {weeks: [{due: 2027-01-01}]}", "no chapters"),
        ("schedule: {weeks: [{date: 2027-01-08}, {date: 2027-01-01}]}", "not after"),
        ("schedule: {start: 2027-01-08, weeks: [{chapters: id3, due: 2026-01-15}]}", "before the"),
        ("schedule: {weeks: [&a {chapters: id3, due: 2027-01-15}, *a]}", "earlier week too"),
        ("repository: {url: example.org/trees}", "from https:// on"),
        ("repository: {url: 'https://ann:made-up@example.org/trees'}", "no name or password"),
        ("source_download: yes", "with solutions, none"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, config, message):
    write(tmp_path / "_config.yml", config)
    for name in ("id3", "entropy"):
        write(tmp_path / f"chapters/{name}.ipynb", "")
    with pytest.raises(ConfigError, match=f"In _config.yml, .*{message}"):
        read_settings(tmp_path)
