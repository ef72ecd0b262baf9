"""The report against a pandas and scikit-learn script: `python -m benchmarks.report`.

Whole process against whole process. Ours includes intervals and best thresholds; the script
computes only the point values. Exits with 1 if a target is missed. Needs a Unix.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

LEAST_SPEED_UP, MOST_GROWTH, MOST_FOR_TEN_MODELS, MOST_GIGABYTES = 4, 12, 6, 2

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
    seconds: float
    gigabytes: float
    measures: dict[str, float]


def run(script: str, path: Path) -> Run:
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", script, path], stdout=subprocess.PIPE) as child:
        printed = child.stdout.read()
        usage = os.wait4(child.pid, 0)[2]
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(time.perf_counter() - start, peak / 1e9, json.loads(printed)["metrics"])


def measure(title: str, script: str, path: Path, repeats: int) -> Run:
    runs = [run(script, path) for _ in range(repeats)]
    seconds, gigabytes = median(r.seconds for r in runs), max(r.gigabytes for r in runs)
    print(f"| {title} | {seconds:.2f} s | {gigabytes:.2f} GB |", flush=True)
    return Run(seconds, gigabytes, runs[0].measures)


def compare(folder: Path, rows: int, repeats: int) -> dict[str, bool]:
    """Each target, with whether it is met."""
    path = folder / "predictions.csv"

    def ours(rows: int, models: int) -> Run:
        subprocess.run([sys.executable, "-c", WRITER, path, str(rows), str(models)], check=True)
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
    options = parser.parse_args()
    print("| run | median time | peak memory |\n| --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        targets = compare(Path(folder), options.rows, options.repeats)
    print()
    for target, is_met in targets.items():
        print("met:   " if is_met else "MISSED:", target)
    sys.exit(not all(targets.values()))
