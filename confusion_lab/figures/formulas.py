"""Formulas in MathML: first in symbols, then with the current counts, then the result."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from confusion_lab.figures.measures import QUOTIENTS, Matrix, Terms
from confusion_lab.live.markup import Html, Macros
from confusion_lab.text import Text, count, is_rounded
from metrics.binary import CELLS

MACROS = Macros(__file__)
LENGTHY = 8  # With so many spaces above or below its line, a formula may need to scroll.


class Look(NamedTuple):
    """A `worded` formula has words for symbols, a `stacked` one has its label on a line of its
    own, and a `lit` one colours its cells as the matrix does."""

    worded: bool = False
    stacked: bool = False
    small: bool = False
    lit: bool = False
    lengthy: bool = False


PLAIN, WORDED = Look(), Look(worded=True)


def formula(
    label: str, steps: tuple[str, ...], result: float, t: Text, look: Look = PLAIN, **values: float
) -> Html:
    """A step has spaces between tokens, ` / ` for its fraction line and `{name}` for a value.

    Where a value had to be rounded, the result follows a ≈, since the figures may not add up.
    """
    blanks = {name: t.write(value) for name, value in values.items()}
    sign = "≈" if any(map(is_rounded, values.values())) else "="
    blanks |= {"label": label, "result": f"{sign} {t.write(result)}"}
    sides = [side for step in steps for side in step.split(" / ")]
    look = look._replace(lengthy=any(side.count(" ") >= LENGTHY for side in sides))
    return MACROS.stencil("formula", steps=steps, look=look).fill(blanks)


def mean_formula(label: str, terms: Sequence[float], result: float, t: Text) -> Html:
    values = {f"term{at}": term for at, term in enumerate(terms)}
    total = " + ".join(f"{{{name}}}" for name in values) or "0"
    look = Look(small=len(terms) > 4)
    return formula(label, (f"{total} / {len(terms)}",), result, t, look, **values)


def measure_formula(
    name: str, label: str, matrix: Matrix, t: Text, *, lit: bool = False, symbols: bool = True
) -> Html:
    """A measure from its cells. The `symbols` can be left out for a reader who has not met them."""
    blanks = {cell: count(getattr(matrix, cell)) for cell in CELLS}
    blanks |= {"label": label, "result": f"= {t.write(getattr(matrix, name))}"}
    look = Look(lit=lit, small=matrix.total >= 10**7)
    stencil = MACROS.stencil("of_measure", measure=QUOTIENTS[name], symbols=symbols, look=look)
    return stencil.fill(blanks)


@cache
def in_symbols(measure: str, t: Text) -> Html:
    if measure in QUOTIENTS:
        return MACROS.render("quotient", measure=QUOTIENTS[measure], is_counted=False)
    return MACROS.render("step", written=t(f"measures.{measure}.formula"))


def in_words(name: str, matrix: Matrix, t: Text) -> str:
    """The working as plain text: TP / (TP + FP) = 9 / (9 + 89) = 0.092."""

    def side(terms: Terms, written: dict[str, str]) -> str:
        words = [f"{n}×{written[cell]}" if n > 1 else written[cell] for n, cell in terms]
        return words[0] if len(words) == 1 else f"({' + '.join(words)})"

    letters = {cell: cell.upper() for cell in CELLS}
    counts = {cell: count(getattr(matrix, cell)) for cell in CELLS}
    above, below = QUOTIENTS[name].above, QUOTIENTS[name].below
    steps = [f"{side(above, written)} / {side(below, written)}" for written in (letters, counts)]
    return " = ".join([*steps, t.write(getattr(matrix, name))])
