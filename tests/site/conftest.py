"""The built site, served as a static host would serve it, and a real browser to visit it."""

import gzip
import os
import re
import threading
from contextlib import closing
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SUB_PATH = "/some/course/"
AXE = ROOT / "web" / "node_modules" / "axe-core" / "axe.min.js"
AXE_PATH = "/axe.js"  # A script with an address is compiled once for all the pages of a tab.


@cache
def compressed(path):
    return gzip.compress(path.read_bytes(), compresslevel=5)


class StaticHost(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # keeps connections open
    disable_nagle_algorithm = True

    def do_GET(self):
        path = Path(self.translate_path(self.path.removeprefix(SUB_PATH)))
        if path.is_dir():
            path /= "index.html"
        if self.path == AXE_PATH:
            path = AXE
        elif not (self.path.startswith(SUB_PATH) and path.is_file()):
            self.send_error(404)
            return
        body = compressed(path)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def site_dir():
    folder = Path(os.environ.get("SITE_DIR", ROOT / "_build" / "html")).resolve()
    if not (folder / "index.html").exists():
        pytest.fail(f"There is no site in {folder}. Run `make site` first.", pytrace=False)
    return folder


@pytest.fixture(scope="session")
def site_url(site_dir):
    """The site's address, which ends in a slash."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(StaticHost, directory=site_dir)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


class Visitor:
    """Opens pages, and notes when one logs an error, throws, or asks another host for anything."""

    def __init__(self, browser, site_url):
        self.browser, self.contexts, self.faults = browser, [], []
        self.outside = re.compile(f"^(?!{re.escape(site_url.removesuffix(SUB_PATH))}/)(http|ws)")

    def open_page(self, **options):
        context = self.browser.new_context(**options)
        self.contexts.append(context)
        context.set_default_timeout(120_000)  # patient enough for a busy machine
        context.on("request", self.note)
        context.on("console", self.log)
        context.on("weberror", lambda thrown: self.faults.append(f"uncaught: {thrown.error}"))
        return context.new_page()

    def note(self, request):
        if self.outside.match(request.url):
            self.faults.append(f"outside request: {request.url}")

    def log(self, message):
        if message.type == "error":
            self.faults.append(f"console error: {message.text} ({message.location['url']})")

    def check(self):
        faults, self.faults = self.faults, []
        assert not faults

    def close(self):
        for context in self.contexts:
            context.close()
        self.check()


@pytest.fixture
def new_page(browser, site_url):
    """Open a page in a fresh profile, with any options of Playwright's `new_context`.

    The test fails if the page logs an error, throws, or asks another host for anything.
    """
    with closing(Visitor(browser, site_url)) as visitor:
        yield visitor.open_page


@pytest.fixture(scope="session")
def regular(browser, site_url):
    """A visitor who keeps one tab open, and so the process that has compiled the scripts."""
    with closing(Visitor(browser, site_url)) as visitor:
        anchor = visitor.open_page()
        anchor.goto(f"{site_url}_static/logo.svg")
        yield visitor, anchor


@pytest.fixture
def new_tab(regular):
    """Like `new_page`, and quicker: nothing is saved in the profile, but the site is in its cache.

    It takes a `viewport`, and the options of `emulate_media`.
    """
    visitor, anchor = regular

    def open_tab(viewport=None, **media):
        page = anchor.context.new_page()
        if viewport:
            page.set_viewport_size(viewport)
        if media:
            page.emulate_media(**media)
        return page

    yield open_tab
    for page in anchor.context.pages[1:]:
        page.close()
    anchor.context.unroute_all()
    anchor.context.set_offline(False)
    anchor.evaluate("localStorage.clear()")
    visitor.check()


@pytest.fixture(scope="module")
def phone_visitor(browser, site_url):
    with closing(Visitor(browser, site_url)) as visitor:
        yield visitor, visitor.open_page(viewport={"width": 375, "height": 700})


@pytest.fixture
def phone(phone_visitor):
    """Like `page`, but narrow, and one tab for a whole file, so that scripts are compiled once."""
    visitor, page = phone_visitor
    yield page
    visitor.check()


@pytest.fixture
def page(new_tab):
    return new_tab()
