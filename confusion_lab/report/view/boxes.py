"""The plan for a file, each part in a box that overrules it, and the question that it leaves."""

import json
from collections.abc import Iterable

from confusion_lab.figures.controls import dropdown
from confusion_lab.figures.layout import fold, note
from confusion_lab.live.markup import Html, Macros, group, joined
from confusion_lab.predictions import NO_COLUMN, Offer
from confusion_lab.predictions.notices import listed, shortened_apart
from confusion_lab.report.source import Judgement
from confusion_lab.report.view.tables import table
from confusion_lab.report.wording.blocks import Grid
from confusion_lab.report.wording.sections import encoding_name
from confusion_lab.text import Text

MACROS = Macros(__file__)
LONGEST_OPTION = 40
MOST_PREVIEWED = 12
ENCODINGS = ("utf-8", "utf-16", "cp949", "cp1252", "cp1251", "cp932", "gb18030", "big5")
WORDED = {
    "rows": ("truth", "predictions"),
    "unanswered": ("wrong", "skip"),
    "letter_case": ("merge", "keep"),
    "na": ("missing", "class"),
}
SELDOM_NEEDED = ("score_of", "letter_case", "na", "encoding")
SELDOM_USED = ("count", "weight", "model_columns")


def question(found: Judgement, t: Text) -> Html:
    """What stops the report, with a button for each answer that settles it."""
    if found.problem is None:
        return joined([])
    words = found.problem.notice.render(t)
    offers = {_written(offer): offer.notice.render(t) for offer in found.problem.offers}
    return MACROS.render("question", words=words, offers=offers)


def boxes(found: Judgement, t: Text) -> Html:
    every, folded = _every_box(found, t), _folded(found)
    drawn = [group("boxes", *(box for name, box in every.items() if name not in folded))]
    if found.columns:
        rare = group("boxes", *(box for name, box in every.items() if name in folded))
        drawn.append(fold(t("predictions.details"), rare, group("raw", *_preview(found, t))))
    return joined(drawn)


def _folded(found: Judgement) -> set[str]:
    """The boxes that are seldom needed, but for one that a warning or the problem points to."""
    unused = [name for name in SELDOM_USED if not getattr(found.choices, name)]
    notices = found.report.reading.warnings if found.report else ()
    pointed_to = {_left_to_a_box(found), *(notice.choice for notice in notices)}
    return {name for name in (*SELDOM_NEEDED, *unused) if name not in pointed_to}


def _every_box(found: Judgement, t: Text) -> dict[str, Html]:
    every = {}
    if len(found.sheets) > 1:
        every["sheet"] = _box("sheet", options_of(found.sheets), found, t)
    if found.columns and not found.is_matrix:
        every |= _column_boxes(found, t)
    for choice in found.alternatives:
        every |= _settled_offers(choice, found, t)
    if _has_positive_box(found):
        every["positive"] = _box("positive", options_of(found.classes), found, t)
    if found.choices.score_of is not None:
        every["score_of"] = _box("score_of", options_of(found.classes), found, t)
    for choice, names in WORDED.items():
        if getattr(found.choices, choice) or choice == _left_to_a_box(found):
            words = {name: t(f"predictions.options.{name}") for name in names}
            every[choice] = _box(choice, words, found, t)
    if found.encoding is not None:
        every["encoding"] = _encoding_box(found.encoding, t)
    return every


def _has_positive_box(found: Judgement) -> bool:
    """Among many classes the report holds that box. Behind another question, it waits its turn."""
    if found.report:
        return len(found.report.per_class) <= 2
    is_asked = found.problem is not None and found.problem.choice == "positive"
    return bool(found.classes) and (is_asked or found.choices.positive is not None)


def _left_to_a_box(found: Judgement) -> str | None:
    """The choice that would settle the problem, where no button does."""
    return found.problem.choice if found.problem and not found.problem.offers else None


def _box(choice: str, options: dict[str, str], found: Judgement, t: Text) -> Html:
    chosen = getattr(found.choices, choice)
    if chosen not in options:
        chosen, options = "", {"": t("predictions.choose")} | options
    return dropdown(choice, t(f"predictions.choices.{choice}"), options, chosen)


def _column_boxes(found: Judgement, t: Text) -> dict[str, Html]:
    columns = options_of(found.columns)
    every = {"truth": _box("truth", columns, found, t)}
    for choice in ("predictions", "scores", "model_columns"):
        every[choice] = _columns_box(choice, found, t)
    for choice in ("count", "weight", "per"):
        every[choice] = _box(choice, {NO_COLUMN: t("predictions.none")} | columns, found, t)
    return every


def _columns_box(choice: str, found: Judgement, t: Text) -> Html:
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
    return MACROS.render(
        "grouped", name=choice, label=t(f"predictions.choices.{choice}"), groups=groups, chosen=now
    )


def _settled_offers(choice: str, found: Judgement, t: Text) -> dict[str, Html]:
    """A question's answers as a box, in which to take another. An open question has its buttons."""
    if found.problem and found.problem.choice == choice and found.problem.offers:
        return {}
    options, chosen = {}, "{}"
    for offer in found.alternatives[choice]:
        options[_written(offer)] = offer.notice.render(t)
        if all(getattr(found.choices, name) == value for name, value in offer.changes.items()):
            chosen = _written(offer)
    if chosen not in options:
        options = {chosen: t("predictions.choose")} | options
    box = dropdown(choice, t(f"predictions.choices.{choice}"), options, chosen)
    return {choice: group("wide", box)}


def _written(offer: Offer) -> str:
    """A control sends the changes themselves, so that a second tap cannot answer what follows."""
    return json.dumps(dict(offer.changes), ensure_ascii=False)


def _encoding_box(chosen: str, t: Text) -> Html:
    names = dict.fromkeys(filter(None, [*ENCODINGS, chosen]))
    options = {"": t("predictions.guessed")} | {name: encoding_name(name) for name in names}
    return dropdown("encoding", t("predictions.choices.encoding"), options, chosen)


def _preview(found: Judgement, t: Text) -> list[Html]:
    """Turned on its side, since a file may have more columns than a phone has room for."""
    names = list(options_of(found.columns).values())[:MOST_PREVIEWED]
    cells = [shortened_apart(column, 16) for column in zip(*found.preview, strict=True)]
    rows = [[name, *column] for name, column in zip(names, cells, strict=False)]
    headers = [t("predictions.column"), *(str(n + 1) for n in range(len(found.preview)))]
    cut = t("predictions.first_columns", shown=len(names), size=len(found.columns))
    drawn = [table(Grid(headers, rows), t("predictions.details"), t)] if rows else []
    return [*drawn, note(cut if len(names) < len(found.columns) else "")]


def options_of(names: Iterable[str]) -> dict[str, str]:
    names = list(names)
    return dict(zip(names, shortened_apart(names, LONGEST_OPTION), strict=True))
