"""The predictions page through `answer`, without a browser."""

import base64
import html
import json
import re
from pathlib import Path

import pytest

from confusion_lab.figures.markup import Html
from confusion_lab.panel.answer import Message, answer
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
CASES = sorted(Path(__file__).parents[1].glob("predictions/cases/*"))


class Visit:
    def __init__(self, content=None, name="mine.csv", language="en"):
        self.page = predictions_page(content and Source(name, content), "http://home/")
        self.query, self.language = "", language
        self.do(file=name)

    def ask(self, **message):
        return answer(self.page, Message(query=self.query, language=self.language, **message))

    def do(self, **changes):
        reply = self.ask(changes=[(name, str(value)) for name, value in changes.items()])
        self.query, self.refusal = reply["query"], reply["refusal"]
        self.main, self.more = (str(Html(view[0], *view[1])) for view in reply["views"].values())
        self.words = html.unescape(self.main)
        return self

    def file(self, kind):
        return base64.b64decode(self.ask(want="file", about=kind)["content"]).decode("utf-8-sig")

    @property
    def json(self):
        return json.loads(self.file("json"))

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


@pytest.mark.parametrize("change", [{"predictions": "only:"}, {"positive": "0"}, {"na": "class"}])
def test_the_threshold_outlasts_a_change_of_a_box(change):
    assert Visit(OWN_LABELS).do(threshold=0.3).do(**change).box("threshold") == "0.3"


def test_each_model_keeps_its_own_threshold_and_the_leaderboard_follows():
    visit = Visit(TWO_SCALES).do(threshold=0.3, by="accuracy").do(model=1)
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
    assert "production" not in visit.json and "In real use" not in visit.file("html")
    found = visit.do(percent=1, cost=20, best="in_use").json["production"]
    assert (found["share"], found["metrics"]) == (0.01, found["at_best"]["cost"])
    assert f"the threshold {visit.box('threshold')} costs least" in visit.words
    assert "PR curve with 1% positives" in visit.file("html")
    assert "production" not in visit.do(as_in_file="").json


def test_of_many_classes_the_one_in_focus_is_sought():
    visit = Visit().do(sample="many_classes").do(focus=8, percent=1)
    found = visit.json
    assert found["production"]["metrics"]["recall"] == pytest.approx(
        found["per_class"][8]["recall"]
    )
    assert "Precision of “8”" in visit.words and "chart-reliability" in visit.main


def test_a_matrix_can_be_turned():
    visit = Visit(b"5 1 0\n3 6 0\n0 0 4\n")
    before = visit.json["matrix"]
    assert 'name="rows"' in visit.main and 'name="truth"' not in visit.main
    assert visit.do(rows="predictions").json["matrix"] == [*map(list, zip(*before, strict=True))]
    assert "from a confusion matrix with the truth in its columns" in visit.words


def test_the_encoding_can_be_overruled():
    visit = Visit("y,p\n猫,猫\n狗,猫\n鸟,鸟\n".encode("gb18030"))
    assert 'name="encoding"' in visit.do(encoding="utf-8").main
    assert set(visit.do(encoding="gb18030").json["classes"]) == set("猫狗鸟")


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
    [{"threshold": "nan"}, {"threshold": "inf"}, {"best": "x"}, {"percent": 0}, {"rows": "x"}],
)
def test_a_bad_value_is_refused_and_changes_nothing(change):
    visit = Visit(OWN_LABELS).do(threshold=0.3)
    before = visit.query
    assert visit.do(**change).refusal and visit.query == before


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("path", [s.path for s in SAMPLES.values()] + CASES, ids=lambda p: p.stem)
def test_every_kind_of_file_is_drawn_in_every_state(path, language):
    visit = Visit(path.read_bytes(), language=language)
    moves = {"model": 1, "by": "mcc", "focus": 2, "percent": 0.001, "cost": 1e6, "threshold": 1e9}
    for name, value in [*moves.items(), ("best", "in_use"), ("model", 99), ("by", "x")]:
        shown = re.sub("<pre.*</pre>", "", visit.do(**{name: value}).main + visit.more, flags=re.S)
        assert not re.search(r"\bnan\b|\bNone\b", shown)
        names = re.findall('data-metric="(.*?)"', shown)
        assert len(names) == len(set(names))
