"""The lessons on remedies, luck and the choice of a measure, asked as a page asks them."""

import base64
import html
import re
from itertools import product
from typing import get_args

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics as sk

import metrics
from confusion_lab.figures.all_measures import LISTED
from confusion_lab.figures.markup import Html
from confusion_lab.lessons import COURSE
from confusion_lab.lessons.choose_contest import winner
from confusion_lab.lessons.choose_state import ADVICE, ChooseState
from confusion_lab.lessons.luck_scenes import Sizes
from confusion_lab.panel.answer import Message, answer
from confusion_lab.text import LANGUAGES, Text
from metrics.remedies import Remedy

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
IDEAL = "view=ideal&share=0.02&separation=2"


class Page:
    def __init__(self, lesson, query="", *changes, **message):
        self.reply = answer(COURSE[lesson], Message(query=query, changes=changes, **message))
        views = self.reply["views"].values()
        self.html = "".join(str(Html(template, *values)) for template, values in views)
        self.words = html.unescape(re.sub(r"<[^>]*>", " ", self.html))

    def shows(self, *names):
        """Each name stands once on the page."""
        found = [re.findall(f'data-(?:metric|measure)="{n}">([^<]*)', self.html) for n in names]
        return [value for (value,) in found]

    def points(self, kind):
        return re.search(f'<path class="{kind}" d="([^"]*)', self.html)[1].count("M")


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
    page = Page("remedies", f"{IDEAL}&{link}")
    names = "recall", "precision", "f1", "macro_f1", "accuracy", "mean_probability"
    assert page.shows(*names, "roc_auc") == [*figures.split(), "0.921"]


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (f"{IDEAL}&remedy=weights", "tuned to 0.201, F1 is 0.401. That beats this model’s 0.175"),
        (f"{IDEAL}&remedy=weights&weight=4", "within 0.01 of the 0.401"),
        (f"{IDEAL}&remedy=weights&test=balanced", "0.841, where real use gives 0.175"),
        ("seed=7&remedy=weights&weight=3", "beats the tuned threshold’s 0.320"),
        ("share=0.001&remedy=smote", "it can only copy this one"),
    ],
)
def test_what_the_remedies_lab_says(link, words):
    assert words in Page("remedies", link).words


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
    page = Page("remedies", f"remedy={remedy}")
    assert [page.points(k) for k in (kind, "negatives", "positives")] == [marks, negatives, 20]


def test_a_weight_picks_a_remedy_and_balancing_forgets_it():
    weighted = Page("remedies", "", ("weight", "9")).reply["query"]
    assert "remedy=weights&weight=9" in weighted
    assert "weight=" not in Page("remedies", weighted, ("weight", "")).reply["query"]


@pytest.mark.parametrize("remedy", get_args(Remedy))
def test_every_corner_of_remedies_draws_a_bounded_frame(remedy):
    corners = product([0.001, 0.5], [0, 10], ["", 1, 1000], [0, 0.5, 1], ["sample", "ideal"])
    for corner in corners:
        link = "share={}&separation={}&weight={}&threshold={}&view={}".format(*corner)
        page = Page("remedies", f"{link}&remedy={remedy}")
        assert not page.reply["rejected"] and len(page.html) < 60_000
        assert not re.search(r"(?<![a-z])(nan|inf)(?![a-z])", page.html), link


def test_the_two_mistakes_flatter():
    balanced = Page("remedies", "", ("test", "balanced"), part="testing")
    assert balanced.shows("f1", "true_f1", "tp") == ["0.841", "0.175", "168.27"]
    for copying, flattery in [("before", 0.76), ("after", 0)]:
        page = Page("remedies", "", ("copying", copying), part="leak")
        claimed, true = map(float, page.shows("f1", "true_f1"))
        assert claimed - true == approx(flattery, abs=0.05)
        assert ('class="leaked"' in page.html) == bool(flattery)


def test_the_plain_model_meets_the_weighted_one():
    page = Page("remedies", "", ("threshold", "0.1"), part="disguise")
    assert len(set(re.findall(r'transform="(.*?)"', page.html))) == 1


@pytest.mark.parametrize(
    ("link", "figures", "words"),
    [
        ("positives=10&negatives=990", "0.455 0.900 0.323", "32.3% of test sets. They tie on 3.6%"),
        ("", "0.629 0.768 0.098", "Model B is truly worse"),
        ("positives=1000&negatives=99000", "0.679 0.723 0.000", "fewer than 1 test set in 1,000"),
        ("recall=0.6&rival_recall=0.7", "0.552 0.708 0.098", "Model A is truly worse"),
        ("rival_recall=0.7", "0.629 0.768 undefined", "the same true F1"),
    ],
)
def test_luck(link, figures, words):
    page = Page("luck", link)
    assert page.shows("f1_low", "f1_high", "upset") == figures.split() and words in page.words


