"""Questions, challenges and the practice page, through `answer` and with no browser."""

import re
from urllib.parse import parse_qsl, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from confusion_lab.figures.frame import rows_html
from confusion_lab.figures.markup import Html
from confusion_lab.lessons import COURSE
from confusion_lab.panel.answer import LONGEST_QUERY, Message
from confusion_lab.panel.course import PAGES, answer_for_page
from confusion_lab.practice.endings import questions_after
from confusion_lab.practice.ladder import LADDER
from confusion_lab.practice.question import APART, read_number
from confusion_lab.practice.questions import CHALLENGES, KINDS, TOPICS, in_series, question
from confusion_lab.practice.state import PracticeState
from confusion_lab.text import LANGUAGES, Text

SEEDS = st.integers(0, 10**9)
EN = Text("en")


class Visitor:
    """Keeps the query between messages, as the browser does."""

    def __init__(self, query="", page="practice", part="", language="en"):
        self.query, self.where = query, {"page": page, "part": part, "language": language}
        self.do()

    def do(self, *changes):
        self.reply = answer_for_page(Message(query=self.query, changes=changes, **self.where))
        self.query = self.reply["query"]
        views = self.reply["views"].values()
        self.html = "".join(str(Html(template, *values)) for template, values in views)
        return self.html

    def answer(self, written):
        return self.do(("given", written), ("check", ""))

    @property
    def link(self):
        return {k: v for k, v in parse_qsl(self.query) if k not in self.reply["private"]}


def test_every_topic_has_kinds_of_its_own_and_ends_its_lesson():
    drawn = [kind for topic in TOPICS.values() for kind in (*topic.kinds, *topic.ending)]
    assert len({*drawn, *LADDER}) == len(KINDS) >= 12
    for name in TOPICS:
        assert [each.name for each in PAGES[name].questions] == ["question-1", "question-2"]
    assert questions_after("a_lesson_without_practice") == []


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=25)
@given(seed=SEEDS)
def test_answers_are_marked_and_mistakes_named(kind, seed):
    asked = question(kind, seed)
    assert question(kind, seed).state == asked.state

    def spellings(value):
        if asked.choices:
            return [value]
        return [f"{value:.2f}", f"{value:.0%}", f"{value:.3f}".replace(".", ",")]

    assert {asked.mark(written).verdict for written in spellings(asked.answer)} == {"right"}
    for name, (value, _) in asked.known_mistakes.items():
        alike = {
            n for n, other in asked.known_mistakes.items() if other.gives == pytest.approx(value)
        }
        for marking in map(asked.mark, spellings(value)):
            assert marking.verdict == "wrong" and alike <= {*marking.mistakes}
        assert asked.choices or name in asked.also or abs(value - asked.answer) >= APART
    for t in map(Text, LANGUAGES):
        words = {part: str(asked.words(part, t)) for part in ("prompt", "hint", "working")}
        every = [*words.values(), *(asked.explain(name, t) for name in asked.known_mistakes)]
        assert all(every) and t("app.undefined") not in "".join(every)
        assert asked.choices or asked.solution(t) in words["working"]
        assert asked.choices or asked.solution(t) not in words["hint"]
        if asked.figure:
            lights = {None, asked.figure.lit, *(m.lit for m in asked.known_mistakes.values())}
            for lit in lights - {None}:
                assert " above" in str(asked.figure.draw(t, lit)).replace('"', " ")


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=10)
@given(seed=SEEDS)
def test_the_linked_lesson_shows_the_answer(kind, seed):
    asked = question(kind, seed)
    state, rejected = asked.state.from_link(asked.state.link())
    frame = COURSE[asked.lesson].draw(state, EN)
    shown = str(rows_html([*frame.rows, *frame.more()]))
    value = asked.facts.get("after") if asked.choices else asked.answer
    assert not rejected and (value is None or f">{EN.write(value)}<" in shown)


def test_mistakes_that_coincide_are_both_named():
    asked = question("read_matrix", 1)
    assert len(asked.mark(f"{asked.mistakes['transposed'].gives:.3f}").mistakes) == 2
    # The true mask lies inside the predicted one, so IoU equals precision.
    visitor = Visitor("topic=all&series=1&question=11")
    page = visitor.answer("12/44")
    assert "Taking IoU for Dice" in page and "Dividing by the predicted mask" in page


@pytest.mark.parametrize(
    "written", ["0.25", "25%", "0,25", "1/4", " .25 ", "25,0 %", "１／４", "¼", "1,000/4,000"]
)
def test_spellings_of_a_quarter(written):
    assert read_number(written) == 0.25


@pytest.mark.parametrize("written", ["", "a", "1/0", "nan", "1e9999", "1..2", "%", "9" * 400])
def test_unreadable_answers(written):
    assert read_number(written) is None


def test_a_newcomer_climbs_from_a_box_to_macro_f1():
    visitor = Visitor()
    for step in range(1, 7):
        assert f"Step {step} of 6" in visitor.html
        asked = in_series("basics", 1, step)
        assert "✓ Right" in visitor.answer(str(asked.answer))
        assert not re.search(r"\b(TP|FN|FP|TN)\b", visitor.html)
        visitor.do(("question", str(step + 1)))
    assert asked.answer == asked.state.matrix.macro_f1 and "first try: 6 of 6" in visitor.html


