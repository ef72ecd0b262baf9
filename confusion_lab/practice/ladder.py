"""The way in: from naming a box to macro-F1, with the twelve animals of the first lesson."""

from collections.abc import Mapping
from functools import partial
from random import Random

from confusion_lab.figures.animals import CATS, DOGS, animals
from confusion_lab.figures.markup import Html, joined, stencil
from confusion_lab.figures.measures import Lit, Quotient
from confusion_lab.lessons.f1_state import F1State
from confusion_lab.practice.parts import cells_of, taking
from confusion_lab.practice.question import Figure, Kind, Mistake, Question
from confusion_lab.text import Text
from metrics import ConfusionMatrix, arithmetic_mean
from metrics.binary import CELLS


def _quotient(above: str, *below: str) -> Quotient:
    return Quotient(((1, above),), tuple((1, cell) for cell in below))


BOXES = {cell: _quotient(cell, cell) for cell in CELLS}
MISSED, FALSE_ALARMS = _quotient("fn", "tp", "fn"), _quotient("fp", "tp", "fp")
OF_ALL = _quotient("tp", *CELLS)


def name_the_box(random: Random) -> Question:
    m, asked = _some_animals(random), random.choice(("fn", "fp"))
    names = {cell: f"questions.boxes.{cell}" for cell in CELLS}
    mistakes = {f"box_{c}": Mistake(names[c], BOXES[c]) for c in CELLS if c != asked}
    facts = {
        part: lambda t, part=part: t(f"questions.name_the_box.{asked}.{part}")
        for part in ("box", "why")
    }
    figure = Figure(lambda t, lit: _animals(m, t, lit or BOXES[asked], "unnamed"), BOXES[asked])
    choices = tuple(names.values())
    return Question("f1", _lab(m), facts, names[asked], mistakes, choices=choices, figure=figure)


def cats_recall(random: Random) -> Question:
    m = _some_animals(random)
    also = {
        "missed_for_found": Mistake(1 - m.recall, MISSED),
        "all_animals": Mistake(m.tp / m.total, OF_ALL),
        "all_right_answers": taking("accuracy", m),
    }
    return _about(m, "recall", {"answers_for_cats": taking("precision", m)}, also)


def cats_precision(random: Random) -> Question:
    m = _some_animals(random)
    also = {
        "alarms_for_found": Mistake(1 - m.precision, FALSE_ALARMS),
        "all_animals": Mistake(m.tp / m.total, OF_ALL),
        "all_right_answers": taking("accuracy", m),
    }
    return _about(m, "precision", {"cats_for_answers": taking("recall", m)}, also)


def cats_f1(random: Random) -> Question:
    m = _some_animals(random)
    mistakes = {"not_doubled": Mistake(m.f1 / 2, "f1"), "dogs_for_cats": taking("negative_f1", m)}
    also = {
        "arithmetic_mean": Mistake(arithmetic_mean(m.precision, m.recall), "f1"),
        "precision_only": taking("precision", m),
        "recall_only": taking("recall", m),
        "all_right_answers": taking("accuracy", m),
    }
    return _about(m, "f1", mistakes, also)


def dogs_f1(random: Random) -> Question:
    m = _some_animals(random)
    mistakes = {
        "not_doubled": Mistake(m.negative_f1 / 2, "negative_f1"),
        "cats_for_dogs": taking("f1", m),
    }
    also = {
        "precision_only": taking("npv", m),
        "recall_only": taking("specificity", m),
        "all_right_answers": taking("accuracy", m),
    }
    return _about(m, "negative_f1", mistakes, also)


def animals_macro_f1(random: Random) -> Question:
    m = _some_animals(random)
    mistakes = {"cats_alone": taking("f1", m), "dogs_alone": taking("negative_f1", m)}
    also = {
        "mean_of_recalls": taking("balanced_accuracy", m),
        "all_right_answers": taking("accuracy", m),
    }
    return _about(m, "macro_f1", mistakes, also)


LADDER: list[Kind] = [name_the_box, cats_recall, cats_precision, cats_f1, dogs_f1, animals_macro_f1]


def _some_animals(random: Random) -> ConfusionMatrix:
    """No box is empty."""
    tp, fp = random.randint(1, CATS - 1), random.randint(1, DOGS - 2)
    return ConfusionMatrix(tp=tp, fn=CATS - tp, fp=fp, tn=DOGS - fp)


def _about(
    m: ConfusionMatrix, measure: str, mistakes: Mapping[str, Mistake], also: Mapping[str, Mistake]
) -> Question:
    figure = Figure(partial(_animals, m), cells_of(measure))
    answer = getattr(m, measure)
    return Question("f1", _lab(m), {"m": m}, answer, mistakes, also=also, figure=figure)


def _lab(m: ConfusionMatrix) -> F1State:
    return F1State(**vars(m))


def _animals(m: ConfusionMatrix, t: Text, lit: Lit, kind: str = "") -> Html:
    called_cat = [at < m.tp for at in range(CATS)] + [at < m.fp for at in range(DOGS)]
    still = stencil("practice", "still", kind).fill({"alt": t("questions.animals", m=m)})
    return joined([still, animals(called_cat, t, lit)], after="</div></div>")
