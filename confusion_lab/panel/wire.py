"""A frame as the browser receives it, whether from the route or through Streamlit."""

from collections.abc import Collection

from confusion_lab.figures.charts import Json
from confusion_lab.figures.frame import Frame
from confusion_lab.lessons.state import State


def encode(frame: Frame, state: State, refused: bool = False, known: str = "") -> Json:
    """`known` is the checksum of the template that the browser has, which is then left out."""
    html = frame.html()
    checksum = f"{hash(html.template):x}"  # another process disagrees, and then sends it again
    return {
        "query": state.query(),
        "checksum": checksum,
        "template": None if checksum == known else html.template,
        "values": html.values,
        "summary": frame.summary,
        "refused": refused,
    }


def figures(frame: Frame, known: Collection[str]) -> dict[str, Json]:
    """The frame's Plotly figures by key, but for those that the browser has."""
    return {chart.key: chart.figure() for chart in frame.charts() if chart.key not in known}
