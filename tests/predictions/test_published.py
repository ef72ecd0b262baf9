"""Values that others have published, through the command.

`two_class_example.csv`, `hpc_cv.csv` (Kuhn and Johnson, 2013) and `pathology.csv` (Altman and
Bland, 1994) are data sets of tidymodels/yardstick, with the values that its tests expect.
`mljar_titanic_tree.csv` holds a decision tree's validation predictions in mljar/mljar-examples.
"""

import os
from pathlib import Path

import pytest
from pytest import approx

DATA = Path(os.environ.get("PUBLISHED_DATA") or Path(__file__).parents[3] / "shared" / "data")
TWO_LABELS = {"accuracy": 0.838, "f1": 0.8485981308, "mcc": 0.6768475603, "kappa": 0.6748763727}
TWO_CLASSES = TWO_LABELS | {"roc_auc": 0.9393138574, "average_precision": 0.9465570240}
HPC_LABELS = {
    "macro_f1": 0.5704512091,
    "micro_f1": 0.7086818575,
    "weighted_f1": 0.6857986836,
    "mcc": 0.5153081351,
}
HPC = HPC_LABELS | {"roc_auc": 0.8692636277, "average_precision": 0.6235660786}
PATHOLOGY = {"recall": 231 / 258, "specificity": 54 / 86, "precision": 231 / 263, "npv": 2 / 3}
TITANIC = {"roc_auc": 0.814293, "f1": 0.728261, "mcc": 0.54213}


@pytest.mark.parametrize(
    ("counts", "published"),
    [
        ({"Class1": [227, 31], "Class2": [50, 192]}, TWO_LABELS),
        ({"abnorm": [231, 27], "norm": [32, 54]}, PATHOLOGY),
        (
            {
                "VF": [1620, 141, 6, 2],
                "F": [371, 647, 24, 36],
                "M": [64, 219, 79, 50],
                "L": [9, 60, 28, 111],
            },
            HPC_LABELS,
        ),
    ],
)
def test_values_that_follow_from_a_table_of_counts(command, tmp_path, counts, published):
    lines = [",".join(["", *counts])]
    lines += [",".join([name, *map(str, row)]) for name, row in counts.items()]
    (path := tmp_path / "counts.csv").write_text("\n".join(lines))
    positive = ["--positive", next(iter(counts))] if len(counts) == 2 else []
    found = command(path, "--rows", "truth", *positive).json["metrics"]
    assert {name: found[name] for name in published} == approx(published, abs=1e-9)


@pytest.mark.skipif(not DATA.is_dir(), reason="set PUBLISHED_DATA to the folder of these files")
@pytest.mark.parametrize(
    ("file", "flags", "published"),
    [
        ("two_class_example", "--positive Class1", TWO_CLASSES),
        ("two_class_example", "--positive Class1 --no-prediction", TWO_CLASSES),
        ("two_class_example", "--positive Class1 --score Class2 --score Class1", TWO_CLASSES),
        ("two_class_example", "--score Class1", TWO_CLASSES),
        ("hpc_cv", "", HPC),
        ("hpc_cv", "--no-prediction --score L --score VF --score M --score F", HPC),
        ("pathology", "", PATHOLOGY),
        ("pathology", "--truth pathology --prediction scan --positive abnorm", PATHOLOGY),
        ("mljar_titanic_tree", "--threshold 0.351143", TITANIC),
    ],
)
def test_published_values(command, file, flags, published):
    found = command(DATA / f"{file}.csv", *flags.split()).json
    tolerance = 1e-6 if published is TITANIC else 1e-9
    assert {name: found["metrics"][name] for name in published} == approx(published, abs=tolerance)
    assert "comparison" not in found
