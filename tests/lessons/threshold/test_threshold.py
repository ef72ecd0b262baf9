import re

import pytest

from confusion_lab.lessons.threshold.lab import LAB
from confusion_lab.lessons.threshold.state import FOLDED, HANDFULS, ThresholdState, best_thresholds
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


@pytest.mark.parametrize(
    ("across", "tp", "fp"), [(-0.2, 4, 4), (0.3, 4, 2), (0.45, 3, 2), (0.55, 2, 1), (1.4, 0, 0)]
)
def test_a_dragged_cut_goes_to_the_nearest_gap(across, tp, fp):
    page = Visitor("threshold", "view=few", ("cut", f"{across},0.5"))
    assert page.shows("tp", "fp") == [str(tp), str(fp)]


def drawn(page, kind):
    return re.search(f'<path class="{kind}" d="([^"]*)', page.html)[1]


def test_the_curves_are_drawn_only_as_far_as_the_cut_has_gone():
    page = Visitor("threshold", part="roc")
    assert drawn(page, "trail") == "M0 1"
    page.do(("threshold", "0.55"))
    assert drawn(page, "trail") == "M0 1 0 0.75 0 0.5 0.25 0.5 0.5 0.25"
    page = Visitor("threshold", "", ("threshold", "0.7"), part="pr")
    assert drawn(page, "stops") == "M0.25 0.0h0M0.5 0.0h0M0.5 0.33333333333333337h0"


@pytest.mark.parametrize("handful", HANDFULS)
def test_the_filled_squares_make_up_roc_auc(handful):
    page = Visitor("threshold", f"handful={handful}", ("square", "1,0.5"), part="pairs")
    worths = re.findall(r'<b class="(win|tie|loss)', page.html)
    filled = (worths.count("win") + worths.count("tie") / 2) / len(worths)
    assert filled == ThresholdState(handful=handful).few.roc_auc


def test_added_negatives_sink_the_pr_curve_alone():
    page = Visitor("threshold", part="rare")
    assert page.shows("roc_auc", "average_precision") == ["0.781", "0.817"]
    page.do(("copies", "10"))
    assert page.shows("roc_auc", "average_precision") == ["0.781", "0.574"]
    lab = Visitor("threshold", "", ("from_scene", f"rare?{page.query}"))
    assert lab.shows("average_precision", "fp") == ["0.574", "40"]


def test_the_step_on_costs_names_its_class_sizes():
    words = Visitor("threshold", part="costs").words
    assert "of 1,000 spam" in words and "of 2,000 normal" in words


def test_a_released_link_opens_whole():
    assert opens_whole(
        LAB,
        "threshold=0.4&view=few&separation=0.3&positive_spread=0.1&negative_spread=0.2"
        "&positives=5&negatives=6&seed=7&miss_cost=2&handful=four"
        "&positive_scores=0.9,0.2&negative_scores=0.4",
    )


def test_the_guess_on_precision_is_answered_before_the_line_moves():
    page = Visitor("threshold", part="lowering")
    assert page.shows("precision", "next_precision") == ["0.600", "0.667"]
