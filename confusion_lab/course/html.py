"""A page as it stands before anything moves: its main part, any story, and their tools."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from markupsafe import Markup

from confusion_lab.figures.prose import glossary, prose
from confusion_lab.lessons import COURSE, path_of
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.answer import views_of
from confusion_lab.live.frame import rows_html
from confusion_lab.live.markup import PACKAGE, Html, Macros
from confusion_lab.live.page import LivePage
from confusion_lab.practice.endings import questions_after
from confusion_lab.text import LANGUAGES, Text, section

MACROS = Macros(__file__)
_MAIN = "<!--main-->"


def page_html(
    name: str, main: LivePage[Any], t: Text, query: str = "", has_server: bool = True
) -> str:
    """The whole page, with its main part in the state of this link. Its own links are relative."""
    state, _ = main.restore(query)
    frame = main.draw(state, t)
    drawn = MACROS.text(
        "main",
        name=name,
        t=t,
        query=query,
        rows=rows_html(frame.rows),
        more=rows_html(frame.more()),
        fold_title=t(f"{name}.unfold" if t.has(f"{name}.unfold") else "app.more"),
        is_open=main.unfolds(state),
    )
    return _around_the_main_part(name, t, has_server).replace(_MAIN, drawn)


def words_of(name: str, t: Text) -> Callable[[str], list[Html]]:
    """Gives the lines of a page's message, each a paragraph or an item of a list."""
    facts, met = COURSE[name].facts if name in COURSE else {}, set[str]()

    def words(key: str) -> list[Html]:
        lines = t(f"{name}.{key}", **facts).splitlines()
        return [prose(line.removeprefix("- "), t, met) for line in lines if line]

    return words


@cache
def hides_nothing(scene: Scene[Any]) -> bool:
    """Whether a reveal would leave its opening as it is, and so waste a press of the clicker."""
    if scene.guess or scene.has_result(scene.opening):
        return False
    return "spoiler" not in str(scene.draw(scene.opening, Text("en")).whole())


def _script_words(t: Text, has_server: bool) -> dict[str, str]:
    """The `script` table of every shared file of text."""
    words: dict[str, str] = {}
    for path in sorted(PACKAGE.glob("text/en/*.toml")):
        words |= section(path.stem, t.language).get("script", {})
    return words if has_server else words | {"local": t("site.local")}


@cache
def _around_the_main_part(name: str, t: Text, has_server: bool) -> str:
    lesson, questions = COURSE.get(name), questions_after(name)
    parts = {**lesson.scenes, **questions} if lesson else {}

    def drawn(part: str, changes: Sequence[tuple[str, str]] = ()) -> dict[str, Html]:
        state, _ = parts[part].apply(parts[part].opening, changes)
        return views_of(parts[part].draw(state, t), part)

    order = [None, *COURSE, None]
    script = {
        "words": _script_words(t, has_server),
        "glossary": glossary(t),
        "hasServer": has_server,
    }
    return MACROS.text(
        "page",
        name=name,
        lesson=lesson,
        questions=list(questions),
        t=t,
        main=Markup(_MAIN),
        words=words_of(name, t),
        drawn=drawn,
        hides_nothing=hides_nothing,
        languages={language: Text(language)("app.language") for language in LANGUAGES},
        previous=lesson and order[order.index(name) - 1],
        following=lesson and order[order.index(name) + 1],
        path_of=path_of,
        script=json.dumps(script, ensure_ascii=False),
    )
