"""What the user is told, held without a language until it is shown."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Self

from confusion_lab.text import Text

MOST_LISTED = 8
LONGEST_QUOTED = 60


@dataclass(frozen=True)
class Notice:
    """A message's key and values, and the field of `Choices` that would settle the matter."""

    key: str
    values: Mapping[str, Any] = field(default_factory=dict)
    choice: str | None = None

    def render(self, text: Text, *, flags: bool = False) -> str:
        """Plain text, still to be escaped. With `flags`, it ends by naming the command's flag."""
        values = {n: shortened(v) if type(v) is str else v for n, v in self.values.items()}
        flag = f" {text(f'guessing.flag.{self.choice}')}" if flags and self.choice else ""
        return text(self.key, **values) + flag


@dataclass(frozen=True)
class Offer:
    """One way to settle a question: its words, and the fields of `Choices` that it sets."""

    notice: Notice
    changes: Mapping[str, Any]


class InputError(Exception):
    """The file cannot be judged as it is. `options` are the answers that `choice` could take."""

    section = "reading.error"
    offers: tuple[Offer, ...] = ()

    def __init__(
        self, cause: str, choice: str | None = None, options: Iterable[str] = (), /, **values: Any
    ) -> None:
        self.cause, self.choice, self.options = cause, choice, tuple(options)
        values["options"] = quoted(self.options)
        self.notice = Notice(f"{self.section}.{cause}", values, choice)
        super().__init__(self.notice.key, values)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cause,), vars(self)


class Unusable(InputError):
    """The file was read, but its cells cannot be judged until something is settled or mended."""

    section = "guessing.error"

    def offering(self, offers: Iterable[Offer]) -> Self:
        self.offers = tuple(offers)
        return self


def offer(name: str, changes: Mapping[str, Any], /, **values: Any) -> Offer:
    return Offer(Notice(f"guessing.answer.{name}", values), changes)


def note(name: str, choice: str | None = None, /, **values: Any) -> Notice:
    """What was decided about a table's cells, and the choice that overrules it."""
    return Notice(f"guessing.note.{name}", values, choice)


def warning(name: str, choice: str | None = None, /, **values: Any) -> Notice:
    return Notice(f"reading.warning.{name}", values, choice)


class Listing(str):
    """Items that were shortened one by one, so the whole is left as it is."""


def listed(items: Iterable[object]) -> Listing:
    """The first few items, such as line numbers."""
    first = [str(item) for item in islice(items, MOST_LISTED + 1)]
    if len(first) > MOST_LISTED:
        first[-1] = "…"
    return Listing(", ".join(first))


def quoted(names: Iterable[str]) -> Listing:
    return listed(f"“{name}”" for name in shortened_apart(islice(names, MOST_LISTED + 1)))


def shortened_apart(names: Iterable[str], longest: int = LONGEST_QUOTED) -> list[str]:
    """Names cut at the end, or in the middle, or numbered: the first way that keeps them apart."""
    names = list(names)
    ways = ([shortened(name, longest, tail) for name in names] for tail in (0, longest // 2))
    numbered = [shortened(f"{place} {name}", longest) for place, name in enumerate(names, 1)]
    return next((way for way in ways if len(set(way)) == len(set(names))), numbered)


def shortened(name: str, longest: int = LONGEST_QUOTED, tail: int = 0) -> str:
    """A name of at most `longest` characters, which keeps the last `tail` of its own."""
    cut = f"{name[: longest - 1 - tail]}…{name[len(name) - tail :]}"
    return name if len(name) <= longest else cut
