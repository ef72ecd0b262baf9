"""A room's rules and tallies, without a socket."""

import csv
import io
from dataclasses import replace

import pytest

from confusion_lab.classroom.asked import asked_on, wording
from confusion_lab.classroom.room import LIMITS, Rooms
from confusion_lab.classroom.tally import for_phone, for_projector, tallies_csv
from confusion_lab.lessons import COURSE
from confusion_lab.live.state import Refusal
from confusion_lab.text import LANGUAGES, Text
from tests.classroom.voting import ASKING
from tests.visitor import Visitor

EN = Text("en")
GUESS = "matrix.risk"  # A is right.
RECALL = "matrix.question-1"  # TP 78, FN 37, FP 11, TN 100.


def show(room, source, step="first"):
    room.show(source, source, "", step)
    return room


def asking(source):
    return show(Rooms().open("123456", "secret"), source)


def cast(room, *answers):
    for voter, answer in enumerate(answers):
        room.vote(str(voter), room.poll.ballot, answer)


def rows(room):
    return [(row["answer"], *row["counts"]) for row in for_projector(room, EN)["rows"]]


def test_the_latest_vote_counts_and_each_round_has_its_own():
    room = asking(GUESS)
    cast(room, "B", "B", "B")
    cast(room, "C", "A")
    assert rows(room) == [("A",), ("B",), ("C",)]
    cast(show(room, GUESS, "second"), "A", "A")
    assert rows(room) == [("A", 1), ("B", 1), ("C", 1)]
    assert rows(show(room, GUESS, "both")) == [("A", 1, 2), ("B", 1, 0), ("C", 1, 0)]


@pytest.mark.parametrize(
    ("source", "step"),
    [*((GUESS, step) for step in ("split", "second", "both", "answer")), ("f1.lab", "first")],
)
def test_a_late_vote_is_refused(source, step):
    room = asking(GUESS)
    cast(room, "A")
    ballot = room.poll.ballot
    with pytest.raises(Refusal, match="closed"):
        show(room, source, step).vote("0", ballot, "B")
    assert room.polls[GUESS].rounds == ({"0": "A"}, {})


def test_a_late_vote_does_not_land_in_the_next_question():
    room = asking(GUESS)
    ballot = room.poll.ballot
    with pytest.raises(Refusal, match="closed"):
        show(room, "matrix.question-2").vote("0", ballot, "B")


@pytest.mark.parametrize("source", [GUESS, RECALL])
@pytest.mark.parametrize("sent", ["", "D", "<b>A</b>", "=1+1", "nan", "1e-3", "1/0", "68", "-0.1"])
def test_only_a_choice_or_a_number_is_kept(source, sent):
    room = asking(source)
    with pytest.raises(Refusal):
        cast(room, sent)
    assert room.poll.rounds == ({}, {})


def test_numbers_are_grouped_by_their_mistakes():
    room = asking(RECALL)
    cast(room, "0.88", "88%", "78/89", "0,68", "78/115", "0.68", "0.79", "0.1", "0.2", "0.3", "0.4")
    split = [("0.68", 3), ("0.88", 3), ("0.1", 1), ("0.2", 1), ("", 3)]
    assert rows(show(room, RECALL, "split")) == split
    right, precision, accuracy, *_, rest = for_projector(show(room, RECALL, "answer"), EN)["rows"]
    assert right["isRight"] and not precision["isRight"] and rest["counts"] == [2]
    assert precision["mistakes"].startswith("Taking precision for recall")
    assert accuracy["mistakes"].startswith("Taking accuracy")
    assert for_phone(room, "2", EN)["mistakes"] == precision["mistakes"]


def test_the_right_number_is_shown_even_if_nobody_typed_it():
    room = asking(RECALL)
    cast(room, "-0")
    assert rows(show(room, RECALL, "answer")) == [("0.678", 0), ("0", 1)]


@pytest.mark.parametrize("step", ["first", "split", "second", "both"])
@pytest.mark.parametrize(("source", "votes"), [(GUESS, "AB"), (RECALL, ["0.678", "0.5"])])
def test_no_view_depends_on_the_answer_before_the_reveal(source, votes, step):
    room, other = asking(source), asking(source)
    question = other.poll.asked.question
    changed = replace(question, solution=question.choices[1] if question.choices else 0.5)
    other.poll.asked = replace(other.poll.asked, question=changed)
    for each in (room, other):
        cast(each, *votes)
        show(each, source, step)
    assert for_phone(room, "0", EN) == for_phone(other, "0", EN)
    assert for_projector(room, EN) == for_projector(other, EN)
    revealed = [for_phone(show(each, source, "answer"), "0", EN) for each in (room, other)]
    assert [view["isRight"] for view in revealed] == [True, False]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_guess_and_question_can_be_asked(language):
    for source in [*ASKING, "practice.question"]:
        asked = asked_on(source, "")
        prompt, choices = wording(asked, Text(language))
        assert prompt and "[[" not in prompt and len(set(choices.values())) == len(choices)
        assert asked.mark(asked.solution).verdict == "right"
    assert [asked_on(f"{lesson}.lab", "") for lesson in COURSE] == [None] * len(COURSE)


def test_the_room_is_asked_the_question_that_the_slide_shows():
    slide = Visitor("matrix", "round=7&slide=solved", part="question-1")
    solution = asked_on(RECALL, slide.query).question.written_solution(EN)
    assert f"The answer: {solution}" in slide.words and solution != "0.678"


def test_the_tallies_as_csv():
    room = asking("matrix.question-2")
    cast(show(room, GUESS), "C", "C", "A")
    cast(show(room, GUESS, "second"), "A", "A")
    cast(show(room, RECALL), "0.79")
    table = list(csv.DictReader(io.StringIO(tallies_csv(room, EN))))
    columns = ("question", "source", "answer", "choice", "is_right", "first_vote", "second_vote")
    assert [",".join(row[name] for name in columns) for row in table] == [
        "1,matrix.risk,A,about 10%,1,1,2",
        "1,matrix.risk,B,about 50%,0,0,0",
        "1,matrix.risk,C,about 90%,0,2,0",
        "2,matrix.question-1,0.79,,0,1,0",
    ]
    assert table[-1]["mistake"].startswith("Taking accuracy")


def test_only_its_secret_gives_a_room():
    rooms = Rooms()
    room = rooms.open("123456", "secret")
    assert rooms.open("123456", "secret") is rooms.resume("123456", "secret") is room
    for enter in (rooms.open, rooms.resume):
        with pytest.raises(Refusal):
            enter("123456", "another")


def test_a_room_ends_when_it_is_idle():
    now = 0
    rooms = Rooms(lambda: now)
    idle, used = rooms.open("111111", "a"), show(rooms.open("222222", "b"), GUESS)
    now = 7000
    cast(used, "A")
    now = 7201
    rooms.end_idle()
    assert rooms.holds(used) and not rooms.holds(idle)


def test_limits():
    rooms = Rooms()
    room, *_ = [rooms.open(str(code), "secret") for code in range(LIMITS["rooms"])]
    with pytest.raises(Refusal, match="rooms"):
        rooms.open("123456", "secret")
    for slide in range(LIMITS["polls"]):
        room.show(str(slide), GUESS, "", "first")
        cast(room, "A")
    with pytest.raises(Refusal, match="polls"):
        show(room, GUESS)
    room.show("0", GUESS, "", "first")
    cast(room, *"B" * LIMITS["voters"])
    with pytest.raises(Refusal, match="voters"):
        room.admit("one more")
    room.admit("0")
