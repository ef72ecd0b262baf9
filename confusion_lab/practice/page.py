"""The practice page: questions, challenges and homework."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from operator import attrgetter
from typing import get_args
from urllib.parse import urlencode

from confusion_lab.figures.controls import Button, buttons, choice, dropdown
from confusion_lab.figures.frame import Card, Frame, Row
from confusion_lab.figures.markup import Html, group, heading, note, stencil
from confusion_lab.lessons import COURSE, path_of
from confusion_lab.lessons.lesson import File, Lesson, pick
from confusion_lab.lessons.state import Refusal
from confusion_lab.practice import FIRST_SEVEN, LARGEST_SEED, MOST_COPIES
from confusion_lab.practice.attempt import CONTROLS
from confusion_lab.practice.card import link, question_card
from confusion_lab.practice.ladder import LADDER
from confusion_lab.practice.parts import measure_name
from confusion_lab.practice.questions import CHALLENGES, TOPICS
from confusion_lab.practice.state import HINTS, LAST_NUMBER, Homework, Mode, PracticeState
from confusion_lab.text import Text


def draw(state: PracticeState, t: Text) -> Frame:
    modes = {mode: t(f"practice.modes.{mode}") for mode in get_args(Mode)}
    switch = choice("mode", t("practice.mode"), modes, state.mode)
    parts = {"questions": _questions, "challenges": _challenge, "homework": _homework}
    return parts[state.mode](state, switch, t)


def _questions(state: PracticeState, switch: Html, t: Text) -> Frame:
    asked, attempt, number, memory = state.asked, state.attempt, state.question, state.memory
    title = t("practice.question", number=number)
    onward = [Button("question", str(number % LAST_NUMBER + 1), t("practice.next"))]
    if state.topic == "basics":
        step = (number - 1) % len(LADDER) + 1
        title = t("practice.step", step=step, steps=len(LADDER))
        if step == len(LADDER) and attempt.is_over(asked):
            onward = [Button("topic", "f1", t("practice.bigger")), *onward]
    if number > 1:
        onward.append(Button("question", str(number - 1), t("practice.previous")))
    card = question_card(title, asked, attempt, onward, t)
    below = [buttons(t("practice.series"), [Button("another", "", t("practice.new_numbers"))])]
    if memory.tried:
        below.append(note(t("practice.tally", right=memory.right, tried=memory.tried)))
    if attempt.is_over(asked):
        href = f"./{path_of(asked.lesson)}?{urlencode(asked.state.link())}"
        below.append(link(href, t("practice.see_it", title=t(f"{asked.lesson}.title"))))
    topics = dropdown("topic", t("practice.topic"), _topics(state.topic, t), state.topic)
    rows = [
        Row("bare column", [group("chooser", switch, topics)]),
        Row("column", [card.html]),
        Row("bare column", [group("footer", *below)]),
    ]
    return Frame(rows, card.verdict or title)


def _topics(chosen: str, t: Text) -> dict[str, str]:
    """Every topic on offer, and the link's own list of lessons if it is not among them."""
    topics = {"basics": t("practice.basics")}
    topics |= {lesson: t(f"{lesson}.title") for lesson in COURSE if lesson in TOPICS}
    if TOPICS.keys() <= set(FIRST_SEVEN):
        topics["all"] = t("practice.all")
    else:
        topics |= {"all": t("practice.first_seven"), ",".join(TOPICS): t("practice.all")}
    if chosen not in topics:
        topics[chosen] = ", ".join(t(f"{lesson}.short_title") for lesson in chosen.split(","))
    return topics


def _challenge(state: PracticeState, switch: Html, t: Text) -> Frame:
    challenge, inner, solved = CHALLENGES[state.challenge], state.inner, frozenset(state.solved)
    lab = challenge.lesson.draw(inner, t)
    status = "solved" if challenge.is_solved(inner) else "open"
    watched = " · ".join(
        f"{measure_name(path.rpartition('.')[2], t)} {t.write(attrgetter(path)(inner))}"
        for path in challenge.watches
    )
    remark = challenge.remark(inner)
    goal = [
        heading(challenge.words("goal", inner, t)),
        note(t(f"practice.status.{status}"), f"badge {status}"),
        note(watched, "note watched"),
        note(remark and challenge.words(remark, inner, t), "note watched"),
    ]
    rows = [
        Row("bare", [group("chooser", switch, *_chooser(state.challenge, solved, t))]),
        Row("goal", goal),
        *(row for row in lab.rows if not {"stage", "pinned"}.isdisjoint(row.kind.split())),
        Row("bare", _help(state, t)),
    ]
    return Frame(rows, f"{t(f'practice.status.{status}')}. {lab.summary}", lab.more)


