"""Practice for Dice and IoU."""

from functools import partial
from random import Random

import numpy as np

from confusion_lab.figures.matrix import plain_classes
from confusion_lab.figures.measures import Lit
from confusion_lab.lessons.dice.figures import overlap
from confusion_lab.lessons.dice.state import SIDE, DiceState, pack
from confusion_lab.lessons.shared.question import Figure, Mistake, Question
from confusion_lab.lessons.shared.question_parts import taking
from confusion_lab.lessons.shared.topic import Challenge, Topic
from confusion_lab.live.markup import Html
from confusion_lab.text import Text


def dice(random: Random) -> Question:
    state = _some_masks(random)
    m = state.matrix
    mistakes = {"iou_for_dice": taking("iou", m), "no_two": Mistake(m.dice / 2, "f1")}
    return _of_masks(state, m.dice, mistakes)


def iou(random: Random) -> Question:
    state = _some_masks(random)
    m = state.matrix
    mistakes = {"dice_for_iou": taking("f1", m), "overlap_twice": Mistake(m.dice / 2, "f1")}
    return _of_masks(state, m.iou, mistakes)


def _of_masks(state: DiceState, solution: float, mistakes: dict[str, Mistake]) -> Question:
    m = state.matrix
    mistakes |= {
        "true_mask_only": taking("recall", m),
        "predicted_mask_only": taking("precision", m),
    }
    facts = {"m": m, "union": m.tp + m.fn + m.fp}
    figure = Figure(partial(_overlap, state), "iou", "on_screen")
    return Question(state.query(), facts, solution, mistakes, figure=figure)


def _overlap(state: DiceState, t: Text, lit: Lit) -> Html:
    alt = t("dice.practice.masks.alt", m=state.matrix)
    return overlap(*state.masks, plain_classes(t), alt, t("dice.practice.masks.key"), lit)


def _some_masks(random: Random) -> DiceState:
    def rectangle() -> str:
        mask, (top, left) = np.zeros((SIDE, SIDE), bool), (random.randint(2, 6) for _ in "yx")
        mask[top : random.randint(8, 13), left : random.randint(8, 13)] = True
        return pack(mask)

    return DiceState(truth=rectangle(), predicted=rectangle())


BACKGROUND = Challenge(
    "background",
    DiceState(),
    ("matrix.accuracy", "matrix.dice"),
    lambda s: s.matrix.accuracy > 0.99 and s.matrix.dice < 0.2,
)
TOPIC = Topic([dice, iou], (dice, iou), [BACKGROUND])
