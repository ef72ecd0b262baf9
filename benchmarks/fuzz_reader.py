"""Feed damaged files to the reader: `python -m benchmarks.fuzz_reader --seconds 120`.

Each must end in an `InputError` that can be worded, or in a report that can be written every way
and whose scikit-learn lines give its numbers. Anything else is a fault, printed once a kind with
the seed that repeats it.
"""

import argparse
import contextlib
import gzip
import io
import itertools
import json
import math
import random
import sys
import time
import traceback
import warnings
import zipfile
from collections import Counter

import pandas as pd

from confusion_lab.predictions import SAMPLES, Choices, InputError
from confusion_lab.report import analyse
from confusion_lab.report.exports.data import json_report
from confusion_lab.report.exports.plain import text_report
from confusion_lab.report.exports.snippet import sklearn_lines
from confusion_lab.report.exports.spreadsheet import csv_report
from confusion_lab.text import LANGUAGES, Text

CELLS = [
    *("", " ", "NA", "nan", "inf", "-1", "0", "1", "1.0", "TRUE", "1e308", "-1e308", "1e999"),
    *("1,5", "1.234,5", "50%", "９", "²", "٣", "고양이", "Total", "=1+1", "{x}", '"', "\n", "\0"),
    *("#DIV/0!", "-inf", "-", "TP", "accuracy", "background", "...", "[[", "**"),
    *("truth", "pred", "score", "count", "p_1", "---", "9" * 400, "x" * 5000),
]
ENCODINGS = ("utf-8", "utf-8", "utf-8-sig", "utf-16", "cp949", "cp1252")
COUNTED = {"실제": list("aabbc"), "예측": list("ababc"), "건수": [50, 3, 7, 900, 1]}
BOTH = {"y": [1, 0, 1, 0], "pred": [1, 0, 0, 0], "score": [4, -2, 1, 1], "n": [3, 9, 0, 1]}
MODELS = {"y": [1, 0, 1, 0], "a_pred": [1, 0, 0, 1], "b_pred": [1, 1, 0, 0]}
MODELS |= {"a_prob": [0.9, 0.1, 0.4, 0.6], "b_p_0": [0.2, 0.3, 0.6, 1], "b_p_1": [0.8, 0.7, 0.4, 0]}
FRAMES = [
    *(pd.read_csv(sample.path).iloc[::45] for sample in SAMPLES.values()),
    *map(pd.DataFrame, (COUNTED, BOTH, MODELS)),
]


def damaged(data: bytes, chance: random.Random) -> bytes:
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(data))
        end = chance.choice([start, start + 1, start + 1, start + 30, len(data)])
        piece = chance.choice([b"", chance.randbytes(1), chance.choice(CELLS).encode(), data[:40]])
        data = data[:start] + piece + data[end:]
    return data


def damaged_inside(book: bytes, chance: random.Random) -> bytes:
    """Damage to the zip alone would never get past its checksums."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as old, zipfile.ZipFile(file, "w") as new:
        victim = chance.choice([name for name in old.namelist() if name.startswith("xl/")])
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, damaged(part, chance) if name == victim else part)
    return file.getvalue()


def some_file(frame: pd.DataFrame, chance: random.Random) -> bytes:
    file, kind = io.BytesIO(), chance.choice(["xlsx", "parquet", "jsonl", "matrix", *["text"] * 6])
    if kind == "xlsx":
        frame.to_excel(file, index=False)
        return chance.choice([damaged, damaged_inside, damaged_inside])(file.getvalue(), chance)
    if kind == "jsonl":
        lines, lists = frame.to_json(orient="records", lines=True), frame.to_dict("list")
        return damaged(chance.choice([lines, json.dumps(lists)]).encode(), chance)
    if kind == "matrix":
        matrix = pd.crosstab(frame.iloc[:, 1], frame.iloc[:, 2], margins=chance.random() < 0.5)
        written = chance.choice([matrix.to_csv(), str(matrix), str(matrix.to_numpy())])
        return damaged(written.encode(), chance)
    if kind == "parquet":
        frame.to_parquet(file, compression=None)
        data = bytearray(file.getvalue())
        data[chance.randrange(len(data))] = chance.randrange(256)
        return bytes(data)
    rows = [list(frame), *frame.astype(str).to_numpy().tolist()][: chance.choice([2, 3, 5, 99])]
    for _ in range(chance.randint(0, 5)):
        cell, place = chance.choice(CELLS), chance.randrange(frame.shape[1])
        for row in rows[1:] if chance.random() < 0.15 else [chance.choice(rows)]:
            row[place] = cell
    lines = map(chance.choice(",,;\t").join, rows)
    data = "\n".join(lines).encode(chance.choice(ENCODINGS), errors="replace")
    return damaged(data, chance) if chance.random() < 0.3 else data


def some_choices(names: list[str], chance: random.Random) -> Choices:
    options = {
        "truth": names,
        "predictions": [(), *(tuple(chance.sample(names, size)) for size in (1, 2))],
        "rows": ["truth", "predictions"],
        "encoding": ["utf-8", "cp949", "utf-16", "hex"],
        "scores": [(), *(tuple(chance.sample(names, size)) for size in (1, 2, 3))],
        "count": ["", *names],
        "positive": ["1", "0", "a", "other", " "],
        "threshold": [0.5, -3.0, 1e300],
        "letter_case": ["merge", "keep"],
        "na": ["missing", "class"],
    }
    return Choices(**{k: chance.choice(v) for k, v in options.items() if chance.random() < 0.12})


def attempt(seed: int) -> str:
    chance = random.Random(seed)
    frame, text = chance.choice(FRAMES), Text(chance.choice(LANGUAGES))
    data = some_file(frame, chance)
    if chance.random() < 0.1:
        data = (
            damaged(gzip.compress(data), chance) if chance.random() < 0.3 else gzip.compress(data)
        )
    try:
        report = analyse(data, some_choices(list(frame), chance))
    except InputError as error:
        error.notice.render(text, flags=True)
        return "refused"
    json_report(report, text)
    csv_report(report).encode()
    text_report(report, text).encode()
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
        exec(sklearn_lines(report, None), script := {})
    for name, value in script["results"].items():
        assert math.isclose(value, report.measures[name], abs_tol=1e-9), name
    return "reported"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--seed", type=int, default=0, help="the first file's seed")
    options = parser.parse_args()
    warnings.simplefilter("error", RuntimeWarning)
    outcomes, kinds, deadline = Counter(), set(), time.monotonic() + options.seconds
    for seed in itertools.count(options.seed):
        try:
            outcomes[attempt(seed)] += 1
        except Exception as fault:
            outcomes["faults"] += 1
            place = traceback.extract_tb(fault.__traceback__)[-1]
            if (kind := (type(fault), place.filename, place.lineno)) not in kinds:
                kinds.add(kind)
                print(f"seed {seed}:", traceback.format_exc(limit=-3), flush=True)
        if time.monotonic() > deadline:
            break
    print(dict(outcomes))
    sys.exit(bool(kinds))
