"""Questions, challenges and the practice page, through `answer` and with no browser."""

import json
import re
from urllib.parse import parse_qsl, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from confusion_lab.lessons import COURSE
from confusion_lab.lessons.shared.question import APART, TOLERANCE, read_number
from confusion_lab.live.answer import LONGEST_QUERY
from confusion_lab.practice.endings import questions_after
from confusion_lab.practice.questions import GOALS, KINDS, TOPICS, in_series, question
from confusion_lab.practice.state import Homework, PracticeState
from confusion_lab.text import LANGUAGES, Text
from tests.visitor import Visitor

SEEDS = st.integers(0, 10**9)
EN = Text("en")


def test_every_topic_has_kinds_of_its_own_and_ends_its_lesson():
    drawn = [kind for topic in TOPICS.values() for kind in (*topic.kinds, *topic.ending)]
    assert (
        len({*drawn, *(kind for topic in TOPICS.values() for kind in topic.basics)})
        == len(KINDS)
        >= 12
    )
    for name in TOPICS:
        assert list(questions_after(name)) == ["question-1", "question-2"]
    assert questions_after("a_lesson_without_practice") == {}


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=25)
@given(seed=SEEDS)
def test_answers_are_marked_and_mistakes_named(kind, seed):
    asked = question(kind, seed)
    assert question(kind, seed).link == asked.link

    def spellings(value):
        if asked.choices:
            return [value]
        return [f"{value:.2f}", f"{value:.0%}", f"{value:.3f}".replace(".", ",")]

    assert {asked.mark(written).verdict for written in spellings(asked.solution)} == {"right"}
    for value, _ in asked.mistakes.values():
        alike = {n for n, other in asked.mistakes.items() if other.gives == pytest.approx(value)}
        for marking in map(asked.mark, spellings(value)):
            assert marking.verdict == "wrong" and alike <= {*marking.mistakes}
    for t in map(Text, LANGUAGES):
        words = {part: str(asked.words(part, t)) for part in ("prompt", "hint", "working")}
        every = [*words.values(), *(asked.explain(name, t) for name in asked.mistakes)]
        assert all(every) and t("app.undefined") not in "".join(every)
        assert asked.choices or asked.written_solution(t) in words["working"]
        assert asked.choices or asked.written_solution(t) not in words["hint"]
        if asked.figure:
            lights = {None, asked.figure.lit, *(m.lit for m in asked.mistakes.values())}
            for lit in lights - {None}:
                drawn = str(asked.figure.draw(t, lit))
                if lit == "roc_auc":  # It lights pairs, where the other measures light cells.
                    assert drawn != str(asked.figure.draw(t, None))
                else:
                    assert " above" in drawn.replace('"', " ")


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=10)
@given(seed=SEEDS)
def test_the_linked_lesson_shows_the_answer(kind, seed):
    asked = question(kind, seed)
    lab = Visitor(asked.shown_in, asked.link)
    value = asked.facts.get("after") if asked.choices else asked.solution
    assert not lab.reply["rejected"] and (value is None or f">{EN.write(value)}<" in lab.html)


def test_mistakes_that_coincide_are_both_named():
    asked = question("read_matrix", 1)
    assert len(asked.mark(f"{asked.mistakes['transposed'].gives:.3f}").mistakes) == 2
    visitor, asked = Visitor("practice", "topic=matrix"), in_series("matrix", 1, 1)
    page = visitor.answer(f"{asked.mistakes['transposed'].gives:.3f}")
    assert "Each of these mistakes" in page and "Misreading the layout" in page


@pytest.mark.parametrize("kind", KINDS)
def test_no_known_mistake_is_marked_right(kind):
    drawn = [question(kind, seed) for seed in range(300)]
    assert len({(asked.link, asked.choices, asked.solution) for asked in drawn}) >= 4
    for asked in drawn:
        for value, _ in asked.mistakes.values():
            assert asked.mark(value if asked.choices else f"{value:.4f}").verdict == "wrong"
            assert asked.choices or abs(value - asked.solution) > APART > 2 * TOLERANCE


def test_all_means_every_lesson():
    lessons = {in_series("all", 1, at + 1).lesson for at in range(len(KINDS))}
    assert lessons == set(COURSE) == set(Homework().lessons)


@pytest.mark.parametrize(
    "written", ["0.25", "25%", "0,25", "1/4", " .25 ", "25,0 %", "１／４", "¼", "1,000/4,000"]
)
def test_spellings_of_a_quarter(written):
    assert read_number(written) == 0.25


@pytest.mark.parametrize("written", ["", "a", "1/0", "nan", "1e9999", "1..2", "%", "9" * 400])
def test_unreadable_answers(written):
    assert read_number(written) is None


