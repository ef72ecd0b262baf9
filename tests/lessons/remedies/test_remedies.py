import re
from itertools import product
from typing import get_args

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression

from confusion_lab.lessons.remedies.lab import LAB
from confusion_lab.lessons.remedies.payments import EVEN, PAYMENTS, fitted
from confusion_lab.lessons.remedies.story import SCENES
from confusion_lab.live.frame import rows_html
from confusion_lab.text import Text
from metrics.logistic import log_odds
from metrics.remedies import Remedy
from tests.visitor import Visitor, opens_whole

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


IDEAL = "view=ideal&share=0.02&separation=2"


def points(page, kind):
    return re.search(f'<path class="{kind}" d="([^"]*)', page.html)[1].count("M")


@pytest.mark.parametrize(
    ("link", "figures"),
    [
        ("remedy=none", "0.172 0.686 0.275 0.633 0.982 0.020"),
        ("remedy=weights", "0.841 0.098 0.175 0.544 0.841 0.236"),
        ("remedy=smote&weight=49", "0.841 0.098 0.175 0.544 0.841 0.236"),
        ("threshold=0.02", "0.841 0.098 0.175 0.544 0.841 0.020"),
        ("threshold=0.2006", "0.400 0.403 0.401 0.695 0.976 0.020"),
        ("remedy=weights&test=balanced", "0.841 0.841 0.841 0.841 0.841 0.500"),
    ],
)
def test_remedies_on_endless_data(link, figures):
    page = Visitor("remedies", f"{IDEAL}&{link}")
    names = "recall", "precision", "f1", "macro_f1", "accuracy", "mean_probability"
    assert page.shows(*names, "roc_auc") == [*figures.split(), "0.921"]


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (f"{IDEAL}&remedy=weights", "moved to 0.201, F1 is 0.401. That beats this model’s 0.175"),
        (f"{IDEAL}&remedy=weights&weight=4", "within 0.01 of the 0.401"),
        (f"{IDEAL}&remedy=weights&test=balanced", "0.841, where real use gives 0.175"),
        ("seed=7&remedy=weights&weight=3", "beats the 0.320 from moving"),
        ("share=0.001&remedy=smote", "it can only copy this one"),
    ],
)
def test_what_the_remedies_lab_says(link, words):
    assert words in Visitor("remedies", link).words


@pytest.mark.parametrize(
    ("remedy", "kind", "marks", "negatives"),
    [
        ("weights", "weighted", 20, 980),
        ("oversample", "copied", 20, 980),
        ("undersample", "dropped", 960, 20),
        ("smote", "made", 960, 980),
    ],
)
def test_a_remedys_points_are_marked(remedy, kind, marks, negatives):
    page = Visitor("remedies", f"remedy={remedy}")
    assert [points(page, k) for k in (kind, "negatives", "positives")] == [marks, negatives, 20]


@pytest.mark.parametrize("remedy", get_args(Remedy))
@pytest.mark.parametrize("example", LAB.examples)
def test_no_example_leaves_a_hidden_setting_on_a_remedy(example, remedy):
    state, _ = LAB.apply(LAB.opening, [("example", example), ("remedy", remedy)])
    assert state == LAB.opening.but(remedy=remedy, share=state.share, test=state.test)
    stage = str(rows_html(LAB.draw(state, Text("en")).rows))
    for control in ("percent", "separation", "view", "resample", "weight", "threshold", "test"):
        assert f'name="{control}"' in stage


@pytest.mark.parametrize("example", ["tuned", "mild"])
def test_smote_scores_the_same_after_an_example(example):
    page = Visitor("remedies", "", ("example", example), ("remedy", "smote"))
    assert page.shows("f1") == ["0.178"]


def test_thin_tails_are_not_rounded_away():
    # Far out, the precision of an honest model is just above its threshold.
    ideal = LAB.opening.but(separation=0.4, view="ideal").matrix
    assert 0 < ideal.fp < 1e-15 and 0.5 < ideal.precision < 0.52
    page = Visitor("remedies", "separation=0.5")
    assert page.shows("precision") != ["1.000"] and "Less than one case" in page.words


