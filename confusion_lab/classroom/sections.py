"""A lecture's slides as HTML: undrawn for the projector, which draws each as it comes near, and
drawn for a handout."""

import json

from markupsafe import Markup

from confusion_lab.classroom.deck import Deck, Shown
from confusion_lab.course.assets import all_styles
from confusion_lab.course.html import hides_nothing, words_of
from confusion_lab.lessons.shared.scene import Scene
from confusion_lab.live.answer import views_of
from confusion_lab.live.markup import Html, Macros
from confusion_lab.live.page import File
from confusion_lab.live.state import State
from confusion_lab.practice.questions import GOALS
from confusion_lab.practice.state import HINTS
from confusion_lab.text import Text

MACROS = Macros(__file__)
UNDRAWN = {"main": Html(""), "caption": Html("")}


def unread(deck: Deck, t: Text) -> str:
    """A sentence that names the slides which cannot be read, if there are any."""
    shown = deck.shown
    names = [
        f"{place} ({slide.name[:40]})"
        for place, slide in enumerate(deck.slides, start=1)
        if place not in shown
    ]
    return t("lecture.unread", slides=", ".join(names)) if names else ""


def slides_file(deck: Deck, t: Text) -> File:
    sections = "".join(_section(slide, UNDRAWN, t) for slide in deck.shown.values())
    content = json.dumps({"sections": sections, "unread": unread(deck, t)}, ensure_ascii=False)
    return File("slides.json", content.encode())


def handout(deck: Deck, t: Text, has_answers: bool) -> File:
    sheets = []
    for slide in deck.shown.values():
        state = _answered(slide) if has_answers else slide.state
        views = views_of(slide.source.page.draw(state, t), slide.source.part_name(slide.place))
        hints = []
        if has_answers and slide.source.kind == "challenge":
            goal = GOALS[slide.source.part]
            hints = [goal.words(f"hint_{at + 1}", state, t) for at in range(HINTS)]
        if not has_answers:
            views["caption"] = Html("")
        sheets.append((slide, Markup(_section(slide, views, t)), hints))
    page = MACROS.text(
        "handout",
        t=t,
        title=deck.title or t("lecture.handout.title"),
        unread=unread(deck, t),
        sheets=sheets,
        has_answers=has_answers,
        styles=Markup(all_styles()),
    )
    return File("handout.html", page.encode())


def _answered(slide: Shown) -> State:
    """A task stands as after its last move. A guess's moves may go on past its answer."""
    page, state = slide.source.page, slide.state
    if slide.source.kind == "question":
        return state.but(slide="solved")
    if isinstance(page, Scene) and page.guess and page.has_result(state):
        return state
    done: State = page.apply(state, slide.source.moves(state))[0]
    return done


def _section(slide: Shown, views: dict[str, Html], t: Text) -> str:
    words = words_of(slide.source.group, t)
    is_plain = isinstance(slide.source.page, Scene) and hides_nothing(slide.source.page)
    return MACROS.text("section", slide=slide, views=views, is_plain=is_plain, words=words, t=t)
