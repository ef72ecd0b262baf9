"""Questions that ask for a value. Each function draws one from a random source."""

from dataclasses import replace
from functools import partial
from random import Random

import numpy as np

from confusion_lab.figures.formulas import in_words
from confusion_lab.figures.markup import Html
from confusion_lab.figures.matrix import Layout, matrix_table, plain_classes
from confusion_lab.figures.scores import Line, table
from confusion_lab.lessons.dice import SIDE, DiceState, pack
from confusion_lab.lessons.f1_state import F1State
from confusion_lab.lessons.harmonic_mean import MeansState
from confusion_lab.lessons.imbalance import ImbalanceState
from confusion_lab.lessons.matrix import MatrixState
from confusion_lab.lessons.multiclass_state import MulticlassState
from confusion_lab.lessons.threshold_state import ThresholdState
from confusion_lab.practice.question import Question
from confusion_lab.text import Text
from metrics import ConfusionMatrix, MulticlassMatrix, Ranking, arithmetic_mean

# What each measure becomes when rows and columns are mixed up.
TRANSPOSED = {
    "precision": "recall",
    "recall": "precision",
    "specificity": "npv",
    "npv": "specificity",
}


def some_matrix(random: Random) -> ConfusionMatrix:
    tp, tn = random.randint(8, 90), random.randint(8, 120)
    return ConfusionMatrix(tp=tp, fn=random.randint(3, 45), fp=random.randint(3, 45), tn=tn)


def measure_name(measure: str, t: Text) -> str:
    return t(f"measures.{measure}.name")


def bare_matrix(matrix: ConfusionMatrix, layout: Layout, t: Text) -> Html:
    return matrix_table(matrix, plain_classes(t), t, layout=layout, bare=True)


def f1(random: Random) -> Question:
    m = some_matrix(random)
    mistakes = {
        "arithmetic_mean": arithmetic_mean(m.precision, m.recall),
        "wrong_class": m.negative_f1,
        "hits_once": m.iou,
    }
    facts = {"m": m, "working": partial(in_words, "f1", m)}
    return Question(
        "f1", "f1", F1State(**vars(m)), facts, m.f1, mistakes, (), partial(bare_matrix, m, "lab")
    )


def macro_f1(random: Random) -> Question:
    # The two macro formulas part only when the errors are lopsided.
    fn, fp = random.sample([random.randint(2, 12), random.randint(30, 70)], 2)
    m = replace(some_matrix(random), fn=fn, fp=fp)
    mistakes = {
        "one_class": m.f1,
        "wrong_class": m.negative_f1,
        "other_macro": MulticlassMatrix([[m.tp, m.fn], [m.fp, m.tn]]).f1_of_macro_means,
        "accuracy": m.accuracy,
    }
    facts = {
        "m": m,
        "first": partial(in_words, "f1", m),
        "second": partial(in_words, "negative_f1", m),
    }
    figure = partial(bare_matrix, m, "lab")
    return Question("macro_f1", "f1", F1State(**vars(m)), facts, m.macro_f1, mistakes, (), figure)


def always_positive(random: Random) -> Question:
    m = ConfusionMatrix(tp=10 * random.randint(2, 40), fn=0, fp=10 * random.randint(2, 40), tn=0)
    mistakes = {
        "arithmetic_mean": arithmetic_mean(m.precision, m.recall),
        "accuracy": m.accuracy,
        "precision_only": m.precision,
        "macro_instead": m.macro_f1,
        "wrong_class": m.negative_f1,
    }
    facts = {"m": m, "working": partial(in_words, "f1", m)}
    return Question("always_positive", "f1", F1State(**vars(m)), facts, m.f1, mistakes)


def read_matrix(random: Random) -> Question:
    m, measure = some_matrix(random), random.choice(list(TRANSPOSED))
    layout: Layout = random.choice(("lab", "textbook"))
    other = getattr(m, TRANSPOSED[measure])
    mistakes = {
        f"{TRANSPOSED[measure]}_for_{measure}": other,
        "transposed": other,
        "other_class": getattr(m.swapped(), measure),
    }
    return _of_measure("read_matrix", m, measure, layout, mistakes)


def sklearn_layout(random: Random) -> Question:
    m, measure = some_matrix(random), random.choice(("precision", "recall"))
    mistakes = {
        f"{TRANSPOSED[measure]}_for_{measure}": getattr(m, TRANSPOSED[measure]),
        "read_as_textbook": getattr(ConfusionMatrix(tp=m.tn, fn=m.fn, fp=m.fp, tn=m.tp), measure),
        "positives_first": getattr(m.swapped(), measure),
    }
    return _of_measure("sklearn_layout", m, measure, "sklearn", mistakes)


