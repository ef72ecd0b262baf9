"""The scripts and styles that a host serves from one folder, with `plotly.min.js` beside them."""

from functools import cache
from pathlib import Path

from confusion_lab.figures.styles import stylesheet
from confusion_lab.live.markup import PACKAGE

FOLDER = Path(__file__).parent / "static"
ICON = FOLDER / "icon.svg"


@cache
def scripts_and_styles() -> dict[str, bytes]:
    """Any folder's own `script.js` is served under that folder's name, and runs on every page."""
    shared = sorted([*PACKAGE.glob("live/static/*.js"), *FOLDER.glob("*.js")])
    own = {path.parent.name: path for path in sorted(PACKAGE.rglob("script.js"))}
    features = "".join(f'export {{ listen as {name} }} from "./{name}.js";\n' for name in own)
    styles = [FOLDER / f"{name}.css" for name in ("page", "stepper", "projector", "map")]
    sheets = [stylesheet(), *(path.read_text("utf-8") for path in styles)]
    return {
        **{path.name: path.read_bytes() for path in shared},
        **{f"{name}.js": path.read_bytes() for name, path in own.items()},
        "features.js": features.encode(),
        "lab.css": "\n".join(sheets).encode(),
    }
