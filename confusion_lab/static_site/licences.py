"""The licences of all that the site ships."""

import re
from importlib.metadata import files as installed_files
from pathlib import Path

from confusion_lab import __version__
from confusion_lab.static_site.downloads import PINS, Files

FOLDER = Path(__file__).parent
_IS_LICENCE = re.compile(r"^LICENSE$|\.dist-info/(licenses/|LICEN[CS]E)").search
# Pyodide's package holds no licence, so these are kept here.
_RUNTIME = {
    "pyodide": f"{PINS['pyodide']}, unchanged. Its source: https://github.com/pyodide/pyodide",
    "python": "Python, in Pyodide, with part of its standard library compiled to bytecode",
    "emscripten": "Emscripten, in Pyodide",
}


def licences(packages: dict[str, Files]) -> bytes:
    """One plain text, with a heading for each package."""
    own = next(file for file in installed_files("confusion-lab") or [] if _IS_LICENCE(str(file)))
    texts = {f"Confusion Lab {__version__}": own.read_binary()}
    for name, title in _RUNTIME.items():
        texts[title] = (FOLDER / f"licences/{name}.txt").read_bytes()
    for name in sorted(packages.keys() - _RUNTIME.keys()):
        for path in filter(_IS_LICENCE, packages[name]):
            texts[f"{PINS[name]}: {path.partition('licenses/')[2] or path}"] = packages[name][path]
    rule = "=" * 80
    sections = (f"{rule}\n{title}\n{rule}\n\n".encode() + text for title, text in texts.items())
    # The mark tells a browser that it is UTF-8, which a plain file server does not.
    return "\ufeff".encode() + b"\n\n".join(sections)
