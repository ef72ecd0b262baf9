"""The slides that take votes, and a room's socket without a browser."""

import json
import secrets
from contextlib import contextmanager

from websockets.sync.client import connect

from confusion_lab.lessons import COURSE
from confusion_lab.practice.endings import questions_after
from confusion_lab.web.join import COOKIE

ASKING = [
    f"{name}.{part}"
    for name, lesson in COURSE.items()
    for part in [
        *(at for at, scene in lesson.scenes.items() if scene.guess),
        *questions_after(name),
    ]
]


class Seat:
    def __init__(self, socket):
        self.socket = socket

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def next_with(self, name):
        while name not in (reply := json.loads(self.socket.recv(timeout=30))):
            pass
        return reply

    def ask(self, **message):
        self.send(**message)
        return self.next_with("seen")

    def ballot_of(self, step):
        while (view := self.next_with("view")["view"])["step"] != step:
            pass
        return view["ballot"]


@contextmanager
def seat(server, code, has_cookie=True, **hello):
    address = f"ws://127.0.0.1:{server.port}/lab/room?room={code}"
    headers = {"cookie": f"{COOKIE}={secrets.token_hex(16)}"} if has_cookie else {}
    with connect(address, additional_headers=headers, proxy=None, max_queue=None) as socket:
        socket.send(json.dumps(hello))
        yield Seat(socket)
