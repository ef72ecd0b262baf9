"""How often the report's 95% intervals hold the true value: `python -m benchmarks.coverage`.

Scores are drawn from two bell curves, whose true measures are known, and each simulated file goes
through the same reader and report as a user's. The true gap between two models is taken from two
million cases of the same kind.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from statistics import NormalDist, fmean
from typing import NamedTuple

import numpy as np

from confusion_lab.predictions import Choices, guess_choices, table_of_columns
from confusion_lab.report import Report, analyse
from confusion_lab.report.leaderboard import leaderboard
from confusion_lab.report.tallies import gather
from metrics import ExpectedMatrix

MEASURES = ("accuracy", "precision", "recall", "f1", "macro_f1", "mcc", "roc_auc")
GAPS = ("accuracy", "precision", "recall", "f1", "macro_f1", "mcc", "roc_auc", "average_precision")
CLASSES = np.array(["ant", "bee", "cat", "dog"])


class Pair(NamedTuple):
    """Models that lift the true class's score by so much, and the share of noise in common."""

    cases: int
    shares: tuple[float, ...]
    lifts: tuple[float, ...]
    likeness: float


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
PAIRS = {
    "40 cases, half positive": Pair(40, (0.5, 0.5), (1.8, 1.3), 0.5),
    "200 cases, half positive": Pair(200, (0.5, 0.5), (1.8, 1.3), 0.5),
    "200 cases, near twins": Pair(200, (0.5, 0.5), (1.8, 1.7), 0.98),
    "2,000 cases, 5% positive": Pair(2000, (0.05, 0.95), (2.0, 1.6), 0.5),
    "500 cases, 2% positive": Pair(500, (0.02, 0.98), (2.4, 2.0), 0.5),
    "300 cases in 4 classes": Pair(300, (0.15, 0.2, 0.25, 0.4), (1.8, 1.4), 0.5),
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


def simulated(pair: Pair, cases: int, random: np.random.Generator) -> Report:
    """Each model scores every class, with the true one lifted and noise that is partly shared."""
    truth = random.choice(len(pair.shares), cases, p=pair.shares)
    is_true = truth[:, None] == np.arange(len(pair.shares))
    shared, columns = random.normal(size=is_true.shape), {}
    for model, lift in enumerate(pair.lifts):
        own = random.normal(size=is_true.shape)
        noise = pair.likeness**0.5 * shared + (1 - pair.likeness) ** 0.5 * own
        odds = np.exp(lift * is_true + noise) * np.sqrt(pair.shares)
        scores = odds / odds.sum(axis=1, keepdims=True)
        if len(pair.shares) == 2:
            columns[f"m{model}_score"] = scores[:, 0]
        else:
            columns |= {f"m{model}_p_{n}": scores[:, at] for at, n in enumerate(CLASSES)}
    table = table_of_columns({"y": CLASSES[truth], **columns})
    wanted = Choices(truth="y", predictions=(), scores=tuple(columns), positive=str(CLASSES[0]))
    # `build_report` would also bootstrap the first model, which no gap needs.
    return Report(gather(guess_choices(table, wanted).settled()), (None,) * len(pair.lifts))


def gap_coverage(pair: Pair, runs: int, endless: int = 100_000) -> dict[str, Coverage]:
    """For each measure, how often the leaderboard's interval holds the true gap."""
    random, outcomes = np.random.default_rng(0), defaultdict(list)
    truth = [model.measures for model in simulated(pair, endless, random).every_model]
    for _ in range(runs):
        report = simulated(pair, pair.cases, random)
        for name in GAPS:
            leader, rival = leaderboard(replace(report, by=name)).entries
            if rival.behind:
                gap = truth[leader.report.place][name] - truth[rival.report.place][name]
                low, high, flag = rival.behind
                outcomes[name].append((low <= gap <= high, flag is not None))
    return {n: Coverage(*map(fmean, zip(*outcomes[n], strict=True))) for n in GAPS}


def false_winners(runs: int) -> float:
    """How often the best of 20 equal models is said to be ahead of one by more than luck."""
    random, equals = np.random.default_rng(0), Pair(500, (0.3, 0.7), (1.5,) * 20, 0.5)
    reports = (replace(simulated(equals, equals.cases, random), by="macro_f1") for _ in range(runs))
    return fmean(bool(leaderboard(report).standing("behind")) for report in reports)


def print_table(measures: tuple[str, ...], rows: dict[str, dict[str, Coverage]]) -> None:
    print("| setting |", " | ".join(measures), "|\n|" + " --- |" * (len(measures) + 1))
    for title, shares in rows.items():
        cells = (f"{share.covered:.1%}{' †' * (share.flagged > 0.5)}" for share in shares.values())
        print(f"| {title} |", " | ".join(cells), "|")
    print("\n† flagged in most runs\n", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    runs = parser.parse_args().runs
    print_table(MEASURES, {title: coverage(each, runs) for title, each in SETTINGS.items()})
    print_table(GAPS, {title: gap_coverage(each, runs, 2_000_000) for title, each in PAIRS.items()})
    print(f"A winner is declared among 20 equal models in {false_winners(runs):.1%} of the runs.")
