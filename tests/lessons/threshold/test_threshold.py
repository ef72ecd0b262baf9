import pytest

from confusion_lab.lessons.threshold.lab import LAB
from confusion_lab.lessons.threshold.state import FOLDED, ThresholdState, best_thresholds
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


@pytest.mark.parametrize("view", ["sample", "ideal", "few"])
def test_roc_auc_stays_between_even_classes_and_rare_positives(view):
    even, rare = (Visitor("threshold", f"view={view}", ("example", e)) for e in ("even", "rare"))
    assert even.shows("roc_auc") == rare.shows("roc_auc") == ["0.925"]
    assert even.shows("average_precision") > rare.shows("average_precision")


@pytest.mark.parametrize("example", LAB.examples)
@pytest.mark.parametrize("name", FOLDED)
def test_a_folded_setting_is_on_the_stage_until_it_is_changed_back(example, name):
    changed = "7" if name == "seed" else "0.2"
    page = Visitor("threshold", "", ("example", example), (name, changed))
    assert f'name="usual" value="{name}"' in page.reply["views"]["main"][0]
    assert 'name="usual"' not in page.do(("usual", name))


def test_the_two_pr_areas_are_contrasted_only_where_they_differ():
    assert "the same 0.817" in Visitor("threshold", "view=few").words
    constant = Visitor("threshold", "view=few&handful=constant").words
    assert "is 0.100. Joining the PR points by straight lines would give 0.550" in constant


def test_the_ideal_curves_keep_their_thin_lower_tails():
    matrix = ThresholdState(view="ideal", threshold=0.005).matrix
    assert 0 < matrix.fn < matrix.tn < 1e-15


def test_a_released_link_opens_whole():
    assert opens_whole(
        LAB,
        "threshold=0.4&view=few&separation=0.3&positive_spread=0.1&negative_spread=0.2"
        "&positives=5&negatives=6&seed=7&miss_cost=2&handful=four"
        "&positive_scores=0.9,0.2&negative_scores=0.4",
    )
