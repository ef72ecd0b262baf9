"""A frame: rows of cards, each card a stack of figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from confusion_lab.figures.charts import Chart
from confusion_lab.figures.markup import Html, joined

_CARD, _END = Html('<div class="card">'), Html("</div>")
Card = Sequence[Html | Chart]


class Row:
    """Cards side by side. The `stage` is what a projector shows; `layout.css` has the kinds."""

    def __init__(self, kind: str, *cards: Card) -> None:
        self.kind, self.cards = kind, cards


@dataclass(frozen=True)
class Frame:
    """What the panel shows for one state. A screen reader hears `summary` on release."""

    rows: Sequence[Row]
    summary: str = ""

    def html(self) -> Html:
        blocks = []
        for row in self.rows:
            blocks.append(Html(f'<div class="row {row.kind}">'))
            for card in row.cards:
                drawn = [block.html() if type(block) is Chart else block for block in card]
                blocks += [_CARD, *cast("list[Html]", drawn), _END]
            blocks.append(_END)
        return joined(blocks)

    def charts(self) -> list[Chart]:
        blocks = (block for row in self.rows for card in row.cards for block in card)
        return [block for block in blocks if isinstance(block, Chart)]
