import base64
import html
from itertools import product
from typing import get_args

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics as sk

import metrics
from confusion_lab.lessons.choose.contest import winner
from confusion_lab.lessons.choose.figures import LISTED
from confusion_lab.lessons.choose.lab import LAB
from confusion_lab.lessons.choose.state import ADVICE, ChooseState
from confusion_lab.text import LANGUAGES, Text
from tests.visitor import Visitor, opens_whole

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def every_path():
    fields = {name: ChooseState.model_fields[name] for name in ChooseState().questions}
    for answers in product(*(get_args(field.annotation) for field in fields.values())):
        yield ChooseState(**dict(zip(fields, answers, strict=True)))


def test_every_answer_has_an_example_in_which_the_wrong_measure_picks_the_wrong_model():
    assert {state.advice.report for state in every_path()} == set(ADVICE)
    for state, language in product(every_path(), LANGUAGES):
        advice, t = state.advice, Text(language)
        assert [winner(name, state.models) for name in (advice.avoid, advice.report)] == ["a", "b"]
        page = Visitor("choose", state.query(), language=language)
        assert t("choose.picks.b", measure=t(f"measures.{advice.report}.name")) in page.words


def test_a_question_that_is_not_asked_changes_nothing():
    for state, other in product(every_path(), repeat=2):
        if all(getattr(state, name) == getattr(other, name) for name in state.questions):
            assert state.advice is other.advice


def test_the_verdicts_follow_the_slider_which_starts_afresh_with_new_advice():
    assert "Accuracy picks B" in Visitor("choose", "", ("percent", "50")).words
    assert "Cost picks A" in Visitor("choose", "costs=known&miss_cost=1").words
    assert "share" not in Visitor("choose", "share=0.5", ("focus", "all")).reply["query"]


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
    reply = Visitor("choose", language=language).ask(want="file", about="measures")
    page, t = html.unescape(base64.b64decode(reply["content"]).decode()), Text(language)
    assert {*ADVICE, "mcc", "kappa", "npv", "dice", "iou", "log_loss"} <= set(LISTED)
    for name, part in product(LISTED, ["name", "synonyms", "ignores", "blind"]):
        assert t(f"measures.{name}.{part}") in page
    assert page.count("<math") == len(LISTED)


def test_a_released_link_opens_whole():
    assert opens_whole(
        LAB,
        "output=ranking&costs=known&focus=all&balance=differs&share=0.2&miss_cost=3&weight=2&tp=1",
    )
