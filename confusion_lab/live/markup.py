"""HTML in two halves: a template that seldom changes, and the values that go into its gaps.

During a drag only the values travel, which is what lets one core serve a whole class. Values are
plain text and are escaped as they go in, here or in the browser. docs/architecture.md has a worked
example.
"""

import html
import re
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from jinja2 import Environment, FunctionLoader, StrictUndefined, Template
from markupsafe import Markup

Json = dict[str, Any]
PACKAGE = Path(__file__).parents[1]
GAP = "<?>"  # Escaped text can never hold it.
_BLANK = re.compile(r"<\?([\w.]+)>")


class Plottable(Protocol):
    """What Plotly draws. The browser finds its `key` in the HTML, and asks for its figure."""

    @property
    def key(self) -> str: ...

    def figure(self) -> Json: ...


class Html:
    """A template, a value for each of its gaps, and the plots that stand in it."""

    __slots__ = ("plots", "template", "values")

    def __init__(
        self, template: str, values: Sequence[str] = (), plots: Sequence[Plottable] = ()
    ) -> None:
        self.template, self.values, self.plots = template, values, plots

    def __html__(self) -> str:
        pieces = zip(self.template.split(GAP), (*self.values, ""), strict=True)
        return "".join(piece + html.escape(value) for piece, value in pieces)

    __str__ = __html__


class Stencil(NamedTuple):
    """A rendered macro, whose named blanks are still to be filled."""

    template: str
    blanks: list[str]
    filled: dict[str, str]

    def given(self, values: dict[str, str]) -> "Stencil":
        """With some of its blanks filled. Keep it, and a drag need only fill the others."""
        return self._replace(filled=self.filled | values)

    def fill(self, values: dict[str, str], plots: Sequence[Plottable] = ()) -> Html:
        every = self.filled | values
        return Html(self.template, [every[name] for name in self.blanks], plots)


class Macros:
    """The Jinja macros in the `.html` file that has the same name as a module."""

    def __init__(self, module_file: str) -> None:
        self._path = Path(module_file).with_suffix(".html")

    def stencil(self, macro: str, /, **shape: Hashable) -> Stencil:
        """A macro is rendered once for each shape. What a drag changes belongs in its blanks."""
        return _stencil(self, macro, **shape)

    def render(self, macro: str, /, **arguments: object) -> Html:
        """A macro without blanks, rendered afresh, for what does not follow a drag."""
        return Html(self.text(macro, **arguments))

    def text(self, macro: str, /, **arguments: object) -> str:
        return str(getattr(template(self._path).module, macro)(**arguments))


@lru_cache(maxsize=2048)
def _stencil(macros: Macros, macro: str, /, **shape: Hashable) -> Stencil:
    rendered = macros.text(macro, **shape)
    return Stencil(_BLANK.sub(GAP, rendered), _BLANK.findall(rendered), {})


def joined(blocks: Iterable[Html], before: str = "", after: str = "") -> Html:
    templates = [before]
    values: list[str] = []
    plots: list[Plottable] = []
    for block in blocks:
        templates.append(block.template)
        values += block.values
        plots += block.plots
    return Html("".join(templates) + after, values, plots)


def group(css_class: str, *blocks: Html) -> Html:
    return joined(blocks, f'<div class="{css_class}">', "</div>")


def paragraph(css_class: str, words: str) -> Html:
    return Html(f'<p class="{css_class}">{GAP}</p>', [words])


def width(share: float) -> str:
    """A share as a CSS percentage. An undefined one takes no room."""
    if 0 < share < 1:
        return f"{100 * share:.2f}%"
    return "100%" if share >= 1 else "0%"


@cache
def template(path: Path) -> Template:
    """A Jinja file of this package. One file names another by its path below the package."""
    return ENVIRONMENT.get_template(path.relative_to(PACKAGE).as_posix())


def _source(name: str) -> str:
    """Without the line breaks between tags, which would show as spaces."""
    return re.sub(r"(?<=[>}])\n\s*(?=[<{])", "", (PACKAGE / name).read_text("utf-8"))


def _blank(*name: object) -> Markup:
    return Markup(f"<?{'.'.join(map(str, name))}>")


ENVIRONMENT = Environment(
    loader=FunctionLoader(_source), autoescape=True, undefined=StrictUndefined
)
ENVIRONMENT.globals["blank"] = _blank