def screening(random: Random) -> Question:
    state = ImbalanceState(
        share=random.choice((1, 2, 3, 4, 5, 6, 8)) / 100,
        recall=random.randint(70, 99) / 100,
        specificity=random.randint(85, 98) / 100,
        measures=("precision", "recall"),
    )
    m = state.matrix
    mistakes = {"recall_for_precision": m.recall, "specificity_only": m.specificity}
    facts = {"m": m, "working": partial(in_words, "precision", m)}
    return Question("screening", "imbalance", state, facts, m.precision, mistakes)


def harmonic(random: Random) -> Question:
    s = MeansState(precision=random.randint(5, 99) / 100, recall=random.randint(5, 99) / 100)
    mistakes = {"arithmetic_mean": s.arithmetic, "geometric_mean": s.geometric, "no_two": s.f1 / 2}
    return Question("harmonic", "harmonic_mean", s, {"s": s}, s.f1, mistakes)


def dice(random: Random) -> Question:
    state = _some_masks(random)
    m = state.matrix
    mistakes = {"iou_for_dice": m.iou, "no_two": m.dice / 2, "true_mask_only": m.recall}
    return Question("dice", "dice", state, {"m": m}, m.dice, mistakes)


def iou(random: Random) -> Question:
    state = _some_masks(random)
    m = state.matrix
    mistakes = {"dice_for_iou": m.dice, "overlap_twice": m.dice / 2, "true_mask_only": m.recall}
    return Question("iou", "dice", state, {"m": m, "union": m.tp + m.fn + m.fp}, m.iou, mistakes)


def some_scores(random: Random) -> ThresholdState:
    """A few scores in each class, with one tie between the classes."""
    scores = [step / 20 for step in random.sample(range(1, 20), random.randint(6, 7))]
    positives, negatives = scores[:3], scores[2:]
    return ThresholdState(
        view="few",
        positive_scores=tuple(sorted(positives, reverse=True)),
        negative_scores=tuple(sorted(negatives, reverse=True)),
    )


def listed_scores(state: ThresholdState) -> dict[str, str]:
    sides = zip(("positives", "negatives"), state.cases, strict=True)
    return {name: ", ".join(f"{score:.2f}" for score in scores) for name, scores in sides}


def auc_pairs(random: Random) -> Question:
    state = some_scores(random)
    ranking = state.ranking
    assert isinstance(ranking, Ranking)
    (wins, ties, _), pairs = ranking.pairs, ranking.positives * ranking.negatives
    mistakes = {
        "ties_lose": wins / pairs,
        "ties_win": (wins + ties) / pairs,
        "flipped": 1 - ranking.roc_auc,
    }
    facts = {"r": ranking, "pairs": pairs, **listed_scores(state)}
    return Question("auc_pairs", "threshold", state, facts, ranking.roc_auc, mistakes)


def multiclass_macro(random: Random) -> Question:
    sizes = random.sample([random.randint(60, 90), random.randint(20, 40), random.randint(3, 9)], 3)
    rows = [
        [size if a == b else random.randint(0, 14) for b in range(3)]
        for a, size in enumerate(sizes)
    ]
    state = MulticlassState(cells=tuple(cases for row in rows for cases in row))
    m = state.matrix
    mistakes = {
        "other_macro": m.f1_of_macro_means,
        "weighted": m.weighted_f1,
        "accuracy": m.accuracy,
    }

    def figure(t: Text) -> Html:
        names = [t(f"multiclass.names.{at}") for at in range(3)]
        lines = [
            Line(f"{t('app.actual')} {names[at]}", row, f"c{at}") for at, row in enumerate(rows)
        ]
        return table(t("app.matrix"), ["", *(f"{t('app.predicted')} {n}" for n in names)], lines, t)

    def each(t: Text) -> str:
        return "; ".join(in_words("f1", m.one_vs_rest(at), t).split(" = ", 1)[1] for at in range(3))

    facts = {"m": m, "each": each}
    return Question(
        "multiclass_macro", "multiclass", state, facts, m.macro_f1, mistakes, (), figure
    )


def _of_measure(
    kind: str, m: ConfusionMatrix, measure: str, layout: Layout, mistakes: dict[str, float]
) -> Question:
    state = MatrixState(**vars(m), layout=layout).but(measure=measure)
    facts = {
        "m": m,
        "measure": partial(measure_name, measure),
        "working": partial(in_words, measure, m),
    }
    figure = None if layout == "sklearn" else partial(bare_matrix, m, layout)
    return Question(kind, "matrix", state, facts, getattr(m, measure), mistakes, (), figure)


def _some_masks(random: Random) -> DiceState:
    def rectangle() -> str:
        mask, (top, left) = np.zeros((SIDE, SIDE), bool), (random.randint(2, 6) for _ in "yx")
        mask[top : random.randint(8, 13), left : random.randint(8, 13)] = True
        return pack(mask)

    return DiceState(truth=rectangle(), predicted=rectangle())
