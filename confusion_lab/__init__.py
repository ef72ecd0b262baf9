"""The Confusion Lab app. Only `evaluate` is public here; the library to build on is `metrics`."""

from importlib import import_module
from typing import Any

__version__ = "2.0.0"

# How the command tells the app its address on the classroom's network.
JOIN_URL_VARIABLE = "CONFUSION_LAB_JOIN_URL"


def __getattr__(name: str) -> Any:
    """`evaluate` loads when it is asked for, since the lessons must run without PyArrow."""
    if name == "evaluate":
        return import_module("confusion_lab.report.notebook").evaluate
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
