"""Measure a workbook before it is parsed.

The parser holds a sheet as one full rectangle, with a copy of each cell's text. A tiny file with a
cell in the far corner, or with one long text used everywhere, would exhaust the memory.
"""

import re
from collections.abc import Iterator
from zipfile import ZipFile, ZipInfo

from confusion_lab.predictions import limits

BYTES_A_CELL = 32
BLOCK = 2**18
LONGEST_ELEMENT = 2**25
FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
UNPLACED_CELL = re.compile(rb"<(?:\w+:)?c(?=[\s>/])(?![^<>]*\sr=)")
ROW_NUMBER = re.compile(rb"""<(?:\w+:)?row\s[^<>]*?\br=["'](\d+)""")
SHARED_TEXT = re.compile(rb"""t=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d+)""")


def check_workbook_size(archive: ZipFile) -> None:
    parts = archive.infolist()
    limits.check_unpacked(sum(part.file_size for part in parts))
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
    width = height = rows = text = 0
    for block in blocks:
        if cells := FILLED_CELL.findall(block):
            letters, numbers = zip(*cells, strict=True)
            width = max(width, *map(_column_number, set(letters)))
            height = max(height, *map(int, set(numbers)))
        if UNPLACED_CELL.search(block):
            each_row = block.split(b"row>")
            rows += len(each_row)
            width = max(width, *(len(UNPLACED_CELL.findall(row)) for row in each_row))
            height = max(height, rows, *map(int, ROW_NUMBER.findall(block)))
        if lengths:
            places = map(int, SHARED_TEXT.findall(block))
            text += sum(lengths[place] for place in places if place < len(lengths))
        limits.check_unpacked(width * height * BYTES_A_CELL + text)


def _blocks(archive: ZipFile, part: ZipInfo, end: bytes) -> Iterator[bytes]:
    """A part's XML, cut only after a closing tag that ends in `end`."""
    rest = b""
    with archive.open(part) as file:
        while block := file.read(BLOCK):
            rest += block
            closing = rest.rfind(b"</" + end)
            cut = closing if closing >= 0 else rest.rfind(b"</x:" + end)
            if cut > 0 or len(rest) > LONGEST_ELEMENT:
                cut = cut if cut > 0 else len(rest)
                yield rest[:cut]
                rest = rest[cut:]
    yield rest


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[:-8:-1]))
