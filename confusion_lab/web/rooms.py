"""The socket at `lab/room?room=CODE`, for a room's projector and its phones.

The first message says who is there: the projector gives its secret, and a phone is known by its
cookie. Each later one is answered with `seen`, its id. A `view` is sent whenever it changes. An
empty message is a ping, and a refusal that `isFinal` tells the browser not to come back.
"""

import asyncio
import re
import time
from collections import defaultdict, deque
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from confusion_lab.classroom.room import LIMITS, Room, Rooms, Step
from confusion_lab.classroom.tally import for_phone, for_projector, tallies_csv
from confusion_lab.live.markup import Json
from confusion_lab.live.state import Refusal
from confusion_lab.text import Text, best_language
from confusion_lab.web.join import voter_of
from confusion_lab.web.sockets import GONE

LONGEST_MESSAGE = 2_000
MOST_SEATS = 4 * LIMITS["voters"]  # A phone that locks leaves a dead socket behind for a while.
HELLO_SECONDS = 30
PROJECTOR_PAUSE = 0.15  # However fast votes come, the projector is told of them only so often.
SWEEP_SECONDS = 60
PROJECTOR = ""  # It stands where a phone's seat has its voter.


class Hello(BaseModel):
    secret: Annotated[str, Field(pattern="^[0-9a-f]{32}$")] | None = None
    is_new: bool = False


class FromPhone(BaseModel):
    id: int = 0
    want: Literal["vote"]
    ballot: str
    answer: str


class FromProjector(BaseModel):
    id: int = 0
    want: Literal["show", "csv", "end"]
    slide: str = ""
    source: str = ""
    query: str = ""
    step: Step = "first"


class RoomSockets:
    def __init__(self) -> None:
        self.rooms = Rooms()
        self.seats = defaultdict[Room, set["_Seat"]](set)
        self._sweeping: asyncio.TimerHandle | None = None

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        t = Text(best_language(socket.query_params.get("lang")))
        if not self._sweeping:
            self._sweep()
        with suppress(*GONE, TimeoutError):
            try:
                hello = Hello.model_validate_json(
                    await asyncio.wait_for(_receive(socket), HELLO_SECONDS)
                )
                await _Seat(socket, self, *self._enter(socket, hello), t).attend()
            except ValidationError:
                await socket.send_json(_final("room.refused.unreadable", t))
            except Refusal as reason:
                await socket.send_json(_final(str(reason), t))
            await socket.close()

    def wake(self, room: Room, *voters: str) -> None:
        """The seats of these voters, or else all seats, look whether their view has changed."""
        for seat in self.seats.get(room, ()):
            if not voters or seat.voter in voters:
                seat.is_stale.set()

    def _enter(self, socket: WebSocket, hello: Hello) -> tuple[Room, str]:
        code = socket.query_params.get("room", "")
        if not re.fullmatch("[0-9]{6}", code):
            raise Refusal("room.refused.missing")
        if hello.secret:
            enter = self.rooms.open if hello.is_new else self.rooms.resume
            return enter(code, hello.secret), PROJECTOR
        room = self.rooms.find(code)
        if not (voter := voter_of(socket)):
            raise Refusal("room.refused.cookie")
        if len(self.seats.get(room, ())) >= MOST_SEATS:
            raise Refusal("room.refused.voters")
        room.admit(voter)
        return room, voter

    def _sweep(self) -> None:
        self.rooms.end_idle()
        for room in self.seats:
            self.wake(room)
        self._sweeping = asyncio.get_running_loop().call_later(SWEEP_SECONDS, self._sweep)


class _Seat:
    """One socket in a room. Each sends by itself, so a slow phone holds up no other."""

    def __init__(
        self, socket: WebSocket, shared: RoomSockets, room: Room, voter: str, t: Text
    ) -> None:
        self.socket, self.shared, self.room, self.voter, self.t = socket, shared, room, voter, t
        self.is_stale = asyncio.Event()
        self._sent: Json | None = None

    async def attend(self) -> None:
        seats = self.shared.seats[self.room]
        seats.add(self)
        self.is_stale.set()
        self.shared.wake(self.room, PROJECTOR)
        following = asyncio.create_task(self._follow())
        try:
            await self._listen()
        finally:
            following.cancel()
            seats.remove(self)
            self.shared.wake(self.room, PROJECTOR)
            if not seats:
                del self.shared.seats[self.room]

    async def _listen(self) -> None:
        """Returns if messages come too fast. A browser then comes back, and resends its last."""
        times = deque[float](maxlen=LIMITS["messages_a_second"] + 1)
        while True:
            text = await _receive(self.socket)
            times.append(time.monotonic())
            if len(times) == times.maxlen and times[-1] - times[0] < 1:
                refusal = self.t("room.refused.fast", **LIMITS)
                return await self.socket.send_json({"refusal": refusal})
            if not self.shared.rooms.holds(self.room):
                raise Refusal("room.refused.ended")
            await self.socket.send_json(self._answer(text) if text else {})

    async def _follow(self) -> None:
        with suppress(*GONE):
            while await self.is_stale.wait() and self.shared.rooms.holds(self.room):
                self.is_stale.clear()
                if news := self._news():
                    await self.socket.send_json(news)
                if self.voter == PROJECTOR:
                    await asyncio.sleep(PROJECTOR_PAUSE)
            await self.socket.send_json(_final("room.refused.ended", self.t))
            await self.socket.close()

    def _answer(self, text: str) -> Json:
        message = (FromPhone if self.voter else FromProjector).model_validate_json(text)
        reply: Json = {"seen": message.id}
        try:
            if isinstance(message, FromPhone):
                self.shared.wake(self.room, self.voter, PROJECTOR)
                self.room.vote(self.voter, message.ballot, message.answer)
            else:
                self.shared.wake(self.room)
                reply |= self._obey(message)
        except Refusal as reason:
            reply["refusal"] = self.t(str(reason), **LIMITS)
        return reply | self._news()

    def _obey(self, message: FromProjector) -> Json:
        if message.want == "csv":
            return {"csv": tallies_csv(self.room, self.t)}
        if message.want == "end":
            self.shared.rooms.end(self.room)
        else:
            self.room.show(message.slide, message.source, message.query, message.step)
        return {}

    def _news(self) -> Json:
        if self.voter == PROJECTOR:
            present = {seat.voter for seat in self.shared.seats[self.room]} - {PROJECTOR}
            view = for_projector(self.room, self.t) | {"phones": len(present)}
        else:
            view = for_phone(self.room, self.voter, self.t)
        before, self._sent = self._sent, view
        return {} if view == before else {"view": view}


async def _receive(socket: WebSocket) -> str:
    event = await socket.receive()
    if event["type"] != "websocket.receive":
        raise WebSocketDisconnect
    text: str | None = event.get("text")
    if text is None or len(text) > LONGEST_MESSAGE:
        raise Refusal("room.refused.unreadable")
    return text


def _final(key: str, t: Text) -> Json:
    return {"refusal": t(key, **LIMITS), "reason": key.rpartition(".")[2], "isFinal": True}
