"""The parts of the predictions page. A visitor's file never touches the frame routes."""

import secrets
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from confusion_lab.lessons.lesson import Lesson
from confusion_lab.panel import chrome, visit
from confusion_lab.panel.component import Panel
from confusion_lab.panel.markdown import literal
from confusion_lab.panel.page import warn_of_link
from confusion_lab.predictions import NO_COLUMN, SAMPLES, Choices
from confusion_lab.predictions.choices import STAGES, Progress, Stage
from confusion_lab.report.desk import Desk
from confusion_lab.report.exports.data import csv_report, json_report
from confusion_lab.report.exports.snippet import sklearn_lines
from confusion_lab.report.html import html_report
from confusion_lab.report.view import ReportState, ReportView

Job = Callable[[Desk, Progress], None]
OWN_FILE = "own file"


@st.cache_resource(scope="session", on_release=Desk.clear, show_spinner=False)
def _desk() -> Desk:
    """Emptied the moment the visitor disconnects; session state would linger for minutes."""
    return Desk()


class PredictionsPage:
    def __init__(self) -> None:
        self.t, self.desk = visit.text(), _desk()
        asked = visit.arrival().get("sample")
        # A sample that went with a lost connection is simply opened again.
        wanted = asked or (None if self.desk.source else st.session_state.get("opened"))
        if wanted in SAMPLES and self.desk.source != SAMPLES[wanted].path:
            st.session_state.setdefault("job", _sample_job(wanted))
        self._top = st.container(gap="xxsmall")
        self._bad_link = ["sample"] * (asked is not None and asked not in SAMPLES)

    def intake(self) -> None:
        """Upload, paste or pick a sample; then whatever slow work is due, with its progress."""
        t = self.t
        upload, other = st.columns(2)
        key = f"upload-{st.session_state.get('uploads', 0)}"
        upload.file_uploader(t("predictions.upload"), key=key, on_change=_take_upload, args=(key,))
        with other.container(gap="xsmall"):
            st.caption(t("predictions.or"))
            with st.container(horizontal=True, gap="xsmall"):
                with st.popover(t("predictions.paste")), st.form("paste", border=False, width=420):
                    st.text_area(t("predictions.paste_here"), key="pasted", height=180)
                    st.form_submit_button(
                        t("predictions.read"), on_click=_take_paste, type="primary"
                    )
                for name, sample in SAMPLES.items():
                    st.button(sample.title(t), on_click=_queue, args=(_sample_job(name),))
        self._work()
        sample_link = {"sample": self._sample} if self._sample else {}
        with self._top:
            chrome.header("predictions", t, sample_link)
            st.markdown(t("predictions.lead"))
            warn_of_link(self._bad_link, t)
        if self.desk.refused:
            name, problem = self.desk.refused
            st.error(literal(f"{name}: {problem.notice.render(t)}"))

    def choices(self) -> None:
        """What was guessed, each in a box that overrules it."""
        t, desk = self.t, self.desk
        if desk.source is None:
            if st.session_state.get("opened") == OWN_FILE:
                st.info(t("predictions.dropped"))
            st.markdown(t("predictions.formats"))
            return
        with st.container(border=True, gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"**{literal(desk.name)}**", width="content")
                st.button(
                    t("predictions.forget"),
                    type="tertiary",
                    on_click=_queue,
                    args=(_forget,),
                )
            if self._sample:
                st.caption(f"{SAMPLES[self._sample].about(t)} {SAMPLES[self._sample].credit(t)}")
            with st.container(horizontal=True):
                self._boxes()
            self._details()
        if desk.problem:
            is_question = ".which_" in desk.problem.notice.key
            (st.info if is_question else st.error)(literal(desk.problem.notice.render(t)))
        for notice in desk.view.report_at(ReportState()).reading.warnings if desk.view else ():
            st.warning(literal(notice.render(t)))

    def report(self) -> None:
        """The report, which alone reruns during a drag, and its downloads."""
        if self.desk.view:
            actions: dict[str, Callable[[ReportState, str], ReportState]] = {
                "best": lambda state, goal: self._view.jump(state, goal),
                "point": lambda state, place: self._view.point(state, place),
            }
            name = st.session_state.report_name
            lesson = Lesson(name, ReportState(), lambda *shown: self._view.draw(*shown), actions)
            panel = Panel(lesson, private=True)
            self._live(panel)
            self._downloads(panel)
        st.caption(self.t("predictions.privacy"))

    @st.fragment
    def _live(self, panel: Panel[ReportState]) -> None:
        if self.desk.view is None:
            st.rerun()
        panel.show(self.t)
        lines = st.expander(self.t("predictions.sklearn"), key="sklearn", on_change="rerun")
        if lines.open:
            lines.code(sklearn_lines(self._view.report_at(panel.state), self.desk.name))

    def _downloads(self, panel: Panel[ReportState]) -> None:
        t, home = self.t, visit.home_url()
        exports: dict[str, Callable[[], str | bytes]] = {
            "html": lambda: html_report(self._view.report_at(panel.state), t, home, panel.state),
            "json": lambda: json_report(self._view.report_at(panel.state), t),
            "csv": lambda: csv_report(self._view.report_at(panel.state)).encode("utf-8-sig"),
        }
        with st.container(horizontal=True):
            for kind, make in exports.items():
                label = t("predictions.download", kind=kind.upper())
                st.download_button(label, make, f"report.{kind}", on_click="ignore")

    @property
    def _view(self) -> ReportView:
        """Looked up at each use, so that no callback keeps the data once the desk is clear."""
        if self.desk.view is None:
            raise ValueError("the file is gone")
        return self.desk.view

    @property
    def _sample(self) -> str | None:
        return self.desk.source.stem if isinstance(self.desk.source, Path) else None

    def _work(self) -> None:
        bar = st.empty()
        if "job" not in st.session_state:
            return

        def progress(stage: Stage) -> None:
            bar.progress(
                (STAGES.index(stage) + 0.5) / len(STAGES), self.t(f"reading.stage.{stage}")
            )

        # A click during the work interrupts this run; the job stays queued for the next.
        job, before = st.session_state.job, self.desk.view
        job(self.desk, progress)
        if st.session_state.get("job") is job:
            del st.session_state.job
        if self.desk.source is not None:
            st.session_state.opened = self._sample or OWN_FILE
        if self.desk.view is not before:
            Panel.forget(st.session_state.get("report_name", ""))
            st.session_state.report_name = f"report-{secrets.token_hex(4)}"
        bar.empty()

    def _boxes(self) -> None:
        t, desk = self.t, self.desk
        sheets = desk.table.sheets if desk.table else desk.problem.options if desk.problem else ()
        if len(sheets) > 1:
            self._box("sheet", {name: name for name in sheets})
        if desk.table is None or desk.guess is None:
            return
        columns, none = (
            {name: name for name in desk.table.names},
            {NO_COLUMN: t("predictions.none")},
        )
        self._box("truth", columns)
        self._box("prediction", none | columns)
        self._box("scores", columns)
        self._box("count", none | columns)
        self._box("positive", {name: name for name in desk.guess.classes})

    def _details(self) -> None:
        t, table = self.t, self.desk.table
        details = st.expander(
            t("predictions.details"), key="details", on_change="rerun", type="compact"
        )
        if table is None or not details.open:
            return
        with details:
            with st.container(horizontal=True):
                for choice, options in (
                    ("letter_case", ("merge", "keep")),
                    ("na", ("missing", "class")),
                ):
                    self._box(
                        choice, {option: t(f"predictions.options.{option}") for option in options}
                    )
            st.dataframe(dict(zip(table.names, zip(*table.preview, strict=True), strict=True)))

    def _box(self, choice: str, options: Mapping[str, str]) -> None:
        shown = getattr(self.desk.guess.choices if self.desk.guess else Choices(), choice)
        # The options are in the key, since a box keeps the labels that it was made with.
        key = f"choice-{choice}-{hash(tuple(options.items()))}"
        widget: Any = st.multiselect if choice == "scores" else partial(st.selectbox, index=None)
        if choice == "scores":
            st.session_state[key] = [name for name in shown or () if name in options]
        else:
            st.session_state[key] = shown if shown in options else None

        def chosen() -> None:
            value = st.session_state[key]
            value = tuple(value) if choice == "scores" else value
            _queue(lambda desk, progress: desk.choose(choice, value, progress))

        label = self.t(f"predictions.choices.{choice}")
        hint = self.t("predictions.none" if choice == "scores" else "predictions.choose")
        width = 330 if choice in ("scores", "letter_case", "na") else 190
        widget(
            label,
            list(options),
            format_func=options.get,
            key=key,
            on_change=chosen,
            placeholder=hint,
            width=width,
        )


def _queue(job: Job) -> None:
    st.session_state.job = job


def _forget(desk: Desk, _: Progress) -> None:
    desk.clear()
    st.session_state.opened = None


def _opening(name: str, source: bytes | Path) -> Job:
    return lambda desk, progress: desk.open(name, source, progress)


def _sample_job(name: str) -> Job:
    return _opening(SAMPLES[name].path.name, SAMPLES[name].path)


def _take_paste() -> None:
    _queue(_opening("pasted.txt", st.session_state.pasted.encode(errors="replace")))


def _take_upload(key: str) -> None:
    """Move the file out of Streamlit's store, which would keep it after the visitor has left."""
    if (file := st.session_state[key]) is None:
        return
    _queue(_opening(file.name, file.getvalue()))
    st.session_state.uploads = st.session_state.get("uploads", 0) + 1
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)
