"""The table as CSV, Markdown and LaTeX, and the chart's curves as CSV."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence

from confusion_lab.lessons.imbalance.state import FIRST, MEASURES, ImbalanceState
from confusion_lab.lessons.imbalance.table import ShareTable, in_percent
from confusion_lab.live.ladders import PERCENTS
from confusion_lab.live.page import File
from confusion_lab.text import Text
from metrics import blind_baselines

MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>|&~$:@]")
LATEX_SIGNS = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def table_csv(state: ImbalanceState, t: Text) -> File:
    """The byte order mark tells a spreadsheet how to read the names."""
    shown = ShareTable.of(state, t)
    pairs = zip(shown.shares, shown.values(state), strict=True)
    rows = [[_exact(value) for value in (share, *values)] for share, values in pairs]
    return File("imbalance-table.csv", _csv([_headers(shown, t), *rows]).encode("utf-8-sig"))


def table_markdown(state: ImbalanceState, t: Text) -> File:
    head, *body = (
        [MARKDOWN_SIGNS.sub(r"\\\g<0>", cell) for cell in row] for row in _cells(state, t)
    )
    rule = ["--:" for _ in head]
    lines = [f"| {' | '.join(row)} |\n" for row in (head, rule, *body)]
    return File("imbalance-table.md", "".join(lines).encode())


def table_latex(state: ImbalanceState, t: Text) -> File:
    """A plain `tabular`, which needs no package."""
    rows = [[cell.translate(LATEX_SIGNS) for cell in row] for row in _cells(state, t)]
    head, *body = (" & ".join(row) + r" \\" for row in rows)
    begin = rf"\begin{{tabular}}{{{'r' * len(rows[0])}}}"
    lines = [begin, r"\hline", head, r"\hline", *body, r"\hline", r"\end{tabular}", ""]
    return File("imbalance-table.tex", "\n".join(lines).encode())


def curves_csv(state: ImbalanceState, _: Text) -> File:
    """Every measure at every share of the slider, and at the chosen one."""
    model: str = state.guesser
    if model == "model" or state.test(FIRST):
        model = f"recall {state.model.recall:.15g} specificity {state.model.specificity:.15g}"
    names = list(dict.fromkeys([*state.measures, *MEASURES]))
    rivals = names if state.has_rival else []
    columns = [column for name in names for column in (name, f"{name}_blind_baseline")]
    columns += [f"rival_{name}" for name in rivals]
    rows = [["share_of_positives", *columns, "model", "is_chosen_share"]]
    for share in sorted({state.share, *(round(rung / 100, 4) for rung in PERCENTS.rungs)}):
        sources, rival = (state.at(share), blind_baselines(share, 1 - share)), state.rival.at(share)
        values = [share, *(getattr(source, name) for name in names for source in sources)]
        values += [getattr(rival, name) for name in rivals]
        rows.append([*map(_exact, values), model, str(int(share == state.share))])
    return File(f"imbalance-{model.replace(' ', '-')}.csv", _csv(rows).encode())


def _cells(state: ImbalanceState, t: Text) -> list[list[str]]:
    """The table as it stands on the page."""
    shown = ShareTable.of(state, t)
    pairs = zip(shown.shares, shown.values(state), strict=True)
    rows = [[f"{in_percent(share)}%", *map(t.write, values)] for share, values in pairs]
    return [_headers(shown, t), *rows]


def _headers(shown: ShareTable, t: Text) -> list[str]:
    return [header.replace("\N{NO-BREAK SPACE}", " ") for header in shown.headers(t)]


def _exact(value: float) -> str:
    """An undefined value leaves its cell empty."""
    return "" if math.isnan(value) else f"{round(value, 12) + 0:.10g}"


def _csv(rows: Iterable[Sequence[str]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


FILES = {"table": table_csv, "markdown": table_markdown, "latex": table_latex, "csv": curves_csv}