def test_a_newcomer_climbs_from_a_box_to_macro_f1():
    visitor = Visitor("practice")
    for step in range(1, 7):
        assert f"Step {step} of 6" in visitor.html
        asked = in_series("basics", 1, step)
        assert "✓ Right" in visitor.answer(str(asked.solution))
        assert not re.search(r"\b(TP|FN|FP|TN)\b", visitor.html)
        visitor.do(("question", str(step + 1)))
    assert asked.solution == asked.facts["m"].macro_f1 and "first try: 6 of 6" in visitor.html


def test_a_hint_and_a_second_try_come_before_the_solution():
    visitor, asked = Visitor("practice", "topic=all&series=4"), in_series("all", 4, 1)
    wrong, solution = f"{asked.mistakes['wrong_class'].gives:.3f}", asked.written_solution(EN)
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
    visitor = Visitor("practice", language="ko")
    for number in range(2, 60):
        visitor.do(("given", "0"), ("check", ""), ("given", "\U0001f600" * 40))
        visitor.do(("help", "solution"), ("question", str(number)))
    names = [(f"name_{at}", "\U0001f600" * 39 + str(at)) for at in range(2)]
    for name in GOALS:
        visitor.do(("mode", "challenges"), ("challenge", name), ("pos", "\U0001f600" * 40))
    visitor.do(("challenge", "outvoted"), ("classes", "8"), *names)
    assert (
        len(visitor.query + json.dumps(visitor.private)) < LONGEST_QUERY
        and not visitor.reply["rejected"]
    )
    assert "58문제 중 0문제" in visitor.do(("mode", "questions"))


@pytest.mark.parametrize(
    "query",
    ["topic=none", "series=-1", "challenge=x", "mode=x"],
)
def test_a_bad_value_in_a_link_is_named_and_the_rest_is_kept(query):
    visitor = Visitor("practice", f"question=3&{query}")
    assert visitor.reply["rejected"] == [query.partition("=")[0]]
    assert visitor.link["question"] == "3" and visitor.link["topic"] == "basics"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("lesson", TOPICS)
def test_a_lesson_ends_with_what_it_has_taught(lesson, language):
    taught = list(COURSE)[: list(COURSE).index(lesson) + 1]
    t = Text(language)
    later = [name for name in ("dice", "roc_auc", "weighted_f1") if lesson in ("f1", "matrix")]
    for part in ("question-1", "question-2"):
        visitor = Visitor(lesson, part=part, language=language)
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


@pytest.mark.parametrize("name", GOALS)
def test_a_challenge_starts_unsolved_and_its_controls_solve_it(name):
    own = {*PracticeState.link_names(), "hints"}
    assert own.isdisjoint([*vars(GOALS[name].challenge.start), *GOALS[name].lab.actions])
    assert Visitor("practice", f"mode=challenges&challenge={name}", language="ko").do(
        ("hints", "2")
    )
    visitor = Visitor("practice", f"mode=challenges&challenge={name}")
    start = visitor.do(("hints", "2"))
    assert "Not yet" in start and start.count('class="hint"') == 2
    for control, _ in SOLUTIONS[name]:
        assert f'name="{control}"' in start or f'data-brush="{control.partition("_")[2]}"' in start
    assert "✓ Solved" in visitor.do(*SOLUTIONS[name]) and not visitor.reply["refusal"]
    assert "✓ Solved" in Visitor("practice", urlencode(visitor.link)).html
    assert "✓ Solved" in visitor.do(("mode", "homework"), ("mode", "challenges"))
    assert "Not yet" in visitor.do(("reset", "")) and "Solved: 1 of" in visitor.html


@pytest.mark.parametrize("onward", [("challenge", "meet"), ("restore", "mode=challenges")])
def test_a_challenge_solved_by_the_last_change_keeps_its_tick(onward):
    visitor = Visitor("practice", "mode=challenges&challenge=disagree")
    visitor.do(*SOLUTIONS["disagree"])
    assert visitor.reply["private"]["solved"] == ["disagree"]
    assert "Not yet" in visitor.do(onward) and "Solved: 1 of" in visitor.html


def test_a_released_link_to_a_challenge_opens_whole():
    link = "threshold=0.4&view=sample&separation=0.3&positives=12&negatives=2000&seed=7"
    link += "&mode=challenges&topic=dice&series=5&question=2&challenge=fine_curve"
    visitor = Visitor("practice", link)
    assert dict(parse_qsl(link)).items() <= visitor.link.items() and not visitor.reply["rejected"]
    visitor.do(("mode", "homework"))
    assert visitor.link["seed"] == "1"


def test_a_challenge_speaks_of_the_state_that_it_is_in():
    visitor = Visitor("practice", "mode=challenges&challenge=disagree")
    page = visitor.do(("hints", "2"), ("pinning", "off"), ("pos", "spam"), ("swap", ""))
    assert "No model is pinned" in page and "Macro-F1 also cares about “spam”" in page
    assert "The pinned model: F1" in visitor.do(("pinning", "on"), ("positives", "7"))
    assert "No model is pinned" not in visitor.do(("reset", ""))
