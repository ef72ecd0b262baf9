"""Confusion Lab. Start it with `streamlit run app.py`."""

import streamlit as st

from confusion_lab.lessons import COURSE
from confusion_lab.panel import chrome, server
from confusion_lab.practice.challenges import CHALLENGES

LIVE = COURSE | {challenge.lesson.name: challenge.lesson for challenge in CHALLENGES.values()}


def main() -> None:
    chrome.navigate()


# With a callable entry, direct links work on a cold server despite the pages/ folder.
app = st.App(main, middleware=server.middleware(LIVE), lifespan=server.lifespan)
