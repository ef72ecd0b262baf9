"""The table that scikit-learn's `classification_report` prints, and the working of each row."""

import math

import numpy as np

from confusion_lab.figures.formulas import Look, formula, mean_formula, measure_formula
from confusion_lab.figures.layout import note
from confusion_lab.figures.scores import PER_CLASS
from confusion_lab.lessons.multiclass.state import MulticlassState
from confusion_lab.live.markup import Html, Macros, group
from confusion_lab.text import Text, count
from metrics import MulticlassMatrix

MACROS = Macros(__file__)


def report_table(state: MulticlassState, names: list[str], t: Text) -> tuple[Html, Html]:
    """The table, whose rows are buttons, and under it why any of its values is undefined."""
    matrix = state.matrix
    values, reasons = {"accuracy": matrix.accuracy}, []
    for measure in PER_CLASS:
        for average in ("macro", "weighted"):
            values[f"{average}_{measure}"] = getattr(matrix, f"{average}_{measure}")
        for at, value in enumerate(getattr(matrix.per_class, measure).tolist()):
            values[f"{measure}.{at}"] = value
            if math.isnan(value):
                reasons.append(_why_undefined(measure, names[at], t))
    blanks = {key: t.write(value) for key, value in values.items()}
    blanks["total"] = count(int(matrix.total))
    for at, name in enumerate(names):
        blanks[f"name.{at}"], blanks[f"support.{at}"] = name, count(int(matrix.actual[at]))
    table = MACROS.stencil(
        "table",
        t=t,
        size=len(names),
        chosen=state.average if state.focus is None else state.focus,
        undefined=tuple(key for key, value in values.items() if math.isnan(value)),
    )
    if reasons:
        reasons.append(t("multiclass.report.as_zero"))
    return table.fill(blanks), note(" ".join(reasons), is_spoiler=True)


def _why_undefined(measure: str, name: str, t: Text) -> str:
    called, reason = t(f"measures.{measure}.name"), t(f"measures.{measure}.undefined")
    return t("app.undefined_for", measure=called, name=name, reason=reason)


def working(state: MulticlassState, t: Text) -> Html:
    """The formulas of the row that is chosen."""
    matrix = state.matrix
    if state.focus is None:
        return _AVERAGES[state.average](matrix, t)
    folded = matrix.one_vs_rest(state.focus)
    each = (
        measure_formula(name, t(f"measures.{name}.name"), folded, t, symbols=False)
        for name in PER_CLASS
    )
    return group("class-working", *each)


def explain(state: MulticlassState, names: list[str], t: Text) -> str:
    """The row that is chosen, in words."""
    matrix = state.matrix
    if not matrix.total:
        return t("app.no_cases")
    if state.focus is not None:
        return t("multiclass.says.one", name=names[state.focus], m=matrix.one_vs_rest(state.focus))
    if state.average == "accuracy":
        return t("multiclass.says.accuracy")
    f1s = matrix.per_class.f1
    if np.nanmin(f1s) == np.nanmax(f1s):
        return t("multiclass.says.level", m=matrix)
    at = int(np.nanargmin(f1s))
    weakest, share = matrix.one_vs_rest(at), 1 / int(matrix.averaged.sum())
    return t("multiclass.says.weakest", name=names[at], weakest=weakest, share=share)


def macro_formula(matrix: MulticlassMatrix, t: Text) -> Html:
    f1s = matrix.per_class.f1[matrix.averaged].tolist()
    return mean_formula(t("measures.macro_f1.name"), f1s, matrix.macro_f1, t)


def weighted_formula(matrix: MulticlassMatrix, t: Text) -> Html:
    present = np.flatnonzero(matrix.actual).tolist()
    values: dict[str, float] = {"total": int(matrix.total)}
    for at in present:
        values |= {f"size{at}": int(matrix.actual[at]), f"f1{at}": float(matrix.per_class.f1[at])}
    terms = " + ".join(f"{{size{at}}} · {{f1{at}}}" for at in present) or "0"
    label, steps = t("measures.weighted_f1.name"), (f"{terms} / {{total}}",)
    look = Look(stacked=True, small=len(present) > 3)
    return formula(label, steps, matrix.weighted_f1, t, look, **values)


def _accuracy_formula(matrix: MulticlassMatrix, t: Text) -> Html:
    values = {f"right{at}": int(right) for at, right in enumerate(matrix.correct)}
    terms = " + ".join(f"{{{name}}}" for name in values)
    label, steps = t("measures.accuracy.name"), (f"{terms} / {{total}}",)
    look = Look(small=len(values) > 4)
    return formula(label, steps, matrix.accuracy, t, look, total=int(matrix.total), **values)


_AVERAGES = {"accuracy": _accuracy_formula, "macro": macro_formula, "weighted": weighted_formula}
