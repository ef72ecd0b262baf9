"""Rooms that vote. They live in memory, and know nothing of sockets."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from confusion_lab.classroom.asked import Asked, Vote, asked_on
from confusion_lab.live.state import Refusal

LIMITS = {"rooms": 50, "voters": 500, "polls": 100, "idle_hours": 2, "messages_a_second": 20}

# The first vote is open, its split is shown, the second is open, both are shown, and the answer.
Step = Literal["first", "split", "second", "both", "answer"]
OPEN_ROUND = {"first": 0, "second": 1}


@dataclass
class Poll:
    """One slide's votes, in two rounds. Each round holds the latest vote of each voter."""

    slide: str
    number: int
    asked: Asked
    step: Step = "first"
    rounds: tuple[dict[str, Vote], dict[str, Vote]] = field(default_factory=lambda: ({}, {}))

    @property
    def ballot(self) -> str | None:
        """Names the open round, so that a vote which comes late cannot land in another."""
        return f"{self.number}.{self.step}" if self.step in OPEN_ROUND else None

    @property
    def closed_rounds(self) -> list[dict[str, Vote]]:
        """Those that may be shown. An open round's split would sway those who have yet to vote."""
        closed = {"first": 0, "split": 1, "second": 1}.get(self.step, 2)
        return [votes for votes in self.rounds[:closed] if votes]


class Room:
    def __init__(self, secret: str, clock: Callable[[], float]) -> None:
        self._secret, self._clock, self._numbers = secret, clock, count(1)
        self._used_at = clock()
        self.voters: set[str] = set()
        self.polls: dict[str, Poll] = {}
        self.poll: Poll | None = None  # That of the slide on the projector.

    @property
    def is_idle(self) -> bool:
        return self._clock() - self._used_at > 3600 * LIMITS["idle_hours"]

    def is_presented_by(self, secret: str) -> bool:
        return secrets.compare_digest(secret.encode(), self._secret.encode())

    def admit(self, voter: str) -> None:
        if voter not in self.voters and len(self.voters) >= LIMITS["voters"]:
            raise Refusal("room.refused.voters")
        self.voters.add(voter)

    def show(self, slide: str, source: str, query: str, step: Step) -> None:
        """The projector says where it stands, and not which way it moved, so saying it again after
        a lost connection does no harm. `slide` is its own name for the slide."""
        self._used_at = self._clock()
        if self.poll and self.poll.slide != slide and not any(self.poll.rounds):
            del self.polls[self.poll.slide]
        self.poll = self.polls.get(slide)
        if not self.poll and (asked := asked_on(source, query)):
            if len(self.polls) >= LIMITS["polls"]:
                raise Refusal("room.refused.polls")
            self.poll = self.polls[slide] = Poll(slide, next(self._numbers), asked)
        if self.poll:
            self.poll.step = step

    def vote(self, voter: str, ballot: str, sent: str) -> None:
        if not self.poll or ballot != self.poll.ballot:
            raise Refusal("room.refused.closed")
        self.admit(voter)
        self.poll.rounds[OPEN_ROUND[self.poll.step]][voter] = self.poll.asked.read(sent)
        self._used_at = self._clock()


class Rooms:
    """The projector picks a room's code, since a proxy picks the server by that code."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._rooms: dict[str, Room] = {}

    def open(self, code: str, secret: str) -> Room:
        """Opening one's own room again gives that room."""
        self.end_idle()
        if code not in self._rooms:
            if len(self._rooms) >= LIMITS["rooms"]:
                raise Refusal("room.refused.rooms")
            self._rooms[code] = Room(secret, self._clock)
        if not self._rooms[code].is_presented_by(secret):
            raise Refusal("room.refused.taken")
        return self._rooms[code]

    def find(self, code: str) -> Room:
        if code not in self._rooms:
            raise Refusal("room.refused.missing")
        return self._rooms[code]

    def resume(self, code: str, secret: str) -> Room:
        """A room that has since been opened under the same code is someone else's."""
        if code not in self._rooms or not self._rooms[code].is_presented_by(secret):
            raise Refusal("room.refused.ended")
        return self._rooms[code]

    def holds(self, room: Room) -> bool:
        return room in self._rooms.values()

    def end(self, room: Room) -> None:
        self._rooms = {code: other for code, other in self._rooms.items() if other is not room}

    def end_idle(self) -> None:
        self._rooms = {code: room for code, room in self._rooms.items() if not room.is_idle}
