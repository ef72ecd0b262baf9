"""Measure a workbook before it is parsed.

The parser holds a sheet as one full rectangle, with a copy of each cell's text. A tiny file with a
cell in the far corner, or with one long text used everywhere, would exhaust the memory.
"""

import re
from collections.abc import Iterator
from zipfile import ZipFile, ZipInfo

from confusion_lab.predictions import limits
from confusion_lab.predictions.notices import InputError, listed

BYTES_A_CELL = 32
# A rectangle of more cells than this must be at least a twentieth full.
MOST_SPARSE_CELLS = 4_200_000
BLOCK = 2**18
LONGEST_ELEMENT = 2**25
FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
UNPLACED_CELL = re.compile(rb"<(?:\w+:)?c(?=[\s>/])(?![^<>]*\sr=)")
ROW_NUMBER = re.compile(rb"""<(?:\w+:)?row\s[^<>]*?\br=["'](\d+)""")
SHARED_TEXT = re.compile(rb"""t=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d+)""")


def check_workbook_size(archive: ZipFile) -> None:
    parts = archive.infolist()
    limits.check_bytes(sum(part.file_size for part in parts))
    lengths = [
        len(text)
        for part in parts
        if part.filename.lower().endswith("sharedstrings.xml")
        for block in _blocks(archive, part, b"si>")
        for text in re.split(rb"<(?:\w+:)?si\b", block)[1:]
    ]
    longest = max(lengths, default=0)
    for part in parts:
        if "sheets/" in part.filename.lower().replace("\\", "/"):
            # No cell that refers to a text takes fewer than 20 bytes.
            may_swell = longest * (part.file_size // 20) > limits.UNPACKED_BYTES
            _check_sheet(_blocks(archive, part, b"row>"), lengths if may_swell else [])


def _check_sheet(blocks: Iterator[bytes], lengths: list[int]) -> None:
    width = height = rows = filled = text = 0
    lowest = rightmost = (b"A", b"1")
    for block in blocks:
        cells = FILLED_CELL.findall(block)
        lowest = max([lowest, *cells[-1:]], key=lambda cell: int(cell[1]))
        rightmost = max([rightmost, *dict(cells).items()], key=lambda cell: _column_number(cell[0]))
        width = max(width, _column_number(rightmost[0]))
        height = max([height, *(int(row) for _, row in cells)])
        if unplaced := len(UNPLACED_CELL.findall(block)):
            each_row = block.split(b"row>")
            rows += len(each_row)
            width = max(width, *(len(UNPLACED_CELL.findall(row)) for row in each_row))
            height = max(height, rows, *map(int, ROW_NUMBER.findall(block)))
        filled += len(cells) + unplaced
        if lengths:
            text += sum(sum(lengths[at : at + 1]) for at in map(int, SHARED_TEXT.findall(block)))
    is_large = width * height > MOST_SPARSE_CELLS or width > limits.COLUMNS
    if is_large and not rows and width * height > 20 * filled:
        corners = dict.fromkeys(b"".join(cell).decode()[:20] for cell in (lowest, rightmost))
        raise InputError("stray_cell", cells=listed(corners))
    limits.check_bytes(width * height * BYTES_A_CELL + text)


def _blocks(archive: ZipFile, part: ZipInfo, end: bytes) -> Iterator[bytes]:
    """A part's XML, cut only after a closing tag that ends in `end`."""
    rest = b""
    with archive.open(part) as file:
        while block := file.read(BLOCK):
            rest += block
            cut = max(rest.rfind(b"</" + end), rest.rfind(b"</x:" + end))
            if cut > 0 or len(rest) > LONGEST_ELEMENT:
                cut = cut if cut > 0 else len(rest)
                yield rest[:cut]
                rest = rest[cut:]
    yield rest


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[:-8:-1]))
