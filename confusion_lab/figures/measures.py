"""What `measures.toml` says of each measure besides its words: its cells and its range."""

import math
from dataclasses import dataclass

from confusion_lab.text import section
from metrics import ConfusionMatrix, ExpectedMatrix

Matrix = ConfusionMatrix | ExpectedMatrix[float]
Terms = tuple[tuple[int, str], ...]


@dataclass(frozen=True, eq=False)
class Quotient:
    """A measure that is one sum of cells over another. A term is a weight and a cell."""

    above: Terms
    below: Terms

    def role(self, cell: str) -> str:
        """`above` for a cell in the numerator, `below` for one only in the denominator."""
        if any(cell == name for _, name in self.above):
            return "above"
        return "below" if any(cell == name for _, name in self.below) else "unused"


def quotient(above: list[str], below: list[str]) -> Quotient:
    """A cell that is listed twice counts twice."""

    def terms(cells: list[str]) -> Terms:
        return tuple((cells.count(cell), cell) for cell in dict.fromkeys(cells))

    return Quotient(terms(above), terms(below))


MEASURES = section("measures")
QUOTIENTS = {
    name: quotient(facts["above"], facts["below"])
    for name, facts in MEASURES.items()
    if "above" in facts
}
FROM_MINUS_ONE = {name for name, facts in MEASURES.items() if facts.get("lowest") == -1}
LOWER_IS_BETTER = {name for name, facts in MEASURES.items() if facts.get("lower_is_better")}

# What lights up in a figure: the cells of a measure, by its name, or of any other quotient.
Lit = str | Quotient | None


def role_of(cell: str, lit: Lit) -> str:
    if not lit:
        return ""
    return (QUOTIENTS[lit] if isinstance(lit, str) else lit).role(cell)


def direction(before: float, after: float) -> int:
    """1 for up, −1 for down, and 0 where the two differ by no more than rounding error."""
    if math.isclose(before, after, rel_tol=1e-14):
        return 0
    return 1 if after > before else -1
