"""The report against a pandas and scikit-learn script: `python -m benchmarks.report`.

Whole process against whole process. Ours includes intervals and best thresholds; the script
computes only the point values. Small files that are hard to read run under a cap on memory,
beside a plain CSV with as many values. This checkout and the last release take
turns on one file. Exits with 1 if a target is missed. Needs a Unix.
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import baseline

LEAST_SPEED_UP, MOST_GROWTH, MOST_FOR_TEN_MODELS, MOST_GIGABYTES = 4, 12, 6, 2
MOST_FOR_SMALL_FILES, MOST_AGAINST_BASELINE = 3, 1.1
CAP_BYTES = 2**30
CHECKOUT = Path(__file__).parents[1]

# A child starts with its parent's peak memory, so this process never holds the data itself.
WRITER = """
import sys, numpy as np, pyarrow as pa, pyarrow.csv
path, rows, models = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
random = np.random.default_rng(0)
truth = (random.random(rows) < 0.1).astype(np.int8)
columns = {"id": np.arange(rows), "truth": truth}
for name in ["score", *(f"{letter}_score" for letter in "bcdefghij")][:models]:
    columns[name] = 1 / (1 + np.exp(1.5 - random.normal(2 * truth)))
pa.csv.write_csv(pa.table(columns), path, pa.csv.WriteOptions(quoting_style="none"))
"""
OURS = "import sys; from confusion_lab.cli import main; main(['report', sys.argv[1], '--json'])"
THEIRS = """
import json, sys, pandas as pd
from sklearn import metrics as m
table = pd.read_csv(sys.argv[1])
y, s = table["truth"].to_numpy(), table["score"].to_numpy()
p = (s >= 0.5).astype(int)
precision, recall, f1, _ = m.precision_recall_fscore_support(y, p)
print(json.dumps({"metrics": {
    "tp": int(m.confusion_matrix(y, p)[1, 1]), "accuracy": m.accuracy_score(y, p),
    "precision": precision[1], "recall": recall[1], "f1": f1[1], "macro_f1": f1.mean(),
    "mcc": m.matthews_corrcoef(y, p), "kappa": m.cohen_kappa_score(y, p),
    "roc_auc": m.roc_auc_score(y, s), "average_precision": m.average_precision_score(y, s),
}}))
"""


class Run(NamedTuple):
    """`measures` is empty if the file was refused, and `said` is then the reason."""

    seconds: float
    gigabytes: float
    measures: dict[str, float]
    said: str = ""


def run(script: str, path: Path, checkout: Path = CHECKOUT, *, capped: bool = False) -> Run:
    """`python -c` imports from the folder that it starts in, before any installed copy."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as errors:
        start = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-c", script, path],
            stdout=subprocess.PIPE,
            stderr=errors,
            cwd=checkout,
            preexec_fn=cap_memory if capped else None,
        ) as child:
            printed = child.stdout.read()
            usage = os.wait4(child.pid, 0)[2]
        seconds = time.perf_counter() - start
        errors.seek(0)
        said = errors.read()
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    if not (printed or capped):
        raise RuntimeError(said)
    return Run(seconds, peak / 1e9, json.loads(printed)["metrics"] if printed else {}, said)


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))


def summed_up(title: str, runs: list[Run]) -> Run:
    seconds, gigabytes = median(r.seconds for r in runs), max(r.gigabytes for r in runs)
    print(f"| {title} | {seconds:.2f} s | {gigabytes:.2f} GB |", flush=True)
    return runs[0]._replace(seconds=seconds, gigabytes=gigabytes)


def measure(title: str, script: str, path: Path, repeats: int) -> Run:
    return summed_up(title, [run(script, path) for _ in range(repeats)])


def write_plain(path: Path, rows: int, models: int = 1) -> None:
    """Three values a row for one model."""
    subprocess.run([sys.executable, "-c", WRITER, path, str(rows), str(models)], check=True)


def sparse_keys(records: int, chance: random.Random) -> Iterator[str]:
    for at in range(records):
        labels = {"truth": chance.randrange(2), "prediction": chance.randrange(2)}
        yield json.dumps({"id": at, **labels, f"note_{at // 2}": "checked"})


def top_scores(records: int, classes: int, chance: random.Random) -> Iterator[str]:
    for _ in range(records):
        top = [f"class_{place}" for place in chance.sample(range(classes), 5)]
        scores = {name: round(0.5 / 2**rank, 4) for rank, name in enumerate(top)}
        yield json.dumps({"truth": chance.choice(top), "prediction": top[0], "scores": scores})