def test_dragging_the_size_keeps_the_share_of_positives():
    there_and_back = [("cases", size) for size in ("1", "150", "7", "1000")]
    assert "positives=10&negatives=990&" in Page("luck", "", *there_and_back).reply["query"]


def test_drawn_test_sets_pile_up_and_begin_again():
    def dots(query, *changes):
        page = Page("luck", query, *changes)
        return page.html.count("h0"), page.reply["query"]

    assert dots("", ("draw", "1"), ("draw", "100"))[0] == 101
    assert dots("drawn=450", ("draw", "100")) == dots("drawn=100&seed=2")


def test_every_corner_of_luck_draws():
    for corner in product([1, 10**6], [0, 10**7], [0, 0.5, 1], [0, 0.5, 1]):
        link = "positives={}&negatives={}&recall={}&specificity={}&drawn=500".format(*corner)
        page = Page("luck", link)
        low, high = (float(end.lstrip("<>&lgt;")) for end in page.shows("f1_low", "f1_high"))
        assert 0 <= low <= high <= 1 and not page.reply["rejected"]
    assert Page("luck", "positives=1000001&drawn=501").reply["rejected"] == ["positives", "drawn"]


def test_it_is_the_positives_that_count():
    def width(**sizes):
        low, high = Sizes(**sizes).in_lab().model.middle
        return high - low

    assert width(negatives=10**6) == approx(width(), abs=0.01)
    assert width(positives=100) < width() / 3


def every_path():
    fields = {name: ChooseState.model_fields[name] for name in ChooseState().questions}
    for answers in product(*(get_args(field.annotation) for field in fields.values())):
        yield ChooseState(**dict(zip(fields, answers, strict=True)))


def test_every_answer_has_an_example_in_which_the_wrong_measure_picks_the_wrong_model():
    assert {state.advice.report for state in every_path()} == set(ADVICE)
    for state, language in product(every_path(), LANGUAGES):
        advice, t = state.advice, Text(language)
        assert [winner(name, state.models) for name in (advice.avoid, advice.report)] == ["a", "b"]
        page = Page("choose", state.query(), language=language)
        assert t("choose.picks.b", measure=t(f"measures.{advice.report}.name")) in page.words


def test_a_question_that_is_not_asked_changes_nothing():
    for state, other in product(every_path(), repeat=2):
        if all(getattr(state, name) == getattr(other, name) for name in state.questions):
            assert state.advice is other.advice


def test_the_verdicts_follow_the_slider_which_starts_afresh_with_new_advice():
    assert "Accuracy picks B" in Page("choose", "", ("percent", "50")).words
    assert "Cost picks A" in Page("choose", "costs=known&miss_cost=1").words
    assert "share" not in Page("choose", "share=0.5", ("focus", "all")).reply["query"]


@pytest.mark.parametrize("advice", ADVICE.values(), ids=ADVICE)
def test_the_scikit_learn_line_computes_the_advised_measure(advice):
    truth, scores = np.array([0, 0, 0, 1, 1, 0, 1]), np.array([0.1, 0.6, 0.7, 0.9, 0.3, 0.2, 0.8])
    ranking = metrics.Ranking(truth, scores)
    ours = {"cost": ranking.at(0.5).cost(5), "brier_score": metrics.brier_score(truth, scores)}
    source = ranking if hasattr(ranking, advice.report) else ranking.at(0.5)
    expected = ours.get(advice.report) or getattr(source, advice.report)
    names = {"y_true": truth, "y_pred": scores >= 0.5, "scores": scores, "probabilities": scores}
    assert eval(advice.call, vars(sk) | names | {"miss_cost": 5}) == approx(expected)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_printable_page_has_every_measure(language):
    reply = answer(COURSE["choose"], Message(want="file", about="measures", language=language))
    page, t = html.unescape(base64.b64decode(reply["content"]).decode()), Text(language)
    assert {*ADVICE, "mcc", "kappa", "npv", "dice", "iou", "log_loss"} <= set(LISTED)
    for name, part in product(LISTED, ["name", "synonyms", "ignores", "blind"]):
        assert t(f"measures.{name}.{part}") in page
    assert page.count("<math") == len(LISTED)


@pytest.mark.parametrize("lesson", ["remedies", "luck", "choose"])
def test_each_step_of_a_clicker_changes_its_scene(lesson):
    for scene in COURSE[lesson].scenes:
        steps = range(len(scene.steps) + 1)
        pages = [Page(lesson, "", *scene.steps[:done], part=scene.name) for done in steps]
        assert len({page.html for page in pages}) == len(pages) > 1
        assert not any(page.reply["refusal"] for page in pages)
