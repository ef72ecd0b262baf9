"""How blocks are arranged, and the plain blocks of words. `static/layout.css` has their styles."""

from typing import Literal

from confusion_lab.live.frame import Card, Frame, Row
from confusion_lab.live.markup import GAP, Html, group, joined, paragraph


def stage(*cards: Card, wider: Literal["", "second", "last"] = "", own_style: str = "") -> Row:
    """A lab's main figures. On a phone they become one card."""
    return Row(f"stage {wider and f'wider-{wider}'} {own_style}", *cards)


def row(*cards: Card) -> Row:
    """Cards of equal width. An empty one is left out."""
    return Row("", *filter(None, cards))


def bare(*blocks: Html) -> Row:
    """Blocks that stand on the page with no card around them."""
    return Row("bare", blocks)


def figure(*blocks: Html, summary: str = "") -> Frame:
    """A frame of one card, as a scene has."""
    return Frame([Row("", blocks)], summary)


def told(said: str, *blocks: Html) -> Frame:
    """A scene's figure above one sentence on what it now shows, which is also its summary."""
    return figure(*blocks, sentence(said, lines=2), summary=said)


def stack(*blocks: Html) -> Html:
    return group("stack", *blocks)


def pair(*blocks: Html) -> Html:
    """Two columns."""
    return group("pair", *blocks)


def sliders(*blocks: Html) -> Html:
    """One above another, but two abreast on a phone's stage."""
    return group("sliders", *blocks)


def late(*blocks: Html) -> Html:
    """On a phone these move below the results, so that a slider stays next to what it moves."""
    return group("stack late", *blocks)


def aside(*blocks: Html) -> Html:
    """The projector leaves these out."""
    return group("stack late aside", *blocks)


def covered(*blocks: Html) -> Html:
    """While the reader guesses, a question mark covers these."""
    return group("covered spoiler", *blocks)


def fold(label: str, *blocks: Html) -> Html:
    """Blocks that are folded away until the reader opens them."""
    return joined([Html(f"<summary>{GAP}</summary>", [label]), *blocks], "<details>", "</details>")


def heading(words: str) -> Html:
    return Html(f"<h2>{GAP}</h2>", [words])


def words(text: str) -> Html:
    return paragraph("", text)


def note(text: str, is_spoiler: bool = False) -> Html:
    """Quiet words. A spoiler is hidden while the reader guesses."""
    return paragraph("note spoiler" if is_spoiler else "note", text)


def sentence(text: str, lines: int = 0, is_alert: bool = False) -> Html:
    """What a state shows, in words. It keeps room for so many `lines`, so that a drag moves
    nothing below it."""
    css_class = "sentence spoiler alert" if is_alert else "sentence spoiler"
    return Html(f'<p class="{css_class}" style="--lines:{lines}">{GAP}</p>', [text])
