"""A frame: rows of cards, each card a stack of figures."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from confusion_lab.figures.charts import Chart
from confusion_lab.figures.markup import Html, note

Card = Sequence[Html | Chart]


class Row:
    """Cards side by side. The `stage` is what a projector shows; `layout.css` has the kinds."""

    def __init__(self, kind: str, *cards: Card) -> None:
        self.kind, self.cards = kind, cards


class Frame(NamedTuple):
    """What one state looks like. A screen reader hears `summary` after a change.

    `more` draws what is folded away, and is not called during a drag unless the fold is open.
    """

    rows: Sequence[Row]
    summary: str = ""
    more: Callable[[], Sequence[Row]] = tuple


def figure(*blocks: Html | Chart, summary: str = "") -> Frame:
    """A frame of one card, as a scene has."""
    return Frame([Row("", blocks)], summary)


def rows_html(rows: Sequence[Row]) -> Html:
    templates, values = [], list[str]()
    for row in rows:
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


def charts_in(rows: Sequence[Row]) -> list[Chart]:
    blocks = (block for row in rows for card in row.cards for block in card)
    return [block for block in blocks if isinstance(block, Chart)]


def told(said: str, *blocks: Html | Chart) -> Frame:
    """A scene's figure above one sentence on what it now shows, which is also its summary."""
    return figure(*blocks, note(said, "sentence answer two-lines"), summary=said)
