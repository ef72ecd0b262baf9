"""Messages that use every control of every page, so that a build sees what the lessons import."""

from collections import defaultdict
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import Any

from confusion_lab.figures.markup import Html
from confusion_lab.figures.plots import Json
from confusion_lab.figures.scales import ON_LADDER
from confusion_lab.lessons.lesson import Lesson, Widget
from confusion_lab.panel.answer import Message, answer
from confusion_lab.panel.course import PAGES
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
            self.feed(str(Html(template, *values)))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        has = defaultdict(str, {name: value or "" for name, value in attrs})
        name = has["data-sets"] or has["data-name"] or has["name"]
        if has["data-plot"]:
            self.charts.append(has["data-plot"])
        if has["data-drag"]:
            self.changes.append((has["data-drag"], "0.3,0.6"))
        if has["data-paint"]:
            self.changes.append((f"paint_{has['data-paint']}", "0,1,2"))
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
        elif tag == "button" and name and name != "undo":
            self.changes.append((name, has["value"]))


def widgets() -> Iterator[tuple[Lesson[Any], Widget[Any], str]]:
    """Every live figure, with its page and its name in a message."""
    for lesson in PAGES.values():
        yield lesson, lesson, ""
        yield from ((lesson, part, part.name) for part in (*lesson.scenes, *lesson.questions))


def thorough() -> list[Message]:
    """Each control is used from a state in which it shows."""
    used = (message for lesson, _, part in widgets() for message in _crawl(lesson, part))
    return [*brief(), *used]


def brief() -> list[Message]:
    """Each page in each language, a bad link, a QR code and the downloads."""
    messages = []
    for name, lesson in PAGES.items():
        bad_link = "&".join(f"{field}=-" for field in vars(lesson.opening))
        messages += [Message(page=name, language=language) for language in LANGUAGES]
        messages += [Message(page=name, query=bad_link), Message(page=name, want="qr", about=name)]
        messages += [Message(page=name, want="file", about=file) for file in lesson.files]
    return messages


def _crawl(lesson: Lesson[Any], part: str) -> Iterator[Message]:
    tried = defaultdict[str, set[str]](set)
    charts_seen = set[int]()
    queue = [Message(page=lesson.name, part=part)]
    for message in queue:
        yield message
        reply = answer(lesson, message)
        controls = Controls(reply)
        after = Message(page=lesson.name, part=part, query=reply["query"])
        if controls.charts and len(controls.charts) not in charts_seen:
            charts_seen.add(len(controls.charts))
            yield after.model_copy(update={"want": "charts", "about": ",".join(controls.charts)})
        for name, value in controls.changes:
            if value not in tried[name] and len(tried[name]) < MOST_VALUES:
                tried[name].add(value)
                queue.append(after.model_copy(update={"changes": [(name, value)]}))
