"""The key as a table, and the question bank as an independent GIFT parser reads it."""

import csv
import html
import json
import re
import subprocess

import pytest

from confusion_lab.lessons.shared.question import TOLERANCE
from confusion_lab.practice.marking import escaped, key_table, question_bank
from confusion_lab.practice.questions import kinds_of, question
from confusion_lab.practice.state import Homework
from confusion_lab.practice.worksheets import draw_sheets
from confusion_lab.static_site.downloads import Pin, files_of
from confusion_lab.text import LANGUAGES, Text

PARSER = Pin(
    "npm", "gift-pegjs", "1.0.2", "b15e322e9f9145c753bee378a12c31b9f45526f472ac81186a0ff706722f1c7d"
)
PARSE = """const [fs, [, parser, gift, out]] = [require("fs"), process.argv];
fs.writeFileSync(out, JSON.stringify(require(parser).parse(fs.readFileSync(gift, "utf8"))));"""


@pytest.fixture(scope="module")
def parse(pytestconfig, tmp_path_factory):
    """npm fetches the parser once, into pytest's cache."""
    folder = tmp_path_factory.mktemp("gift")
    parser, gift, out = (folder / name for name in ("parser.js", "bank.gift", "bank.json"))
    package = files_of(PARSER, pytestconfig.cache.mkdir("gift-pegjs"), print)
    parser.write_bytes(package["lib/gift-parser.js"])

    def parsed(bank):
        gift.write_text(bank, encoding="utf-8")
        subprocess.run(["node", "--eval", PARSE, parser, gift, out], check=True)
        return json.loads(out.read_text("utf-8"))

    return parsed


def words(markup):
    return " ".join(html.unescape(re.sub(r"<.*?>", "", str(markup))).split())


def feedback_of(answer):
    return words(answer["feedback"]["text"]) if answer["feedback"] else ""


def check_numbers(entry, asked, t):
    assert entry["type"] == "Numerical"
    right, *wrong = entry["choices"]
    assert right["text"]["number"] == pytest.approx(asked.solution, abs=1e-6)
    assert right["weight"] is None and all(answer["weight"] == 0 for answer in wrong)
    assert {answer["text"]["range"] for answer in entry["choices"]} == {TOLERANCE}

    def taken_for(value):
        """As in Moodle, the first answer whose range holds the value."""
        return next(a for a in entry["choices"] if abs(a["text"]["number"] - value) <= TOLERANCE)

    assert taken_for(round(asked.solution, 2)) is right
    for name, mistake in asked.mistakes.items():
        assert asked.explain(name, t) in feedback_of(taken_for(mistake.gives))


def check_choices(entry, asked, t):
    assert entry["type"] == "MC"
    answers = dict(zip(asked.choices, entry["choices"], strict=True))
    assert all(words(each["text"]["text"]) == words(t(key)) for key, each in answers.items())
    assert [choice for choice, each in answers.items() if each["isCorrect"]] == [asked.solution]
    for name, mistake in asked.mistakes.items():
        if mistake.gives in answers:
            assert asked.explain(name, t) in feedback_of(answers[mistake.gives])


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_of_question_survives_the_parser(parse, language):
    t, kinds = Text(language), kinds_of("all")
    sheets = {number: [question(kind, number) for kind in kinds] for number in range(1, 9)}
    entries = iter(parse(question_bank(sheets, 2718, t)))
    for place, kind in enumerate(kinds):
        assert next(entries)["title"].endswith(f"2718/{place + 1:02} {kind}")
        for number, sheet in sheets.items():
            entry, asked = next(entries), sheet[place]
            stem = entry["stem"]["text"]
            assert entry["title"].endswith(f"{number:03}") and entry["stem"]["format"] == "html"
            assert words(stem).startswith(words(asked.words("prompt", t)))
            assert words(entry["globalFeedback"]["text"]) == words(asked.words("working", t))
            assert ("<table" in stem) == bool(asked.figure and asked.figure.shown == "always")
            assert not re.search("class=|style=|<span", stem)
            (check_choices if asked.choices else check_numbers)(entry, asked, t)
    assert next(entries, None) is None


def test_a_matrix_is_a_table_of_its_counts(parse):
    asked = question("f1", 1)
    m = asked.facts["m"]
    _, entry = parse(question_bank({1: [asked]}, 1, Text("en")))
    cells = [int(cell) for cell in re.findall(r"<td>(\d+)</td>", entry["stem"]["text"])]
    assert cells[:6] == [m.tp, m.fn, m.positives, m.fp, m.tn, m.negatives]
    assert re.search(r'scope="row"> ?actual positive<', entry["stem"]["text"])


def test_gifts_own_signs_stay_text(parse):
    signs = r"a = b ~ c # d {e} f: g::h \n"
    (entry,) = parse(f"::{escaped(signs)}::{escaped(signs + chr(10) * 2 + 'i')}{{=x ~y}}\n")
    assert (entry["title"], entry["stem"]["text"]) == (signs, f"{signs} i")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_key_has_one_row_a_sheet_and_every_cell_is_marked_right(language):
    t, sheets = Text(language), draw_sheets(Homework(seed=4, copies=5))
    table = key_table(sheets, 4, t).encode().decode("utf-8-sig")
    rows = list(csv.DictReader(table.splitlines()))
    assert [(row["sheet"], row["seed"]) for row in rows] == [(str(at), "4") for at in sheets]
    for row, sheet in zip(rows, sheets.values(), strict=True):
        for place, asked in enumerate(sheet, start=1):
            cell = row[f"q{place}_{asked.kind}"]
            given = {t(choice): choice for choice in asked.choices}.get(cell, cell)
            assert asked.mark(given).verdict == "right"
