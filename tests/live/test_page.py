"""The engine, on a page of its own."""

from typing import Annotated

import pytest
from pydantic import Field

from confusion_lab.live.answer import Message, answer
from confusion_lab.live.frame import Frame, LazyRow, Row
from confusion_lab.live.ladders import LADDERS
from confusion_lab.live.markup import paragraph
from confusion_lab.live.page import LivePage
from confusion_lab.live.state import OUT_OF_RANGE, State, whole_number


class Notes(State):
    secret: str = ""


class Tally(State):
    size: Annotated[int, Field(ge=0, le=100)] = 3
    private: Notes = Notes()


PAGE = LivePage(
    Tally(),
    lambda state, _: Frame([Row("", [paragraph("", f"{state.size} {state.private.secret}")])]),
    {
        "add": lambda state, more: state.but(size=state.size + whole_number(more)),
        "note": lambda state, secret: state.but(private=Notes(secret=secret)),
        "faulty": lambda state, _: state.but(size=int("three")),
    },
)


@pytest.mark.parametrize(
    "change",
    [("size", "101"), ("add", "x"), ("add", "-1"), ("other", "1"), ("size.rung", "counts.9999")],
)
def test_a_bad_value_is_refused_and_the_other_changes_count(change):
    assert PAGE.apply(Tally(), [change, ("add", "2")]) == (Tally(size=5), OUT_OF_RANGE)


def test_a_fault_of_ours_does_not_pass_for_a_bad_value():
    with pytest.raises(ValueError, match="three"):
        PAGE.apply(Tally(), [("faulty", "")])


def test_the_private_part_travels_beside_the_link_and_never_in_it():
    reply = answer(PAGE, Message(changes=[("note", "<mine>")]))
    assert (reply["query"], reply["private"]) == ("size=3", {"secret": "<mine>"})
    again = answer(PAGE, Message(query="size=7&private=x", private=reply["private"]))
    assert again["views"]["main"][1] == ["7 <mine>"] and not again["rejected"]
    assert answer(PAGE, Message(query="size=7", private={"old": 1}))["query"] == "size=7"


def test_ladders_rise():
    assert all(list(ladder.rungs) == sorted({*ladder.rungs}) for ladder in LADDERS.values())


def test_a_frame_of_a_drag_is_the_same_picture_without_the_state():
    message = Message(query="size=7", changes=[("add", "2")])
    passing = answer(PAGE, message.model_copy(update={"is_passing": True}))
    assert passing == {"views": answer(PAGE, message)["views"], "rows": None}


def test_a_drag_does_not_draw_the_rows_below_the_screen():
    drawn = []

    def cards():
        drawn.append("second")
        return [[paragraph("", "second")], []]

    def draw(*_):
        return Frame([Row("", [paragraph("", "first")]), LazyRow("", cards)])

    page = LivePage(Tally(), draw)
    assert answer(page, Message(is_passing=True, rows=1))["views"]["main"][1] == ["first"]
    assert not drawn
    template, values = answer(page, Message())["views"]["main"]
    assert (values, template.count('"card"'), drawn) == (["first", "second"], 2, ["second"])
