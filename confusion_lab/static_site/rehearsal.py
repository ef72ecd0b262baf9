"""Messages that use every control of every page, so that a build sees what the lessons import."""

from collections import defaultdict
from collections.abc import Iterator
from html.parser import HTMLParser

from confusion_lab.live.answer import Message
from confusion_lab.live.ladders import ON_LADDER
from confusion_lab.live.markup import Html, Json
from confusion_lab.sitemap import PAGES, answer_for_page, parts_of
from confusion_lab.text import LANGUAGES

Change = tuple[str, str]
MOST_VALUES = 8  # A control with more values than this, such as a row of animals, repeats itself.


class Controls(HTMLParser):
    """What the script could send and ask for, from the frame in this reply."""

    def __init__(self, reply: Json) -> None:
        super().__init__()
        self.changes: list[Change] = []
        self.charts: list[str] = []
        self.files: list[str] = []
        self._select = ""
        for template, values in reply["views"].values():
            self.feed(str(Html(template, values)))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        has = defaultdict(str, {name: value or "" for name, value in attrs})
        name = has["data-sets"] or has["data-name"] or has["name"]
        if has["data-plot"]:
            self.charts.append(has["data-plot"])
        if has["data-drag"]:
            self.changes.append((has["data-drag"], "0.3,0.6"))
        if has["data-brush"]:
            self.changes.append((f"paint_{has['data-brush']}", "0,1,2"))
        if tag == "select":
            self._select = name
        elif tag == "option":
            self.changes.append((self._select, has["value"]))
        elif name == "download":
            self.files.append(has["value"])
        elif has["data-ladder"]:
            self.changes.append((name + ON_LADDER, f"{has['data-ladder']}.{has['max']}"))
        elif tag == "input" and has["type"] == "number":
            self.changes += [(name, has["min"]), (name, has["max"])]
        elif tag == "input" and has["type"] == "text":
            self.changes.append((name, "고양이"))
        elif tag == "button" and name and name not in ("undo", "redo"):
            self.changes.append((name, has["value"]))


def thorough() -> list[Message]:
    """Each control is used from a state in which it shows."""
    used = (message for page in PAGES for part in parts_of(page) for message in _crawl(page, part))
    return [*brief(), *used]


def brief() -> list[Message]:
    """Each page in each language, a bad link, a QR code and the downloads."""
    messages = []
    for name in PAGES:
        main = parts_of(name)[""]
        bad_link = "&".join(f"{field}=-" for field in main.opening.link_names())
        messages += [Message(page=name, language=language) for language in LANGUAGES]
        messages += [Message(page=name, query=bad_link), Message(page=name, want="qr", about=name)]
        messages += [Message(page=name, want="file", about=file) for file in main.files]
    return messages


def _crawl(page: str, part: str) -> Iterator[Message]:
    tried = defaultdict[str, set[str]](set)
    charts_seen = set[int]()
    queue = [Message(page=page, part=part)]
    for message in queue:
        yield message
        reply = answer_for_page(message)
        controls = Controls(reply)
        after = Message(page=page, part=part, query=reply["query"], private=reply["private"])
        if controls.charts and len(controls.charts) not in charts_seen:
            charts_seen.add(len(controls.charts))
            yield after.model_copy(update={"want": "charts", "about": ",".join(controls.charts)})
        for name, value in controls.changes:
            if value not in tried[name] and len(tried[name]) < MOST_VALUES:
                tried[name].add(value)
                queue.append(after.model_copy(update={"changes": [(name, value)]}))
