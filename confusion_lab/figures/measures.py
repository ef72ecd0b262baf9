"""Each measure's formula and range. Its name, synonyms and uses are in `measures.toml`."""

import math
from dataclasses import dataclass

from metrics import ConfusionMatrix, ExpectedMatrix

Matrix = ConfusionMatrix | ExpectedMatrix[float]
Terms = tuple[tuple[int, str], ...]
FROM_MINUS_ONE = frozenset({"mcc", "kappa", "youden_j"})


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


def _sum(*cells: str) -> Terms:
    return tuple((cells.count(cell), cell) for cell in dict.fromkeys(cells))


QUOTIENTS = {
    "accuracy": Quotient(_sum("tp", "tn"), _sum("tp", "tn", "fp", "fn")),
    "precision": Quotient(_sum("tp"), _sum("tp", "fp")),
    "recall": Quotient(_sum("tp"), _sum("tp", "fn")),
    "specificity": Quotient(_sum("tn"), _sum("tn", "fp")),
    "npv": Quotient(_sum("tn"), _sum("tn", "fn")),
    "f1": Quotient(_sum("tp", "tp"), _sum("tp", "tp", "fp", "fn")),
    "negative_f1": Quotient(_sum("tn", "tn"), _sum("tn", "tn", "fp", "fn")),
    "iou": Quotient(_sum("tp"), _sum("tp", "fp", "fn")),
    "false_positive_rate": Quotient(_sum("fp"), _sum("fp", "tn")),
}


# What lights up in a figure: the cells of a measure, by its name, or of any other quotient.
Lit = str | Quotient | None


def role_of(cell: str, lit: Lit) -> str:
    return (QUOTIENTS[lit] if isinstance(lit, str) else lit).role(cell) if lit else ""


def direction(before: float, after: float) -> int:
    """1 for up, −1 for down, and 0 where the two differ by no more than rounding error."""
    return 0 if math.isclose(before, after, rel_tol=1e-14) else 1 if after > before else -1
