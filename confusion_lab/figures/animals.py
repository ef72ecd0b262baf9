"""Twelve animals in the four boxes of the matrix. Each is a button that changes its answer."""

from collections import Counter
from collections.abc import Sequence

from confusion_lab.figures.markup import Html, stencil
from confusion_lab.figures.measures import Lit, role_of
from confusion_lab.text import Text

CATS, DOGS = 4, 8
ACROSS = 4


def cells_of(called_cat: Sequence[bool]) -> list[str]:
    """Each animal's cell. The cats come first, and cat is the positive class."""
    return [
        (("fn", "tp"), ("tn", "fp"))[at >= CATS][is_called_cat]
        for at, is_called_cat in enumerate(called_cat)
    ]


def animals(called_cat: Sequence[bool], t: Text, lit: Lit = None) -> Html:
    """`lit` names a measure, whose denominator's animals light up."""
    blanks, filled = {}, Counter[str]()
    for at, cell in enumerate(cells_of(called_cat)):
        row, column = divmod(filled[cell], ACROSS)
        filled[cell] += 1
        blanks[f"place.{at}"] = f"--side:{int(not called_cat[at])};--row:{row};--column:{column}"
        blanks[f"role.{at}"] = role_of(cell, lit)
        blanks[f"alt.{at}"] = t(f"app.animals.one.{cell}")
    for cell in ("tp", "fn", "fp", "tn"):
        blanks[cell] = str(filled[cell])
        blanks[f"box.{cell}"] = t(f"app.animals.{'dog' if lit == 'negative_f1' else 'cat'}.{cell}")
        blanks[f"role.{cell}"] = role_of(cell, lit)
    return stencil("animals", "pens", t, CATS, DOGS).fill(blanks)