def test_a_hint_and_a_second_try_come_before_the_solution():
    visitor, asked = Visitor("series=4"), in_series("all", 4, 1)
    wrong, solution = f"{asked.mistakes['wrong_class'].gives:.3f}", asked.solution(EN)
    for written, remark in (("a half", "could not be read"), ("68", "add the % sign")):
        assert remark in visitor.answer(written) and "Hint:" not in visitor.html
    page = visitor.answer(wrong)
    assert "Try once more" in page and "Hint:" in page and solution not in page
    assert "F1 of the negative class" in page
    assert re.findall(r'class="cell [^"]*?(\w+)"', page) == ["unused", "below", "below", "above"]
    assert "tried that already" in visitor.answer(wrong) and solution not in visitor.html
    page = visitor.answer("0.001")
    assert f"The answer: {solution}" in page and "first try: 0 of 1" in page
    assert re.findall(r'class="cell [^"]*?(\w+)"', page) == ["above", "below", "below", "unused"]
    assert visitor.answer(solution) == page == visitor.do(("question", "2"), ("question", "1"))
    assert visitor.link.keys() == {"mode", "topic", "series", "question", "challenge"}


def test_what_a_visitor_has_done_stays_bounded():
    visitor = Visitor(language="ko")
    for number in range(2, 60):
        visitor.do(("given", "0"), ("check", ""), ("given", "\U0001f600" * 40))
        visitor.do(("help", "solution"), ("question", str(number)))
    names = [(f"name_{at}", "\U0001f600" * 39 + str(at)) for at in range(2)]
    for name in CHALLENGES:
        visitor.do(("mode", "challenges"), ("challenge", name), ("pos", "\U0001f600" * 40))
    visitor.do(("challenge", "outvoted"), ("classes", "8"), *names)
    assert len(visitor.query) < LONGEST_QUERY and not visitor.reply["rejected"]
    assert "58문제 중 0문제" in visitor.do(("mode", "questions"))


@pytest.mark.parametrize(
    "query",
    ["topic=none", "series=-1", "challenge=x", "memory=" + "[" * 5000, "memory={", "mode=x"],
)
def test_a_bad_value_in_a_link_is_named_and_the_rest_is_kept(query):
    visitor = Visitor(f"question=3&{query}")
    assert visitor.reply["rejected"] == [query.partition("=")[0]]
    assert visitor.link["question"] == "3" and visitor.link["topic"] == "all"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("lesson", TOPICS)
def test_a_lesson_ends_with_what_it_has_taught(lesson, language):
    taught = list(COURSE)[: list(COURSE).index(lesson) + 1]
    t = Text(language)
    later = [name for name in ("dice", "roc_auc", "weighted_f1") if lesson in ("f1", "matrix")]
    for part in ("question-1", "question-2"):
        visitor = Visitor(page=lesson, part=part, language=language)
        for _ in range(8):
            asked, solved = visitor.do(("slide", "asked")), visitor.do(("slide", "solved"))
            assert 'class="working"' in solved and 'class="working"' not in asked
            assert not any(t(f"measures.{name}.name") in solved for name in later)
            assert "matrix" in taught or not re.search(r"\b(TP|FN|FP|TN)\b", solved)
            visitor.do(("slide", ""), ("another", ""))


SOLUTIONS = {
    "flattered": [("negatives", "10")],
    "disagree": [("fp", "10"), ("tp", "45")],
    "meet": [("fp", "100")],
    "false_alarms": [("fn", "0"), ("tn", "5000")],
    "needle": [("percent", "0.2"), ("specificity", "0.999")],
    "lopsided": [("recall", "1"), ("precision", "0.02")],
    "background": [("erase_predicted", ",".join(map(str, range(256)))), ("background", "10000")],
    "fine_curve": [("separation", "0.28"), ("positives", "10")],
    "outvoted": [("size_0", "100000")],
    "gentle": [("weight", "4")],
    "fluke": [("rival_recall", "0.55"), ("cases", "500")],
    "break_even": [("miss_cost", "3.1")],
}


@pytest.mark.parametrize("name", CHALLENGES)
def test_a_challenge_starts_unsolved_and_its_controls_solve_it(name):
    own = {*PracticeState.model_fields, "hints"}
    assert own.isdisjoint([*vars(CHALLENGES[name].opening), *CHALLENGES[name].lesson.actions])
    assert Visitor(f"mode=challenges&challenge={name}", language="ko").do(("hints", "2"))
    visitor = Visitor(f"mode=challenges&challenge={name}")
    start = visitor.do(("hints", "2"))
    assert "Not yet" in start and start.count('class="hint"') == 2
    for control, _ in SOLUTIONS[name]:
        assert f'name="{control}"' in start or f'data-paint="{control.partition("_")[2]}"' in start
    assert "✓ Solved" in visitor.do(*SOLUTIONS[name]) and not visitor.reply["refusal"]
    assert "✓ Solved" in Visitor(urlencode(visitor.link)).html
    assert "✓ Solved" in visitor.do(("mode", "homework"), ("mode", "challenges"))
    assert "Not yet" in visitor.do(("reset", "")) and "Solved: 1 of" in visitor.html


def test_a_released_link_to_a_challenge_opens_whole():
    link = "threshold=0.4&view=sample&separation=0.3&positives=12&negatives=2000&seed=7"
    link += "&mode=challenges&topic=dice&series=5&question=2&challenge=fine_curve"
    visitor = Visitor(link)
    assert dict(parse_qsl(link)).items() <= visitor.link.items() and not visitor.reply["rejected"]
    visitor.do(("mode", "homework"))
    assert visitor.link["seed"] == "1"


def test_a_challenge_speaks_of_the_state_that_it_is_in():
    visitor = Visitor("mode=challenges&challenge=disagree")
    page = visitor.do(("hints", "2"), ("pinning", "off"), ("pos", "spam"), ("swap", ""))
    assert "No model is pinned" in page and "Macro-F1 also cares about “spam”" in page
    assert "counts differ" in visitor.do(("pinning", "on"), ("positives", "7"))
    assert "No model is pinned" not in visitor.do(("reset", ""))
