import numpy as np
import pytest
from pytest import approx

from metrics import MulticlassMatrix
from metrics.class_bells import ClassBells
from tests.visitor import near

BELLS = ClassBells(centres=(0, -1.5, 1.5), shares=(0.9, 0.08, 0.02))


@pytest.mark.parametrize(
    ("power", "f1s", "overall"),
    [
        (0, (0.9508, 0.2993, 0.0697), (0.4399, 0.9077, 0.4071)),
        (0.45, (0.9337, 0.4417, 0.2622), (0.5459, 0.8808, 0.5459)),
        (1, (0.6962, 0.3575, 0.1287), (0.3942, 0.5694, 0.6978)),
    ],
)
def test_known_values(power, f1s, overall):
    m = BELLS.matrix(power)
    assert tuple(m.per_class.f1) == near(*f1s)
    assert (m.macro_f1, m.accuracy, m.balanced_accuracy) == near(*overall)


def test_each_measure_peaks_at_a_power_of_its_own():
    def best(measure):
        return max(np.linspace(0, 1, 21), key=lambda power: getattr(BELLS.matrix(power), measure))

    assert [best(m) for m in ("accuracy", "macro_f1", "balanced_accuracy")] == approx([0, 0.45, 1])


@pytest.mark.parametrize("power", [0, 0.6])
def test_a_sample_agrees_even_where_a_class_is_never_named(power):
    centres, shares = np.array([0.0, 1, 2, 4]), np.array([0.5, 0.02, 0.38, 0.1])
    random = np.random.default_rng(0)
    truth = random.choice(4, 200_000, p=shares)
    chances = shares * np.exp(-((random.normal(centres[truth])[:, None] - centres) ** 2) / 2)
    sampled = MulticlassMatrix.from_labels(truth, np.argmax(chances / shares**power, axis=1))
    exact = ClassBells(tuple(centres), tuple(shares)).matrix(power)
    assert exact.predicted[1] == 0
    assert exact.per_class.f1 == approx(sampled.per_class.f1, abs=0.01)


@pytest.mark.parametrize(
    ("centres", "shares"), [((0, 0), (1, 1)), ((0,), (1, 1)), ((0, 1), (1, 0))]
)
def test_impossible_bells_are_refused(centres, shares):
    with pytest.raises(ValueError, match="share"):
        ClassBells(centres, shares)
