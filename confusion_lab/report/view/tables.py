"""A report's tables on the page. One that is too wide for its card turns into a list."""

from collections.abc import Iterable, Sequence

import numpy as np

from confusion_lab.figures.layout import heading, note
from confusion_lab.figures.matrix import Classes, longest_word, matrix_table
from confusion_lab.live.markup import GAP, Html, Macros, width
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.wording.blocks import Code, Grid, class_names, section_title
from confusion_lab.report.wording.sections import (
    LARGEST_MATRIX,
    magnification,
    magnification_note,
    written_counts,
)
from confusion_lab.text import Text
from metrics import ExpectedMatrix
from metrics.binary import CELLS

MACROS = Macros(__file__)
# The widths in em that style.css can tell apart, and what a letter and a cell's padding take.
WIDTHS = (18, 22, 28, 36, 48, 64)
LETTER, PADDING = 0.53, 0.6


def blocks(section: Iterable[str | Grid | Code], title: str, t: Text) -> list[Html]:
    return [_block(each, title, t) for each in section]


def _block(block: str | Grid | Code, title: str, t: Text) -> Html:
    if isinstance(block, Code):
        return Html(f'<pre class="lines" tabindex="0">{GAP}</pre>', [block.lines])
    return note(block) if isinstance(block, str) else table(block, title, t)


def titled(report: Report, name: str, section: Iterable[str | Grid | Code], t: Text) -> list[Html]:
    """A section under its heading, or nothing if it is empty."""
    title = section_title(report, name, t)
    drawn = blocks(section, title, t)
    return [heading(title), *drawn] if drawn else []


def table(shown: Grid, title: str, t: Text, places: Sequence[int] = (), picked: int = 0) -> Html:
    """Given their models' `places`, the rows' labels are buttons that pick one."""
    # An interval in brackets gets a line of its own.
    rows = [[name, *(t.write(v).replace(" (", "\n(") for v in rest)] for name, *rest in shown.rows]
    blanks = _blanks(title, shown.headers, rows)
    for at, place in enumerate(places):
        blanks |= {f"place.{at}": str(place), f"pressed.{at}": str(place == picked).lower()}
    return MACROS.stencil(
        "table",
        rows=len(rows),
        columns=len(shown.headers),
        measures=tuple(shown.measures),
        picks=bool(places),
    ).fill(blanks)


def matrix(report: Report, t: Text) -> list[Html]:
    """Two classes as in the lessons; a few as a shaded table; of many, the most confused."""
    if report.matrix is None:
        return []
    names, counts = class_names(report, t), report.matrix.counts
    magnified = map(note, magnification_note(report, t))
    if len(names) == 2 and report.has_true_negatives and (cells := report.cells):
        if (times := magnification(report)) > 1:
            cells = ExpectedMatrix(**{cell: getattr(cells, cell) * times for cell in CELLS})
        drawn = matrix_table(cells, Classes(names[0], names[1]), t, is_weighted=report.is_weighted)
        return [drawn, *magnified]
    errors = counts.sum(axis=0) + counts.sum(axis=1) - 2 * counts.diagonal()
    shown = sorted(np.argsort(-errors, kind="stable")[:LARGEST_MATRIX].tolist())
    cut = t("predictions.most_confused", shown=len(shown), size=len(names))
    return [
        _shaded(report, shown, t),
        note(t("predictions.shaded")),
        *magnified,
        note(cut if len(shown) < len(names) else ""),
    ]


def _shaded(report: Report, shown: list[int], t: Text) -> Html:
    """Where the names are too long to head the columns, the classes are numbered."""
    assert report.matrix is not None
    counts = report.matrix.counts[np.ix_(shown, shown)].tolist()
    names = labels = titles = [class_names(report, t)[at] for at in shown]
    if sum(map(longest_word, names)) > 45:
        titles = [f"#{number}" for number in range(1, len(shown) + 1)]
        labels = [f"{title} {name}" for title, name in zip(titles, names, strict=True)]
    rows = [[label, *row] for label, row in zip(labels, written_counts(report, shown), strict=True)]
    blanks = _blanks(t("report.heading.matrix"), ["", *titles], rows, padding=0.35)
    for row, actual in enumerate(shown):
        blanks[f"label.{row + 1}"] = f"→ {names[row]}"
        for column, cases in enumerate(counts[row], 1):
            kind = "hit" if column == row + 1 else "miss" if cases else "none"
            share = cases / (report.tallies.sizes[actual] or 1)
            blanks |= {f"kind.{row}.{column}": kind, f"tint.{row}.{column}": width(share**0.5)}
    return MACROS.stencil("table", rows=len(shown), columns=len(shown) + 1, is_shaded=True).fill(
        blanks
    )


def _blanks(
    title: str, headers: Sequence[str], rows: list[list[str]], padding: float = PADDING
) -> dict[str, str]:
    labels, *columns = zip(headers, *rows, strict=True)
    # Headers and labels wrap at their spaces, and values only where they hold a line break.
    pieces = [" ".join(labels).split()]
    pieces += [header.split() + "\n".join(cells).split("\n") for header, *cells in columns]
    needed = sum(LETTER * max(map(_letters, each), default=0) + padding for each in pieces)
    blanks = {"title": title, "needs": str(next((w for w in WIDTHS if w >= needed), "more"))}
    for at, header in enumerate(headers):
        blanks[f"head.{at}"] = blanks[f"label.{at}"] = header
    return blanks | {f"{r}.{c}": cell for r, row in enumerate(rows) for c, cell in enumerate(row)}


def _letters(piece: str) -> float:
    """Hangul and its neighbours take nearly two letters' room."""
    return len(piece) if piece.isascii() else sum(1.8 if sign > "\u2e7f" else 1 for sign in piece)