def dense_matrix(classes: int, chance: random.Random) -> Iterator[str]:
    yield ",".join(["actual", *(f"class_{place}" for place in range(classes))])
    for place in range(classes):
        yield ",".join([f"class_{place}", *map(str, chance.choices(range(1, 10), k=classes))])


def small_files(folder: Path, repeats: int) -> dict[str, bool]:
    """Each must be reported, or refused for the limit that it passes, nearly as fast as a CSV."""
    chance, targets = random.Random(0), {}
    path, plain = folder / "small", folder / "plain.csv"
    files = [
        ("JSON Lines with 5,000 sparse keys", sparse_keys(10_000, chance), 4 * 10_000, ""),
        ("the top 5 of 1,000 class scores", top_scores(11_000, 1000, chance), 7 * 11_000, ""),
        ("a dense matrix of 1,000 classes", dense_matrix(1000, chance), 1000**2, ""),
        ("a dense matrix of 1,001 classes", dense_matrix(1001, chance), 1001**2, "1,000 classes"),
    ]
    for title, lines, values, refusal in files:
        with path.open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
        write_plain(plain, values // 3)
        turns = [[run(OURS, each, capped=True) for each in (path, plain)] for _ in range(repeats)]
        hard = summed_up(f"{title}, {path.stat().st_size / 1e6:.1f} MB", [t[0] for t in turns])
        easy = summed_up(f"a plain CSV of {values:,} values", [t[1] for t in turns])
        is_right = refusal in hard.said if refusal else bool(hard.measures)
        ratio, outcome = hard.seconds / easy.seconds, "reported" if hard.measures else "refused"
        target = f"{title}: {outcome} within 1 GB, {ratio:.1f} times as long as a plain CSV"
        targets[target] = is_right and bool(easy.measures) and ratio <= MOST_FOR_SMALL_FILES
    return targets


def against_baseline(folder: Path, rows: int, repeats: int) -> dict[str, bool]:
    """The two take turns, so that a change in the machine's load falls on both."""
    write_plain(path := folder / "plain.csv", rows)
    checkouts = CHECKOUT, baseline.checkout()
    # The first turn may have to compile the modules, and is not counted.
    turns = [[run(OURS, path, each) for each in checkouts] for _ in range(repeats + 1)][1:]
    ours = summed_up(f"this checkout, {rows:,} rows", [turn[0] for turn in turns])
    theirs = summed_up(f"the baseline, {rows:,} rows", [turn[1] for turn in turns])
    ratio = ours.seconds / theirs.seconds
    return {f"{ratio:.2f} times as long as the baseline": ratio <= MOST_AGAINST_BASELINE}


def compare(folder: Path, rows: int, repeats: int) -> dict[str, bool]:
    """Each target, with whether it is met."""
    path = folder / "predictions.csv"

    def ours(rows: int, models: int) -> Run:
        write_plain(path, rows, models)
        return measure(f"report, {rows:,} rows, models: {models}", OURS, path, repeats)

    small = {1: ours(rows, 1)}
    theirs = measure(f"pandas and scikit-learn, {rows:,} rows", THEIRS, path, repeats)
    small |= {models: ours(rows, models) for models in (2, 10)}
    gaps = [abs(small[1].measures[name] - value) for name, value in theirs.measures.items()]
    speed_up, for_ten = theirs.seconds / small[1].seconds, small[10].seconds / small[1].seconds
    targets = {
        "the same numbers": max(gaps) < 1e-9,
        f"{speed_up:.1f} times as fast": speed_up >= LEAST_SPEED_UP,
        f"ten models, {for_ten:.1f} times as long as one": for_ten <= MOST_FOR_TEN_MODELS,
    }
    for models, kind in ((1, "one model"), (2, "two models")):
        large = ours(10 * rows, models)
        growth = large.seconds / small[models].seconds
        targets[f"{kind}: ten times the rows, {growth:.1f} times as long"] = growth <= MOST_GROWTH
        targets[f"{kind}: {large.gigabytes:.2f} GB"] = large.gigabytes < MOST_GIGABYTES
    return targets


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--only", choices=["peer", "small", "baseline"])
    options = parser.parse_args()
    print("| run | median time | peak memory |\n| --- | --- | --- |")
    targets = {}
    with tempfile.TemporaryDirectory() as folder:
        if options.only in (None, "peer"):
            targets |= compare(Path(folder), options.rows, options.repeats)
        if options.only in (None, "small"):
            targets |= small_files(Path(folder), options.repeats)
        if options.only in (None, "baseline"):
            targets |= against_baseline(Path(folder), options.rows, options.repeats)
    print()
    for target, is_met in targets.items():
        print("met:   " if is_met else "MISSED:", target)
    sys.exit(not all(targets.values()))
