"""Practice for the harmonic mean."""

from random import Random

from confusion_lab.figures.scores import measure_bars
from confusion_lab.lessons.harmonic_mean.state import MeansState
from confusion_lab.lessons.shared.question import Figure, Mistake, Question
from confusion_lab.lessons.shared.question_parts import DOWN, WAYS, clear_way, way
from confusion_lab.lessons.shared.topic import Challenge, Topic


def harmonic(random: Random) -> Question:
    s = MeansState(precision=random.randint(5, 99) / 100, recall=random.randint(5, 99) / 100)
    mistakes = {
        "arithmetic_mean": Mistake(s.arithmetic),
        "geometric_mean": Mistake(s.geometric),
        "no_two": Mistake(s.f1 / 2),
        "precision_only": Mistake(s.precision),
        "recall_only": Mistake(s.recall),
    }
    return Question(s.query(), {"s": s}, s.f1, mistakes, figure=_rates(s))


def pulling_apart(random: Random) -> Question:
    start, loss = random.randint(4, 6), random.randint(2, 3)
    gain = loss + random.randint(0, 1)
    s = MeansState(precision=(start + gain) / 10, recall=(start - loss) / 10)
    mistakes = {"arithmetic_mean": Mistake(way(start / 10, s.arithmetic))}
    # Its working says that F1 falls, so other numbers are drawn again.
    solution = DOWN if clear_way(start / 10, s.f1) == DOWN else ""
    facts = {"s": s, "start": start / 10}
    return Question(s.query(), facts, solution, mistakes, choices=WAYS, figure=_rates(s))


def _rates(state: MeansState) -> Figure:
    return Figure(lambda t, _: measure_bars(state, ("precision", "recall"), t), shown="on_screen")


LOPSIDED = Challenge(
    "lopsided", MeansState(), ("arithmetic", "f1"), lambda s: s.arithmetic > 0.5 and s.f1 < 0.1
)
TOPIC = Topic([harmonic], (pulling_apart, harmonic), [LOPSIDED])
