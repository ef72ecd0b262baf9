"""Practice for thresholds and curves."""

from random import Random

from confusion_lab.figures.layout import stack
from confusion_lab.figures.matrix import plain_classes
from confusion_lab.figures.measures import Lit
from confusion_lab.lessons.shared.question import Figure, Mistake, Question
from confusion_lab.lessons.shared.question_parts import (
    DOWN,
    WAYS,
    bare_matrix,
    change,
    clear_way,
    worked,
)
from confusion_lab.lessons.shared.topic import Challenge, Topic
from confusion_lab.lessons.threshold.handful import Titles, lineup, pair_board
from confusion_lab.lessons.threshold.state import ThresholdState
from confusion_lab.live.markup import Html
from confusion_lab.text import Text


def lowering(random: Random) -> Question:
    cases, measure = _some_scores(random), random.choice(("precision", "precision", "recall"))
    stops = cases.ranking.thresholds[1:].tolist()
    at = random.randrange(len(stops) - 1)
    high, low = stops[at], stops[at + 1]
    first, second = cases.ranking.at(high), cases.ranking.at(low)
    before, after = getattr(first, measure), getattr(second, measure)
    solution, state = clear_way(before, after), cases.but(threshold=low)
    is_surprising = measure == "precision" and solution != DOWN
    mistakes = {"precision_always_falls": Mistake(DOWN)} if is_surprising else {}
    facts = {"high": high, "low": low, "first": first, "second": second} | _listed(cases)
    facts |= worked(measure, second) | change(measure, before, after)

    def draw(t: Text, lit: Lit) -> Html:
        """The cut moves down with the solution."""
        cut = lineup(
            cases.but(threshold=low if lit else high), plain_classes(t), t, is_movable=False
        )
        return stack(cut, bare_matrix(second, t, lit)) if lit else cut

    figure = Figure(draw, measure, "on_screen")
    return Question(state.query(), facts, solution, mistakes, choices=WAYS, figure=figure)


def auc_pairs(random: Random) -> Question:
    state = _some_scores(random)
    ranking = state.few
    (wins, ties, _), pairs = ranking.pairs, ranking.positives * ranking.negatives
    mistakes = {
        "ties_lose": Mistake(wins / pairs),
        "ties_win": Mistake((wins + ties) / pairs),
        "flipped": Mistake(1 - ranking.roc_auc),
    }
    facts = {"r": ranking, "pairs": pairs, **_listed(state)}

    def draw(t: Text, lit: Lit) -> Html:
        """The grid is empty to begin with, and has no curve that would give the area away."""
        titles = Titles(t("threshold.few.rows"), t("threshold.few.columns"))
        if not lit:
            return pair_board(state.but(threshold=1), 0, titles, t)
        return pair_board(state.but(threshold=0), pairs, titles, t)

    figure = Figure(draw, "roc_auc", "on_screen")
    return Question(state.query(), facts, ranking.roc_auc, mistakes, figure=figure)


def _some_scores(random: Random) -> ThresholdState:
    """A few scores in each class, with one tie between the classes."""
    scores = [step / 20 for step in random.sample(range(1, 20), random.randint(6, 7))]
    positives, negatives = scores[:3], scores[2:]
    return ThresholdState(
        view="few",
        positive_scores=tuple(sorted(positives, reverse=True)),
        negative_scores=tuple(sorted(negatives, reverse=True)),
    )


def _listed(state: ThresholdState) -> dict[str, str]:
    sides = zip(("positives", "negatives"), state.cases, strict=True)
    return {name: ", ".join(f"{score:.2f}" for score in scores) for name, scores in sides}


FINE_CURVE = Challenge(
    "fine_curve",
    ThresholdState(view="ideal", positives=2000),
    ("ranking.roc_auc", "ranking.average_precision"),
    lambda s: s.ranking.roc_auc > 0.95 and s.ranking.average_precision < 0.5,
)
TOPIC = Topic([lowering, auc_pairs], (lowering, auc_pairs), [FINE_CURVE])
