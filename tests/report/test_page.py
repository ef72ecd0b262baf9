"""The predictions page through `answer`, without a browser."""

import base64
import csv
import html
import io
import json
import re
from pathlib import Path

import pytest

from confusion_lab.live.answer import Message, answer
from confusion_lab.live.markup import Html
from confusion_lab.predictions import SAMPLES
from confusion_lab.report.page import predictions_page
from confusion_lab.report.source import Source
from confusion_lab.text import LANGUAGES
from tests.report.helpers import as_csv

TRUTH = [1, 1, 1, 0, 0, 0]
OWN_LABELS = as_csv(y=TRUTH, pred=[1, 0, 0, 0, 0, 0], score=[0.9, 0.7, 0.4, 0.6, 0.2, 0.1])
TWO_SCALES = as_csv(
    y=TRUTH, a_score=[0.9, 0.7, 0.4, 0.6, 0.2, 0.1], b_score=[95.5, 80, 70, 30, 20, 10]
)
# The labels of `xgb` are not those of its scores at 0.5, and the better model comes second.
RIVALS = as_csv(
    y_true=TRUTH * 20,
    logreg_prob=[0.9, 0.3, 0.2, 0.6, 0.4, 0.1] * 20,
    xgb_pred=[1, 1, 0, 0, 0, 0] * 20,
    xgb_prob=[0.9, 0.7, 0.6, 0.4, 0.2, 0.1] * 20,
)
CASES = sorted(Path(__file__).parents[1].glob("predictions/cases/*"))


class Visit:
    def __init__(self, content=None, name="mine.csv", language="en"):
        self.page = predictions_page(content and Source(name, content), "http://home/")
        self.query, self.private, self.language = "", None, language
        self.do(file=name)

    def ask(self, **message):
        return answer(
            self.page,
            Message(query=self.query, private=self.private, language=self.language, **message),
        )

    def do(self, **changes):
        reply = self.ask(changes=[(name, str(value)) for name, value in changes.items()])
        self.query, self.private, self.refusal = reply["query"], reply["private"], reply["refusal"]
        self.main, self.more = (str(Html(*view)) for view in reply["views"].values())
        self.words = html.unescape(self.main)
        return self

    def file(self, kind):
        return base64.b64decode(self.ask(want="file", about=kind)["content"]).decode("utf-8-sig")

    @property
    def json(self):
        return json.loads(self.file("json"))

    @property
    def csv(self):
        rows = csv.DictReader(io.StringIO(self.file("csv")))
        return {(row["section"], row["name"], row["measure"]): row["value"] for row in rows}

    def tap(self, words, control="answer"):
        """Takes the answer that has these words, from a button or from a box."""
        options = re.findall('value="({[^"]*})"[^>]*>([^<]*)', self.main)
        (changes,) = (value for value, label in options if words in html.unescape(label))
        return self.do(**{control: html.unescape(changes)})

    def metric(self, name):
        (value,) = re.findall(f'data-metric="{name}"[^>]*>([^<]*)', self.main + self.more)
        return value

    def box(self, name):
        return re.search(f'name="{name}_exact".*? value="(.*?)"', self.main)[1]


def test_the_threshold_is_blank_while_the_files_own_labels_are_in_use():
    visit = Visit(OWN_LABELS)
    assert (visit.box("threshold"), visit.metric("tp")) == ("", "1")
    assert (visit.do(threshold=0.5).box("threshold"), visit.metric("tp")) == ("0.5", "2")
    assert (visit.do(best="f1").box("threshold"), visit.metric("tp")) == ("0.4", "3")
    assert (visit.do(best="labels").box("threshold"), visit.metric("tp")) == ("", "1")


@pytest.mark.parametrize("change", [{"predictions": "only:"}, {"positive": "1"}, {"na": "class"}])
def test_the_threshold_outlasts_a_change_of_a_box(change):
    assert Visit(OWN_LABELS).do(threshold=0.3).do(**change).box("threshold") == "0.3"


@pytest.mark.parametrize("change", [{"positive": "0"}, {"truth": "kind"}])
def test_another_positive_class_drops_the_threshold_the_share_and_the_cost(change):
    content = as_csv(y=TRUTH, pred=TRUTH, score=[0.9, 0.7, 0.4, 0.6, 0.2, 0.1], kind=list("aaabbb"))
    visit = Visit(content).do(threshold=0.3, percent=1, cost=20)
    settings = {"thresholds", "percent", "cost"}
    assert settings <= visit.private.keys() and settings.isdisjoint(visit.do(**change).private)


def test_the_page_opens_on_the_leader_and_every_card_names_its_model():
    visit = Visit(RIVALS)
    name = visit.json["leaderboard"]["models"][0]["name"]
    assert name.startswith("xgb") and visit.json["model"] == name
    titles = re.findall("<(?:h2|figcaption)>(.*?)<", visit.main)
    assert [title for title in titles if name not in title] == [
        "mine.csv",
        "Which model is best?",
        "The measures at every threshold",  # It stands in the card of the matrix.
        "ROC curve",  # The legends of these two name the models.
        "Precision–recall (PR) curve",
    ]
    assert ">leads<" in visit.main and ">clearly behind<" in visit.main


