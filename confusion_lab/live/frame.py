"""A frame: what one state looks like, as rows of cards."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from confusion_lab.live.markup import Html, joined

Card = Sequence[Html]
_CARD, _END = Html('<div class="card">'), Html("</div>")


class Row:
    """Cards side by side. `figures/layout.py` has a function for each shared kind of row."""

    def __init__(self, css_class: str, *cards: Card) -> None:
        self.css_class, self._cards = css_class, cards

    @property
    def cards(self) -> Sequence[Card]:
        return self._cards


class LazyRow(Row):
    """A row that is drawn only when it is needed, which is not while a drag leaves it below the
    screen. An empty card is left out."""

    def __init__(self, css_class: str, draw: Callable[[], Iterable[Card]]) -> None:
        self.css_class, self._draw = css_class, draw

    # Python 3.11's `cached_property` has one lock for all rows, so a slow one would stop the rest.
    @property
    def cards(self) -> Sequence[Card]:
        return [card for card in self._draw() if card]


class Frame(NamedTuple):
    """A screen reader hears `summary` after a change.

    `more` draws what is folded away, and is not called during a drag unless the fold is open.
    A `caption` belongs to the state too, but the page decides where it stands.
    """

    rows: Sequence[Row]
    summary: str = ""
    more: Callable[[], Sequence[Row]] = tuple
    caption: Html | None = None

    def whole(self) -> Html:
        """The rows, and those that are folded away."""
        return rows_html([*self.rows, *self.more()])


def rows_html(rows: Sequence[Row]) -> Html:
    blocks: list[Html] = []
    for row in rows:
        blocks.append(Html(f'<div class="row {row.css_class}">'))
        for card in row.cards:
            blocks += _CARD, *card, _END
        blocks.append(_END)
    return joined(blocks)
