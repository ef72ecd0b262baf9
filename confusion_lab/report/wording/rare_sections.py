"""The sentence on favouring rare classes, and the lines of NumPy that do it."""

from confusion_lab.report.analysis.rare_classes import RareClasses, rare_classes
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.wording.blocks import Blocks, Code
from confusion_lab.text import Text


def compared(found: RareClasses) -> dict[str, float]:
    """The values that a sentence sets side by side."""
    return {
        "power": found.power,
        "before": found.untuned["macro_f1"],
        "after": found.held_out["macro_f1"],
        "accuracy_before": found.untuned["accuracy"],
        "accuracy_after": found.held_out["accuracy"],
    }


def advice(found: RareClasses, t: Text) -> str:
    """The best τ, what it is worth on other cases, and what it does to accuracy."""
    if not found.power:
        return t("report.rare_classes.none")
    said = t("report.rare_classes.best", **compared(found))
    return said if found.is_clear_gain else f"{said} {t('report.rare_classes.unproven')}"


def favouring(report: Report, t: Text) -> Blocks:
    if found := rare_classes(report):
        yield advice(found, t)
        yield from how_to_apply(report, t)


def how_to_apply(report: Report, t: Text) -> Blocks:
    """At the τ that the report is set to, or else at the best one."""
    if (found := rare_classes(report)) and (power := report.power or found.power):
        yield t("report.rare_classes.apply", power=power)
        yield Code(numpy_lines(report, power))


def numpy_lines(report: Report, power: float, table: str = "probabilities") -> str:
    """They turn the array called `table`, which has a column for each class, into `y_pred`."""
    assert report.model.favouring is not None
    sizes = [int(n) if n.is_integer() else n for n in map(float, report.model.favouring.sizes)]
    return (
        f"classes = np.array({list(report.classes)!r})\n"
        f"sizes = np.array({sizes!r})\n"
        f"y_pred = classes[np.argmax({table} / (sizes / sizes.sum()) ** {power:g}, axis=1)]"
    )
