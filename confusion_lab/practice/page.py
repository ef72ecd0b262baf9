"""The practice page: questions, challenges and homework."""

from collections.abc import Callable
from functools import lru_cache, partial
from operator import attrgetter
from typing import get_args

from confusion_lab.figures.controls import Button, buttons, choice, dropdown
from confusion_lab.figures.layout import bare, heading, note, words
from confusion_lab.lessons import path_of
from confusion_lab.lessons.shared.question_parts import measure_name
from confusion_lab.live.frame import Card, Frame, Row
from confusion_lab.live.markup import Html, Macros, group, paragraph
from confusion_lab.live.page import File, LivePage
from confusion_lab.live.state import Refusal, pick
from confusion_lab.practice import LARGEST_SEED, MOST_COPIES
from confusion_lab.practice.attempt import CONTROLS
from confusion_lab.practice.card import link, question_card
from confusion_lab.practice.questions import BASICS, GOALS, TOPICS
from confusion_lab.practice.state import HINTS, LAST_NUMBER, Mode, PracticeState
from confusion_lab.text import Text

MACROS = Macros(__file__)


def draw(state: PracticeState, t: Text) -> Frame:
    modes = {mode: t(f"practice.modes.{mode}") for mode in get_args(Mode)}
    switch = choice("mode", t("practice.mode"), modes, state.mode)
    parts = {"questions": _questions, "challenges": _challenge, "homework": _homework}
    return parts[state.mode](state, switch, t)


def _questions(state: PracticeState, switch: Html, t: Text) -> Frame:
    asked, attempt, number, memory = state.asked, state.attempt, state.question, state.private
    title = t("practice.question", number=number)
    onward = [Button("question", str(number % LAST_NUMBER + 1), t("practice.next"))]
    if state.topic == "basics":
        step = (number - 1) % len(BASICS) + 1
        title = t("practice.step", step=step, steps=len(BASICS))
        if step == len(BASICS) and attempt.is_over(asked):
            onward = [Button("topic", asked.lesson, t("practice.bigger")), *onward]
    if number > 1:
        onward.append(Button("question", str(number - 1), t("practice.previous")))
    card = question_card(title, asked, attempt, onward, t)
    below = [buttons(t("practice.series"), [Button("another", "", t("practice.new_numbers"))])]
    if memory.tried:
        below.append(note(t("practice.tally", right=memory.right, tried=memory.tried)))
    if attempt.is_over(asked):
        href = f"./{path_of(asked.shown_in)}?{asked.link}"
        below.append(link(href, t("practice.see_it", title=t(f"{asked.shown_in}.title"))))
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
    topics |= {lesson: t(f"{lesson}.title") for lesson in TOPICS}
    topics["all"] = t("practice.all")
    if chosen not in topics:
        topics[chosen] = ", ".join(t(f"{lesson}.short_title") for lesson in chosen.split(","))
    return topics


def _challenge(state: PracticeState, switch: Html, t: Text) -> Frame:
    challenge, lab = state.goal.challenge, state.goal.lab.draw(state.lab, t)
    status = "solved" if challenge.is_solved(state.lab) else "open"
    watched = " · ".join(
        f"{measure_name(path.rpartition('.')[2], t)} {t.write(attrgetter(path)(state.lab))}"
        for path in challenge.watches
    )
    remark = challenge.remark(state.lab)
    goal = [
        heading(state.goal.words("goal", state.lab, t)),
        paragraph(f"badge {status}", t(f"practice.status.{status}")),
        paragraph("note watched", watched),
        paragraph("note watched", remark and state.goal.words(remark, state.lab, t)),
    ]
    rows = [
        bare(group("chooser", switch, *_chooser(state.challenge, state.solved, t))),
        Row("goal", goal),
        *(each for each in lab.rows if not each.css_class.startswith("bare")),
        bare(*_help(state, t)),
    ]
    return Frame(rows, f"{t(f'practice.status.{status}')}. {lab.summary}", lab.more)


@lru_cache(maxsize=128)
def _chooser(chosen: str, solved: frozenset[str], t: Text) -> tuple[Html, Html]:
    """Drawing it afresh would cost as much as the rest of a drag's frame."""
    titles = {}
    for place, (name, goal) in enumerate(GOALS.items(), start=1):
        title = goal.words("title", goal.challenge.start, t)
        titles[name] = f"{place}. {title} ✓" if name in solved else f"{place}. {title}"
    chooser = dropdown("challenge", t("practice.challenge"), titles, chosen)
    return chooser, note(t("practice.solved", solved=len(solved), all=len(GOALS)))


