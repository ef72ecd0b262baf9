"""The scripts and styles that a host serves from one folder, with `plotly.min.js` beside them."""

from functools import cache
from pathlib import Path

from confusion_lab.figures.styles import stylesheet
from confusion_lab.live.markup import PACKAGE

FOLDER = Path(__file__).parent / "static"
ICON = FOLDER / "icon.svg"
WITH_SCRIPTS = ("live", "course", "classroom")
SHEETS = ("page", "stepper", "projector", "map", "lecture")


@cache
def scripts_and_styles() -> dict[str, bytes]:
    """Any folder's own `script.js` is served under that folder's name, and runs on every page."""
    shared = [path for name in WITH_SCRIPTS for path in sorted(PACKAGE.glob(f"{name}/static/*.js"))]
    own = {path.parent.name: path for path in sorted(PACKAGE.rglob("script.js"))}
    # The course's script runs first, since others build on its stepper.
    order = sorted(own, key=lambda name: name != "course")
    features = "".join(f'import {{ listen as {name} }} from "./{name}.js";\n' for name in order)
    features += f"export const features = [{', '.join(order)}];\n"
    return {
        **{path.name: path.read_bytes() for path in shared},
        **{f"{name}.js": path.read_bytes() for name, path in own.items()},
        "features.js": features.encode(),
        "lab.css": all_styles().encode(),
    }


def all_styles() -> str:
    own = [(FOLDER / f"{name}.css").read_text("utf-8") for name in SHEETS]
    return "\n".join([stylesheet(), *own])
