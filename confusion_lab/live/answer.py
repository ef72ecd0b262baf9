"""The one way in: a state and some changes go in, and a frame, charts or a file come out."""

import base64
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field

from confusion_lab.live.frame import Frame, rows_html
from confusion_lab.live.markup import Html, Json
from confusion_lab.live.page import LivePage
from confusion_lab.live.state import PRIVATE, Refusal, State
from confusion_lab.text import LANGUAGES, Text

LONGEST_QUERY = 16_000
MOST_CHANGES = 32
Word = Annotated[str, Field(max_length=40)]
Words = Annotated[str, Field(max_length=LONGEST_QUERY)]


def _a_language(language: str) -> str:
    if language not in LANGUAGES:
        raise ValueError(f"must be one of {', '.join(LANGUAGES)}")
    return language


class Message(BaseModel):
    """`query` and `private` are the state as the last reply gave it.

    One web page may hold several live pages. `part` names one, and is empty for the main one.
    `about` is the name of the file that is wanted, the link to turn into a QR code, or the keys
    of the charts that are wanted.

    A drag is one change, sent again and again, to a state that stands still until the release. So
    a frame that `is_passing` is only a picture, and of no more than is on the screen: the first
    so many `rows`, and `more` only if the fold is open.
    """

    id: int = 0
    page: Word = ""
    part: Word = ""
    want: Literal["frame", "charts", "file", "qr"] = "frame"
    language: Annotated[str, AfterValidator(_a_language)] = "en"
    query: Words = ""
    private: Json | None = None
    changes: Annotated[list[tuple[Word, Words]], Field(max_length=MOST_CHANGES)] = []
    about: Words = ""
    is_passing: bool = False
    rows: Annotated[int, Field(ge=0)] | None = None
    more: bool = True


def answer(page: LivePage[Any] | None, message: Message) -> Json:
    """It is pure, so any host may call it at any time, or not at all for an overtaken message."""
    t = Text(message.language)
    if page is None:
        return {"error": t("app.refused.missing")}
    if message.want == "qr":
        from confusion_lab.live.qr import qr_image  # Few visitors need its import.

        return {"image": qr_image(message.about)}
    state, rejected = page.restore(message.query, message.private)
    state, refusal = page.apply(state, message.changes)
    if message.want == "file":
        return _file(page, state, message.about, t)
    frame = page.draw(state, t)
    if message.want == "charts":
        plots = [plot for plot in frame.whole().plots if plot.key in message.about]
        return {"figures": {plot.key: plot.figure() for plot in plots}}
    views = views_of(frame, message.part, message.rows)
    if message.more and not message.part:
        views["more"] = rows_html(frame.more())
    picture = {"views": {name: [html.template, html.values] for name, html in views.items()}}
    if message.is_passing:
        return picture | {"rows": message.rows}
    private: State | None = getattr(state, PRIVATE, None)
    return picture | {
        "query": state.query(),
        "private": private and private.model_dump(mode="json", exclude_defaults=True),
        "unfolds": page.unfolds(state),
        "summary": frame.summary,
        "refusal": refusal and t(refusal),
        "rejected": rejected,
    }


def views_of(frame: Frame, part: str, rows: int | None = None) -> dict[str, Html]:
    """What goes into each of a part's elements with `data-view`, apart from the fold."""
    html = rows_html(frame.rows[:rows])
    views = {"main": Html(_scoped(html.template, part), html.values) if part else html}
    return views | {"caption": frame.caption} if frame.caption else views


def _file(page: LivePage[Any], state: State, kind: str, t: Text) -> Json:
    if kind not in page.files:
        return {"error": t("app.refused.missing")}
    try:
        name, content = page.files[kind](state, t)
    except Refusal as reason:
        return {"error": t(str(reason))}
    return {"name": name, "content": base64.b64encode(content).decode()}


@lru_cache(maxsize=256)
def _scoped(template: str, part: str) -> str:
    """Ids differ from part to part, and `name` and `data-metric` are the main part's alone."""
    template = template.replace("@part", f"-{part}").replace(' name="', ' data-name="')
    return template.replace(' data-metric="', ' data-measure="')
