"""A file's cells under their column names, each row knowing its line in the file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa

from confusion_lab.predictions.arrays import Arrow, Integers, Mask, kept, strings, to_numpy
from confusion_lab.predictions.notices import Notice

PREVIEW_ROWS = 5
# A quotation mark inside a cell: "" as the standard has it, \" as Spark does, or bare in a TSV.
Quotes = Literal["doubled", "escaped", "bare"]


@dataclass(frozen=True)
class Origin:
    """Where the table lies in its file: enough for another tool to read it again."""

    format: Literal["text", "xlsx", "parquet", "memory"]
    encoding: str = "utf-8"
    delimiter: str = ","
    sheet: str | None = None
    first_line: int = 1
    has_total: bool = False
    quotes: Quotes = "doubled"


@dataclass(frozen=True, eq=False)
class Column:
    """Cells in chunks, all of them text unless the file itself stores numbers."""

    name: str
    position: int
    chunks: tuple[Arrow, ...]

    def spans(self) -> Iterator[tuple[slice, Arrow]]:
        """Each chunk with the rows that it holds."""
        start = 0
        for chunk in self.chunks:
            yield slice(start, start + len(chunk)), chunk
            start += len(chunk)

    def only(self, rows: Mask) -> "Column":
        chunks = [kept(chunk, rows[span]) for span, chunk in self.spans() if rows[span].any()]
        return Column(self.name, self.position, tuple(chunks))

    def where(self, test: Callable[[Arrow], Arrow]) -> Mask:
        """The rows whose text passes an Arrow test."""
        return np.concatenate([to_numpy(test(as_text(chunk))) for chunk in self.chunks])

    def cell(self, row: int) -> str:
        chunk, place = next((c, row - span.start) for span, c in self.spans() if row < span.stop)
        return str(as_text(chunk.slice(place, 1))[0].as_py())

    def cells(self) -> list[str]:
        return [cell for chunk in self.chunks for cell in as_text(chunk).to_pylist()]


@dataclass(frozen=True, eq=False)
class Table:
    """A file, read once. `sheets` names a workbook's sheets; `origin.sheet` is the one read."""

    columns: dict[str, Column]
    lines: Integers
    origin: Origin
    warnings: tuple[Notice, ...] = ()
    sheets: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.columns)

    @property
    def rows(self) -> int:
        return len(self.lines)

    @property
    def preview(self) -> list[list[str]]:
        """The first few rows, in the order of `names`."""
        rows = range(min(self.rows, PREVIEW_ROWS))
        return [[column.cell(row) for column in self.columns.values()] for row in rows]


def as_text(chunk: Arrow) -> Arrow:
    """A chunk as strings, with a null as an empty cell."""
    text = chunk.cast(pa.string())
    return text.fill_null(strings([""])[0]) if text.null_count else text