def test_a_model_stays_in_view_when_its_threshold_costs_it_the_lead():
    visit = Visit(RIVALS).do(by="f1").do(threshold=1)
    assert visit.json["model"] == visit.json["leaderboard"]["models"][1]["name"]


def test_the_downloads_agree_with_the_screen():
    visit = Visit(RIVALS).do(cost=7)
    rows, name = visit.csv, visit.json["model"]
    assert visit.metric("f1") == "0.800" and rows["model", name, "f1"] == "0.8"
    compared = {side["score"]: side["metrics"] for side in visit.json["comparison"]["models"]}
    assert compared["xgb_prob"]["f1"] == 0.8
    assert rows["overall", "", "model"] == name and rows["production", "1", "miss_cost"] == "7.0"
    assert [rows[key] for key in rows if key[2] == "standing"] == ["leader", "behind"]


def test_the_slider_reaches_scores_far_below_a_half():
    visit = Visit(as_csv(y=TRUTH, score=[9e-5, 7e-5, 6e-5, 4e-5, 2e-5, 1e-5]))
    slider = re.search('name="threshold" .*? max="(.*?)" step="(.*?)"', visit.main)
    assert (visit.box("threshold"), *map(float, slider.groups())) == ("0.5", 9.01e-5, 1e-7)
    assert visit.do(threshold=5e-5).metric("f1") == "1.000"


def test_a_best_threshold_is_shown_with_its_held_out_value():
    visit = Visit().do(sample="rare_positives").do(best="f1")
    best = visit.json["best_thresholds"]["f1"]
    held_out, tuned = f"{best['held_out']:.3f}", f"{best['value']:.3f}"
    assert best["held_out"] < best["value"] and f"it gets F1 {held_out}" in visit.words
    assert re.search(rf">F1</th><td[^>]*>{tuned}</td><td[^>]*>{held_out}<", visit.main)
    assert float(visit.csv["production", "best_f1", "f1"]) == pytest.approx(best["held_out"])


def test_a_baseline_that_says_nothing_is_not_shown():
    visit = Visit(OWN_LABELS)
    assert "guess 0.500" in visit.words and "guess 1.000" not in visit.words


def test_each_model_keeps_its_own_threshold_and_the_leaderboard_follows():
    visit = Visit(TWO_SCALES).do(model=0, threshold=0.3, by="accuracy").do(model=1)
    assert visit.box("threshold") == "" and "Left unranked" in visit.words
    assert visit.do(threshold=50).metric("accuracy") == "1.000"
    board = [(m["name"], m["threshold"]) for m in visit.json["leaderboard"]["models"]]
    assert board == [("b_score", 50), ("a_score", 0.3)] and visit.json["model"] == "b_score"
    assert visit.do(model=0).box("threshold") == "0.3"


def test_columns_are_added_and_dropped():
    visit = Visit(TWO_SCALES).do(scores="only:b_score")
    assert visit.json["columns"]["scores"] == ["b_score"]
    assert visit.do(scores="add:a_score").json["columns"]["scores"] == ["b_score", "a_score"]
    assert visit.do(scores="drop:b_score").json["columns"]["scores"] == ["a_score"]
    assert "No column" in visit.do(scores="only:").words and "error" in visit.ask(
        want="file", about="json"
    )


def test_the_real_share_and_cost_choose_a_threshold_and_go_into_the_downloads():
    visit = Visit().do(sample="rare_positives")
    untouched = visit.json["production"]
    assert (untouched["positive"], untouched["share"]) == ("eight", 58 / 1681)
    assert "In real use" in visit.file("html") and ("production", "eight", "share") in visit.csv
    found = visit.do(percent=1, cost=20, best="in_use").json["production"]
    assert (found["share"], found["metrics"]) == (0.01, found["at_best"]["cost"])
    assert f"the threshold {visit.box('threshold')} costs least" in visit.words
    assert "PR curve with 1% positives" in visit.file("html")
    assert visit.main.count("chart-pr") == 1
    found = visit.do(cost="").json["production"]
    assert (found["share"], found["miss_cost"]) == (0.01, None)
    assert visit.do(percent="", best="labels").json["production"] == untouched


def test_of_many_classes_real_use_is_for_the_one_in_the_box():
    visit = Visit().do(sample="many_classes")
    assert "production" not in visit.json and 'name="percent"' not in visit.main
    found = visit.do(positive=8, percent=1).json
    assert found["positive"] == found["production"]["positive"] == "8"
    assert found["production"]["metrics"]["recall"] == pytest.approx(
        found["per_class"][8]["recall"]
    )
    assert visit.main.count('name="positive"') == 1 and "Class “8” against" in visit.words


