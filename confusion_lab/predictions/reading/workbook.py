"""Excel workbooks, in which the data may be on any sheet."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from confusion_lab.predictions.choices import Choices
from confusion_lab.predictions.notices import InputError, quoted, warning
from confusion_lab.predictions.reading.assembly import table_of_records
from confusion_lab.predictions.reading.header import Record, find_header
from confusion_lab.predictions.reading.matrix import MOST_LINES, matrix_in_sheet
from confusion_lab.predictions.reading.workbook_size import check_workbook_size
from confusion_lab.predictions.table import Origin, Table

Merge = tuple[tuple[int, int], tuple[int, int]]
DAMAGE = CalamineError | zipfile.BadZipFile | zlib.error | EOFError | OSError | ValueError


def read_workbook(data: bytes, wanted: Choices) -> Table:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {name.lower().replace("\\", "/") for name in archive.namelist()}
            if "xl/workbook.xml" not in parts:
                is_other = parts & {"content.xml", "xl/workbook.bin"}
                raise InputError("old_workbook" if is_other else "archive")
            check_workbook_size(archive)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            return _read(workbook, wanted)
    except BaseException as error:
        # A panic in the Rust parser arrives as an exception that cannot be imported.
        if isinstance(error, DAMAGE | RuntimeError) or type(error).__name__ == "PanicException":
            raise InputError("damaged", kind="Excel") from None
        raise


def _read(workbook: CalamineWorkbook, wanted: Choices) -> Table:
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = tuple(sheet.name for sheet in sheets)
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if wanted.sheet not in (None, *names):
        raise InputError("no_such_sheet", "sheet", names, name=wanted.sheet)
    if not names:
        raise InputError("empty")
    name = wanted.sheet or _likeliest(workbook, visible or list(names))
    try:
        records = _records(workbook, name)
        head = list(islice(records, MOST_LINES + 1))
        table = matrix_in_sheet(head) if wanted.truth in (None, "truth") else None
        if table is None:
            table = table_of_records(chain(head, records), find_header(head), Origin("xlsx"))
    except InputError as error:
        if len(names) > 1 and error.cause in ("empty", "no_rows", "one_column"):
            raise InputError("empty_sheet", "sheet", names, name=name) from None
        raise
    others = [other for other in names if other != name and not wanted.sheet]
    chosen = (warning("sheet", "sheet", name=name, others=quoted(others)),) if others else ()
    origin = replace(table.origin, sheet=name)
    return replace(table, origin=origin, sheets=names, warnings=chosen + table.warnings)


def _likeliest(workbook: CalamineWorkbook, names: list[str]) -> str:
    """The one sheet that holds a table, or the one whose column names fit best."""
    fit = {}
    for name in names if len(names) > 1 else ():
        with suppress(InputError):
            header = find_header(_records(workbook, name))
            fit[name] = (sum(map(bool, header.names)) != 1, min(header.roles, 2))
    best = [name for name in fit if fit[name] == max(fit.values())]
    if len(best) > 1:
        raise InputError("which_sheet", "sheet", best)
    return (best or names)[0]


def _records(workbook: CalamineWorkbook, name: str) -> Iterator[Record]:
    sheet = workbook.get_sheet_by_name(name)
    margin = [""] * (sheet.start or (0, 0))[1]
    rows = enumerate(sheet.iter_rows() if sheet.start else (), 1)
    filled = (
        Record(line, margin + list(map(_written, values)))
        for line, values in rows
        if values.count("") < len(values)
    )
    return _unmerged(filled, sheet.merged_cell_ranges or [])


def _unmerged(records: Iterator[Record], merges: list[Merge]) -> Iterator[Record]:
    """A cell that is merged down several rows gives its value to each of them."""
    starting = defaultdict(list)
    for (top, column), (bottom, _) in merges:
        starting[top + 1].append((column, bottom + 1))
    carried: dict[int, tuple[int, str]] = {}
    for line, cells in records:
        for column, last_line in starting.get(line, ()):
            if column < len(cells):
                carried[column] = last_line, cells[column]
        for column, (last_line, value) in carried.items():
            if line <= last_line:
                cells[column] = value
        yield Record(line, cells)


def _written(value: object) -> str:
    """Excel stores the label 1 as the float 1.0."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
