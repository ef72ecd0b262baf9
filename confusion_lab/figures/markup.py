"""HTML in two halves: a template that seldom changes, and the values that go into its gaps.

During a drag only the values travel, which is what lets one core serve a whole class. Values are
plain text and are escaped as they go in, here or in the browser.
"""

import html
import re
from collections.abc import Hashable, Iterable
from functools import cache, lru_cache
from operator import itemgetter
from pathlib import Path
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

FOLDER = Path(__file__).parent
GAP = "<?>"  # escaped text can never hold it
_BLANK = re.compile(r"<\?([\w.]+)>")


class Html:
    __slots__ = ("template", "values")

    def __init__(self, template: str, *values: str) -> None:
        self.template, self.values = template, values

    def __html__(self) -> str:
        pieces = zip(self.template.split(GAP), (*self.values, ""), strict=True)
        return "".join(piece + html.escape(value) for piece, value in pieces)

    __str__ = __html__


class Stencil:
    """A macro, rendered once, whose named blanks are filled for each frame."""

    def __init__(self, template: str, name: str, *arguments: object) -> None:
        rendered = str(getattr(_module(template), name)(*arguments))
        self.template, blanks = _BLANK.sub(GAP, rendered), _BLANK.findall(rendered)
        self._pick = itemgetter(*blanks) if blanks[1:] else lambda v: [v[name] for name in blanks]

    def fill(self, values: dict[str, str]) -> Html:
        return Html(self.template, *self._pick(values))


@lru_cache(maxsize=2048)
def stencil(template: str, name: str, *shape: Hashable) -> Stencil:
    """A macro of `templates/<template>.html`, for the arguments that decide its shape."""
    return Stencil(template, name, *shape)


def render(template: str, name: str, *arguments: object) -> Html:
    """A macro without blanks, for what does not follow a drag."""
    return Stencil(template, name, *arguments).fill({})


def joined(blocks: Iterable[Html], before: str = "", after: str = "") -> Html:
    templates, values = [before], list[str]()
    for block in blocks:
        templates.append(block.template)
        values += block.values
    return Html("".join(templates) + after, *values)


def group(kind: str, *blocks: Html) -> Html:
    return joined(blocks, f'<div class="{kind}">', "</div>")


def fold(label: str, *blocks: Html) -> Html:
    """Blocks that are folded away until the reader opens them."""
    return joined([Html(f"<summary>{GAP}</summary>", label), *blocks], "<details>", "</details>")


def heading(words: str, answer: str = "") -> Html:
    if answer:
        return Html(f'<h2>{GAP} <span class="answer">{GAP}</span></h2>', words, answer)
    return Html(f"<h2>{GAP}</h2>", words)


def note(words: str, kind: str = "note") -> Html:
    """A paragraph: a quiet `note`, or the `sentence answer` that says what a state shows."""
    return Html(f'<p class="{kind}">{GAP}</p>', words)


def sentence(words: str) -> Html:
    return note(words, "sentence answer")


def width(share: float) -> str:
    """A share as a CSS percentage; an undefined one takes no room."""
    return f"{100 * share:.2f}%" if 0 < share < 1 else "100%" if share >= 1 else "0%"


def stylesheet() -> str:
    """Every sheet. The shared ones come first, so that a page's own can overrule them."""
    shared = [
        FOLDER / f"static/{name}.css" for name in ("palette", "layout", "controls", "figures")
    ]
    sheets = dict.fromkeys([*shared, *sorted(FOLDER.glob("static/*.css"))])
    return "\n".join(sheet.read_text("utf-8") for sheet in sheets)


def environment(*folders: Path) -> Environment:
    """An autoescaping environment, which drops the line breaks between tags."""

    def source(name: str) -> str | None:
        for path in (folder / name for folder in (*folders, FOLDER / "templates")):
            if path.is_file():
                return re.sub(r"(?<=[>}])\n\s*(?=[<{])", "", path.read_text(encoding="utf-8"))
        return None

    made = Environment(loader=FunctionLoader(source), autoescape=True, undefined=StrictUndefined)
    made.globals["blank"] = lambda *name: Markup(f"<?{'.'.join(map(str, name))}>")
    return made


@cache
def _module(template: str) -> Any:
    return _environment().get_template(f"{template}.html").module


_environment = cache(environment)