def test_a_weight_picks_a_remedy_and_balancing_forgets_it():
    weighted = Visitor("remedies", "", ("weight", "9")).reply["query"]
    assert "remedy=weights&weight=9" in weighted
    assert "weight=" not in Visitor("remedies", weighted, ("weight", "")).reply["query"]


@pytest.mark.parametrize("remedy", get_args(Remedy))
def test_every_corner_of_remedies_draws_a_bounded_frame(remedy):
    corners = product([0.001, 0.5], [0, 10], ["", 1, 1000], [0, 0.5, 1], ["sample", "ideal"])
    for corner in corners:
        link = "share={}&separation={}&weight={}&threshold={}&view={}".format(*corner)
        page = Visitor("remedies", f"{link}&remedy={remedy}")
        assert not page.reply["rejected"] and len(page.html) < 60_000
        assert not re.search(r"(?<![a-z])(nan|inf)(?![a-z])", page.html), link


def test_the_two_mistakes_flatter():
    balanced = Visitor("remedies", "", ("test", "balanced"), part="testing")
    assert balanced.shows("f1", "true_f1", "tp") == ["0.840", "0.175", "168"]
    for copying, flattery in [("before", 0.76), ("after", 0)]:
        page = Visitor("remedies", "", ("copying", copying), part="leak")
        claimed, true = map(float, page.shows("f1", "true_f1"))
        assert claimed - true == approx(flattery, abs=0.05)
        assert ('class="leaked"' in page.html) == bool(flattery)


def test_no_straight_line_parts_the_payments():
    corners = np.vstack([PAYMENTS.positives[[0, 2, 3]].T, np.ones(3)])
    mixes = np.linalg.solve(corners, np.vstack([PAYMENTS.negatives.T, np.ones(45)]))
    assert (mixes > 0).all(axis=0).sum() >= 2  # These lie inside a triangle of frauds.


def test_a_dragged_line_keeps_its_tilt_and_stays_in_the_picture():
    page = Visitor("remedies", "", ("move", "0.5,1"), part="line")
    assert page.link == {"top": "0.5", "bottom": "0.75"}
    page.do(("move", "-3,0"))
    assert page.link == {"top": "0", "bottom": "0.25"} and "caught: 5 of 5" in page.words


def test_copies_move_the_line_as_in_scikit_learn():
    for copies in range(1, EVEN + 1):
        points = np.vstack([*[PAYMENTS.positives] * copies, PAYMENTS.negatives])
        truth = np.arange(len(points)) < 5 * copies
        theirs = LogisticRegression(C=100, tol=1e-10, max_iter=1000).fit(points, truth)
        assert fitted(copies).slopes == approx(theirs.coef_[0], abs=1e-3)
    page = Visitor("remedies", "", ("copies", "9"), part="trade")
    assert "from 2/5 to 5/5" in page.words and "from 2/2 to 5/15" in page.words
    assert page.html.count("<circle") == page.html.count("×9") == 5


def test_a_lower_threshold_flags_the_very_payments_that_copies_do():
    points = np.vstack([PAYMENTS.positives, PAYMENTS.negatives])
    flagged = fitted(1).log_odds(points) >= log_odds(0.1)
    assert (flagged == (fitted(EVEN).log_odds(points) >= 0)).all()
    page = Visitor("remedies", "", ("move", "0.45,0.5"), part="disguise")
    assert "The same result" in page.words


def test_only_the_plain_model_means_what_it_says():
    page = Visitor("remedies", part="honesty")
    assert "16 are fraud" in page.words
    page.do(("weight", "1"))
    assert "90 are fraud" in page.words


def test_no_bar_has_the_blind_guessers_tick():
    pages = [Visitor("remedies", part=part) for part in ("", *SCENES)]
    assert not any("<u " in page.html for page in pages)


def test_a_released_link_opens_whole():
    assert opens_whole(
        LAB,
        "share=0.1&separation=3&remedy=smote&weight=5&threshold=0.4&test=balanced&view=ideal&seed=9",
    )
