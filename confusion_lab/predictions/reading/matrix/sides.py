"""The words around a matrix: which class each row and column is, and which side is the truth."""

import re
from itertools import takewhile

from confusion_lab.predictions import names
from confusion_lab.predictions.choices import MatrixRows
from confusion_lab.predictions.spelling import folded, tidy

Sides = tuple[list[str], list[str]]

SIDE = r"(y_)?(actual|true|truth|observed|reference|gt|pred|predicted|prediction|실제|예측)"
SIDE_WORD = re.compile(rf"(?i)^{SIDE}( class| label| as|값)?[\s:=_.]+|[\s_(]{{1,3}}{SIDE}\)?$")
PIECE = re.compile(r"(?<![^\W_])-\d+|\d+(?:\.\d+)?|실제|예측|[A-Z]?[^\W\d_A-Z]+|[A-Z]+|.")
JOINTS = " _:=."
REMARK = re.compile(r"(?<=.) ?\([^()]*\)$")
# A short code and its meaning, as in `a = oak` or `0_Dry`.
CODED = re.compile(r"(\d+|[a-z]{1,2})[\s_=:.-]+(.+)")
SYNONYMS = dict.fromkeys(("yes", "pos", "positive", "양성"), "1")
SYNONYMS |= dict.fromkeys(("no", "neg", "negative", "음성"), "0")
SAYS_TRUTH = dict.fromkeys(names.TRUTH, True)
SAYS_TRUTH |= dict.fromkeys(names.PREDICTION | {"classified"}, False)
SAYS_ROWS = dict.fromkeys(("row", "rows", "vertical", "행", "행은", "행이"), True)
SAYS_ROWS |= dict.fromkeys(("col", "cols", "column", "columns", "horizontal", "열", "열은"), False)
ARROW = re.compile("->|<-|→")
LONGEST_HEADING = 3  # in words


def classes_by_name(down: list[str], across: list[str]) -> Sides | None:
    """The class of each row and each column. Names lose no more than is needed to match them."""
    best, most = None, 0
    for rows, columns in _ever_shorter(down, across):
        meanings = {_key(name): name for name in rows}
        if len(meanings) < len(rows):  # in letter recognition, C and c are two classes
            meanings = {}
        columns = [meanings.get(_key(name)) or _spelled_out(name, rows) for name in columns]
        shared = len(set(rows) & set(columns))
        if shared > most and len(set(rows)) == len(rows) and len(set(columns)) == len(columns):
            best, most = (rows, columns), shared
    is_one_of_two = most == len(across) == 1 and len(down) == 2
    return best if is_one_of_two or 2 * most > max(len(down), len(across)) else None


def classes_by_position(down: list[str], across: list[str]) -> list[str] | None:
    """The rows' names for both sides of a square, unless a name stands in two different places."""
    rows, columns = without_shared(down), without_shared(across)
    if len(set(rows)) != len(columns) or len(rows) != len(columns) or not all(rows):
        return None
    if any(name in rows and name != row for row, name in zip(rows, columns, strict=True)):
        return None
    if all(map(str.isdecimal, columns)) and not _are_numbered(columns):
        return None
    return columns if all(map(str.isdecimal, rows)) else rows


def _are_numbered(side: list[str]) -> bool:
    """Other numbers over a block are more likely a row of counts than names."""
    return any(side == [str(first + place) for place in range(len(side))] for first in (0, 1))


def without_shared(side: list[str]) -> list[str]:
    """`gt_ok` and `gt_defect` are `ok` and `defect`. `spam` and `not spam` stay as they are."""
    unremarked = [REMARK.sub("", name) for name in side]
    if len(set(unremarked)) == len(side):
        side = unremarked
    pieces = [PIECE.findall(name) for name in _without_shared_start(side)]
    end = _shared_length([name[:0:-1] for name in pieces])
    return [tidy("".join(name[: len(name) - end]).strip(JOINTS)) for name in pieces]


def _without_shared_start(side: list[str]) -> list[str]:
    pieces = [PIECE.findall(name) for name in side]
    start = _shared_length([name[:-1] for name in pieces])
    return ["".join(name[start:]).strip(JOINTS) for name in pieces]


