"""Practice for choosing a measure, and for balanced accuracy and MCC."""

from functools import partial
from random import Random

from confusion_lab.lessons.choose.advice import priced
from confusion_lab.lessons.choose.state import PROBLEMS, ChooseState
from confusion_lab.lessons.shared.question import Figure, Mistake, Question
from confusion_lab.lessons.shared.question_parts import bare_matrix, some_matrix, taking
from confusion_lab.lessons.shared.topic import Challenge, Topic
from metrics import ConfusionMatrix, arithmetic_mean

MODELS = tuple(f"app.model.{who}" for who in "ab")
NEAR = 5
# A longer list would change the questions that a homework's seed gives.
ASKED = ("breeds", "screening", "repairs", "search", "rain")


def what_to_report(random: Random) -> Question:
    problem = random.choice(ASKED)
    state = PROBLEMS[problem]
    advice = state.advice
    # The third option judges another kind of output than the one that is needed.
    other = "brier_score" if state.output == "labels" else "accuracy"
    names = [f"measures.{name}.name" for name in (advice.report, advice.avoid, other)]
    facts = {
        "story": lambda t: t(f"choose.practice.problems.{problem}"),
        "why": lambda t: t(f"choose.reasons.{advice.reason}"),
    }
    mistakes = {problem: Mistake(names[1]), f"output_{other}": Mistake(names[2])}
    needs = {"ranking": ("threshold",), "probabilities": ("remedies",)}.get(state.output, ())
    choices = tuple(random.sample(names, 3))
    return Question(state.query(), facts, names[0], mistakes, choices=choices, needs=needs)


def balanced_accuracy(random: Random) -> Question:
    m = some_matrix(random)
    mistakes = {
        "accuracy": taking("accuracy", m),
        "one_class": taking("recall", m),
        "mean_with_precision": Mistake(arithmetic_mean(m.recall, m.precision)),
    }
    return _of_matrix("balanced_accuracy", m, mistakes)


def matthews(random: Random) -> Question:
    while (m := some_matrix(random)).mcc < 0.1:
        pass
    mistakes = {
        "accuracy": taking("accuracy", m),
        "truth_totals_only": Mistake(m.youden_j),
        "no_root": Mistake(_without_root(m)),
    }
    return _of_matrix("mcc", m, mistakes)


def _without_root(m: ConfusionMatrix) -> float:
    return m.mcc**2 / (m.tp * m.tn - m.fp * m.fn)


def _of_matrix(measure: str, m: ConfusionMatrix, mistakes: dict[str, Mistake]) -> Question:
    state, figure = ChooseState().counted(**vars(m)), Figure(partial(bare_matrix, m))
    solution = getattr(m, measure)
    return Question(state.query(), {"m": m}, solution, mistakes, figure=figure)


def cheaper(random: Random) -> Question:
    price = random.choice((2, 3, 5, 10, 20))
    careful, eager = (
        ConfusionMatrix(tp=100 - fn, fn=fn, fp=fp, tn=900 - fp)
        for fn, fp in [
            (random.randint(25, 45), random.randint(5, 20)),
            (random.randint(3, 15), random.randint(80, 160)),
        ]
    )
    a, b = random.sample([careful, eager], 2)
    costs = [m.cost(price) for m in (a, b)]
    right, wrong = MODELS if costs[0] < costs[1] else MODELS[::-1]
    belief = "fewest_errors" if eager.cost(price) < careful.cost(price) else "fewest_misses"
    facts = {"a": a, "b": b, "price": price, "cost_a": costs[0], "cost_b": costs[1]}
    state, solution = (
        ChooseState(costs="known", miss_cost=price),
        right if costs[0] != costs[1] else "",
    )
    return Question(state.query(), facts, solution, {belief: Mistake(wrong)}, choices=MODELS)


def _breaks_even(state: ChooseState) -> bool:
    a, b = priced(state.setting)
    return state.advice.report == "cost" and abs(a.cost - b.cost) <= NEAR


BREAK_EVEN = Challenge(
    "break_even",
    ChooseState(costs="known"),
    (),
    _breaks_even,
    facts=lambda _state, _t: {"near": NEAR},
)
TOPIC = Topic(
    [what_to_report, balanced_accuracy, matthews, cheaper],
    (balanced_accuracy, cheaper),
    [BREAK_EVEN],
)
