import pytest

from confusion_lab.lessons.matrix.lab import EXAMPLES, LAB
from confusion_lab.lessons.matrix.state import MatrixState
from confusion_lab.lessons.matrix.story import SCENES
from confusion_lab.practice.endings import question_after
from metrics import ConfusionMatrix
from tests.visitor import Visitor, is_nearest_guess, opens_whole

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_screening_and_misread_layouts():
    m = LAB.opening.matrix
    assert (m.recall, m.precision) == (0.9, 9 / 98)
    turned = ConfusionMatrix(tp=m.tp, fn=m.fp, fp=m.fn, tn=m.tn)
    assert (turned.precision, turned.recall) == (m.recall, m.precision)
    (tp, fp), (fn, tn) = [[m.tn, m.fp], [m.fn, m.tp]]
    misread = ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=tn)
    assert (misread.precision, misread.recall) == (m.specificity, m.npv)


def test_examples_keep_the_visitors_own_numbers():
    screened = MatrixState.of(5, 6, 7, 8)
    assert EXAMPLES["sklearn"](screened) == screened.but(layout="sklearn")


def test_the_right_guess_is_the_nearest():
    assert is_nearest_guess(SCENES["risk"], MatrixState().matrix.precision, (0.1, 0.5, 0.9))


def test_a_released_link_opens_whole():
    assert opens_whole(
        LAB, "tp=1&fn=2&fp=3&tn=4&pos=a&neg=b&measure=npv&cell=tn&layout=sklearn&show=rows"
    )


def test_tn_is_said_to_come_first_only_where_it_does():
    for layout in ("lab", "textbook", "sklearn"):
        words = Visitor("matrix", "", ("layout", layout), part="layouts").words
        assert (
            ("starts with TN" in words) == ("[[901, 89], [1, 9]]" in words) == (layout == "sklearn")
        )


def test_an_unusual_layout_stays_in_view():
    def stage(query):
        return Visitor("matrix", query).reply["views"]["main"][0]

    assert 'name="layout"' in stage("layout=textbook") and 'name="show"' in stage("show=rows")
    assert 'name="layout"' not in stage("show=rows")


def test_the_last_question_offers_only_the_measures_taught():
    offered = {choice for at in range(30) for choice in question_after("matrix", 2, at).choices}
    assert offered == {f"measures.{m}.name" for m in ("recall", "specificity", "precision", "npv")}
