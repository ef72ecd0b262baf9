from string import Formatter

import pytest

from confusion_lab.figures.prose import TERM, glossary, prose
from confusion_lab.text import LANGUAGES, Text, best_language, count, messages, percent, score
from confusion_lab.text.korean import with_particle


def placeholders(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name}


@pytest.mark.parametrize("language", [language for language in LANGUAGES if language != "en"])
def test_languages_have_the_same_keys_and_placeholders(language):
    english, other = messages("en"), messages(language)
    assert english.keys() == other.keys()
    assert [key for key in english if placeholders(english[key]) != placeholders(other[key])] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_marked_term_is_in_the_glossary(language):
    marked = {term for words in messages(language).values() for term, _ in TERM.findall(words)}
    assert len(marked) > 20 and marked <= glossary(Text(language)).keys()


def test_a_korean_term_has_its_english_beside_it_when_first_met():
    t, met = Text("ko"), set()
    first, second = (str(prose("[[precision]], [[iou]] <b>", t, met)) for _ in range(2))
    assert "(precision)" in first and "(precision)" not in second
    assert ">IoU<" in first and "&lt;b&gt;" in first


def test_the_browsers_language():
    locales = ("ko-KR", "ko", "en-GB", "kok-IN", None)
    assert [best_language(locale) for locale in locales] == ["ko", "ko", "en", "en", "en"]


def test_numbers():
    assert [score(v) for v in (0.5, 0.3125, 0.99996, 0.0002, 1, -1e-17)] == [
        *("0.500", "0.313", "0.99996", "0.0002", "1.000", "0.000")
    ]
    assert [count(v) for v in (1200, 9900.0, 9.95, 0.0)] == ["1,200", "9,900", "9.95", "0"]
    assert [percent(v) for v in (0.9, 0.0918, 0.9996, 1)] == ["90%", "9.2%", "99.96%", "100%"]
    assert [percent(v) for v in (0.0001, 1e-30, 0)] == ["0.01%", "<0.000001%", "0%"]
    assert [score(1 - 1e-9), count(0.001)] == [">0.999999", "<0.01"]
    assert Text("en").write(1, "case|cases") == "1 case"


@pytest.mark.parametrize(
    ("word", "particle", "joined"),
    [
        ("고양이", "를", "고양이를"),
        ("“정상”", "는", "“정상”은"),
        ("말", "로", "말로"),
        ("0.500", "로", "0.500으로"),
        ("99%", "가", "99%가"),
        ("cat", "를", "cat을(를)"),
        ("cat", "로", "cat(으)로"),
    ],
)
def test_korean_particles(word, particle, joined):
    assert with_particle(word, particle) == joined
