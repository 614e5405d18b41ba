"""How to get the course: from its repository, or else as a zip of the files in source.yml."""

import shlex
import shutil
import subprocess
import zipfile
from pathlib import Path

import yaml
from docutils import nodes
from pathspec import GitIgnoreSpec
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError
from sphinx.util.docutils import SphinxDirective

from .contents import chapters
from .parts import paragraph
from .settings import NO_DOWNLOAD, WITH_SOLUTIONS, Settings

ARCHIVE = "course-source.zip"
LISTING = Path(__file__).with_name("source.yml")


def is_offered(settings: Settings) -> bool:
    return not settings.repository and settings.download != NO_DOWNLOAD


def shared_files(env: BuildEnvironment) -> list[str]:
    root, listing = Path(env.srcdir), yaml.safe_load(LISTING.read_bytes())
    ours, in_book = listing["chapters"], [Path(chapter.page).name for chapter in chapters(env)]
    patterns = [(pattern, [*ours, *in_book]) for pattern in listing["always"]]
    if env.config.course_settings.download == WITH_SOLUTIONS:
        patterns += [(pattern, ours) for pattern in listing["with solutions"]]
    globs = {pattern.replace("NAME", name) for pattern, names in patterns for name in names}
    paths = {path for pattern in globs for path in root.glob(pattern)}
    # The site shows these already.
    paths |= {Path(env.doc2path(page)) for page in env.found_docs}
    paths |= {root / name for name in (*env.images, *env.dlfiles)}
    names = {
        path.relative_to(root).as_posix()
        for path in paths
        # A link could lead to anything.
        if path.is_file() and path.is_relative_to(root) and path.resolve() == path
    }
    return sorted(names - ignored(root, names))


def ignored(root: Path, names: set[str]) -> set[str]:
    """By any .gitignore on the way to a file, and in a clone by git's other lists too."""
    found = set[str]()
    for folder in {folder for name in names for folder in Path(name).parents}:
        if (rules := root / folder / ".gitignore").is_file():
            spec = GitIgnoreSpec.from_lines(rules.read_text(encoding="utf-8-sig").splitlines())
            inside = [Path(name) for name in names if Path(name).is_relative_to(folder)]
            found |= {p.as_posix() for p in inside if spec.match_file(p.relative_to(folder))}
    if (root / ".git").exists() and shutil.which("git"):
        command = ["git", "check-ignore", "--no-index", "--stdin", "-z"]
        asked = "\0".join(names).encode()
        answer = subprocess.run(command, cwd=root, input=asked, capture_output=True, check=False)
        if answer.returncode > 1:
            raise ExtensionError(
                f"git cannot say which files to keep out of {ARCHIVE}: {answer.stderr.decode()}"
            )
        found |= set(answer.stdout.decode().split("\0"))
    return found


def write_archive(app: Sphinx, error: Exception | None) -> None:
    (path := Path(app.outdir, ARCHIVE)).unlink(missing_ok=True)
    if error or not is_offered(app.config.course_settings):
        return
    names = shared_files(app.env)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in names:
            archive.write(Path(app.srcdir, name), f"course/{name}")


class GetTheCourse(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        settings, author = self.config.course_settings, self.config.author.rstrip(".")
        if address := settings.repository:
            branch = ["--branch", settings.branch] if settings.branch else []
            commands = f"{shlex.join(['git', 'clone', *branch, address, 'course'])}\ncd course"
            home = nodes.reference("", "its repository", refuri=address)
            return [
                paragraph("Get the course from ", home, "."),
                nodes.literal_block(commands, commands, language="bash"),
            ]
        if not is_offered(settings):
            return [paragraph(f"For the source of this course, ask {author}.")]
        up = "../" * self.env.docname.count("/")
        download = nodes.reference("", "Download the course's source", refuri=up + ARCHIVE)
        holds = (
            "It holds the book, the autograder and the solutions."
            if settings.download == WITH_SOLUTIONS
            else "It holds the book and the autograder, but no solutions, since students can "
            f"download it too. It grades with the practice cases. To release homework with secret "
            f"cases, ask {author} for the solutions folder."
        )
        return [paragraph(download, f", and unzip it. {holds}")]


def setup(app: Sphinx) -> None:
    app.add_directive("get-the-course", GetTheCourse)
    app.connect("build-finished", write_archive)
