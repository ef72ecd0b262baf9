"""A page as it stands before anything moves: the lab, its scenes, and the tools around them."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup

from confusion_lab.figures import markup
from confusion_lab.figures.frame import rows_html
from confusion_lab.figures.prose import glossary, prose
from confusion_lab.lessons import COURSE, path_of
from confusion_lab.lessons.lesson import Lesson, Widget
from confusion_lab.panel.answer import frame_html, lab_query
from confusion_lab.text import LANGUAGES, Text, messages

FOLDER = Path(__file__).parent
_TEMPLATE = markup.environment(FOLDER / "templates").get_template("page.html")
_LAB = "<!--lab-->"


def page_html(lesson: Lesson[Any], t: Text, query: str = "") -> str:
    """The whole page, with the lab in the state of this link. Its own links are relative."""
    state, _ = lesson.restore(query)
    frame, is_open = lesson.draw(state, t), lesson.unfolds(state)
    lab = _TEMPLATE.make_module().lab  # type: ignore[attr-defined]
    drawn = lab(lesson, t, query, is_open, rows_html(frame.rows), rows_html(frame.more()))
    return _around_the_lab(lesson, t).replace(_LAB, drawn)


@cache
def scripts_and_styles() -> dict[str, bytes]:
    """The files that a host serves from one folder, with `plotly.min.js` beside them."""
    folders = FOLDER / "static", markup.FOLDER / "static"
    scripts = {path.name: path.read_bytes() for f in folders for path in sorted(f.glob("*.js"))}
    own = [sheet.read_text("utf-8") for sheet in sorted(FOLDER.glob("static/*.css"))]
    return scripts | {"panel.css": "\n".join([markup.stylesheet(), *own]).encode()}


@cache
def _around_the_lab(lesson: Lesson[Any], t: Text) -> str:
    met = set[str]()

    def words(key: str) -> list[markup.Html]:
        """A message's lines, each a paragraph or an item of a list."""
        lines = t(f"{lesson.name}.{key}", **lesson.facts).splitlines()
        return [prose(line.removeprefix("- "), t, met) for line in lines if line]

    def drawn(widget: Widget[Any]) -> markup.Html:
        return frame_html(widget.draw(widget.opening, t), widget.name)

    names = list(COURSE)
    at = names.index(lesson.name) if lesson.name in COURSE else None
    prefix = "app.panel."
    script = {
        key.removeprefix(prefix): message
        for key, message in messages(t.language).items()
        if key.startswith(prefix)
    }
    page = _TEMPLATE.make_module().page  # type: ignore[attr-defined]
    return str(
        page(
            lesson,
            t,
            lab=Markup(_LAB),
            words=words,
            drawn=drawn,
            in_lab=lambda scene: lab_query(lesson, scene, scene.opening),
            languages={language: Text(language)("app.language") for language in LANGUAGES},
            previous=names[at - 1] if at else None,
            following=None if at is None else [*names, "practice"][at + 1],
            path_of=path_of,
            script=json.dumps({"words": script, "glossary": glossary(t)}, ensure_ascii=False),
        )
    )
