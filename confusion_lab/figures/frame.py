"""A frame: rows of cards, each card a stack of figures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from confusion_lab.figures.charts import Chart

Card = Sequence[Markup | Chart]


class Row:
    """Cards side by side. The `stage` is what a projector shows; `layout.css` has the kinds."""

    def __init__(self, kind: str, *cards: Card) -> None:
        self.kind, self.cards = kind, cards


@dataclass(frozen=True)
class Frame:
    """What the panel shows for one state. A screen reader hears `summary` on release."""

    rows: Sequence[Row]
    summary: str = ""

    def parts(self) -> list[str]:
        """The HTML in pieces, so that a piece which has not changed need not be sent again."""
        return list(self._parts())

    def charts(self) -> list[Chart]:
        blocks = (block for row in self.rows for card in row.cards for block in card)
        return [block for block in blocks if isinstance(block, Chart)]

    def _parts(self) -> Iterator[str]:
        tags = ""
        for row in self.rows:
            tags += f'<div class="row {row.kind}">'
            for card in row.cards:
                tags += '<div class="card">'
                for block in card:
                    yield f"{tags}{block.html() if isinstance(block, Chart) else block}"
                    tags = ""
                tags += "</div>"
            tags += "</div>"
        yield tags
