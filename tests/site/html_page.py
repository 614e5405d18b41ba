"""A built page's links, anchors and text, in one pass that builds no tree."""

from html.parser import HTMLParser


class HtmlPage(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.links, self.anchors, self.texts = [], set(), []
        self.feed(path.read_text(encoding="utf-8"))
        self.close()

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in ("href", "src"):
                self.links.append(value)
            elif name == "id":
                self.anchors.add(value)

    def handle_data(self, text):
        self.texts.append(text)
