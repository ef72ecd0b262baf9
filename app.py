"""Confusion Lab. Start it with `streamlit run app.py`."""

import streamlit as st

from confusion_lab.web import navigation, server


def main() -> None:
    navigation.run()


# With a callable entry, direct links work on a cold server despite the pages/ folder.
app = st.App(main, middleware=server.middleware(), lifespan=server.lifespan)
