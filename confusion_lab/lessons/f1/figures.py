"""Twelve animals: as buttons in the four boxes of the matrix, and as the parts of fractions."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from confusion_lab.figures.measures import Lit, role_of
from confusion_lab.live.markup import Html, Macros, joined
from confusion_lab.text import Text
from metrics import ConfusionMatrix

MACROS = Macros(__file__)
CATS, DOGS = 4, 8
ACROSS = 4
Turn = Literal["cat", "dog"]
Question = Literal["recall", "precision"]


def animals_cells(called_cat: Sequence[bool]) -> list[str]:
    """Each animal's cell. The cats come first, and cat is the positive class."""
    cats = ["tp" if is_called_cat else "fn" for is_called_cat in called_cat[:CATS]]
    return cats + ["fp" if is_called_cat else "tn" for is_called_cat in called_cat[CATS:]]


def animals(called_cat: Sequence[bool], t: Text, lit: Lit = None) -> Html:
    """`lit` names a measure, whose denominator's animals light up."""
    blanks, filled = {}, Counter[str]()
    for at, cell in enumerate(animals_cells(called_cat)):
        row, column = divmod(filled[cell], ACROSS)
        filled[cell] += 1
        blanks[f"place.{at}"] = f"--side:{int(not called_cat[at])};--row:{row};--column:{column}"
        blanks[f"role.{at}"] = role_of(cell, lit)
        blanks[f"alt.{at}"] = t(f"f1.animals.one.{cell}")
    for cell in ("tp", "fn", "fp", "tn"):
        blanks[cell] = str(filled[cell])
        blanks[f"box.{cell}"] = t(f"f1.animals.{'dog' if lit == 'negative_f1' else 'cat'}.{cell}")
        blanks[f"role.{cell}"] = role_of(cell, lit)
    return MACROS.stencil("pens", t=t, cats=CATS, dogs=DOGS).fill(blanks)


def still_animals(m: ConfusionMatrix, t: Text, lit: Lit, are_boxes_named: bool = True) -> Html:
    """A picture of the animals for these counts, in which nothing can be tapped."""
    called_cat = [at < m.tp for at in range(CATS)] + [at < m.fp for at in range(DOGS)]
    opening = MACROS.stencil("still", are_boxes_named=are_boxes_named)
    picture = [opening.fill({"alt": t("f1.practice.animals", m=m)}), animals(called_cat, t, lit)]
    return joined(picture, after="</div></div>")


def fractions(
    called_cat: Sequence[bool], asked: Sequence[Question], m: ConfusionMatrix, t: Text
) -> Html:
    """The cats' recall and precision, each of which fills with its animals once it is asked."""
    found, real, named = _herds(called_cat, "cat")
    shares = {"recall": (real, m.recall), "precision": (named, m.precision)}
    return MACROS.render("fractions", t=t, cats=CATS, found=found, shares=shares, asked=asked)


def pooled(called_cat: Sequence[bool], turn: Turn, m: ConfusionMatrix, t: Text) -> Html:
    """One class's F1, as its recall and its precision over one fraction line."""
    found, real, named = _herds(called_cat, turn)
    f1 = m.f1 if turn == "cat" else m.negative_f1
    wholes = {"recall": real, "precision": named}
    return MACROS.render("pooled", t=t, cats=CATS, found=found, wholes=wholes, turn=turn, f1=f1)


def _herds(called_cat: Sequence[bool], turn: Turn) -> tuple[list[int], list[int], list[int]]:
    """The animals of one class that were found, all of that class, and all that got its name."""
    is_cats_turn = turn == "cat"
    real = list(range(CATS) if is_cats_turn else range(CATS, CATS + DOGS))
    named = [at for at, is_called_cat in enumerate(called_cat) if is_called_cat == is_cats_turn]
    return [at for at in real if at in named], real, named
