from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import confusion_matrix, f1_score

from confusion_lab import evaluate
from confusion_lab.predictions import Choices
from confusion_lab.report import analyse
from confusion_lab.text import Text
from tests.library.test_favouring import bells
from tests.report.helpers import as_csv, by_name
from tests.report.test_page import Visit

CLASSES = np.array(["cat", "dog", "fox"])
PLACES, TABLE = bells(4000)
TRUTH, FOLD = CLASSES[PLACES], np.arange(4000) % 5
COLUMNS = {"y_true": TRUTH, **{f"p_{name}": TABLE[:, at] for at, name in enumerate(CLASSES)}}
FILE = as_csv(**COLUMNS, fold=FOLD)


def applied(lines):
    exec(lines, script := {"np": np, "probabilities": TABLE})
    return script["y_pred"]


def test_a_clear_gain_is_a_finding_and_the_classes_that_are_missed_are_one(command):
    found = command(FILE).json
    rare, names = found["rare_classes"], [each["name"] for each in found["findings"]]
    assert rare["power"] == approx(0.45, abs=0.15)
    assert rare["gain"] == approx(rare["held_out"]["macro_f1"] - found["metrics"]["macro_f1"])
    assert rare["held_out"]["accuracy"] < found["metrics"]["accuracy"]
    assert "favour_rare" in names and names.count("mostly_missed") == 1
    assert "2 classes are being missed" in found["findings"][names.index("mostly_missed")]["text"]
    assert rare["numpy"].splitlines()[2] in command(FILE, as_json=False).out


def test_a_model_that_already_favours_them_gets_no_finding():
    found = evaluate(*bells(4000, power=0.45)).to_dict()
    assert "rare_classes" in found
    assert "favour_rare" not in [each["name"] for each in found["findings"]]


def test_the_slider_the_downloads_and_the_lines_agree():
    visit = Visit(FILE).do(power=0.304)
    found = visit.json
    said = applied(found["rare_classes"]["numpy"])
    assert (found["labels_from"], found["power"]) == ("favoured", 0.3)
    assert found["matrix"] == confusion_matrix(TRUTH, said).tolist()
    macro_f1 = f1_score(TRUTH, said, average="macro")
    assert visit.metric("macro_f1") == f"{macro_f1:.3f}"
    assert float(visit.csv["overall", "", "macro_f1"]) == approx(macro_f1)
    assert found["rare_classes"]["numpy"] in visit.words and "** 0.3," in visit.file("html")
    each = [f1_score(TRUTH[at == FOLD], said[at == FOLD], average="macro") for at in range(5)]
    assert [group["metrics"]["macro_f1"] for group in found["per"]["groups"]] == approx(each)
    assert visit.do(power=2).refusal and visit.do(power="").json["labels_from"] == "largest_score"


@pytest.mark.parametrize("extra", [{}, {"sample_weight": 0.3 + FOLD}, {"count": FOLD}])
def test_the_scikit_learn_lines_follow_the_power(tmp_path, reproduces, extra):
    path = tmp_path / "mine.csv"
    path.write_bytes(as_csv(**COLUMNS, **extra))
    report = replace(analyse(path, Choices()), powers={0: 0.4})
    reproduces(report, str(path))
    reproduces(report, None)


def test_the_leaderboard_follows_the_power():
    report = evaluate(TRUTH, scores={"a": TABLE, "b": TABLE})._report
    assert "models_alike" in by_name(report)
    assert "“b” is the best" in by_name(replace(report, powers={1: 0.45}))["model_ahead"].render(
        Text("en")
    )


def test_the_gain_is_over_the_files_own_labels(command):
    best = CLASSES[np.argmax(TABLE / np.bincount(PLACES) ** 0.45, axis=1)]
    found = command(as_csv(**COLUMNS, y_pred=best)).json
    assert found["rare_classes"]["power"] > 0.2 and found["rare_classes"]["interval"][0] < 0


def test_no_answer_is_named_in_the_readers_language():
    file = b"y_true,y_pred\n" + b"a,a\nb,b\nc,c\n" * 5 + b"a,\n"
    words = Visit(file, language="ko").words
    assert "(응답 없음)" in words and "no answer" not in words
