"""Lectures that several tests use."""

from random import Random
from urllib.parse import urlencode

from confusion_lab.classroom.lecture import LECTURE

SYLLABLES = [chr(code) for code in range(ord("가"), ord("힣"), 28)]


def long_deck():
    """Forty labs with their own numbers, and with names and titles in Korean that never repeat."""
    random, deck = Random(1), LECTURE.opening

    def word(length):
        return "".join(random.choices(SYLLABLES, k=length))

    for place in range(1, 41):
        numbers = {cell: random.randrange(10**5) for cell in ("fn", "fp", "tn")}
        query = urlencode({"tp": place, **numbers, "pos": word(5), "neg": word(5)})
        changes = [("add", f"{random.choice(['f1', 'matrix'])}.lab?{query}")]
        deck, refusal = LECTURE.apply(deck, [*changes, (f"title.{place}", word(15))])
        assert not refusal
    return deck
