"""A frame: rows of cards, each card a stack of figures."""

from collections.abc import Sequence
from dataclasses import dataclass

from confusion_lab.figures.charts import Chart
from confusion_lab.figures.markup import Html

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
        templates, values = [], list[str]()
        for row in self.rows:
            templates.append(f'<div class="row {row.kind}">')
            for card in row.cards:
                templates.append('<div class="card">')
                for block in card:
                    html = block.html() if isinstance(block, Chart) else block
                    templates.append(html.template)
                    values += html.values
                templates.append("</div>")
            templates.append("</div>")
        return Html("".join(templates), *values)

    def charts(self) -> list[Chart]:
        blocks = (block for row in self.rows for card in row.cards for block in card)
        return [block for block in blocks if isinstance(block, Chart)]
