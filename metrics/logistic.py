"""Logistic regression: a straight boundary, and a probability that rises across it."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from metrics._arithmetic import Floats

# Without a penalty, the slopes grow forever when a line can part the classes.
# This is scikit-learn's C = 100, which is too slight to matter otherwise.
PENALTY = 0.01
MOST_STEPS = 50


def probability(log_odds: Floats) -> Floats:
    """1 / (1 + e^−x), in a form that cannot overflow."""
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def log_odds(probability: float) -> float:
    """ln(p / (1 − p)), which is infinite at 0 and 1."""
    if probability in (0, 1):
        return math.inf if probability else -math.inf
    return math.log(probability / (1 - probability))


@dataclass(frozen=True)
class Logistic:
    """A model whose log-odds of positive are intercept + slopes · point."""

    intercept: float
    slopes: tuple[float, ...]

    def log_odds(self, points: Floats) -> Floats:
        """The log-odds at each point, given one point a row."""
        return np.asarray(points @ np.array(self.slopes) + self.intercept)


def fit_logistic(points: Floats, truth: NDArray[np.bool_], weights: Floats) -> Logistic:
    """The model with the least weighted log-loss, found by Newton's method."""
    if not (weights[truth].any() and weights[~truth].any()):
        raise ValueError("a model needs cases of both classes to learn from")
    inputs = np.vstack([np.ones(len(points)), points.T])
    penalties = np.append(0, np.full(points.shape[1], PENALTY))

    def loss_of(terms: Floats) -> float:
        said = terms @ inputs
        losses = np.log1p(np.exp(-np.abs(said))) + np.maximum(said, 0) - truth * said
        return float(weights @ losses + penalties @ terms**2 / 2)

    terms = np.zeros(len(inputs))
    terms[0] = math.log(weights[truth].sum() / weights[~truth].sum())
    loss = loss_of(terms)
    for _ in range(MOST_STEPS):
        said = probability(terms @ inputs)
        gradient = inputs @ (weights * (said - truth)) + penalties * terms
        curvature = (inputs * (weights * said * (1 - said))) @ inputs.T + np.diag(penalties + 1e-9)
        step = np.linalg.solve(curvature, gradient)
        if gradient @ step < 1e-9 * loss:
            terms -= step
            break
        # Far from the answer a full step can overshoot, so it is halved until it helps.
        while (lower := loss_of(terms - step)) > loss:
            step /= 2
        terms, loss = terms - step, lower
    return Logistic(float(terms[0]), tuple(terms[1:].tolist()))
