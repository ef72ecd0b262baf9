"""The one way in: a state and some changes go in, and a frame, charts or a file come out."""

import base64
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field

from confusion_lab.figures.frame import Frame, charts_in, rows_html
from confusion_lab.figures.markup import Html
from confusion_lab.figures.plots import Json
from confusion_lab.lessons.lesson import Lesson, Scene, Widget, pick
from confusion_lab.lessons.state import Refusal, State
from confusion_lab.text import LANGUAGES, Text

LONGEST_QUERY = 16_000
MOST_CHANGES = 32
Word = Annotated[str, Field(max_length=40)]
Words = Annotated[str, Field(max_length=LONGEST_QUERY)]


def _a_language(language: str) -> str:
    return pick(dict(zip(LANGUAGES, LANGUAGES, strict=True)), language)


class Message(BaseModel):
    """`part` names a scene or a question, and is empty for the lab.

    `about` is the name of the file that is wanted, the link to turn into a QR code, or the keys
    of the charts that are wanted. Without `more`, a frame leaves out what is folded away.
    """

    id: int = 0
    page: Word = ""
    part: Word = ""
    want: Literal["frame", "charts", "file", "qr"] = "frame"
    language: Annotated[str, AfterValidator(_a_language)] = "en"
    query: Words = ""
    changes: Annotated[list[tuple[Word, Words]], Field(max_length=MOST_CHANGES)] = []
    about: Words = ""
    more: bool = True


def answer(lesson: Lesson[Any], message: Message) -> Json:
    """It is pure, so any host may call it at any time, or not at all for an overtaken message."""
    t = Text(message.language)
    widget = widget_of(lesson, message.part)
    if widget is None or (message.want == "file" and message.about not in lesson.files):
        return {"error": t("app.refused.missing")}
    if message.want == "qr":
        from confusion_lab.figures.qr import qr_image  # Few visitors need its import.

        return {"image": qr_image(message.about)}
    state, rejected = widget.restore(message.query)
    state, refusal = widget.apply(state, message.changes)
    if message.want == "file":
        try:
            name, content = lesson.files[message.about](state, t)
        except Refusal as reason:
            return {"error": t(str(reason))}
        return {"name": name, "content": base64.b64encode(content).decode()}
    frame = widget.draw(state, t)
    if message.want == "charts":
        plots = (chart.plot for chart in charts_in([*frame.rows, *frame.more()]))
        return {"figures": {plot.key: plot.figure() for plot in plots if plot.key in message.about}}
    views = {"main": frame_html(frame, message.part)}
    if message.more and not message.part:
        views["more"] = rows_html(frame.more())
    return {
        "query": state.query(),
        "private": state.private,
        "in_lab": lab_query(lesson, widget, state),
        "views": {name: [html.template, html.values] for name, html in views.items()},
        "unfolds": not message.part and lesson.unfolds(state),
        "summary": frame.summary,
        "refusal": refusal and t(refusal),
        "rejected": rejected,
    }


def widget_of(lesson: Lesson[Any], part: str) -> Widget[Any] | None:
    parts = (*lesson.scenes, *lesson.questions)
    return next((each for each in parts if each.name == part), None) if part else lesson


def lab_query(lesson: Lesson[Any], widget: Widget[Any], state: State) -> str:
    """The lab's state for what a scene shows, if it has one."""
    if not isinstance(widget, Scene):
        return ""
    shown = widget.in_lab(state) if widget.in_lab else state
    return shown.query() if isinstance(shown, type(lesson.opening)) else ""


def frame_html(frame: Frame, part: str) -> Html:
    html = rows_html(frame.rows)
    return Html(_scoped(html.template, part), *html.values) if part else html


@lru_cache(maxsize=256)
def _scoped(template: str, part: str) -> str:
    """Ids differ from part to part, and `name` and `data-metric` are the lab's alone."""
    template = template.replace("@part", f"-{part}").replace(' name="', ' data-name="')
    return template.replace(' data-metric="', ' data-measure="')
