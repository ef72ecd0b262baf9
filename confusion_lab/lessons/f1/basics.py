"""The way in: from naming a box to macro-F1, with the twelve animals of the first lesson."""

from collections.abc import Mapping
from functools import partial
from random import Random

from confusion_lab.figures.measures import quotient
from confusion_lab.lessons.f1.figures import CATS, DOGS, still_animals
from confusion_lab.lessons.f1.state import F1State
from confusion_lab.lessons.shared.question import Figure, Kind, Mistake, Question
from confusion_lab.lessons.shared.question_parts import FALSE_ALARMS, cells_of, taking
from metrics import ConfusionMatrix, arithmetic_mean
from metrics.binary import CELLS

BOXES = {cell: quotient([cell], [cell]) for cell in CELLS}
MISSED, OF_ALL = quotient(["fn"], ["tp", "fn"]), quotient(["tp"], list(CELLS))


def name_the_box(random: Random) -> Question:
    m, asked = _some_animals(random), random.choice(("fn", "fp"))
    names = {cell: f"f1.practice.boxes.{cell}" for cell in CELLS}
    mistakes = {f"box_{c}": Mistake(names[c], BOXES[c]) for c in CELLS if c != asked}
    facts = {
        part: lambda t, part=part: t(f"f1.practice.name_the_box.{asked}.{part}")
        for part in ("box", "why")
    }
    figure = Figure(
        lambda t, lit: still_animals(m, t, lit or BOXES[asked], are_boxes_named=False), BOXES[asked]
    )
    choices = tuple(names.values())
    return Question(_lab(m).query(), facts, names[asked], mistakes, choices=choices, figure=figure)


def cats_recall(random: Random) -> Question:
    m = _some_animals(random)
    mistakes = {
        "answers_for_cats": taking("precision", m),
        "missed_for_found": Mistake(1 - m.recall, MISSED),
        "all_animals": Mistake(m.tp / m.total, OF_ALL),
        "all_right_answers": taking("accuracy", m),
    }
    return _about(m, "recall", mistakes)


def cats_precision(random: Random) -> Question:
    m = _some_animals(random)
    mistakes = {
        "cats_for_answers": taking("recall", m),
        "alarms_for_found": Mistake(1 - m.precision, FALSE_ALARMS),
        "all_animals": Mistake(m.tp / m.total, OF_ALL),
        "all_right_answers": taking("accuracy", m),
    }
    return _about(m, "precision", mistakes)


def cats_f1(random: Random) -> Question:
    m = _some_animals(random)
    mistakes = {
        "not_doubled": Mistake(m.f1 / 2, "f1"),
        "dogs_for_cats": taking("negative_f1", m),
        "arithmetic_mean": Mistake(arithmetic_mean(m.precision, m.recall), "f1"),
        "precision_only": taking("precision", m),
        "recall_only": taking("recall", m),
        "all_right_answers": taking("accuracy", m),
    }
    return _about(m, "f1", mistakes)


def dogs_f1(random: Random) -> Question:
    m = _some_animals(random)
    mistakes = {
        "not_doubled": Mistake(m.negative_f1 / 2, "negative_f1"),
        "cats_for_dogs": taking("f1", m),
        "precision_only": taking("npv", m),
        "recall_only": taking("specificity", m),
        "all_right_answers": taking("accuracy", m),
    }
    return _about(m, "negative_f1", mistakes)


def animals_macro_f1(random: Random) -> Question:
    """A box may be empty, since twelve animals seldom part macro-F1 from its lookalikes."""
    tp, fp = random.randint(1, CATS), random.randint(0, DOGS - 1)
    m = ConfusionMatrix(tp=tp, fn=CATS - tp, fp=fp, tn=DOGS - fp)
    mistakes = {
        "cats_alone": taking("f1", m),
        "dogs_alone": taking("negative_f1", m),
        "mean_of_recalls": taking("balanced_accuracy", m),
        "all_right_answers": taking("accuracy", m),
    }
    return _about(m, "macro_f1", mistakes)


BASICS: list[Kind] = [name_the_box, cats_recall, cats_precision, cats_f1, dogs_f1, animals_macro_f1]


def _some_animals(random: Random) -> ConfusionMatrix:
    """No box is empty."""
    tp, fp = random.randint(1, CATS - 1), random.randint(1, DOGS - 2)
    return ConfusionMatrix(tp=tp, fn=CATS - tp, fp=fp, tn=DOGS - fp)


def _about(m: ConfusionMatrix, measure: str, mistakes: Mapping[str, Mistake]) -> Question:
    figure = Figure(partial(still_animals, m), cells_of(measure))
    return Question(_lab(m).query(), {"m": m}, getattr(m, measure), mistakes, figure=figure)


def _lab(m: ConfusionMatrix) -> F1State:
    return F1State(**vars(m))
