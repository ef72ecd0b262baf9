"""Homework that can be marked: a key of one row a sheet, and a question bank for Moodle."""

import csv
import html
import io
import re
from collections.abc import Iterator, Mapping

from confusion_lab import __version__
from confusion_lab.lessons.shared.question import TOLERANCE, Question
from confusion_lab.text import Text

Sheets = Mapping[int, list[Question]]
TAG = re.compile(r"<(/?)(\w+)([^>]*)>")
PLAIN_TAGS = {"table", "tr", "th", "td", "strong", "code"}
PLAIN_ATTRIBUTE = re.compile(r' (?:scope|colspan|rowspan)="\w+"')
# Moodle shows a question without our styles, and a matrix needs its lines.
RULED = ' border="1" cellpadding="6"'


def key_table(sheets: Sheets, seed: int, t: Text) -> str:
    """CSV. Its byte order mark makes a spreadsheet read Korean choices as UTF-8."""
    kinds = [f"q{place}_{asked.kind}" for place, asked in enumerate(sheets[1], start=1)]
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(["sheet", *kinds, "seed", "version"])
    for number, sheet in sheets.items():
        writer.writerow([number, *(_solution(asked, t) for asked in sheet), seed, __version__])
    return "\N{BYTE ORDER MARK}" + table.getvalue()


def question_bank(sheets: Sheets, seed: int, t: Text) -> str:
    """GIFT. Each question of the homework is a category, which holds every sheet's version."""
    entries = [f"// Confusion Lab {__version__}"]
    bank = t("practice.moodle.bank", seed=str(seed))
    for place, versions in enumerate(zip(*sheets.values(), strict=True), start=1):
        entries.append(f"$CATEGORY: {bank}/{place:02} {versions[0].kind}")
        for number, asked in zip(sheets, versions, strict=True):
            name = t("practice.moodle.name", question=f"{place:02}", sheet=f"{number:03}")
            entries.append(_entry(name, asked, t))
    return "\n\n".join(entries) + "\n"


def escaped(words: str) -> str:
    """On one line, since a blank one ends a question, and with GIFT's own signs made harmless."""
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", " ".join(words.split()))


def _solution(asked: Question, t: Text) -> str:
    return t(asked.solution) if isinstance(asked.solution, str) else f"{asked.solution:.4f}"


def _entry(name: str, asked: Question, t: Text) -> str:
    text = f"<p>{_plain(str(asked.words('prompt', t)))}</p>"
    if asked.figure and asked.figure.shown == "always":
        text += _plain(str(asked.figure.draw(t, None)))
    if asked.choices:
        opening, answers = "{", _choices(asked, t)
    else:
        text += f"<p>{html.escape(t('practice.moodle.decimals'))}</p>"
        opening, answers = "{#", _numbers(asked, t)
    working = escaped(_plain(str(asked.words("working", t))))
    # Moodle refuses a file that it takes for HTML, and a space after this tag would make it so.
    stem = escaped(text).replace("<table ", r"<table\n")
    heading = f"::{escaped(name)}::[html]{stem}{opening}"
    return "\n".join([heading, *answers, f"####{working}", "}"])


def _choices(asked: Question, t: Text) -> Iterator[str]:
    for choice in asked.choices:
        sign = "=" if choice == asked.solution else "~"
        yield sign + escaped(html.escape(t(choice))) + _feedback(asked, choice, t)


def _numbers(asked: Question, t: Text) -> Iterator[str]:
    """Moodle takes the first answer that fits, so each names all the mistakes that lie near it."""
    yield f"={asked.solution:.6f}:{TOLERANCE}"
    for value in dict.fromkeys(f"{mistake.gives:.6f}" for mistake in asked.mistakes.values()):
        yield f"=%0%{value}:{TOLERANCE}{_feedback(asked, float(value), t)}"


def _feedback(asked: Question, answer: float | str, t: Text) -> str:
    causes = [asked.explain(mistake, t) for mistake in asked.mistakes_giving(answer)]
    if not causes:
        return ""
    lead = t("practice.moodle.one_mistake" if len(causes) == 1 else "practice.moodle.several")
    return "#" + escaped(html.escape(" ".join([lead, *causes])))


def _plain(markup: str) -> str:
    """Our own HTML with only its tables, emphasis and code."""

    def kept(tag: re.Match[str]) -> str:
        closing, name, attributes = tag.groups()
        if name not in PLAIN_TAGS:
            return " " if name == "small" else ""  # The page sets it on a line of its own.
        if name == "table" and not closing:
            return f"<table{RULED}>"
        return f"<{closing}{name}{''.join(PLAIN_ATTRIBUTE.findall(attributes))}>"

    return TAG.sub(kept, markup)
