"""What a room's socket refuses."""

import secrets
from itertools import count

import pytest

from tests.classroom.voting import seat

SLIDE = {"want": "show", "slide": "1", "source": "matrix.risk"}
CODES = count(1)  # A projector's own codes never start with a zero.


@pytest.fixture
def code():
    return f"{next(CODES):06}"


@pytest.fixture
def projector(server, code):
    with seat(server, code, secret=secrets.token_hex(16), is_new=True) as opened:
        opened.ask(**SLIDE)
        yield opened


@pytest.mark.parametrize(
    "message",
    [
        SLIDE | {"step": "answer"},
        {"want": "end"},
        {"want": "csv"},
        {"want": "vote", "ballot": "1.first", "answer": ["A"]},
        {"want": "vote", "ballot": "1.first", "answer": "A" * 3000},
    ],
)
def test_a_phone_can_only_vote(server, code, projector, message):
    with seat(server, code) as phone:
        phone.send(**message)
        assert phone.next_with("refusal")["reason"] == "unreadable"
    with seat(server, code) as phone:
        assert phone.next_with("view")["view"]["step"] == "first"


def test_who_is_turned_away(server, code, projector):
    for reason, room, options in [
        ("missing", "000000", {}),
        ("cookie", code, {"has_cookie": False}),
        ("ended", code, {"secret": "0" * 32}),
        ("taken", code, {"secret": "0" * 32, "is_new": True}),
    ]:
        with seat(server, room, **options) as stranger:
            assert stranger.next_with("isFinal")["reason"] == reason


def test_a_vote_after_closing_is_refused_and_the_end_reaches_the_phones(server, code, projector):
    with seat(server, code) as phone:
        ballot = phone.ballot_of("first")
        assert "refusal" not in phone.ask(want="vote", ballot=ballot, answer="C")
        projector.ask(**SLIDE, step="split")
        assert "had closed" in phone.ask(want="vote", ballot=ballot, answer="A")["refusal"]
        assert projector.ask(want="csv")["csv"].endswith("C,about 90%,0,,1,0\r\n")
        projector.send(want="end")
        assert phone.next_with("isFinal")["refusal"] == "The room has ended."


def test_too_many_messages_are_refused(server, code, projector):
    with seat(server, code) as phone:
        for _ in range(21):
            phone.socket.send("")
        assert "20 a second" in phone.next_with("refusal")["refusal"]
