"""Formulas in MathML: first in symbols, then with the current counts, then the result."""

from functools import cache, lru_cache

from markupsafe import Markup, escape

from confusion_lab.figures.markup import macro
from confusion_lab.figures.measures import QUOTIENTS, Matrix, Terms
from confusion_lab.text import Text, count

OPERATORS = frozenset("+−·")


def formula(label: str, steps: list[Markup], result: str, kind: str = "") -> Markup:
    return macro("formulas", "formula")(label, steps, result, kind)


def measure_formula(name: str, label: str, matrix: Matrix, t: Text, kind: str = "") -> Markup:
    """A measure from its cells. In the kind `lit`, numerator and denominator are coloured."""
    counts = Markup(_blanks(name).format_map({c: count(v) for c, v in vars(matrix).items()}))
    kind += " small" * (matrix.total >= 10**7)
    return formula(label, [symbols(name), counts], t.write(getattr(matrix, name)), kind)


@cache
def symbols(name: str) -> Markup:
    return Markup(_quotient(name, "<mi>{CELL}</mi>", times=""))


def fraction(above: str, below: str) -> Markup:
    """A fraction of two expressions, each written with a space between its tokens."""
    return Markup(f"<mfrac>{expression(above)}{expression(below)}</mfrac>")


@lru_cache(maxsize=256)
def expression(tokens: str) -> Markup:
    tagged = (
        f"<mo>{token}</mo>" if token in OPERATORS else f"<mi>{escape(token)}</mi>"
        for token in tokens.split(" ")
    )
    return Markup(f"<mrow>{''.join(tagged)}</mrow>")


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


@cache
def _blanks(name: str) -> str:
    return _quotient(name, "<mn>{{{cell}}}</mn>", times="<mo>·</mo>")


def _quotient(name: str, token: str, times: str) -> str:
    quotient = QUOTIENTS[name]

    def side(terms: Terms) -> str:
        return "<mo>+</mo>".join(
            f'<mrow class="{quotient.role(cell)}">'
            + (f"<mn>{weight}</mn>{times}" if weight > 1 else "")
            + token.format(cell=cell, CELL=cell.upper())
            + "</mrow>"
            for weight, cell in terms
        )

    return f"<mfrac><mrow>{side(quotient.above)}</mrow><mrow>{side(quotient.below)}</mrow></mfrac>"
