"""Python for the browser: Pyodide, its standard library, the wheels and our own code."""

import gzip
import io
import json
import lzma
import tempfile
import zipfile
from pathlib import Path

import metrics
from confusion_lab.lessons import COURSE
from confusion_lab.live.answer import Message
from confusion_lab.static_site import rehearsal, tools
from confusion_lab.static_site.downloads import PINS, Files, unzipped

FOLDER = Path(__file__).parent
SCRIPTS = ("pyodide.mjs", "pyodide.asm.mjs")
LOCK = "pyodide-lock.json"
XZ = {"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0}  # Nothing in bytecode is aligned.
# The first frame needs one lesson and few of these libraries, so each is unpacked on its import.
PACKED_APART = [
    *(f"confusion_lab.lessons.{name}" for name in COURSE),
    *("confusion_lab.classroom", "confusion_lab.course", "confusion_lab.practice"),
    *("numpy.random", "numpy.ma", "segno"),
]


def runtime_files(packages: dict[str, Files]) -> Files:
    """The large files are compressed here, since a plain file server would not do it.

    They are not named `.gz`, which some servers would have the browser unpack and others not.
    """
    pyodide = packages["pyodide"]
    archives = {"stdlib": pyodide["python_stdlib.zip"], "packages": zipped(_sources(packages))}
    archives = under_node(pyodide, archives, rehearsal.thorough(), "trim")
    archives["packages"] = _packed(unzipped(zipfile.ZipFile(io.BytesIO(archives["packages"]))))
    under_node(pyodide, archives, rehearsal.brief(), "check")
    packed = {
        "interpreter.bin": gzip.compress(pyodide["pyodide.asm.wasm"], mtime=0),
        "stdlib.bin": gzip.compress(archives["stdlib"], mtime=0),
        "packages.bin": archives["packages"],
    }
    # Some servers do not know that `.mjs` is a script.
    scripts = {name.replace(".mjs", ".js"): pyodide[name] for name in SCRIPTS}
    # With no packages listed, Pyodide has nothing that it could fetch from elsewhere.
    lock = json.loads(pyodide[LOCK]) | {"packages": {}}
    return packed | scripts | {LOCK: json.dumps(lock).encode()}


def _packed(files: Files) -> bytes:
    """One archive, in which the code of each of `PACKED_APART` is an archive of its own."""
    for package in PACKED_APART:
        folder = f"{package.replace('.', '/')}/"
        code = [
            name for name in files if name.startswith(folder) and name.endswith((".pyc", ".so"))
        ]
        files[f"{package}.xz"] = _xz({name: files.pop(name) for name in code})
    return _xz(files)


def _xz(files: Files) -> bytes:
    """A zip has checksums of its own."""
    return lzma.compress(zipped(files), check=lzma.CHECK_NONE, filters=[XZ])


def _sources(packages: dict[str, Files]) -> Files:
    wheels = (files for name, files in packages.items() if PINS[name].tool == "pip")
    sources = {name: content for files in wheels for name, content in files.items()}
    for package in (FOLDER.parent, Path(metrics.__file__).parent):
        for path in package.rglob("*"):
            if path.is_file() and "__pycache__" not in path.parts:
                sources[path.relative_to(package.parent).as_posix()] = path.read_bytes()
    return {name: sources[name] for name in sorted(sources) if not name.endswith("linux-gnu.so")}


def zipped(files: Files) -> bytes:
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return written.getvalue()


def under_node(pyodide: Files, archives: Files, messages: list[Message], task: str) -> Files:
    """Starts the runtime from these archives and has it answer. To `trim` rewrites the archives."""
    files = pyodide | archives
    files |= {
        "python.mjs": (FOLDER / "static/python.js").read_bytes(),
        "rehearse.mjs": (FOLDER / "rehearse.mjs").read_bytes(),
        "trimming.py": (FOLDER / "trimming.py").read_bytes(),
        "messages.json": json.dumps([message.model_dump_json() for message in messages]).encode(),
    }
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, content in files.items():
            (folder / name).write_bytes(content)
        tools.run("node", folder / "rehearse.mjs", task, problem="rehearsal")
        return {name: (folder / name).read_bytes() for name in archives}
