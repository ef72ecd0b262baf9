"""The course's own sentences as HTML, and the glossary that explains their terms."""

import html
import re
from functools import cache

from confusion_lab.live.markup import Html
from confusion_lab.text import Text, messages

PEOPLE = ("Brier", "Dice", "Youden")
ENTRY = re.compile(r"(?P<key>(?:measures|terms|\w+\.terms)\.(?P<term>\w+))\.means")
TERM = re.compile(r"\[\[(\w+)(?:\|(.+?))?]]")


@cache
def glossary(t: Text) -> dict[str, dict[str, str]]:
    """Each term's name, meaning and synonyms, from the `measures`, the `terms`, and the `terms`
    that a lesson has to itself."""
    words, english = messages(t.language), messages("en")
    entries = {}
    for entry in filter(None, map(ENTRY.fullmatch, words)):
        name, original = words[f"{entry['key']}.name"], english[f"{entry['key']}.name"]
        synonyms = words.get(f"{entry['key']}.synonyms")
        entries[entry["term"]] = {
            "name": name,
            "english": "" if name.isascii() or name == original else _in_a_sentence(original),
            "means": words[entry[0]],
            "synonyms": t("app.also_called", names=synonyms) if synonyms else "",
        }
    return entries


def prose(words: str, t: Text, met: set[str] | None = None) -> Html:
    """Our own text, never a user's, with its marks: `**strong**`, backticks for code, and
    `[[recall]]` or `[[recall|other words]]` for a term. A translated term that is not yet among
    those `met` gets its English beside it."""
    seen = set() if met is None else met

    def term(found: re.Match[str]) -> str:
        entry = glossary(t)[found[1]]
        shown = found[2] or _in_a_sentence(entry["name"])
        if entry["english"] and found[1] not in seen and not shown.isascii():
            shown += f'<span lang="en">({entry["english"]})</span>'
        seen.add(found[1])
        return f'<span data-term="{found[1]}" tabindex="0" role="button">{shown}</span>'

    marked = TERM.sub(term, html.escape(words, quote=False))
    marked = re.sub(r"\*\*(.+?)\*\*", r"<strong>\1</strong>", marked)
    return Html(re.sub(r"`(.+?)`", r"<code>\1</code>", marked))


def _in_a_sentence(name: str) -> str:
    """An ordinary word loses its capital. Abbreviations and people's names keep theirs."""
    is_ordinary = name[1:3].islower() and not name.startswith(PEOPLE)
    return name[0].lower() + name[1:] if is_ordinary else name
