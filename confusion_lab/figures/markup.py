"""The templates, and the stylesheet that dresses them."""

import math
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from confusion_lab.text import count, percent

FOLDER = Path(__file__).parent
SHEETS = ("palette", "layout", "controls", "figures", "lessons")


def environment(*folders: Path) -> Environment:
    """An autoescaping environment. Line breaks between tags are dropped, to keep frames small."""

    def source(name: str) -> str | None:
        for path in (folder / name for folder in (*folders, FOLDER / "templates")):
            if path.is_file():
                return re.sub(r"(?<=[>}])\n\s*(?=[<{])", "", path.read_text(encoding="utf-8"))
        return None

    made = Environment(loader=FunctionLoader(source), autoescape=True, undefined=StrictUndefined)
    made.filters |= {"count": count, "percent": percent, "width": _width}
    made.tests["nan"] = math.isnan
    return made


@cache
def macro(template: str, name: str) -> Callable[..., Markup]:
    """One macro of `templates/<template>.html`, as a function."""
    found: Callable[..., Markup] = getattr(_module(template), name)
    return found


def stylesheet() -> str:
    return "\n".join((FOLDER / "static" / f"{name}.css").read_text("utf-8") for name in SHEETS)


def heading(words: str) -> Markup:
    return Markup("<h2>{}</h2>").format(words)


def note(words: str, kind: str = "note") -> Markup:
    """A paragraph: a quiet `note`, or the `sentence answer` that says what a state shows."""
    return Markup('<p class="{}">{}</p>').format(kind, words)


def sentence(words: str) -> Markup:
    return note(words, "sentence answer")


def group(kind: str, *blocks: Markup) -> Markup:
    return Markup('<div class="{}">{}</div>').format(kind, Markup().join(blocks))


@cache
def _module(template: str) -> Any:
    return environment().get_template(f"{template}.html").module


def _width(share: float) -> Markup:
    """A share as a CSS percentage; an undefined one takes no room."""
    return Markup("0%" if math.isnan(share) else f"{100 * min(max(share, 0), 1):.2f}%")
