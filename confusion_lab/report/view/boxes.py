"""What was guessed about a file, each guess in a box that overrules it."""

from collections.abc import Iterable

from confusion_lab.figures.controls import dropdown
from confusion_lab.figures.markup import Html, fold, group, joined, note, render
from confusion_lab.predictions import NO_COLUMN
from confusion_lab.predictions.notices import listed, shortened_apart
from confusion_lab.report.sections import Table
from confusion_lab.report.source import Outcome
from confusion_lab.report.view.tables import table
from confusion_lab.text import Text

LONGEST_OPTION = 40
MOST_PREVIEWED = 12
ENCODINGS = ("utf-8", "utf-16", "cp949", "cp1252", "cp1251", "cp932", "gb18030", "big5")
WORDED = {
    "rows": ("truth", "predictions"),
    "letter_case": ("merge", "keep"),
    "na": ("missing", "class"),
}


def boxes(found: Outcome, t: Text) -> Html:
    """A box that is seldom needed is folded away, unless the problem or a warning points to it."""
    every = _every_box(found, t)
    notices = found.report.reading.warnings if found.report else ()
    pointed_to = {found.problem and found.problem.choice, *(notice.choice for notice in notices)}
    seldom = ["count"] * (not found.choices.count) + ["letter_case", "na", "encoding"]
    rare = [name for name in seldom if name in every.keys() - pointed_to]
    drawn = [group("boxes", *(box for name, box in every.items() if name not in rare))]
    if found.columns:
        folded = group("boxes", *(every[name] for name in rare))
        drawn.append(fold(t("predictions.details"), folded, *_preview(found, t)))
    return joined(drawn)


def _every_box(found: Outcome, t: Text) -> dict[str, Html]:
    def box(choice: str, options: dict[str, str]) -> Html:
        chosen = getattr(found.choices, choice)
        unsettled = {} if chosen in options else {"": t("predictions.choose")}
        label = t(f"predictions.choices.{choice}")
        return dropdown(choice, label, unsettled | options, chosen or "")

    def worded(choice: str) -> Html:
        return box(choice, {name: t(f"predictions.options.{name}") for name in WORDED[choice]})

    every, columns = {}, options_of(found.columns)
    if len(found.sheets) > 1:
        every["sheet"] = box("sheet", options_of(found.sheets))
    if found.choices.rows:
        every["rows"] = worded("rows")
    elif columns:
        every["truth"] = box("truth", columns)
        every |= {choice: _columns_box(choice, found, t) for choice in ("predictions", "scores")}
        every["count"] = box("count", {NO_COLUMN: t("predictions.none")} | columns)
    if found.classes and (found.report is None or len(found.classes) <= 2):
        every["positive"] = box("positive", options_of(found.classes))
    if columns:
        every |= {choice: worded(choice) for choice in ("letter_case", "na")}
    if found.encoding is not None:
        names = dict.fromkeys(filter(None, [*ENCODINGS, found.encoding]))
        options = {"": t("predictions.guessed")} | {name: name.upper() for name in names}
        every["encoding"] = dropdown(
            "encoding", t("predictions.choices.encoding"), options, found.encoding
        )
    return every


def _columns_box(choice: str, found: Outcome, t: Text) -> Html:
    """An ordinary list of the columns, with further options that add one or drop one."""
    chosen, columns = getattr(found.choices, choice), options_of(found.columns)
    groups = {"": {"only:": t("predictions.none")} | {f"only:{n}": s for n, s in columns.items()}}
    now = f"only:{chosen[0]}" if chosen else "only:"
    if chosen is None or len(chosen) > 1:
        names = t("predictions.choose") if chosen is None else listed(chosen)
        now, groups[""] = "", {"": names} | groups[""]
    if chosen:
        free = (name for name in columns if name not in (*chosen, found.choices.truth))
        groups[t("predictions.add")] = {f"add:{name}": f"+ {columns[name]}" for name in free}
    if chosen and len(chosen) > 1:
        groups[t("predictions.drop")] = {f"drop:{n}": f"− {columns.get(n, n)}" for n in chosen}
    return render("intake", "grouped", choice, t(f"predictions.choices.{choice}"), groups, now)


def _preview(found: Outcome, t: Text) -> list[Html]:
    """Turned on its side, since a file may have more columns than a phone has room for."""
    names = list(options_of(found.columns).values())[:MOST_PREVIEWED]
    cells = [shortened_apart(column, 16) for column in zip(*found.preview, strict=True)]
    rows = [[name, *column] for name, column in zip(names, cells, strict=False)]
    headers = [t("predictions.column"), *(str(n + 1) for n in range(len(found.preview)))]
    cut = t("predictions.first_columns", shown=len(names), size=len(found.columns))
    drawn = [table(Table(headers, rows), t("predictions.details"), t)] if rows else []
    return [*drawn, note(cut if len(names) < len(found.columns) else "")]


def options_of(names: Iterable[str]) -> dict[str, str]:
    names = list(names)
    return dict(zip(names, shortened_apart(names, LONGEST_OPTION), strict=True))
