"""The three parts of the practice page."""

import secrets
from functools import partial
from typing import Any, get_args

import streamlit as st

from confusion_lab.figures.frame import Frame, Row
from confusion_lab.figures.markup import group
from confusion_lab.lessons.lesson import Lesson
from confusion_lab.lessons.state import State
from confusion_lab.panel import chrome, visit
from confusion_lab.panel.component import Panel
from confusion_lab.panel.page import PROSE_WIDTH, warn_of_link
from confusion_lab.practice import LARGEST_SEED, MOST_COPIES, worksheets
from confusion_lab.practice.challenges import CHALLENGES
from confusion_lab.practice.question import Marking, Question
from confusion_lab.practice.questions import TOPICS, in_series
from confusion_lab.practice.state import Mode, PracticeState


class PracticePage:
    """Making one shows the title and the switch between the parts."""

    def __init__(self) -> None:
        self.t, rejected = visit.text(), list[str]()
        if visit.arrival().keys() & PracticeState.model_fields.keys():
            st.session_state.practice, rejected = PracticeState.from_link(visit.arrival())
        self.state: PracticeState = st.session_state.setdefault("practice", PracticeState())
        link = self.state.link()
        if self.state.mode == "challenges":
            self._panel = Panel(CHALLENGES[self.state.challenge].lesson)
            link, rejected = self._panel.state.link() | link, rejected + self._panel.rejected
        chrome.header("practice", self.t, link, is_untouched=self.state == PracticeState())
        warn_of_link(rejected, self.t)
        self._bar = st.container(horizontal=True, vertical_alignment="center")
        modes = {mode: self.t(f"practice.modes.{mode}") for mode in get_args(Mode)}
        self._choose(self._bar.segmented_control, "mode", modes, required=True)

    def questions(self) -> None:
        t, state = self.t, self.state
        topics = {
            topic: t("practice.all" if topic == "all" else f"{topic}.title") for topic in TOPICS
        }
        self._choose(self._bar.selectbox, "topic", topics, width=260)
        fresh = {"series": secrets.randbelow(10**6), "question": 1}
        self._bar.button(t("practice.new_numbers"), on_click=self._go, kwargs=fresh)
        question = in_series(state.topic, state.series, state.question)
        name = f"{state.topic}-{state.series}-{state.question}"
        answers: dict[str, str] = st.session_state.setdefault("answers", {})
        first_tries: dict[str, bool] = st.session_state.setdefault("first_tries", {})
        with st.container(width=PROSE_WIDTH + 60, border=True):
            st.header(t("practice.question", number=state.question), anchor=False)
            st.markdown(question.prompt(t))
            self._figure(question)
            if (given := self._ask(question, name, answers.get(name))) is not None:
                answers[name] = given
            if name in answers:
                marking = question.mark(answers[name])
                if marking.verdict in ("right", "wrong"):
                    first_tries.setdefault(name, marking.verdict == "right")
                self._explain(question, marking)
            with st.container(horizontal=True, vertical_alignment="center"):
                for key, step in (("previous", -1), ("next", 1)):
                    to = {"question": state.question + step}
                    off = not 1 <= to["question"] <= 10**9
                    st.button(t(f"practice.{key}"), on_click=self._go, kwargs=to, disabled=off)
                if first_tries:
                    st.text(
                        t("practice.tally", right=sum(first_tries.values()), tried=len(first_tries))
                    )

    def challenges(self) -> None:
        t, name = self.t, self.state.challenge
        solved: set[str] = st.session_state.setdefault("solved", set())
        if CHALLENGES[name].is_solved(self._panel.state):
            solved.add(name)
        titles = {
            each: f"{number}. {t(f'challenges.{each}.title')}"
            for number, each in enumerate(CHALLENGES, start=1)
        }
        self._choose(self._bar.selectbox, "challenge", titles, width=300)
        following = [*CHALLENGES, *CHALLENGES][list(CHALLENGES).index(name) + 1]
        self._bar.button(t("practice.next"), on_click=self._go, kwargs={"challenge": following})
        self._bar.text(t("practice.solved", solved=len(solved), all=len(CHALLENGES)))
        self._panel.show(t)
        for number in (1, 2):
            hint = st.expander(t("practice.hint", number=number), key=f"hint-{name}-{number}")
            hint.markdown(t(f"challenges.{name}.hint_{number}"))

    def homework(self) -> None:
        t = self.t
        with st.container(width=PROSE_WIDTH):
            st.markdown(t("practice.homework.lead"))
            with st.container(horizontal=True):
                number = partial(st.number_input, persist_state="session")
                seed = number(t("practice.homework.seed"), 0, LARGEST_SEED, 1, key="seed")
                copies = number(t("practice.homework.copies"), 1, MOST_COPIES, 30, key="copies")

            def page(key: bool) -> str:
                return worksheets.printable(
                    worksheets.draw_sheets(int(seed), int(copies)), int(seed), t, key=key
                )

            with st.container(horizontal=True):
                for part in ("sheets", "key"):
                    label, name = t(f"practice.homework.{part}"), f"seed-{seed}-{part}.html"
                    st.download_button(
                        label, partial(page, part == "key"), name, "text/html", on_click="ignore"
                    )
            flags = f"--seed {seed} --copies {copies} --lang {t.language}"
            st.code(
                f"confusion-lab worksheet {flags} --out homework",
                language=None,
                wrap_lines=True,
            )

    def _figure(self, question: Question) -> None:
        rows = [Row("bare", [group("narrow", question.figure(self.t))])] if question.figure else []
        Panel(Lesson("question", State(), lambda *_: Frame(rows)), private=True).show(self.t)

    def _ask(self, question: Question, name: str, earlier: str | None) -> str | None:
        """The answer, in the run in which it is handed in."""
        t, label, key = self.t, self.t("practice.answer"), f"answer-{name}"
        with st.form(f"form-{name}", border=False):
            if question.choices:
                index = question.choices.index(earlier) if earlier in question.choices else None
                given = st.radio(
                    label, question.choices, index, format_func=lambda choice: t(choice), key=key
                )
            else:
                hint = t("practice.formats")
                given = st.text_input(
                    label, earlier or "", 60, key, placeholder=hint, autocomplete="off"
                )
            return (
                (given or "")
                if st.form_submit_button(t("practice.check"), type="primary")
                else None
            )

    def _explain(self, question: Question, marking: Marking) -> None:
        t, verdict = self.t, marking.verdict
        if verdict not in ("right", "wrong"):
            st.info(
                t(
                    "practice.verdicts.unchosen"
                    if question.choices
                    else f"practice.verdicts.{verdict}"
                )
            )
            return
        words = t(f"practice.verdicts.{verdict}", answer=question.solution(t))
        if marking.mistakes:
            words += " " + t(
                "practice.one_mistake" if len(marking.mistakes) == 1 else "practice.several"
            )
            words += "".join(f"\n- {t(f'questions.mistakes.{name}')}" for name in marking.mistakes)
        (st.success if verdict == "right" else st.error)(words)
        st.markdown(question.working(t))
        label = t("practice.see_it", title=t(f"{question.lesson}.title"))
        link = question.state.link() | visit.view_link()
        st.page_link(visit.script_of(question.lesson), label=f"**{label} →**", query_params=link)

    def _choose(self, widget: Any, field: str, options: dict[str, str], **style: object) -> None:
        key = f"practice-{field}-{self.t.language}"
        st.session_state[key] = getattr(self.state, field)
        widget(
            self.t(f"practice.{field}"),
            list(options),
            format_func=options.get,
            key=key,
            on_change=lambda: self._go(**{field: st.session_state[key]}),
            label_visibility="collapsed",
            **style,
        )

    def _go(self, **changes: object) -> None:
        restart = {"question": 1} if "topic" in changes else {}
        st.session_state.practice = self.state.but(**restart, **changes)
