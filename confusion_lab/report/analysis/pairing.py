"""The gap between two of a file's models, from what each did with each case."""

import math
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from confusion_lab.predictions.arrays import Integers, Mask
from confusion_lab.report.analysis.measures import OF_SCORES
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.analysis.tallies import SORTING_THREADS, Tallies, row_amounts
from metrics.paired import (
    Gap,
    area_influence,
    imagined_variance,
    label_influence,
    unseen_variance,
    variance_of_gap,
)

Floats = NDArray[np.floating[Any]]


class JointCells(NamedTuple):
    """The true class and the two models' answers, with each row's cases or weight."""

    truth: Integers
    first: Integers
    second: Integers
    counts: Integers | Floats | None


def gaps(first: Report, rivals: list[Report], measure: str) -> list[Gap]:
    """How far `first` is ahead of each rival. The measure must be defined for them all."""
    if np.count_nonzero(first.tallies.sizes) < 2:
        variances = [math.nan] * len(rivals)
    elif measure in OF_SCORES:
        places = first.place, *(rival.place for rival in rivals)
        variances = first.tallies.latest(
            ("areas", measure), places, lambda: _area_variances(first, measure, *places)
        )
    else:
        variances = [_kept_label_variance(first, rival, measure) for rival in rivals]
    return [
        Gap(first.measures[measure] - rival.measures[measure], math.sqrt(variance))
        for rival, variance in zip(rivals, variances, strict=True)
    ]


def _squares(
    tallies: Tallies, truth: Integers, amounts: Integers | Floats | None
) -> Integers | Floats | None:
    """What each row adds to a variance. Weights count by their class's unit, as in `estimates`."""
    if amounts is None or not tallies.is_weighted:
        return amounts
    return amounts * tallies.units[truth]


def _area_variances(report: Report, measure: str, first: int, *rivals: int) -> list[float]:
    """With many classes, the area is the mean of theirs."""
    tallies, cases = report.tallies, report.tallies.kept_cases
    present = np.flatnonzero(tallies.sizes).tolist() if len(tallies.sizes) > 2 else [0]
    sizes = {at: tallies.effective_sizes(at) for at in present}
    unseen = _unseen_variance(report, measure)
    amounts = row_amounts(cases)
    squares = _squares(tallies, cases.truth, amounts)

    def influence(place: int) -> Floats:
        model = cases.models[place]
        if model.score is not None:
            return area_influence(measure, cases.truth == 0, model.score, amounts, sizes[0])
        total = np.zeros(len(cases.truth))
        for at, each in sizes.items():
            total += area_influence(
                measure, cases.truth == at, model.class_scores[at], amounts, each
            )
        return total / len(sizes)

    def variance(rival: int) -> float:
        return variance_of_gap(influence(rival), of_first.result(), squares) + unseen

    with ThreadPoolExecutor(SORTING_THREADS) as threads:
        of_first = threads.submit(influence, first)
        return list(threads.map(variance, rivals))


def _unseen_variance(report: Report, measure: str) -> float:
    scores = [report.scores] if report.scores else report.model.class_scores.values()
    variances = [unseen_variance(measure, s.ranking) for s in scores if s.ranking.positives]
    return sum(variances) / len(variances) ** 2


def _kept_label_variance(first: Report, second: Report, measure: str) -> float:
    topic, inputs = ("labels", second.place), (first.place, first.rule, second.rule)
    return first.tallies.latest(
        topic, (*inputs, measure), lambda: _label_variance(first, second, measure)
    )


def _label_variance(first: Report, second: Report, measure: str) -> float:
    (of_first, imagined_first), (of_second, imagined_second) = (
        _influence(report, measure) for report in (first, second)
    )
    joint = _joint_cells(first, second)
    seen = variance_of_gap(
        of_first[joint.truth, joint.first],
        of_second[joint.truth, joint.second],
        _squares(first.tallies, joint.truth, joint.counts),
    )
    return seen + imagined_first + imagined_second


def _influence(report: Report, measure: str) -> tuple[Floats, float]:
    def work() -> tuple[Floats, float]:
        assert report.matrix is not None
        positive = report.classes.index(report.positive) if report.positive else 0
        influence = label_influence(report.matrix, measure, positive)
        return influence, imagined_variance(influence, report.matrix, report.tallies.units)

    return report.tallies.latest(("influence", report.place), (measure, report.rule), work)


def _joint_cells(first: Report, second: Report) -> JointCells:
    """Two classes come down to eight cells, which are counted fast enough to follow a drag."""
    cases = first.tallies.kept_cases
    if len(first.classes) > 2:
        return JointCells(cases.truth, _answers(first), _answers(second), row_amounts(cases))
    assert first.matrix is not None and second.matrix is not None
    both = _said_positive(first) & _said_positive(second)
    hits = both & first.tallies.latest("is_positive", None, lambda: cases.truth == 0)
    amounts = row_amounts(cases)
    shared, found = (
        np.count_nonzero(rows) if amounts is None else amounts @ rows for rows in (both, hits)
    )
    agreed = np.array([found, shared - found])
    only_first, only_second = (m.counts[:, 0] - agreed for m in (first.matrix, second.matrix))
    neither = first.matrix.counts[:, 1] - only_second
    counts = np.column_stack([agreed, only_first, only_second, neither]).ravel()
    truth, one, other = np.indices((2, 2, 2)).reshape(3, 8)
    return JointCells(truth, one, other, counts)


def _answers(report: Report) -> Integers:
    if report.model.favouring and report.power is not None:
        return report.model.favouring.answers(report.power)
    predicted = report.tallies.kept_cases.models[report.place].predicted
    assert predicted is not None
    return predicted


def _said_positive(report: Report) -> Mask:
    def work() -> Mask:
        model = report.tallies.kept_cases.models[report.place]
        if report.threshold is None or model.score is None:
            return np.asarray(model.predicted == 0)
        return model.score >= report.threshold

    return report.tallies.latest(("said_positive", report.place), report.threshold, work)