def _shared_length(pieces: list[list[str]]) -> int:
    """How many pieces all the names start with."""
    return len(list(takewhile(lambda each: len(set(each)) == 1, zip(*pieces, strict=False))))


def _ever_shorter(down: list[str], across: list[str]) -> list[Sides]:
    down, across = list(map(tidy, down)), list(map(tidy, across))
    bare = _without_side_words(down, across), _without_side_words(across, down)
    rows, columns = map(without_shared, bare)
    ways = [bare, (rows, columns)]
    coded = [
        (found[1], found[2])
        for name in _without_shared_start(bare[0])
        if (found := CODED.fullmatch(name))
    ]
    meanings = dict(coded)
    if len(meanings) == len(rows) and set(meanings) == set(columns):
        if set(meanings) == {"0", "1"}:  # these codes say which class is the positive one
            meanings = {code: code for code in meanings}
        ways.append((list(meanings.values()), [meanings[code] for code in columns]))
    return ways


def _without_side_words(side: list[str], opposite: list[str]) -> list[str]:
    """`Actual cat` is the class `cat`, unless the other side calls it so too."""
    known = set(opposite)
    return [name if name in known else tidy(SIDE_WORD.sub("", name)) for name in side]


def _key(name: str) -> str:
    key = folded(name).replace("_", " ")
    return SYNONYMS.get(key, key)


def _spelled_out(name: str, rows: list[str]) -> str:
    """A narrow column may bear only the start of its class's name."""
    start = name.casefold().rstrip(".…")
    longer = [row for row in rows if row.casefold().startswith(start)]
    is_start = len(start) > 2 and len(longer) == 1 and longer[0][-1].isalpha()
    return longer[0] if is_start else name


def rows_by_names(down: list[str], across: list[str]) -> MatrixRows | None:
    """What the rows are, by a word such as `Actual` that stands with the classes' names."""
    votes = set()
    for side, opposite, is_rows in ((down, across, True), (across, down, False)):
        spoken = [names.words(name) for name in side]
        known = {word for name in opposite for word in names.words(name)}
        shared = set(spoken[0]).intersection(*spoken)
        leading = {
            words[0] for name, words in zip(side, spoken, strict=True) if SIDE_WORD.match(name)
        }
        votes |= {SAYS_TRUTH[w] == is_rows for w in (shared | leading) - known if w in SAYS_TRUTH}
    return _agreed(votes)


def rows_by_caption(caption: str) -> MatrixRows | None:
    """By a statement such as "rows: actual, columns: predicted", or "Actual (rows)"."""
    words = names.words(caption)
    axes = [SAYS_ROWS[word] for word in words if word in SAYS_ROWS]
    sides = [SAYS_TRUTH[word] for word in words if word in SAYS_TRUTH]
    if len(axes) != len(sides):
        return None
    return _agreed({axis == side for axis, side in zip(axes, sides, strict=True)})


def rows_by_headings(beside: str, corner: str, over: str) -> MatrixRows | None:
    """By the headings of the two sides. The corner heads the rows, unless something else does."""
    points_across = ARROW.search(corner) and len(_sides_named(corner)) == 1
    if beside or points_across:
        over = corner
    elif not re.search(r"[→↓]", corner):
        beside = corner
    if len(names.words(over)) > LONGEST_HEADING and not ARROW.search(over):
        over = ""
    votes = set(_sides_named(beside)[:1])
    if len(of_columns := set(_sides_named(over))) == 1:
        votes.add(not of_columns.pop())
    return _agreed(votes)


def _sides_named(heading: str) -> list[bool]:
    """For each word that names a side, whether it is the truth."""
    words = names.words(heading.replace("y_test", "truth"))
    return [SAYS_TRUTH[word] for word in words if word in SAYS_TRUTH]


def _agreed(has_truth_in_rows: set[bool]) -> MatrixRows | None:
    if len(has_truth_in_rows) != 1:
        return None
    return "truth" if True in has_truth_in_rows else "predictions"