@lru_cache(maxsize=128)
def _chooser(chosen: str, solved: frozenset[str], t: Text) -> tuple[Html, Html]:
    """Drawing it afresh would cost as much as the rest of a drag's frame."""
    titles = {
        name: f"{number}. {t(f'{each.text}.{name}.title')}{' ✓' * (name in solved)}"
        for number, (name, each) in enumerate(CHALLENGES.items(), start=1)
    }
    chooser = dropdown("challenge", t("practice.challenge"), titles, chosen)
    tally = note(t("practice.solved", solved=len(solved), all=len(CHALLENGES)))
    return chooser, tally


def _help(state: PracticeState, t: Text) -> Card:
    names, shown = list(CHALLENGES), state.memory.hints.get(state.challenge, 0)
    following = names[(names.index(state.challenge) + 1) % len(names)]
    # The last press puts the hints away, so that the button and its focus stay.
    label = t("practice.hint", number=shown + 1) if shown < HINTS else t("practice.hide_hints")
    options = [
        Button("challenge", following, t("practice.next")),
        Button("hints", str((shown + 1) % (HINTS + 1)), label),
        Button("reset", "", t("app.reset")),
    ]
    hints = [
        note(CHALLENGES[state.challenge].words(f"hint_{at + 1}", state.inner, t), "hint")
        for at in range(shown)
    ]
    return [buttons(t("practice.actions"), options, "actions"), *hints]


def _homework(state: PracticeState, switch: Html, t: Text) -> Frame:
    seed, copies, lessons = vars(state.inner).values()
    flags = f"--seed {seed} --copies {copies} --lang {t.language}"
    if lessons != FIRST_SEVEN:
        flags += f" --lessons {','.join(lessons)}"
    taught = [
        Button("taught", name, t(f"{name}.short_title"), name in lessons)
        for name in COURSE
        if name in TOPICS
    ]
    download = Button("download", "homework", t("practice.homework.download"))
    numbers = {"seed": str(seed), "copies": str(copies)}
    card = [
        note(t("practice.homework.lead"), ""),
        stencil("practice", "numbers", t, LARGEST_SEED, MOST_COPIES).fill(numbers),
        buttons(t("practice.homework.lessons"), taught, "titled taught"),
        buttons(t("practice.actions"), [download], "actions"),
        note(t("practice.homework.inside")),
        Html("<p><code><?></code></p>", f"confusion-lab worksheet {flags} --out homework"),
    ]
    return Frame([Row("bare column", [group("chooser", switch)]), Row("column homework", card)])


def _homework_file(state: PracticeState, t: Text) -> File:
    from confusion_lab.practice.worksheets import zipped  # Few visitors need its imports.

    if not isinstance(state.inner, Homework):
        raise Refusal("app.refused.missing")
    return zipped(state.inner, t)


def _file_of_the_lab(name: str, state: PracticeState, t: Text) -> File:
    files = CHALLENGES[state.challenge].lesson.files
    if state.mode != "challenges" or name not in files:
        raise Refusal("app.refused.missing")
    return files[name](state.inner, t)


def _change_homework(homework: Homework, control: str, value: str) -> Homework:
    if control != "taught":
        return homework.but(**{control: value})
    if not (lessons := {*homework.lessons} ^ {value}):
        raise Refusal("practice.homework.no_lesson")
    return homework.but(lessons=lessons)


@dataclass(frozen=True, eq=False)
class PracticePage(Lesson[PracticeState]):
    """A control that is not the page's own goes to the challenge's lesson, or to the homework."""

    def change(self, state: PracticeState, control: str, value: str) -> PracticeState:
        if control == "restore":
            return self.restore(value)[0]
        if control in ("mode", "challenge"):
            return state.turned(**{control: value})
        if state.mode == "homework":
            return state.but(inner=_change_homework(state.inner, control, value))
        if state.mode == "challenges":
            if control == "hints":
                return state.remembering(hints=state.memory.hints | {state.challenge: value})
            challenge = CHALLENGES[state.challenge]
            inner = challenge.opening
            if control != "reset":
                inner = challenge.lesson.change(state.inner, control, value)
            return state.remembering(solved=state.solved).but(inner=inner)
        if control in CONTROLS:
            return state.answered(control, value)
        moves: dict[str, dict[str, object]] = {
            "question": {"question": value},
            "topic": {"topic": value, "question": 1},
            "another": {"series": state.series % LAST_NUMBER + 1},
        }
        return state.but(**pick(moves, control))


FILES: dict[str, Callable[[PracticeState, Text], File]] = {
    name: partial(_file_of_the_lab, name)
    for each in CHALLENGES.values()
    for name in each.lesson.files
}
PRACTICE = PracticePage(
    "practice", PracticeState(topic="basics"), draw, files=FILES | {"homework": _homework_file}
)
