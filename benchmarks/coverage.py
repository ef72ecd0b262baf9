"""How often the report's 95% intervals hold the true value: `python -m benchmarks.coverage`.

Scores are drawn from two bell curves, whose true measures are known, and each simulated file goes
through the same reader and report as a user's.
"""

import argparse
from collections import defaultdict
from statistics import NormalDist, fmean
from typing import NamedTuple

import numpy as np

from confusion_lab.predictions import Choices
from confusion_lab.report import analyse
from metrics import ExpectedMatrix

MEASURES = ("accuracy", "precision", "recall", "f1", "macro_f1", "mcc", "roc_auc")


class Setting(NamedTuple):
    cases: int
    share: float
    separation: float
    threshold: float


class Coverage(NamedTuple):
    covered: float
    flagged: float


SETTINGS = {
    "200 cases, half positive": Setting(200, 0.5, 1.5, 0.75),
    "2,000 cases, 5% positive": Setting(2000, 0.05, 2.0, 1.5),
    "500 cases, 2% positive": Setting(500, 0.02, 2.0, 2.0),
    "200 cases, half positive, no skill": Setting(200, 0.5, 0.0, 0.0),
    "500 cases, 2% positive, no skill": Setting(500, 0.02, 0.0, 1.0),
}


def true_values(setting: Setting) -> dict[str, float]:
    below = NormalDist().cdf
    expected = ExpectedMatrix.from_rates(
        recall=below(setting.separation - setting.threshold),
        specificity=below(setting.threshold),
        positives=setting.share,
        negatives=1 - setting.share,
    )
    of_labels = {name: getattr(expected, name) for name in MEASURES if name != "roc_auc"}
    return of_labels | {"roc_auc": below(setting.separation / 2**0.5)}


def coverage(setting: Setting, runs: int) -> dict[str, Coverage]:
    """For each measure, among the runs in which its interval is defined."""
    random, truth = np.random.default_rng(0), true_values(setting)
    outcomes = defaultdict(list)
    for _ in range(runs):
        labels = (random.random(setting.cases) < setting.share).astype(int)
        scores = random.normal(labels * setting.separation)
        rows = "".join(f"{y},{score}\n" for y, score in zip(labels, scores, strict=True))
        report = analyse(f"y,score\n{rows}".encode(), Choices(threshold=setting.threshold))
        for name in truth.keys() & report.intervals.keys():
            low, high, flag = report.intervals[name]
            outcomes[name].append((low <= truth[name] <= high, flag is not None))
    return {n: Coverage(*map(fmean, zip(*outcomes[n], strict=True))) for n in MEASURES}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    runs = parser.parse_args().runs
    print("| setting |", " | ".join(MEASURES), "|\n|" + " --- |" * (len(MEASURES) + 1))
    for title, setting in SETTINGS.items():
        shares = coverage(setting, runs).values()
        cells = (f"{share.covered:.1%}{' †' * (share.flagged > 0.5)}" for share in shares)
        print(f"| {title} |", " | ".join(cells), "|", flush=True)
    print("\n† flagged in most runs")
