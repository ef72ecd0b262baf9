import pytest

from confusion_lab.lessons.harmonic_mean.lab import LAB
from confusion_lab.lessons.harmonic_mean.story import FACTS, SCENES
from tests.visitor import Visitor, is_nearest_guess, opens_whole

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_means():
    trip, opening = FACTS["trip"], FACTS["opening"]
    assert (trip.speed, trip.halfway) == (40, 45) and trip.but(back=300).speed < 60
    assert opening.but(beta=0.5).f_beta < opening.f1 < opening.but(beta=3).f_beta


def test_the_right_guess_is_the_nearest():
    assert is_nearest_guess(SCENES["journey"], FACTS["trip"].speed, (40, 45, 50))


def test_a_released_link_opens_whole():
    assert opens_whole(LAB, "precision=0.3&recall=0.6&beta=2&mean=geometric")


def test_the_own_case_is_shown_until_a_rate_moves():
    visitor = Visitor("harmonic_mean", "", ("case", "tp=24&fn=6&fp=97&tn=873"), ("beta", "2"))
    assert visitor.shows("precision", "recall", "f1") == ["0.198", "0.800", "0.318"]
    assert visitor.private == {"is_own": True}
    visitor.do(("drag_recall", "1.2,0.5"))
    assert visitor.shows("recall") == ["1.000"] and not visitor.private


def test_a_case_without_a_precision_is_refused():
    visitor = Visitor("harmonic_mean", "", ("case", "tp=0&fn=6&fp=0&tn=873"))
    assert "0/0" in visitor.reply["refusal"] and not visitor.private


def test_the_lab_shows_beta_outside_its_fold():
    visitor = Visitor("harmonic_mean", "", ("from_scene", "beta?precision=0.1&recall=0.9&beta=3"))
    template, _ = visitor.reply["views"]["main"]
    assert 'name="beta"' in template and 'data-metric="f_beta"' in template
    assert visitor.shows("f_beta") == ["0.500"]
