from itertools import permutations, product

import pytest
from pytest import approx

from confusion_lab.course.html import words_of
from confusion_lab.lessons.luck.lab import LAB
from confusion_lab.lessons.luck.story import SCENES, Sizes
from confusion_lab.text import Text
from tests.visitor import Visitor, opens_whole

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.mark.parametrize(
    ("link", "figures", "words"),
    [
        ("positives=10&negatives=990", "0.455 0.900 0.323", "32.3% of test sets. They tie on 3.6%"),
        ("positives=100", "0.629 0.768 0.098", "Model B is truly worse"),
        ("positives=1000&negatives=99000", "0.679 0.723 0.000", "fewer than 1 test set in 1,000"),
        ("recall=0.6&rival_recall=0.7", "0.552 0.708 0.098", "Model A is truly worse"),
        ("rival_recall=0.7", "0.629 0.768 undefined", "the same true F1"),
    ],
)
def test_luck(link, figures, words):
    page = Visitor("luck", link)
    assert page.shows("f1_low", "f1_high", "upset") == figures.split() and words in page.words


@pytest.mark.parametrize(
    ("link", "verdict", "need"),
    [
        ("", "A’s lead could be luck", "About 22,000 cases, 220 of them positive"),
        ("f1=0.6&rival_f1=0.7&positives=400", "B’s lead is unlikely to be luck", "You have enough"),
        ("f1=0.7&rival_f1=0.7", "Neither is ahead", "Enter another F1"),
        ("f1=0.7&rival_f1=0.700001", "B’s lead could be luck", "More than a billion"),
    ],
)
def test_two_results_get_an_answer_in_words(link, verdict, need):
    words = Visitor("luck", link).words
    assert verdict in words and need in words


def test_the_coloured_dots_are_as_many_as_the_sentence_says():
    (plot,) = LAB.draw(LAB.opening, Text("en")).whole().plots
    assert [len(curve.x) for curve in plot.curves] == [82, 18]
    assert "differ by 0.070 or more on 18" in Visitor("luck").words


def test_the_two_sizes_of_a_test_can_be_typed_in_either_order():
    for typed in permutations([("cases", "60"), ("positives", "25")]):
        link = Visitor("luck", "", *typed).link
        assert (link["positives"], link["negatives"]) == ("25", "35")


def test_the_visitors_case_is_model_a_and_meets_no_rival_of_ours():
    page = Visitor("luck", "", ("case", "tp=24&fn=6&fp=97&tn=873&pos=sepsis&neg=well"))
    assert page.link["f1"] == page.link["rival_f1"] == "0.318"
    assert {"sepsis", "24", "6", "97", "873"} <= set(page.words.split())
    page.do(("view", "rates"))
    assert page.shows("f1", "rival_f1") == ["0.318", "0.318"]
    page.do(("case", "tp=0&fn=0&fp=1&tn=1"))
    assert "cannot show your case" in page.reply["refusal"]


def test_every_corner_of_two_results_draws():
    for corner in product([0, 0.001, 1], [0, 1], [1, 10**6], [0, 10**7], [0, 1]):
        link = "f1={}&rival_f1={}&positives={}&negatives={}&seen_recall={}".format(*corner)
        page = Visitor("luck", link)
        assert "equally good models" in page.words and not page.reply["rejected"]


def test_dragging_the_size_keeps_the_share_of_positives():
    there_and_back = [("cases", size) for size in ("1", "150", "7", "1000")]
    assert (
        "positives=10&negatives=990&"
        in Visitor("luck", "view=rates", *there_and_back).reply["query"]
    )


def test_drawn_test_sets_pile_up_and_begin_again():
    def dots(query, *changes):
        page = Visitor("luck", query, *changes)
        return page.html.count("h0"), page.reply["query"]

    assert dots("view=rates", ("draw", "1"), ("draw", "100"))[0] == 101
    assert dots("drawn=450", ("draw", "100")) == dots("drawn=100&seed=2")


def test_every_corner_of_luck_draws():
    for corner in product([1, 10**6], [0, 10**7], [0, 0.5, 1], [0, 0.5, 1]):
        link = "positives={}&negatives={}&recall={}&specificity={}&drawn=500".format(*corner)
        page = Visitor("luck", link)
        low, high = (float(end.lstrip("<>&lgt;")) for end in page.shows("f1_low", "f1_high"))
        assert 0 <= low <= high <= 1 and not page.reply["rejected"]
    assert Visitor("luck", "positives=1000001&drawn=501").reply["rejected"] == [
        "positives",
        "drawn",
    ]


def test_it_is_the_positives_that_count():
    def width(**sizes):
        low, high = Sizes(**sizes).in_lab().model.middle
        return high - low

    assert width(negatives=10**6) == approx(width(), abs=0.01)
    assert width(positives=100) < width() / 3


def test_a_released_link_opens_whole():
    assert opens_whole(
        LAB,
        "positives=7&negatives=90&recall=0.5&specificity=0.9&rival_recall=0.4"
        "&rival_specificity=0.8&drawn=3&seed=2&mix=1,13",
    )


@pytest.mark.parametrize("name", ["larger", "gap"])
def test_a_pile_shrinks_on_an_axis_that_stays(name):
    scene = SCENES[name]
    states = scene.opening, scene.opening.resized(100_000)
    small, large = (scene.draw(state, Text("en")).whole().plots[0] for state in states)
    assert small.x == large.x and max(large.curves[0].x) < max(small.curves[0].x)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_steps_state_their_numbers_plainly(language):
    words = words_of("luck", Text(language))
    assert "0.07 " in str(words("scenes.gap.body")[0])
    assert "0.65" in str(words("scenes.how_many.ask")[0])
