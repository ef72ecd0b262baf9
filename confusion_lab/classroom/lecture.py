"""The page that lists a lecture's slides, and changes them."""

from functools import partial

from confusion_lab.classroom.deck import (
    LONGEST_LINK,
    LONGEST_TITLE,
    MOST_SLIDES,
    Deck,
    Shown,
    Slide,
)
from confusion_lab.classroom.sections import handout, slides_file, unread
from confusion_lab.classroom.slides import source_of
from confusion_lab.live.frame import Frame, Row
from confusion_lab.live.markup import Html, Macros, joined, paragraph
from confusion_lab.live.page import LivePage
from confusion_lab.live.state import Refusal, whole_number
from confusion_lab.practice.page import PRACTICE
from confusion_lab.text import Text

MACROS = Macros(__file__)
# docs/teaching.md has this link too, with the minutes for each part.
PLAN = (
    "slides=f1.boxes,f1.questions,f1.f1,f1.always_cat,f1.turns,f1.macro,f1.question-1,"
    "matrix.risk,matrix.letters,matrix.truth,matrix.answer,"
    "imbalance.saying_no,imbalance.exposed,imbalance.flipped,challenge.flattered,"
    "threshold.cut,threshold.lowering,threshold.roc,f1.remember"
)


def draw(deck: Deck, t: Text) -> Frame:
    count = t("lecture.count", slides=len(deck.slides))
    if not deck.slides:
        start = MACROS.stencil("empty", t=t, plan=PLAN).fill({})
        return Frame([Row("bare column lecture", [start])], count)
    shown = deck.shown
    rows = [_row(deck, place, shown.get(place), t) for place in range(1, len(deck.slides) + 1)]
    blocks = [
        MACROS.stencil("head", t=t, longest=LONGEST_TITLE).fill({"title": deck.title}),
        paragraph("problem", unread(deck, t)),
        joined(rows, '<ol class="deck">', "</ol>"),
        MACROS.stencil("foot", t=t).fill({"count": count}),
    ]
    return Frame([Row("bare column lecture", blocks)], count)


def _row(deck: Deck, place: int, shown: Shown | None, t: Text) -> Html:
    slide = deck.slides[place - 1]
    usual, about = slide.name, t("lecture.passed_over")
    if shown:
        source = shown.source
        numbers = ", ".join(f"{name} = {word}" for name, word in shown.own_numbers.items())
        usual = source.title(shown.state, t)
        facts = [t(f"lecture.kinds.{source.kind}"), source.origin(t), numbers]
        about = " · ".join(fact for fact in facts if fact and fact != usual)
    stencil = MACROS.stencil(
        "slide", t=t, place=place, last=len(deck.slides), is_read=bool(shown), longest=LONGEST_TITLE
    )
    return stencil.fill({"title": slide.title or usual, "usual": usual, "about": about})


def _slide_from(sent: str) -> Slide:
    """A page sends the source of what is in view, a question mark, and the query of its state."""
    name, _, query = sent.partition("?")
    if name == "practice.lab":
        state = PRACTICE.restore(query)[0]
        names = {"questions": "practice.question", "challenges": f"challenge.{state.challenge}"}
        name = names.get(state.mode, "")
    if not (source := source_of(name)):
        raise Refusal("lecture.refused.no_slide")
    state = source.page.restore(query)[0]
    return Slide(name=source.name, numbers="" if state == source.page.opening else state.query())


def _changed(slides: list[Slide], control: str, value: str) -> list[Slide]:
    """A box is named `title.3` or `place.3`, and a button sends its slide's place."""
    action, _, place = control.partition(".")
    at = whole_number(place or value, 1, len(slides)) - 1
    match action:
        case "title":
            slides[at] = slides[at].but(title=value)
        case "place":
            slides.insert(whole_number(value, 1, len(slides)) - 1, slides.pop(at))
        case "up":
            slides.insert(max(at - 1, 0), slides.pop(at))
        case "down":
            slides.insert(at + 1, slides.pop(at))
        case "remove":
            del slides[at]
    return slides


class LecturePage(LivePage[Deck]):
    def change(self, state: Deck, control: str, value: str) -> Deck:
        if control == "clear":
            return self.opening
        if control == "add":
            if len(state.slides) == MOST_SLIDES:
                raise Refusal("lecture.refused.full")
            deck = state.but(slides=(*state.slides, _slide_from(value)))
        elif control == "title":
            deck = state.but(title=value)
        else:
            deck = state.but(slides=_changed(list(state.slides), control, value))
        if control != "remove" and len(deck.query()) > LONGEST_LINK:
            raise Refusal("lecture.refused.long")
        return deck


LECTURE = LecturePage(
    Deck(),
    draw,
    files={
        "slides": slides_file,
        "handout": partial(handout, has_answers=False),
        "answers": partial(handout, has_answers=True),
    },
)
