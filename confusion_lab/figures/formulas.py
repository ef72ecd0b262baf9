"""Formulas in MathML: first in symbols, then with the current counts, then the result."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter

from confusion_lab.figures.markup import Html, render, stencil
from confusion_lab.figures.measures import QUOTIENTS, Matrix, Terms
from confusion_lab.text import Text, count


def formula(label: str, steps: tuple[str, ...], result: str, kind: str = "", **values: str) -> Html:
    """A step has spaces between tokens, ` / ` for its fraction line and `{name}` for a value."""
    blanks = values | {"label": label, "result": result}
    return stencil("formulas", "formula", steps, kind).fill(blanks)


def mean_formula(label: str, terms: list[str], result: str) -> Html:
    return Html(_of_mean(len(terms)), label, *terms, result)


@cache
def _of_mean(terms: int) -> str:
    total = " + ".join(["{term}"] * terms) or "0"
    return stencil("formulas", "formula", (f"{total} / {terms}",), "small" * (terms > 5)).template


def measure_formula(name: str, label: str, matrix: Matrix, t: Text, kind: str = "") -> Html:
    """A measure from its cells. In the kind `lit`, numerator and denominator are coloured."""
    template, cells = _of_measure(name, kind)
    counts = cells(matrix)
    if sum(counts) >= 10**7:
        template, _ = _of_measure(name, f"{kind} small")
    return Html(template, label, *map(count, counts), t.write(getattr(matrix, name)))


@cache
def _of_measure(name: str, kind: str) -> tuple[str, Callable[[Matrix], tuple[float, ...]]]:
    """The template, and what reads its counts off a matrix in the order of its gaps."""
    quotient = QUOTIENTS[name]
    cells = attrgetter(*(cell for _, cell in (*quotient.above, *quotient.below)))
    return stencil("formulas", "of_measure", quotient, kind).template, cells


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
