import math

import pytest
from pytest import approx

from confusion_lab.lessons.dice.lab import EXAMPLES, LAB
from confusion_lab.lessons.dice.story import FACTS, SCENES
from tests.visitor import is_nearest_guess, opens_whole

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_dice():
    opening, facts = LAB.opening, FACTS
    shifted, roomy = opening.matrix, opening.but(background=10_000).matrix
    assert roomy.dice == shifted.dice and roomy.accuracy > shifted.accuracy
    assert math.isnan(EXAMPLES["empty"](opening).matrix.dice) and facts["missed"].dice == 0
    assert EXAMPLES["too_big"](opening).matrix.recall == 1
    assert facts["pooled"] != approx(facts["averaged"])


def test_the_right_guess_is_the_nearest():
    assert is_nearest_guess(SCENES["background"], FACTS["missed"].accuracy, (0, 0.5, 1))


def test_a_released_link_opens_whole():
    assert opens_whole(LAB, f"truth={'f0' * 32}&predicted={'3c' * 32}&background=5")


@pytest.mark.parametrize("name", ["outline", "overlap", "pixels"])
@pytest.mark.parametrize("marking", [None, "0" * 64, "f" * 64])
def test_a_task_can_be_shown_whatever_the_reader_has_painted(name, marking):
    scene = SCENES[name]
    assert not scene.has_result(scene.opening)
    start = scene.opening.but(predicted=marking) if marking else scene.opening
    assert scene.has_result(scene.apply(start, scene.moves)[0])


def test_the_iou_step_says_below_only_where_it_is():
    scene = SCENES["iou"]
    assert scene.opening.matrix.iou < scene.opening.matrix.dice and scene.has_result(scene.opening)
    for example in ("perfect", "nothing", "empty"):
        assert not scene.has_result(EXAMPLES[example](scene.opening))
