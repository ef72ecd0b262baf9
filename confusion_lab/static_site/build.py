"""The whole site, from the pinned packages to the folder."""

import gzip
import hashlib
import json
import re
from collections.abc import Callable
from pathlib import Path

from confusion_lab.course import assets
from confusion_lab.figures import styles
from confusion_lab.static_site import downloads, folder, tools
from confusion_lab.static_site.downloads import PINS, Files, Pin
from confusion_lab.static_site.licences import licences
from confusion_lab.static_site.pages import pages
from confusion_lab.static_site.runtime import runtime_files

FOLDER = Path(__file__).parent


def build(out: Path, cache: Path, announce: Callable[[Pin | None], None]) -> Files:
    """Writes the site and returns its files.

    `announce` hears of each package that is fetched, and then None as the slow part begins.
    """
    folder.check(out)
    tools.command_for("node")
    packages = {name: downloads.files_of(pin, cache, announce) for name, pin in PINS.items()}
    announce(None)
    # Each folder is named after its contents, so no browser mixes two builds, and a visitor keeps
    # what has not changed.
    runtime, runtime_in = _named("python", runtime_files(packages))
    static, static_in = _named("static", _scripts_and_styles(packages))
    files = runtime | static | pages(static_in, runtime_in) | {"licences.txt": licences(packages)}
    files |= {"offline.js": _service_worker(files), ".nojekyll": b""}
    folder.write(out, files)
    return files


def compressed_size(files: Files) -> int:
    """The bytes that a host sends for the whole site, if it compresses as GitHub Pages does."""
    return sum(min(len(content), len(gzip.compress(content, 6))) for content in files.values())


def _digest(files: Files) -> str:
    return hashlib.sha256(b"".join(files.values())).hexdigest()[:10]


def _named(kind: str, files: Files) -> tuple[Files, str]:
    place = f"lab/{kind}-{_digest(files)}/"
    return {place + name: content for name, content in files.items()}, place


def _scripts_and_styles(packages: dict[str, Files]) -> Files:
    files = {path.name: path.read_bytes() for path in sorted(FOLDER.glob("static/*"))}
    files["site.css"] += _themes().encode()
    files["icon.svg"] = assets.ICON.read_bytes()
    font = packages["@fontsource-variable/source-sans-3"]
    files["source-sans.woff2"] = font["files/source-sans-3-latin-wght-normal.woff2"]
    # The app's Plotly holds maps and 3D charts too, and is three times the size.
    files["plotly.min.js"] = packages["plotly.js-cartesian-dist-min"]["plotly-cartesian.min.js"]
    return assets.scripts_and_styles() | files


def _themes() -> str:
    """The lab's palette, for the whole document and before any script has run."""
    palette = (styles.FOLDER / "palette.css").read_text("utf-8")
    light, dark = re.findall(r"\{[^}]*color-scheme[^}]*\}", palette)
    return (
        f":root {light}\n"
        f':root[data-theme="dark"], [data-theme="dark"] .lab {dark}\n'
        "@media (prefers-color-scheme: dark) {\n"
        f":root:not([data-theme]), :root:not([data-theme]) .lab {dark}\n}}\n"
    )


def _service_worker(files: Files) -> bytes:
    addresses = [f"./{name.removesuffix('index.html')}" for name in files]
    filled = json.dumps({"name": _digest(files), "files": addresses})
    return (FOLDER / "offline.js").read_bytes().replace(b"{}", filled.encode(), 1)
