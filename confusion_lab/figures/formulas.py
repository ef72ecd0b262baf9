"""Formulas in MathML: first in symbols, then with the current counts, then the result."""

from collections.abc import Sequence
from functools import cache

from confusion_lab.figures.markup import Html, render, stencil
from confusion_lab.figures.measures import QUOTIENTS, Matrix, Terms
from confusion_lab.text import Text, count, is_rounded
from metrics.binary import CELLS


def formula(
    label: str, steps: tuple[str, ...], result: float, t: Text, kind: str = "", **values: float
) -> Html:
    """A step has spaces between tokens, ` / ` for its fraction line and `{name}` for a value.

    Where a value had to be rounded, the result follows a ≈, since the figures may not add up.
    """
    blanks = {name: t.write(value) for name, value in values.items()}
    sign = "≈" if any(map(is_rounded, values.values())) else "="
    blanks |= {"label": label, "result": f"{sign} {t.write(result)}"}
    kind += " lengthy" * any(side.count(" ") >= 8 for step in steps for side in step.split(" / "))
    return stencil("formulas", "formula", steps, kind).fill(blanks)


def mean_formula(label: str, terms: Sequence[float], result: float, t: Text) -> Html:
    values = {f"term{at}": term for at, term in enumerate(terms)}
    total = " + ".join(f"{{{name}}}" for name in values) or "0"
    kind = "small" * (len(terms) > 4)
    return formula(label, (f"{total} / {len(terms)}",), result, t, kind, **values)


def measure_formula(name: str, label: str, matrix: Matrix, t: Text, kind: str = "") -> Html:
    """A measure from its cells. In the kind `lit`, numerator and denominator are coloured, and
    the kind `counted` leaves the symbols out, for a reader who has not met them yet."""
    blanks = {cell: count(getattr(matrix, cell)) for cell in CELLS}
    blanks |= {"label": label, "result": f"= {t.write(getattr(matrix, name))}"}
    kind += " small" * (matrix.total >= 10**7)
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
