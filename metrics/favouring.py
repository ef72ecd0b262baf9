"""Raising macro-F1 by favouring rare classes, and what that is worth on cases that had no say.

Each class's probability is divided by its share to a power τ, and the largest is the answer.
As τ rises, a case's answer only ever moves on to a rarer class, so a few *moves* describe it at
every τ. Cases with the same truth and the same moves are of one *kind*, and are counted together.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from metrics._arithmetic import Floats, ratio
from metrics.held_out import FOLDS, dealt
from metrics.multiclass import Margins
from metrics.paired import Gap, imagined_variance, label_influence
from metrics.weighted import Weights, effective_cases

Integers = NDArray[np.integer[Any]]
STEPS = 100  # τ runs from 0 to 1 in so many steps.
ROWS_AT_ONCE = 16_384  # So many rows' probabilities stay in the processor's cache.


class Moves(NamedTuple):
    """At each of `steps`, a row's answer changes from the class `before` to the class `after`."""

    steps: Integers
    rows: Integers
    before: Integers
    after: Integers


class Tuned(NamedTuple):
    """`power` is best for macro-F1 on all cases. In the matrix `held_out`, each case is judged at
    the power that is best without its fold, and `gain` is that macro-F1 less the untuned one."""

    power: float
    held_out: Floats
    gain: Gap


class Favouring:
    """A model's answers at every τ. Classes are numbered, and each has a column of probabilities.

    `labels` are the untuned answers, if they are not those of the largest probability. A row may
    stand for `counts` cases, or have `weights`.

    >>> rare = np.array([0.1, 0.2, 0.3, 0.4])
    >>> model = Favouring(np.array([0, 0, 0, 1]), [1 - rare, rare])
    >>> model.answers(0).tolist(), model.answers(0.5).tolist(), model.tuned.power
    ([0, 0, 0, 0], [0, 0, 0, 1], 0.37)
    """

    def __init__(
        self,
        truth: Integers,
        probabilities: Sequence[Floats],
        labels: Integers | None = None,
        counts: Integers | None = None,
        weights: Weights | None = None,
    ) -> None:
        size = self._size = len(probabilities)
        amounts = counts if weights is None else weights.own
        sizes = np.bincount(truth, amounts, size)
        # A class without cases has no share to divide by, and is favoured as little as any.
        self.sizes = np.where(sizes > 0, sizes, sizes.max())
        first, moves = _paths(probabilities, self.sizes / self.sizes.sum())
        untuned = first if labels is None else labels
        self._kinds, examples = _kinds(truth, first, untuned, moves, size)
        self._truth = truth[examples].astype(np.int64)
        self._first, self._untuned = first[examples], untuned[examples]
        of_examples = examples[self._kinds[moves.rows]] == moves.rows
        kept = Moves(*(part[of_examples] for part in moves))
        self._moves = kept._replace(rows=self._kinds[kept.rows])
        self._amounts = np.bincount(self._kinds, amounts) * 1.0
        if weights is None:
            self.tuned = self._tune(self._amounts.astype(np.int64), np.ones(size))
        else:
            sums, squares = (np.bincount(self._kinds, each).astype(float) for each in weights)
            self.tuned = self._tune(effective_cases(sums, squares), weights.units(truth, size))

    def answers(self, power: float) -> Integers:
        """Each row's predicted class."""
        return self._answers(round(power * STEPS))[self._kinds]

    def cells(self, power: float) -> Floats:
        """The confusion matrix, with the truth in rows."""
        return self._cells(self._answers(round(power * STEPS)), self._amounts)

    def _answers(self, step: int) -> Integers:
        """Each kind's answer. Of several moves of one kind, the last one assigned stands."""
        made = np.searchsorted(self._moves.steps, step, side="right")
        answers = self._first.copy()
        answers[self._moves.rows[:made]] = self._moves.after[:made]
        return answers

    def _cells(self, answers: Integers, amounts: Floats) -> Floats:
        places = self._truth * self._size + answers
        return np.bincount(places, amounts, self._size**2).reshape(self._size, self._size) * 1.0

    def _tune(self, cases: NDArray[np.int64], units: Floats) -> Tuned:
        random, folds = np.random.default_rng(0), np.zeros((FOLDS, len(cases)))
        for place in np.unique(self._truth):
            own = self._truth == place
            folds[:, own] = dealt(self._amounts[own], cases[own], random)
        answers = [self._answers(self._best_step(folds.sum(axis=0) - fold)) for fold in folds]
        held_out = np.sum(list(map(self._cells, answers, folds)), axis=0)
        tuned, untuned = _margins(held_out), _margins(self._cells(self._untuned, self._amounts))
        of_tuned, of_untuned = (label_influence(each, "macro_f1") for each in (tuned, untuned))
        differences = of_tuned[self._truth, answers] - of_untuned[self._truth, self._untuned]
        variance = float(np.sum(differences**2 * folds * units[self._truth]))
        variance += imagined_variance(of_tuned, tuned, units)
        variance += imagined_variance(of_untuned, untuned, units)
        gain = Gap(tuned.macro_f1 - untuned.macro_f1, variance**0.5)
        return Tuned(self._best_step(self._amounts) / STEPS, held_out, gain)

    def _best_step(self, amounts: Floats) -> int:
        """The step with the best macro-F1 on these amounts of each kind. Of equals, the least."""
        predicted = self._at_each_step(amounts, only_right=False)
        correct = self._at_each_step(amounts, only_right=True)
        both = predicted + np.bincount(self._truth, amounts, self._size)
        occurs = both > 1e-9 * amounts.min(initial=np.inf, where=amounts > 0)
        f1 = np.divide(2 * correct, both, out=np.zeros(both.shape), where=occurs)
        macro_f1 = ratio(f1.sum(axis=1), occurs.sum(axis=1) * 1.0)
        return int(np.argmax(macro_f1.round(12)))

    def _at_each_step(self, amounts: Floats, *, only_right: bool) -> Floats:
        """How much is answered with each class, in a row for each step."""

        def tally(steps: Integers | int, kinds: Integers | slice, answers: Integers) -> Floats:
            counted = amounts[kinds]
            if only_right:
                counted = np.where(answers == self._truth[kinds], counted, 0)
            places = steps * self._size + answers
            return np.bincount(places, counted, (STEPS + 1) * self._size) * 1.0

        steps, kinds, before, after = self._moves
        changes = tally(0, slice(None), self._first)
        changes += tally(steps, kinds, after) - tally(steps, kinds, before)
        return np.cumsum(changes.reshape(STEPS + 1, self._size), axis=0)


