"""Nearest neighbours in the plane, and the leak that oversampling before a split opens."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metrics._arithmetic import Floats
from metrics.binary import ConfusionMatrix
from metrics.clouds import Clouds, Sample


def nearest_others(points: Floats, count: int) -> NDArray[np.intp]:
    """For each point, the rows of the `count` other points nearest to it, the nearest first."""
    distances = _squared_distances(points, points)
    rows, found = np.arange(len(points)), []
    nearest = rows
    for _ in range(count):
        distances[rows, nearest] = np.inf
        nearest = distances.argmin(axis=1)
        found.append(nearest)
    return np.column_stack(found)


def nearest_is_positive(training: Sample, points: Floats) -> NDArray[np.bool_]:
    """What a model answers that copies the class of the nearest training point."""
    to_positive = _squared_distances(training.positives, points).min(axis=0)
    called = np.ones(len(points), dtype=bool)
    # One nearer negative settles a point, so few points are left for the later, larger batches.
    for batch in np.split(training.negatives, [16, 64, 256]):
        to_negative = _squared_distances(batch, points[called]).min(axis=0, initial=np.inf)
        called[called] = to_positive[called] <= to_negative
    return called


class Trial(NamedTuple):
    """A model's counts on the held-out quarter and on new cases, and what leaked between."""

    held_out: ConfusionMatrix
    new_cases: ConfusionMatrix
    seen_in_training: int


def oversampling_trial(clouds: Clouds, *, before_split: bool, seed: int) -> Trial:
    """Train one nearest neighbour on 2,000 cases, less a quarter of each class held out.

    The positives are copied until the classes balance, either before the split or after it.
    Copies made after it lie on their originals, and so change none of this model's answers.
    """
    sample, random = clouds.sample(2_000, 2 * seed), np.random.default_rng([seed, 3])
    rows = np.arange(len(sample.positives))
    if before_split:
        rows = random.permutation(np.resize(rows, len(sample.negatives)))
    held_rows, training_rows = np.split(rows, [len(rows) // 4])
    held_negatives, training_negatives = np.split(sample.negatives, [len(sample.negatives) // 4])
    training = Sample(sample.positives[np.unique(training_rows)], training_negatives)
    return Trial(
        _judge(training, Sample(sample.positives[held_rows], held_negatives)),
        _judge(training, clouds.sample(4_000, 2 * seed + 1)),
        int(np.isin(held_rows, training_rows).sum()),
    )


def _judge(training: Sample, test: Sample) -> ConfusionMatrix:
    tp = int(nearest_is_positive(training, test.positives).sum())
    fp = int(nearest_is_positive(training, test.negatives).sum())
    return ConfusionMatrix(tp=tp, fn=len(test.positives) - tp, fp=fp, tn=len(test.negatives) - fp)


def _squared_distances(rows: Floats, columns: Floats) -> Floats:
    across, up = (np.subtract.outer(rows[:, axis], columns[:, axis]) for axis in (0, 1))
    across *= across
    across += np.square(up, out=up)
    return across
