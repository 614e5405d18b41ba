"""A reference to a page that was left out becomes plain text. Any other is left to be checked."""

import posixpath
import re
import sys
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform

from .contents import chapters
from .pages import SUFFIXES, Page, read_page, source_of

YOU_NEED = re.compile(r"\*\*You need\b.*?(?=\n\n|\n:::|\Z)", re.S)
WORDS = r"(?<!!)\[(?P<words>(?:[^][]|\[[^][]*\])*)\]"
REFERENCE = re.compile(
    rf"""{WORDS} (?: \(<? (?P<address>[^\s()<>]+) >? (?:\ +"[^"]*")? \) | \[(?P<name>[^][]+)\] )
    | <(?P<autolink>project:[^\s<>]+)>
    | \{{(?P<role>\w+)\}} ` (?:(?P<text>[^`<]*?)\s*<)? (?P<target>[^`<>]+) >? `
    | (?P<ticks>`+) .+? (?P=ticks)  # code, so that a link inside it is passed over
    """,
    re.S | re.X,
)
DEFINITION = re.compile(r"^\[([^][]+)\]: +(\S+).*", re.M)
HTML_LINK = re.compile(r"""<a\s[^>]*?href=["']([^"']+)["'][^>]*>""")


class LeftOut:
    """Each method gives the title of what `page` refers to if that was left out, or else None."""

    def __init__(self, env: BuildEnvironment, page: str) -> None:
        self.env, self.page, self.root = env, page, Path(env.srcdir)

    def address(self, address: str) -> str | None:
        # A download's links begin with the site's address.
        address = re.sub(f"^{re.escape(self.env.config.course_site)}", "/", address)
        path, _, anchor = unquote(address.removeprefix("project:")).partition("#")
        name = re.sub(r"\.(ipynb|md|html)$", "", path)
        name = posixpath.normpath(posixpath.join("/", posixpath.dirname(self.page), name))[1:]
        source = source_of(self.root, name)
        if not path or not source or name in self.env.found_docs:
            return None
        if path.endswith(SUFFIXES) and not path.endswith(source.suffix):
            return None
        page = read_page(source)
        return page.headings.get(anchor) if anchor else page.title

    def label(self, label: str) -> str | None:
        known = self.env.domaindata["std"]["anonlabels"], self.env.domaindata["math"]["objects"]
        if any(label in labels or label.lower() in labels for labels in known):
            return None
        return next(filter(None, (page.labels.get(label.lower()) for page in self._all())), None)

    def term(self, term: str) -> str | None:
        term = " ".join(term.split())
        if term.lower() in self.env.domaindata["std"].get("terms", {}):
            return None
        return term if any(term.lower() in page.terms for page in self._all()) else None

    def target(self, kind: str, target: str) -> str | None:
        if kind in ("doc", "download") or re.search(r"\.(ipynb|md|html)(#|$)", target):
            return self.address(target)
        if kind in ("ref", "numref", "eq"):
            return self.label(target)
        if kind == "term":
            return self.term(target)
        if kind in ("myst", "any"):
            return self.address(target) or self.label(target.lstrip("#")) or self.term(target)
        return None

    def _all(self) -> list[Page]:
        """Jupyter Book adds each page that _toc.yml lacks to the excluded patterns."""
        paths = [self.root / name for name in self.env.config.exclude_patterns]
        return [read_page(path) for path in paths if path.suffix in SUFFIXES and path.is_file()]

    def markdown(self, match: re.Match[str]) -> str | None:
        if match["role"]:
            return self.target(match["role"], match["target"])
        named = {name.lower(): address for name, address in DEFINITION.findall(match.string)}
        address = match["address"] or match["autolink"] or named.get((match["name"] or "").lower())
        return self.target("myst", address) if address else None

    def html(self, text: str) -> str:
        """An <a> with no address is plain text, and its </a> may be in another node."""
        return HTML_LINK.sub(lambda link: "<a>" if self.address(link[1]) else link[0], text)


def unlink_markdown(env: BuildEnvironment, page: str, text: str) -> str:
    left_out = LeftOut(env, page)

    def plain(match: re.Match[str]) -> str:
        title = left_out.markdown(match)
        return (match["words"] or _own_words(match["text"] or "") or title) if title else match[0]

    return left_out.html(REFERENCE.sub(plain, text))


def _own_words(text: str) -> str:
    """A figure that was left out has no number to put in words such as "Figure %s"."""
    return "" if re.search(r"%s|\{number\}|\{name\}", text) else text


class Unlink(SphinxPostTransform):
    default_priority = 5  # before MyST and Sphinx complain

    def run(self, **options: Any) -> None:
        left_out = LeftOut(self.env, self.env.docname)
        for node in list(self.document.findall(addnodes.pending_xref)):
            kind, target = node["reftype"], node["reftarget"]
            if node.get("refdomain") == "doc":
                kind, target = "doc", f"/{target}#{node['reftargetid'] or ''}"
            if title := left_out.target(kind, target):
                has_words = kind == "term" or (
                    node.get("refexplicit") and _own_words(node.astext())
                )
                words = node[0].children if has_words else [nodes.Text(title)]
                node.replace_self(nodes.inline("", "", *words))
        for raw in self.document.findall(nodes.raw):
            if (html := left_out.html(raw.astext())) != raw.astext():
                raw[:] = [nodes.Text(html)]


def unlink_downloads(app: Sphinx, tree: nodes.document) -> None:
    """As the page is read, or Sphinx would publish the file."""
    left_out = LeftOut(app.env, app.env.docname)
    for node in list(tree.findall(addnodes.download_reference)):
        if title := left_out.address(node["reftarget"]):
            node.replace_self(nodes.inline("", node.astext() if node["refexplicit"] else title))


def say_what_is_missed(app: Sphinx, error: Exception | None) -> None:
    lines = []
    for chapter in [] if error else chapters(app.env):
        lesson, left_out = (
            read_page(Path(app.env.doc2path(chapter.page))),
            LeftOut(app.env, chapter.page),
        )
        needs = REFERENCE.finditer(" ".join(YOU_NEED.findall(lesson.markdown)))
        if missed := dict.fromkeys(filter(None, map(left_out.markdown, needs))):
            lines.append(f"  {lesson.title} needs: {'; '.join(missed)}")
    if lines:
        # Not through Sphinx, where a warning fails the build and --quiet hides anything less.
        heading = "Note: these lessons build on chapters that _toc.yml leaves out."
        print(heading, *lines, sep="\n", file=sys.stderr)


def setup(app: Sphinx) -> None:
    app.add_post_transform(Unlink)
    app.connect("doctree-read", unlink_downloads, priority=400)
    app.connect("build-finished", say_what_is_missed)