def _help(state: PracticeState, t: Text) -> Card:
    names, given = list(GOALS), state.private.hints.get(state.challenge, 0)
    following = names[(names.index(state.challenge) + 1) % len(names)]
    # The last press puts the hints away, so that the button and its focus stay.
    label = t("practice.hint", number=given + 1) if given < HINTS else t("practice.hide_hints")
    options = [
        Button("challenge", following, t("practice.next")),
        Button("hints", str((given + 1) % (HINTS + 1)), label),
        Button("reset", "", t("app.reset")),
    ]
    hints = [state.goal.words(f"hint_{at + 1}", state.lab, t) for at in range(given)]
    actions = buttons(t("practice.actions"), options, own_style="actions")
    return [actions, *(paragraph("hint", hint) for hint in hints)]


def _homework(state: PracticeState, switch: Html, t: Text) -> Frame:
    homework = state.homework
    flags = f"--seed {homework.seed} --copies {homework.copies} --lang {t.language}"
    if homework.lessons != tuple(TOPICS):
        flags += f" --lessons {','.join(homework.lessons)}"
    taught = [
        Button("taught", name, t(f"{name}.short_title"), name in homework.lessons)
        for name in TOPICS
    ]
    download = Button("download", "homework", t("practice.homework.download"))
    boxes = MACROS.stencil("numbers", t=t, largest_seed=LARGEST_SEED, most_copies=MOST_COPIES)
    card = [
        words(t("practice.homework.lead")),
        boxes.fill({"seed": str(homework.seed), "copies": str(homework.copies)}),
        buttons(t("practice.homework.lessons"), taught, is_titled=True, own_style="taught"),
        buttons(t("practice.actions"), [download], own_style="actions"),
        note(t("practice.homework.inside")),
        Html("<p><code><?></code></p>", [f"confusion-lab worksheet {flags} --out homework"]),
    ]
    return Frame([Row("bare column", [group("chooser", switch)]), Row("column homework", card)])


def _homework_file(state: PracticeState, t: Text) -> File:
    from confusion_lab.practice.worksheets import zipped  # Few visitors need its imports.

    return zipped(state.homework, t)


def _file_of_the_lab(name: str, state: PracticeState, t: Text) -> File:
    if state.mode != "challenges" or name not in state.goal.lab.files:
        raise Refusal("app.refused.missing")
    return state.goal.lab.files[name](state.lab, t)


def _change_question(state: PracticeState, control: str, value: str) -> PracticeState:
    if control in CONTROLS:
        return state.answered(control, value)
    moves: dict[str, dict[str, object]] = {
        "question": {"question": value},
        "topic": {"topic": value, "question": 1},
        "another": {"series": state.series % LAST_NUMBER + 1},
    }
    return state.but(**pick(moves, control))


def _change_challenge(state: PracticeState, control: str, value: str) -> PracticeState:
    if control == "hints":
        return state.remembering(hints=state.private.hints | {state.challenge: value})
    lab = state.goal.challenge.start
    if control != "reset":
        lab = state.goal.lab.change(state.lab, control, value)
    # A link or Undo may replace the lab next, so what this change solves is noted at once.
    after = state.but(lab=lab)
    return after.remembering(solved=state.solved | after.solved)


def _change_homework(state: PracticeState, control: str, value: str) -> PracticeState:
    if control != "taught":
        return state.but(homework=state.homework.but(**{control: value}))
    if not (lessons := {*state.homework.lessons} ^ {value}):
        raise Refusal("practice.homework.no_lesson")
    return state.but(homework=state.homework.but(lessons=lessons))


class PracticePage(LivePage[PracticeState]):
    """The mode decides what a control means, since a challenge has all the controls of its lab."""

    def change(self, state: PracticeState, control: str, value: str) -> PracticeState:
        if control == "restore":
            return self.restore(value)[0].but(private=state.private)
        if control in ("mode", "challenge"):
            return state.turned(**{control: value})
        by_mode = {
            "questions": _change_question,
            "challenges": _change_challenge,
            "homework": _change_homework,
        }
        return by_mode[state.mode](state, control, value)


FILES: dict[str, Callable[[PracticeState, Text], File]] = {
    name: partial(_file_of_the_lab, name) for goal in GOALS.values() for name in goal.lab.files
}
PRACTICE = PracticePage(PracticeState(), draw, files=FILES | {"homework": _homework_file})