def case(name):
    return Visit(next(path for path in CASES if path.name == name).read_bytes())


def test_a_matrix_is_asked_about_keeps_its_order_and_can_be_turned():
    visit = Visit(b",low,mid,high\nlow,5,1,0\nmid,3,6,0\nhigh,0,0,4\n", "pasted.txt")
    assert visit.main.count('name="answer"') == 2 and "<select" not in visit.main.split("<det")[0]
    found = visit.tap("Rows are the truth").json
    assert found["classes"] == ["low", "mid", "high"]
    assert found["matrix"] == [[5, 1, 0], [3, 6, 0], [0, 0, 4]]
    assert visit.do(rows="predictions").json["matrix"] == [[5, 3, 0], [1, 6, 0], [0, 0, 4]]
    assert "from a confusion matrix with the truth in its columns" in visit.words


def test_codes_are_matched_with_a_tap_and_again_in_their_box():
    visit = case("outlier_coding.csv").tap("“-1” → “1”")
    assert visit.metric("f1") == "0.600" and "“-1” → “1”" in visit.words
    assert visit.tap("“-1” → “0”", "same").metric("f1") == "0.333"


def test_the_rows_judged_are_named_and_can_be_overruled():
    visit = case("train_and_test.csv")
    assert visit.metric("f1") == "0.545" and "where column “split” is “test”" in visit.words
    assert visit.tap("train", "where").json["rows"] == 90


def test_weights_are_named_and_can_be_dropped():
    visit = case("sample_weights.csv")
    assert visit.metric("f1") == "0.893" and visit.json["columns"]["weight"] == "sample_weight"
    assert visit.metric("tp") == "7.5" and "those of 8 cases of equal weight" in visit.words
    assert visit.do(weight="").metric("f1") == "0.600"


def test_models_in_rows_each_keep_their_own_threshold():
    scores = [0.9, 0.7, 0.4, 0.6, 0.2, 0.1]
    columns = {"id": [*range(6)] * 2, "model": list("aaaaaabbbbbb"), "y": TRUTH * 2}
    visit = Visit(as_csv(**columns, score=scores + scores[::-1])).do(threshold=0.3)
    board = visit.json["leaderboard"]["models"]
    assert [(model["name"], model["threshold"]) for model in board] == [("a", 0.3), ("b", 0.5)]


def test_a_detector_shows_no_true_negatives():
    visit = case("matrix_detector_background.csv")
    assert visit.metric("f1") == "0.857" and visit.json["metrics"]["tn"] is None
    assert ">–<" in visit.main and "best blind guess" not in visit.words


def test_the_encoding_can_be_overruled():
    visit = Visit("y,p\n猫,猫\n狗,猫\n鸟,鸟\n".encode("gb18030"))
    assert 'name="encoding"' in visit.do(encoding="utf-8").main
    assert set(visit.do(encoding="gb18030").json["classes"]) == set("猫狗鸟")
    assert "read as GB18030" in visit.words and visit.json["encoding"] == "gb18030"


def test_the_long_tables_are_folded_away_and_the_export_names_its_source():
    visit = Visit(OWN_LABELS, "<b>.csv")
    assert (
        "Kappa" not in visit.main and "Kappa" in visit.more and "./luck?positives=3" in visit.more
    )
    assert "From &lt;b&gt;.csv" in visit.file("html") and "http://home/remedies" in visit.file(
        "html"
    )


def test_the_lines_for_pasted_cells_hold_them():
    code, script = re.search("<pre.*?>(.*)</pre>", Visit(OWN_LABELS, "pasted.txt").more, re.S), {}
    exec(html.unescape(code[1]), script)
    assert script["results"]["f1"] == 0.5


@pytest.mark.parametrize(
    "change",
    [
        {"threshold": "nan"},
        {"threshold": "inf"},
        {"best": "x"},
        {"percent": 0},
        {"rows": "x"},
        {"answer": "[1]"},
        {"answer": '{"where": 1}'},
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(change):
    visit = Visit(OWN_LABELS).do(threshold=0.3)
    before = visit.query
    assert visit.do(**change).refusal and visit.query == before


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("path", [s.path for s in SAMPLES.values()] + CASES, ids=lambda p: p.stem)
def test_every_kind_of_file_is_drawn_in_every_state(path, language):
    visit = Visit(path.read_bytes(), language=language)
    moves = {"model": 1, "by": "mcc", "percent": 0.001, "cost": 1e6, "threshold": 1e9}
    for name, value in [*moves.items(), ("best", "in_use"), ("model", 99), ("by", "x")]:
        shown = re.sub("<pre.*</pre>", "", visit.do(**{name: value}).main + visit.more, flags=re.S)
        assert not re.search(r"\bnan\b|\bNone\b", shown)
        names = re.findall('data-metric="(.*?)"', shown)
        assert len(names) == len(set(names))