def _margins(cells: Floats) -> Margins:
    return Margins(cells.diagonal(), cells.sum(axis=1), cells.sum(axis=0))


def _paths(columns: Sequence[Floats], shares: Floats) -> tuple[Integers, Moves]:
    """Each row's answer at τ = 0, and all the moves in the order of their steps."""
    divisors = np.array([shares ** (step / STEPS) for step in range(STEPS + 1)])
    firsts, found = [], [Moves(*np.zeros((4, 0), dtype=np.int64))]
    for start in range(0, len(columns[0]), ROWS_AT_ONCE):
        table = np.column_stack([column[start : start + ROWS_AT_ONCE] for column in columns])
        firsts.append(table.argmax(axis=1))
        found += [m._replace(rows=m.rows + start) for m in _moves(table, firsts[-1], divisors)]
    moves = Moves(*map(np.concatenate, zip(*found, strict=True)))
    order = np.argsort(moves.steps.astype(np.int16), kind="stable")
    return np.concatenate(firsts), Moves(*(part[order] for part in moves))


def _moves(table: Floats, first: Integers, divisors: Floats) -> Iterator[Moves]:
    """Each row's first move, then each row's second, and so on, all found by bisection."""
    last = (table / divisors[-1]).argmax(axis=1)
    rows = np.flatnonzero(first != last)
    before, low = first[rows], np.zeros(len(rows), dtype=np.int64)
    while len(rows):
        own, high, after = table[rows], np.full(len(rows), STEPS), last[rows]
        while np.any(high - low > 1):
            middle = (low + high) // 2
            answers = (own / divisors.take(middle, axis=0)).argmax(axis=1)
            stays = answers == before
            low, high = np.where(stays, middle, low), np.where(stays, high, middle)
            after = np.where(stays, after, answers)
        yield Moves(high, rows, before, after)
        moves_on = after != last[rows]
        rows, before, low = rows[moves_on], after[moves_on], high[moves_on]


def _kinds(
    truth: Integers, first: Integers, untuned: Integers, moves: Moves, size: int
) -> tuple[Integers, Integers]:
    """Each row's kind, and one row of each kind. The order of the rows changes no kind's number."""
    kinds = _numbered(_numbered(truth.astype(np.int64) * size + first) * size + untuned)
    known = int(kinds.max()) + 1
    edges = np.searchsorted(moves.steps, np.arange(1, STEPS + 1))
    for rows, after in zip(np.split(moves.rows, edges), np.split(moves.after, edges), strict=True):
        new, places = np.unique(kinds[rows] * size + after, return_inverse=True)
        kinds[rows] = known + places
        known += len(new)
    kinds = _numbered(kinds)
    examples = np.empty(kinds.max() + 1, dtype=np.int64)
    examples[kinds] = np.arange(len(kinds))
    return kinds.astype(np.int32), examples


def _numbered(codes: NDArray[Any]) -> Integers:
    """Each code's place among the distinct ones. Small codes are counted, which needs no sort."""
    if codes.max() > len(codes):
        return np.unique(codes, return_inverse=True)[1]
    return np.take(np.cumsum(np.bincount(codes) > 0) - 1, codes)
