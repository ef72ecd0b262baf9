"""The styles of every figure, as one sheet."""

from functools import cache
from pathlib import Path

from confusion_lab.live.markup import PACKAGE

FOLDER = Path(__file__).parent / "static"
SHARED = ("palette", "layout", "controls", "figures", "charts")


@cache
def stylesheet() -> str:
    """The shared sheets come first, so that a folder's own `style.css` can overrule them."""
    sheets = [FOLDER / f"{name}.css" for name in SHARED] + sorted(PACKAGE.rglob("style.css"))
    return "\n".join(sheet.read_text("utf-8") for sheet in sheets)
