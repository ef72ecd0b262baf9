"""A file's cells under their column names, each row knowing its line in the file."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from confusion_lab.predictions.arrays import Arrow, Integers, Mask, kept, strings, to_numpy
from confusion_lab.predictions.choices import MatrixRows
from confusion_lab.predictions.notices import Notice

PREVIEW_ROWS = 5


@dataclass(frozen=True)
class SavedMatrix:
    """What a finished matrix says of itself. Its table has the columns truth, prediction and count.

    `rows` is None if nothing says which side is the truth, and the column `truth` then holds the
    rows' names. `classes` are in the matrix's own order. `background` is a detector's class for
    "nothing there": it is the negative one, and its true negatives were never counted.
    """

    rows: MatrixRows | None
    classes: tuple[str, ...]
    background: str | None = None


@dataclass(frozen=True)
class Origin:
    """What kind of file a table came from.

    It `is_plain` if `pd.read_csv(file, sep=delimiter)` gives the very same names and rows.
    """

    format: Literal["text", "json", "xlsx", "parquet", "matrix", "memory"]
    is_plain: bool = False
    encoding: str = "utf-8"
    delimiter: str = ","
    sheet: str | None = None
    matrix: SavedMatrix | None = None


@dataclass(frozen=True, eq=False)
class Column:
    """A chunked array of cells, all of them text unless the file itself stores numbers."""

    position: int
    cells: Arrow

    @cached_property
    def text(self) -> Arrow:
        """The cells as strings, with a null as an empty one."""
        return self.cells.cast(pa.string()).fill_null(strings([""])[0])

    @cached_property
    def encoded(self) -> tuple[Arrow, Integers]:
        """The distinct cells, and which of them each row holds."""
        chunks = self.text.dictionary_encode().chunks
        return chunks[0].dictionary, np.concatenate([to_numpy(c.indices) for c in chunks])

    def only(self, rows: Mask) -> "Column":
        return Column(self.position, self.cells if rows.all() else kept(self.cells, rows))

    def holding(self, *cells: str) -> Mask:
        """The rows that hold one of these texts, whatever space is around it."""
        trimmed = (pc.utf8_trim(chunk, " \t\xa0\u3000\ufeff\x1a") for chunk in self.text.chunks)
        return np.concatenate([to_numpy(pc.is_in(each, strings(cells))) for each in trimmed])

    def cell(self, row: int) -> str:
        return str(self.cells.slice(row, 1).cast(pa.string())[0].as_py() or "")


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
