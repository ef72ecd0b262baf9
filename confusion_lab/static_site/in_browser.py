"""What the worker calls, under Pyodide."""

import gc
import importlib
import io
import lzma
import sys
import traceback
import zipfile

from jinja2 import FileSystemBytecodeCache
from pydantic import ValidationError
from pydantic_core import to_json

from confusion_lab.lessons import COURSE
from confusion_lab.live.answer import Message
from confusion_lab.live.markup import ENVIRONMENT, PACKAGE
from confusion_lab.sitemap import answer_for_page
from confusion_lab.text import Text

_unloaded = list(COURSE.values())


class _Unpacker:
    """Unpacks a package that the build has packed apart, just before Python looks for it."""

    def find_spec(self, name: str, *_: object) -> None:
        if (packed := PACKAGE.parent / f"{name}.xz").exists():
            with zipfile.ZipFile(io.BytesIO(lzma.decompress(packed.read_bytes()))) as archive:
                archive.extractall(PACKAGE.parent)
            packed.unlink()
            importlib.invalidate_caches()


def answer_json(message: str) -> str:
    """The answer to a message, both as JSON."""
    return to_json(answer_for_page(Message.model_validate_json(message))).decode()


def answer_or_error(message: str, language: str) -> str:
    """A fault is told to the visitor as the server tells it, and its traceback to the console."""
    try:
        return answer_json(message)
    except Exception as error:
        traceback.print_exc()
        reason = "range" if isinstance(error, ValidationError) else "fault"
        return to_json({"error": Text(language)(f"app.refused.{reason}")}).decode()


def settle() -> None:
    """Readies Python for its first answer."""
    sys.meta_path.insert(0, _Unpacker())
    # A build's rehearsal leaves the compiled templates there, and the site is packed with them.
    (compiled := PACKAGE / "live/compiled").mkdir(exist_ok=True)
    ENVIRONMENT.bytecode_cache = FileSystemBytecodeCache(str(compiled))
    # What is imported by now stays for good, so the collector need never walk through it.
    gc.freeze()
    gc.set_threshold(5000, 5, 5)
    gc.enable()


def load_a_lesson() -> bool:
    """The lesson in view loads with its first answer, and the rest thus. False when all have."""
    if _unloaded:
        lesson = _unloaded.pop(0)
        _ = lesson.lab, lesson.scenes, lesson.topic
        gc.freeze()
    return bool(_unloaded)
