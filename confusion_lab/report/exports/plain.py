"""A report as text for a terminal."""

import textwrap
import unicodedata
from collections.abc import Iterator

from confusion_lab.report.analysis.results import Report
from confusion_lab.report.exports.outline import Block, outline
from confusion_lab.report.wording.blocks import Code, Grid
from confusion_lab.report.wording.findings import Finding
from confusion_lab.text import Text

WIDTH = 96
DIRECTION_CONTROLS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def text_report(report: Report, text: Text) -> str:
    paragraphs = (
        [title, *(f"  {line}" for block in blocks for line in _lines(block, text))]
        for title, blocks, _ in outline(report, text)
    )
    return "\n\n".join("\n".join(map(printable, lines)) for lines in paragraphs)


def printable(line: str) -> str:
    """A file's text without the characters that would steer a terminal."""
    return "".join(
        "\ufffd"
        if unicodedata.category(sign) in ("Cc", "Cs") or sign in DIRECTION_CONTROLS
        else sign
        for sign in line
    )


def _lines(block: Block, text: Text) -> Iterator[str]:
    if isinstance(block, Grid):
        yield from _table(block, text)
    elif isinstance(block, Code):
        yield from block.lines.split("\n")
    elif isinstance(block, Finding):
        yield from _wrap(block.render(text), "- ")
    else:
        yield from _wrap(block)


def _table(table: Grid, text: Text) -> Iterator[str]:
    cells = [[text.write(cell) for cell in row] for row in (table.headers, *table.rows)]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        rest = (gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))
        yield "  ".join([row[0] + gaps[0], *rest]).rstrip()


def _width(cell: str) -> int:
    """Hangul takes two columns of a terminal."""
    return sum(1 + (unicodedata.east_asian_width(sign) in "WF") for sign in cell)


def _wrap(sentence: str, bullet: str = "") -> list[str]:
    width = WIDTH * len(sentence) // _width(sentence)
    return textwrap.wrap(
        sentence,
        width,
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_on_hyphens=False,
    )
