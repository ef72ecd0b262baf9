"""A frame as the browser receives it, whether from the route or through Streamlit."""

import zlib
from collections.abc import Collection, Sequence
from itertools import chain, repeat

from confusion_lab.figures.charts import Json
from confusion_lab.figures.frame import Frame
from confusion_lab.lessons.state import State


def encode(frame: Frame, state: State, refused: bool = False, known: Sequence[str] = ()) -> Json:
    """`known` holds the checksums of the parts that the browser has; those are left out."""
    parts = frame.parts()
    sums = [f"{zlib.crc32(part.encode()):x}" for part in parts]
    fresh = zip(parts, sums, chain(known, repeat("")), strict=False)
    return {
        "query": state.query(),
        "parts": [None if now == before else part for part, now, before in fresh],
        "sums": ".".join(sums),
        "summary": frame.summary,
        "refused": refused,
    }


def figures(frame: Frame, known: Collection[str]) -> dict[str, Json]:
    """The frame's Plotly figures by key, but for those that the browser has."""
    return {chart.key: chart.figure() for chart in frame.charts() if chart.key not in known}
