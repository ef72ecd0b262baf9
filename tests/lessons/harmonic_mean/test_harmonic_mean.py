import pytest

from confusion_lab.lessons.harmonic_mean.lab import LAB
from confusion_lab.lessons.harmonic_mean.story import FACTS, SCENES
from tests.visitor import is_nearest_guess, opens_whole

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_means():
    trip, opening = FACTS["trip"], FACTS["opening"]
    assert (trip.speed, trip.halfway) == (40, 45) and trip.but(back=300).speed < 60
    assert opening.but(beta=0.5).f_beta < opening.f1 < opening.but(beta=3).f_beta


def test_the_right_guess_is_the_nearest():
    assert is_nearest_guess(SCENES["journey"], FACTS["trip"].speed, (40, 45, 50))


def test_a_released_link_opens_whole():
    assert opens_whole(LAB, "precision=0.3&recall=0.6&beta=2&mean=geometric")
