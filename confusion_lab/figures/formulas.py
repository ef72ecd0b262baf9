"""Formulas in MathML: first in symbols, then with the current counts, then the result."""

from functools import cache

from confusion_lab.figures.markup import Html, render, stencil
from confusion_lab.figures.measures import QUOTIENTS, Matrix, Terms
from confusion_lab.text import Text, count


def formula(label: str, steps: tuple[str, ...], result: str, kind: str = "", **values: str) -> Html:
    """A step has spaces between tokens, ` / ` for its fraction line and `{name}` for a value."""
    blanks = values | {"label": label, "result": result}
    return stencil("formulas", "formula", steps, kind).fill(blanks)


def mean_formula(label: str, terms: list[str], result: str) -> Html:
    values = {f"term{at}": term for at, term in enumerate(terms)}
    total = " + ".join([f"{{{name}}}" for name in values]) or "0"
    return formula(
        label, (f"{total} / {len(terms)}",), result, "small" * (len(terms) > 5), **values
    )


def measure_formula(name: str, label: str, matrix: Matrix, t: Text, kind: str = "") -> Html:
    """A measure from its cells. In the kind `lit`, numerator and denominator are coloured."""
    blanks = {
        "tp": count(matrix.tp),
        "fn": count(matrix.fn),
        "fp": count(matrix.fp),
        "tn": count(matrix.tn),
        "label": label,
        "result": t.write(getattr(matrix, name)),
    }
    if matrix.tp + matrix.fn + matrix.fp + matrix.tn >= 10**7:
        kind += " small"
    return stencil("formulas", "of_measure", QUOTIENTS[name], kind).fill(blanks)


@cache
def symbols(written: str) -> Html:
    """A measure's formula by its name, or any other as `formula` takes its steps."""
    if written in QUOTIENTS:
        return render("formulas", "quotient", QUOTIENTS[written], False)
    return render("formulas", "step", written)


def in_words(name: str, matrix: Matrix, t: Text) -> str:
    """The working as plain text: TP / (TP + FP) = 9 / (9 + 89) = 0.092."""

    def side(terms: Terms, counted: bool) -> str:
        words = [
            (f"{weight}×" if weight > 1 else "")
            + (count(getattr(matrix, cell)) if counted else cell.upper())
            for weight, cell in terms
        ]
        return words[0] if len(words) == 1 else f"({' + '.join(words)})"

    quotient = QUOTIENTS[name]
    steps = [f"{side(quotient.above, c)} / {side(quotient.below, c)}" for c in (False, True)]
    return " = ".join([*steps, t.write(getattr(matrix, name))])
