"""A lecture's slides, and the link that holds all of them.

`slides=f1.lab,matrix.risk&1.tp=30&2.title=Vote` gives the first slide a number and the second a
title. When those names grow long they are compressed into one, `packed`.
"""

import base64
import zlib
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, NamedTuple, Self
from urllib.parse import parse_qsl, urlencode

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError
from pydantic_core import to_json

from confusion_lab.classroom.slides import Source, source_of
from confusion_lab.live.state import State, one_line

MOST_SLIDES = 60
LONGEST_TITLE = 80
LONGEST_PLAIN = 2_000
LONGEST_LINK = 7_500  # nginx, like many hosts, refuses an address of more than 8 KB.
LONGEST_UNPACKED = 100_000
Title = Annotated[str, Field(max_length=LONGEST_TITLE), AfterValidator(one_line)]
_NAMES = TypeAdapter(dict[str, str])


class Slide(State):
    """`numbers` is the query of its state. It is kept as written, even if it cannot be read."""

    name: str
    title: Title = ""
    numbers: str = ""


class Shown(NamedTuple):
    """A slide that can be read, and its place in the list, from 1."""

    place: int
    own_title: str
    source: Source
    state: State

    @property
    def own_numbers(self) -> dict[str, str]:
        opening = self.source.page.opening.link()
        return {name: word for name, word in self.state.link().items() if opening.get(name) != word}


class Deck(State):
    title: Title = ""
    slides: Annotated[tuple[Slide, ...], Field(max_length=MOST_SLIDES)] = ()

    @classmethod
    def from_link(cls, link: Mapping[str, str]) -> tuple[Self, list[str]]:
        names = [name.strip() for name in link.get("slides", "").split(",") if name.strip()]
        if len(names) > MOST_SLIDES:
            return cls(), ["slides"]
        deck, rejected = super().from_link({"title": link.get("title", "")})
        try:
            link = {**_unpacked(link.get("packed", "")), **link}
        except (ValueError, zlib.error):
            rejected.append("packed")
        slides, by_place = [], _by_place(link)
        for place, name in enumerate(names, start=1):
            own = by_place[str(place)]
            title = own.pop("title", "")
            slide = Slide(name=name, numbers=urlencode(own))
            try:
                slide = slide.but(title=title)
            except ValidationError:
                rejected.append(f"{place}.title")
            slides.append(slide)
        return deck.but(slides=slides), rejected

    def link(self) -> dict[str, str]:
        own: dict[str, str] = {}
        for place, slide in enumerate(self.slides, start=1):
            names = {"title": slide.title} | dict(parse_qsl(slide.numbers))
            own |= {f"{place}.{name}": word for name, word in names.items() if word}
        if len(urlencode(own)) > LONGEST_PLAIN:
            own = {"packed": _packed(own)}
        link = {"slides": ",".join(slide.name for slide in self.slides), "title": self.title} | own
        return {name: word for name, word in link.items() if word}

    def query(self) -> str:
        return urlencode(self.link(), safe=",")

    @property
    def shown(self) -> dict[int, Shown]:
        """The slides that can be read, by their places."""
        read = (_read(place, slide) for place, slide in enumerate(self.slides, start=1))
        return {slide.place: slide for slide in read if slide}


@lru_cache(maxsize=512)
def _read(place: int, slide: Slide) -> Shown | None:
    """One bad value spoils a slide, since a default in its place would pass for the lecturer's."""
    if not (source := source_of(slide.name)):
        return None
    state, rejected = source.page.restore(slide.numbers)
    return None if rejected else Shown(place, slide.title, source, state)


def _by_place(link: Mapping[str, str]) -> dict[str, dict[str, str]]:
    places = defaultdict[str, dict[str, str]](dict)
    for written, word in link.items():
        place, _, name = written.partition(".")
        places[place][name] = word
    return places


def _packed(names: dict[str, str]) -> str:
    compressed = zlib.compress(to_json(names), 9)
    return base64.urlsafe_b64encode(compressed).decode().rstrip("=")


def _unpacked(packed: str) -> dict[str, str]:
    if not packed:
        return {}
    stream = zlib.decompressobj()
    written = stream.decompress(base64.urlsafe_b64decode(packed + "=="), LONGEST_UNPACKED)
    if not stream.eof:
        raise ValueError("the link was cut short, or holds too much")
    return _NAMES.validate_json(written)
