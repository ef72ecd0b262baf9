import pytest

from confusion_lab.lessons.threshold.lab import LAB
from confusion_lab.lessons.threshold.state import ThresholdState, best_thresholds
from confusion_lab.lessons.threshold.story import FACTS
from tests.visitor import Visitor, near, opens_whole

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_thresholds():
    def few(handful):
        return ThresholdState(view="few", handful=handful).ranking

    four, narrow, labels, constant = map(few, ("four", "narrow", "labels", "constant"))
    assert tuple(four.sweep(four.thresholds[1:]).precision) == near(1, 0.5, 2 / 3, 0.5)
    lowest, facts = ThresholdState(threshold=0).matrix, FACTS
    assert lowest.precision == lowest.prevalence
    assert (narrow.roc_auc, narrow.at(0.52).recall) == (1, 0)
    assert labels.roc_auc == labels.at(1).balanced_accuracy
    assert (constant.trapezoid_pr_area, constant.average_precision) == near(0.55, 0.1)
    assert facts["rare"].roc_auc == facts["even"].roc_auc
    assert facts["rare"].average_precision < facts["even"].average_precision / 2
    assert facts["after"].precision > facts["before"].precision
    assert facts["eight"].sweep(facts["eight"].thresholds).accuracy.max() < 1
    assert len({*best_thresholds(ThresholdState(view="ideal").scoring, 50).values()}) == 4


def test_the_lowest_cost_can_be_to_flag_nothing():
    state, _ = LAB.apply(
        LAB.opening.but(view="few", handful="labels"), [("miss_cost", "0.1"), ("best", "cost")]
    )
    assert state.ranking.at(state.threshold).predicted_positives == 0


def test_what_is_said_is_true_as_it_is_shown():
    page = Visitor("threshold", "negatives=10000&threshold=0.76").html
    assert "flags 0.0" in page and "flags 0% " not in page
    assert "best blind guess 0.623" in Visitor("threshold", "view=few&curve=pr").html


def test_a_released_link_opens_whole():
    assert opens_whole(
        LAB,
        "threshold=0.4&view=few&separation=0.3&positive_spread=0.1&negative_spread=0.2"
        "&positives=5&negatives=6&seed=7&miss_cost=2&handful=four"
        "&positive_scores=0.9,0.2&negative_scores=0.4",
    )
