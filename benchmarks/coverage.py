"""How often the report's 95% intervals hold the true value: `python -m benchmarks.coverage`.

Each row of a table gives the worst coverage among its settings, which run from a model with no
skill to an excellent one. True values are taken from up to 200,000 cases of each class.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from statistics import fmean
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from confusion_lab.predictions import Cases, Choices, cases_of, read_table
from confusion_lab.report import Report
from confusion_lab.report.analysis.estimates import Estimate
from confusion_lab.report.analysis.leaderboard import leaderboard
from confusion_lab.report.analysis.tallies import gather

Noise = Literal["normal", "uneven", "heavy", "coarse"]
MEASURES = ("precision", "recall", "f1", "macro_f1", "mcc", "kappa", "roc_auc", "average_precision")
GAPS = ("f1", "macro_f1", "mcc", "roc_auc", "average_precision")
LIFTS = (0.0, 0.6, 1.3, 2.2)  # With normal noise, ROC-AUCs of 0.5, 0.73, 0.90 and 0.99.


class Setting(NamedTuple):
    """Models that lift the true class's score by so much, and the share of noise in common.

    `sizes` are the classes' expected cases. The logarithms of the sample weights have the
    deviation `weighting`, and a case of the last class stands for `thinning` cases.
    """

    sizes: tuple[int, ...]
    lifts: tuple[float, ...]
    noise: Noise = "normal"
    likeness: float = 0.5
    weighting: float = 0.0
    thinning: float = 1.0


class Coverage(NamedTuple):
    covered: float
    flagged: float


def skills(sizes: tuple[int, ...], *noises: Noise, **weights: float) -> list[Setting]:
    """For each skill and kind of noise, a model and a rival that is a little worse."""
    return [
        Setting(sizes, (lift, 0.8 * lift), noise, **weights)
        for noise in noises or ("normal",)
        for lift in LIFTS
    ]


ODD: tuple[Noise, ...] = ("uneven", "heavy", "coarse")
ROWS = {
    **{f"{n} positives in 400": skills((n, 400 - n)) for n in (5, 8, 30, 100)},
    "8 positives in 400, odd scores": skills((8, 392), *ODD),
    "30 positives in 400, odd scores": skills((30, 370), *ODD),
    "10 positives in 20": skills((10, 10)),
    "15 positives in 3,000": skills((15, 2985)),
    "40 positives in 400, uneven weights": skills((40, 360), weighting=1.0),
    "100 of each, a negative weighs 50": skills((100, 100), thinning=50.0),
    "4 classes, the rarest of 6": skills((6, 60, 100, 200)),
    "10 classes of 8": skills((8,) * 10),
    "30 classes of 40": skills((40,) * 30),
}


@cache
def _template(classes: int, models: int) -> Cases:
    """The reading of a file of this shape, whose cases each run replaces."""
    names = [f"c{place:02}" for place in range(classes)]
    scored = names if classes > 2 else ["score"]
    columns = [f"m{model}_{name}" for model in range(models) for name in scored]
    random = np.random.default_rng(0)
    rows = [[name, *map(str, random.random(len(columns)))] for name in names * 3]
    file = "\n".join(map(",".join, [["y", *columns], *rows])).encode()
    wanted = Choices(truth="y", predictions=(), scores=tuple(columns), positive=names[0])
    return cases_of(read_table(file, wanted), wanted)


def _noise(kind: Noise, is_true: NDArray[np.bool_], random: np.random.Generator) -> NDArray:
    if kind == "heavy":
        return random.standard_t(3, is_true.shape)
    noise = random.normal(size=is_true.shape)
    return np.where(is_true[:, :1], 2 * noise, noise) if kind == "uneven" else noise


def _report(
    setting: Setting, truth: NDArray, weights: NDArray | None, random: np.random.Generator
) -> Report:
    """Each model scores every class, with the true one lifted and noise that is partly shared."""
    template = _template(len(setting.sizes), len(setting.lifts))
    is_true = truth[:, None] == np.arange(len(setting.sizes))
    shared, models = _noise(setting.noise, is_true, random), []
    for lift, model in zip(setting.lifts, template.models, strict=True):
        own = _noise(setting.noise, is_true, random)
        scores = lift * is_true + np.log(setting.sizes) / 2
        scores += setting.likeness**0.5 * shared + (1 - setting.likeness) ** 0.5 * own
        scores = scores.round() if setting.noise == "coarse" else scores
        if len(setting.sizes) == 2:
            model = replace(model, score=scores[:, 0] - scores[:, 1])
        else:
            model = replace(model, class_scores=tuple(scores.T))
        models.append(replace(model, predicted=scores.argmax(axis=1)))
    cases = replace(template, truth=truth, models=tuple(models), weights=weights)
    tallies = gather(cases)
    labelled = tuple(replace(model, labels_from="column") for model in tallies.models)
    return Report(replace(tallies, models=labelled), (None,) * len(models))


def _class_weights(setting: Setting) -> NDArray:
    return np.append(np.ones(len(setting.sizes) - 1), setting.thinning)


def simulated(setting: Setting, random: np.random.Generator) -> Report:
    cases = sum(setting.sizes)
    truth = random.choice(len(setting.sizes), cases, p=np.divide(setting.sizes, cases))
    weights = random.lognormal(0, setting.weighting, cases) * _class_weights(setting)[truth]
    return _report(setting, truth, None if np.all(weights == 1) else weights, random)


def true_values(setting: Setting, each: int) -> list[dict[str, float]]:
    """Each model's measures on so many cases a class, weighted to the classes' real shares."""
    truth = np.repeat(np.arange(len(setting.sizes)), each)
    weights = (setting.sizes * _class_weights(setting))[truth]
    report = _report(setting, truth, weights, np.random.default_rng(1))
    return [model.measures for model in report.every_model]


def _trials(report: Report, truth: list[dict[str, float]]) -> Iterator[tuple[str, Estimate, float]]:
    """Each interval that is defined, with the true value that it should hold."""
    for name in MEASURES:
        if name in report.intervals:
            yield name, report.intervals[name], truth[0][name]
    for name in GAPS if len(report.classes) <= 4 else GAPS[:3]:
        leader, rival = leaderboard(replace(report, by=name)).entries
        if rival.behind:
            gap = truth[leader.report.place][name] - truth[rival.report.place][name]
            yield f"gap in {name}", rival.behind, gap


def coverage(setting: Setting, runs: int, each: int = 200_000) -> dict[str, Coverage]:
    random, outcomes = np.random.default_rng(0), defaultdict(list)
    truth = true_values(setting, min(each, 4_000_000 // len(setting.sizes) ** 2))
    for _ in range(runs):
        for name, (low, high, flag), value in _trials(simulated(setting, random), truth):
            outcomes[name].append((low <= value <= high, flag is not None))
    return {name: Coverage(*map(fmean, zip(*held, strict=True))) for name, held in outcomes.items()}


def worst(settings: Iterable[Setting], runs: int) -> dict[str, Coverage]:
    found = [coverage(setting, runs) for setting in settings]
    names = {name for each in found for name in each}
    return {name: min(each[name] for each in found if name in each) for name in names}


def false_winners(runs: int) -> float:
    """How often the best of 20 equal models is said to be ahead of one by more than luck."""
    random, equals = np.random.default_rng(0), Setting((150, 350), (1.5,) * 20)
    reports = (replace(simulated(equals, random), by="macro_f1") for _ in range(runs))
    return fmean(bool(leaderboard(report).standing("behind")) for report in reports)


def _cell(found: Coverage | None) -> str:
    if found is None:
        return "–"
    return f"{100 * found.covered:.0f}{' †' if found.flagged > 0.5 else ''}"


def print_table(names: Iterable[str], rows: dict[str, dict[str, Coverage]]) -> None:
    names = list(names)
    print("| setting |", " | ".join(names), "|\n|" + " --- |" * (len(names) + 1))
    for title, found in rows.items():
        print(f"| {title} |", " | ".join(_cell(found.get(name)) for name in names), "|")
    print("\n† flagged in most runs\n", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--only", default="", help="the rows whose title holds these words")
    arguments = parser.parse_args()
    titles = [title for title in ROWS if arguments.only in title]
    rows = {title: worst(ROWS[title], arguments.runs) for title in titles}
    print_table(MEASURES, rows)
    print_table((f"gap in {name}" for name in GAPS), rows)
    if not arguments.only:
        share = false_winners(arguments.runs)
        print(f"A winner is declared among 20 equal models in {share:.1%} of the runs.")
