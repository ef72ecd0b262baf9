import base64
import html
from itertools import product
from typing import get_args

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics as sk

import metrics
from confusion_lab.lessons.choose.advice import call_of
from confusion_lab.lessons.choose.contest import winner
from confusion_lab.lessons.choose.figures import LISTED
from confusion_lab.lessons.choose.lab import LAB
from confusion_lab.lessons.choose.state import ChooseState, rarity_of
from confusion_lab.text import LANGUAGES, Text
from tests.visitor import Visitor, opens_whole

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def every_path():
    fields = {name: ChooseState.model_fields[name] for name in ChooseState().questions}
    for answers in product(*(get_args(field.annotation) for field in fields.values())):
        yield ChooseState(**dict(zip(fields, answers, strict=True)))


ADVICE = {call_of(state.advice): state.advice for state in every_path()}


def test_every_answer_has_an_example_in_which_the_wrong_measure_picks_the_wrong_model():
    for state, language in product(every_path(), LANGUAGES):
        advice, t = state.advice, Text(language)
        assert [winner(name, state.models) for name in (advice.avoid, advice.report)] == ["a", "b"]
        page = Visitor("choose", state.query(), language=language)
        assert t("choose.picks.b", measure=t(f"measures.{advice.report}.name")) in page.words


def test_every_example_is_of_the_problem_that_was_described():
    for state in every_path():
        example = state.advice.example
        if "rarity" in state.questions:
            shares = {example.start, example.share_of_b or example.start}
            assert {rarity_of(share) for share in shares} == {state.rarity}
        if state.balance == "same":
            assert example.share_of_b is None


def test_a_majority_class_is_never_judged_by_what_rewards_always_saying_yes():
    for state in every_path():
        if state.focus == "one" and state.rarity == "majority":
            advised = {state.advice.report, state.advice.beside}
            assert advised.isdisjoint({"f1", "recall", "average_precision"})


def test_rare_fraud_is_ranked_by_average_precision_even_if_its_share_may_change():
    advice = ChooseState(output="ranking", rarity="rare", balance="differs").advice
    assert (advice.report, advice.avoid) == ("average_precision", "roc_auc")


def test_a_ranking_that_is_judged_at_a_threshold_is_told_where_to_cut():
    for state in every_path():
        needs_cut = state.output == "ranking" and hasattr(state.matrix, state.advice.beside)
        assert ("Where to cut" in Visitor("choose", state.query()).words) == needs_cut


def test_the_visitors_counts_say_how_rare_the_class_is_and_get_the_advised_measures():
    page = Visitor("choose", "", ("case", "tp=24&fn=6&fp=97&tn=873&pos=sepsis&neg=well"))
    assert "30 “sepsis” in 1,000 cases, of which the model finds 24, with 97 false" in page.words
    assert "Your counts give F1 0.318, Recall 0.800" in page.words
    page.do(("tp", "2400"))
    assert page.link["rarity"] == "majority" and "Your counts give MCC 0.9" in page.words


def test_the_formula_of_mcc_holds_the_live_counts():
    words = Visitor("choose", "", ("tn", "4"), part="mcc").words
    assert "=81×4−6×990×10×87×13=0.268" in "".join(words.split())


def test_a_question_that_is_not_asked_changes_nothing():
    for state, other in product(every_path(), repeat=2):
        if all(getattr(state, name) == getattr(other, name) for name in state.questions):
            assert state.advice is other.advice


def test_the_verdicts_follow_the_slider_which_starts_afresh_with_new_advice():
    assert "Accuracy picks B" in Visitor("choose", "", ("percent", "50")).words
    assert "Cost picks A" in Visitor("choose", "costs=known&miss_cost=1").words
    assert "share" not in Visitor("choose", "share=0.5", ("focus", "all")).reply["query"]


@pytest.mark.parametrize("advice", ADVICE.values(), ids=lambda advice: advice.reason)
def test_the_scikit_learn_line_computes_the_advised_measure(advice):
    truth, scores = np.array([0, 0, 0, 1, 1, 0, 1]), np.array([0.1, 0.6, 0.7, 0.9, 0.3, 0.2, 0.8])
    ranking = metrics.Ranking(truth, scores)
    ours = {"cost": ranking.at(0.5).cost(5), "brier_score": metrics.brier_score(truth, scores)}
    source = ranking if hasattr(ranking, advice.report) else ranking.at(0.5)
    expected = ours.get(advice.report) or getattr(source, advice.report)
    names = {"y_true": truth, "y_pred": scores >= 0.5, "scores": scores, "probabilities": scores}
    if advice.reason == "real_share":  # Each negative is copied, so 3 of 11 cases are positive.
        copies = np.where(truth, 1, 2)
        expected = metrics.average_precision(truth.repeat(copies), scores.repeat(copies))
    names |= {"miss_cost": 5, "np": np, "real_share": 3 / 11, "test_share": 3 / 7}
    assert eval(call_of(advice), vars(sk) | names) == approx(expected)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_printable_page_has_every_measure(language):
    reply = Visitor("choose", language=language).ask(want="file", about="measures")
    page, t = html.unescape(base64.b64decode(reply["content"]).decode()), Text(language)
    assert {
        *(advice.report for advice in ADVICE.values()),
        "kappa",
        "npv",
        "dice",
        "iou",
        "log_loss",
    } <= set(LISTED)
    for name, part in product(LISTED, ["name", "synonyms", "ignores", "blind"]):
        assert t(f"measures.{name}.{part}") in page
    assert page.count("<math") == len(LISTED)


def test_a_released_link_opens_whole():
    assert opens_whole(
        LAB,
        "output=ranking&costs=known&focus=all&balance=differs&share=0.2&miss_cost=3&weight=2&tp=1",
    )
