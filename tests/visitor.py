"""A visitor without a browser."""

import html
import re
from urllib.parse import parse_qsl

from pytest import approx

from confusion_lab.live.answer import Message
from confusion_lab.live.markup import Html
from confusion_lab.sitemap import answer_for_page


class Visitor:
    """Keeps the state between messages, as the browser does."""

    def __init__(self, page, query="", *changes, part="", language="en"):
        self.query, self.private = query, None
        self.where = {"page": page, "part": part, "language": language}
        self.do(*changes)

    def ask(self, **message):
        state = {"query": self.query, "private": self.private}
        return answer_for_page(Message(**state, **self.where, **message))

    def do(self, *changes):
        self.reply = self.ask(changes=changes)
        self.query, self.private = self.reply["query"], self.reply["private"]
        views = self.reply["views"].values()
        self.html = "".join(str(Html(*view)) for view in views)
        return self.html

    def answer(self, written):
        return self.do(("given", written), ("check", ""))

    @property
    def link(self):
        return dict(parse_qsl(self.query))

    @property
    def words(self):
        return html.unescape(re.sub(r"<[^>]*>", " ", self.html))

    def shows(self, *names):
        """Each name stands once on the page."""
        found = [re.findall(f'data-(?:metric|measure)="{n}">([^<]*)', self.html) for n in names]
        return [value for (value,) in found]


def near(*values):
    """Equal to four decimals."""
    return approx(values, abs=5.1e-5)


def is_nearest_guess(scene, value, options):
    nearest = min(options, key=lambda option: abs(option - value))
    return scene.right == scene.guess[options.index(nearest)]


def opens_whole(lab, query):
    """For links as they were released. Add such links to the tests, and never edit one."""
    state, rejected = lab.restore(query)
    return not rejected and dict(parse_qsl(query)).items() <= state.link().items()
