"""Excel workbooks, in which the data may be on any sheet."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from confusion_lab.predictions.notices import InputError, quoted, warning
from confusion_lab.predictions.reading.assembly import table_of_rows
from confusion_lab.predictions.reading.header import HEAD_ROWS, Header, Row, find_header, is_blank
from confusion_lab.predictions.reading.workbook_size import check_workbook_size
from confusion_lab.predictions.table import Origin, Table

DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    ValueError,
    RuntimeError,
)


def read_workbook(data: bytes, sheet: str | None) -> Table:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {name.lower().replace("\\", "/") for name in archive.namelist()}
            if "xl/workbook.xml" not in parts:
                is_other = parts & {"content.xml", "xl/workbook.bin"}
                raise InputError("old_workbook" if is_other else "archive")
            check_workbook_size(archive)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            return _read(workbook, sheet)
    except BaseException as error:
        # A panic in the Rust parser arrives as an exception that cannot be imported.
        if isinstance(error, DAMAGE) or type(error).__name__ == "PanicException":
            raise InputError("damaged", kind="Excel") from None
        raise


def _read(workbook: CalamineWorkbook, wanted: str | None) -> Table:
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = tuple(sheet.name for sheet in sheets)
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if wanted is not None and wanted not in names:
        raise InputError("no_such_sheet", "sheet", names, name=wanted)
    if not names:
        raise InputError("empty")
    name = wanted or (names[0] if len(names) == 1 else _likeliest(workbook, visible or list(names)))
    try:
        rows = _rows(workbook, name)
        head = list(islice(rows, HEAD_ROWS))
        everything = (row for part in (head, rows) for row in part)
        table = table_of_rows(everything, find_header(head), Origin("xlsx", sheet=name))
    except InputError as error:
        if len(names) == 1 or error.cause not in ("empty", "no_rows", "one_column"):
            raise
        raise InputError("empty_sheet", "sheet", names, name=name) from None
    if wanted is None and len(names) > 1:
        others = quoted(other for other in names if other != name)
        chosen = warning("sheet", "sheet", name=name, others=others)
        table = replace(table, warnings=(chosen, *table.warnings))
    return replace(table, sheets=names)


def _likeliest(workbook: CalamineWorkbook, names: list[str]) -> str:
    """The one sheet that holds a table, or the one whose column names fit best."""
    headers: dict[str, Header] = {}
    for name in names:
        try:
            headers[name] = find_header(list(islice(_rows(workbook, name), HEAD_ROWS)))
        except InputError:
            continue
    fit = {n: min(h.roles, 2) for n, h in headers.items() if sum(map(bool, h.names)) != 1}
    best = [name for name in fit if fit[name] == max(fit.values())]
    if len(best) > 1:
        raise InputError("which_sheet", "sheet", best)
    return (best or names)[0]


def _rows(workbook: CalamineWorkbook, name: str) -> Iterator[Row]:
    sheet = workbook.get_sheet_by_name(name)
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]
    for line, values in enumerate(sheet.iter_rows(), 1):
        cells = list(map(_written, values))
        if not is_blank(cells):
            yield Row(line, margin + cells)


def _written(value: object) -> str:
    """Excel stores the label 1 as the float 1.0."""
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
