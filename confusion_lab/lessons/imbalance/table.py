"""The table of the models' measures at the shares of positives that the visitor chose."""

from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from confusion_lab.lessons.imbalance.models import sweeps
from confusion_lab.lessons.imbalance.state import ImbalanceState
from confusion_lab.live.frame import LazyRow, Row
from confusion_lab.live.markup import Html, Macros, Stencil
from confusion_lab.text import Text

MACROS = Macros(__file__)


class ShareTable(NamedTuple):
    """A row for each share, and a column for each measure of each model."""

    shares: tuple[float, ...]
    measures: tuple[str, ...]
    names: tuple[str, ...]

    @classmethod
    def of(cls, state: ImbalanceState, t: Text) -> "ShareTable":
        if not state.has_rival:
            return cls(state.shares, state.measures, (state.name,))
        measures = tuple(dict.fromkeys([state.compared_by, *state.measures]))
        return cls(state.shares, measures, state.model_names(t))

    def headers(self, t: Text) -> list[str]:
        """Each begins with our own words, so a spreadsheet takes no model's name for a formula."""
        measures = [t(f"measures.{measure}.name") for measure in self.measures]
        columns = [f"{each} ({name})" if name else each for each in measures for name in self.names]
        return [t("imbalance.table.share"), *columns]

    def values(self, state: ImbalanceState) -> list[tuple[float, ...]]:
        by_model = [
            sweeps(each, self.measures, self.shares, state.stretched) for each in state.models
        ]
        columns = [sweep.column for pair in zip(*by_model, strict=True) for sweep in pair]
        return list(zip(*columns, strict=True))


def in_percent(share: float) -> str:
    """As the visitor typed it, since rounding could make two rows look like one."""
    return f"{100 * share:.10g}"


def table_row(state: ImbalanceState, t: Text) -> Row:
    return LazyRow("share-table aside", lambda: [[_table(state, t)]])


def _table(state: ImbalanceState, t: Text) -> Html:
    shown = ShareTable.of(state, t)
    cells = {str(at): t.write(value) for at, value in enumerate(chain(*shown.values(state)))}
    return _empty(shown, t).fill(cells)


@lru_cache(maxsize=256)
def _empty(shown: ShareTable, t: Text) -> Stencil:
    headers, shares = shown.headers(t), tuple(map(in_percent, shown.shares))
    stencil = MACROS.stencil("table", t=t, shares=shares, columns=len(headers) - 1)
    return stencil.given({f"header.{at}": header for at, header in enumerate(headers)})
