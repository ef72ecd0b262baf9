"""`roc_auc` plus `average_precision`, against scikit-learn, scors and rapidstats."""

import sys
import timeit

import numpy as np
import rapidstats
import scors
from sklearn import metrics as sklearn

import metrics

LIBRARIES = {
    "ours": (metrics.roc_auc, metrics.average_precision),
    "scikit-learn": (sklearn.roc_auc_score, sklearn.average_precision_score),
    "scors": (scors.roc_auc, scors.average_precision),
    "rapidstats": (rapidstats.metrics.roc_auc, rapidstats.metrics.average_precision),
}
GOALS = {"scikit-learn": 10, "scors": 2, "rapidstats": 2}


def compare(rows: int, is_tied: bool) -> bool:
    random = np.random.default_rng(0)
    truth = random.random(rows) < 0.1
    scores = 1 / (1 + np.exp(-random.normal(1.5 * truth - 1)))
    scores = scores.round(2) if is_tied else scores
    seconds, results = {}, {}
    for name, functions in LIBRARIES.items():

        def both(name: str = name, functions: tuple = functions) -> None:
            results[name] = [function(truth, scores) for function in functions]

        seconds[name] = min(timeit.repeat(both, number=1, repeat=5 if rows < 10**7 else 2))
    line, met = (
        f"{rows:>10,} {'tied' if is_tied else 'distinct':8} ours {seconds['ours'] * 1000:4.0f} ms",
        True,
    )
    for name, goal in GOALS.items():
        ratio, error = (
            seconds[name] / seconds["ours"],
            np.abs(np.subtract(results[name], results["ours"])).max(),
        )
        line += f" | {name} {ratio:4.1f}×{'' if error < 1e-9 else f' (differs by {error:.0e})'}"
        met &= ratio >= goal and error < 1e-6
    print(line if met else f"{line}  MISSED")
    return met


if __name__ == "__main__":
    sys.exit(not all([compare(rows, tied) for rows in (10**6, 10**7) for tied in (False, True)]))  # noqa: C419
