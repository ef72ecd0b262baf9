"""The table of the models' measures at the shares of positives that the visitor chose."""

from functools import lru_cache
from typing import NamedTuple

from confusion_lab.lessons.imbalance.models import Model, sweeps
from confusion_lab.lessons.imbalance.state import ImbalanceState
from confusion_lab.live.frame import Row
from confusion_lab.live.markup import Macros
from confusion_lab.text import Text

MACROS = Macros(__file__)


class ShareTable(NamedTuple):
    """A row for each share, and a column for each measure of each model."""

    shares: tuple[float, ...]
    measures: tuple[str, ...]
    models: tuple[Model, ...]
    names: tuple[str, ...]

    @classmethod
    def of(cls, state: ImbalanceState, t: Text) -> "ShareTable":
        if not state.has_rival:
            return cls(state.shares, state.measures, state.models, (state.name,))
        measures = tuple(dict.fromkeys([state.compared_by, *state.measures]))
        return cls(state.shares, measures, state.models, state.model_names(t))

    def headers(self, t: Text) -> list[str]:
        """Each begins with our own words, so a spreadsheet takes no model's name for a formula."""
        measures = [t(f"measures.{measure}.name") for measure in self.measures]
        columns = [f"{each} ({name})" if name else each for each in measures for name in self.names]
        return [t("imbalance.table.share"), *columns]

    def values(self) -> list[tuple[float, ...]]:
        by_model = [sweeps(model, self.measures, self.shares) for model in self.models]
        columns = [sweep.column for pair in zip(*by_model, strict=True) for sweep in pair]
        return list(zip(*columns, strict=True))


def in_percent(share: float) -> str:
    """As the visitor typed it, since rounding could make two rows look like one."""
    return f"{100 * share:.10g}"


@lru_cache(maxsize=256)
def table_row(shown: ShareTable, t: Text) -> Row:
    """Only the values follow a drag, so the rest is drawn once."""
    stencil = MACROS.stencil(
        "table",
        t=t,
        shares=tuple(map(in_percent, shown.shares)),
        columns=len(shown.measures) * len(shown.models),
    )
    blanks = {f"header.{at}": header for at, header in enumerate(shown.headers(t))}
    for row, values in enumerate(shown.values()):
        blanks |= {f"{row}.{column}": t.write(value) for column, value in enumerate(values)}
    return Row("share-table aside", [stencil.fill(blanks)])
