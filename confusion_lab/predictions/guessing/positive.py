"""Which of two classes is the one sought."""

from collections.abc import Collection, Mapping, Sequence

from confusion_lab.predictions.names import vocabulary, words
from confusion_lab.predictions.notices import Notice, Unusable, note, offer
from confusion_lab.predictions.spelling import folded

# Each positive label with its usual opposite.
OPPOSITES = {
    **{"1": "0", "true": "false", "yes": "no", "y": "n", "t": "f", "positive": "negative"},
    **{"pos": "neg", "+": "-", "양성": "음성", "예": "아니오", "참": "거짓", "유": "무"},
    **{"ja": "nein", "wahr": "falsch", "oui": "non", "vrai": "faux"},
}
SOUGHT = vocabulary(
    "fraud spam malignant abnormal abnorm anomaly defect defective churn default disease sick "
    "cancer attack event present positive 악성 사기 스팸 불량 비정상 이상 이탈 질병 있음"
)
ORDINARY = {"normal", "ok", "healthy", "benign", "ham", "other", "rest", "정상", "없음", "기타"}
NEGATIONS = {"no", "not", "non", "아님"}
CLEARLY_RARER = 0.4


def conventional_positive(pair: Sequence[str]) -> str | None:
    """The positive class, if the names of the two settle it."""
    for one, other in (pair, pair[::-1]):
        mine, theirs = folded(one), folded(other)
        if OPPOSITES.get(mine) == theirs or (mine, theirs) == ("1", "-1"):
            return one
    leanings = {one: _leaning(one, other) for one, other in (pair, pair[::-1])}
    if len(set(leanings.values())) == 1:
        return None
    return max(pair, key=lambda label: leanings[label])


def other_of(pair: Sequence[str], one: str) -> str:
    return pair[1] if pair[0] == one else pair[0]


def _leaning(label: str, other: str) -> int:
    found = set(words(label))
    negated = [prefix + other.casefold() for prefix in ("no", "non", "not")]
    if found & NEGATIONS or label.casefold() in negated or folded(label) == "0":
        return -2
    if found & SOUGHT:
        return 0 if found & ORDINARY else 1
    return -1 if found & ORDINARY else 0


def translation(labels: Collection[str], into: Collection[str]) -> dict[str, str]:
    """Between two ways to say yes and no, such as 1/0 and Yes/No. Empty for any other labels."""
    theirs, ours = _answers(labels), _answers(into)
    if len(set(ours.values())) < 2 or set(map(folded, labels)) & set(map(folded, into)):
        return {}
    word_for = {answer: label for label, answer in ours.items()}
    return {label: word_for[answer] for label, answer in theirs.items()}


def _answers(labels: Collection[str]) -> dict[str, bool]:
    found = set(map(folded, labels))
    yes = next((yes for yes, no in OPPOSITES.items() if found <= {yes, no}), None)
    return {label: folded(label) == yes for label in labels} if yes else {}


def counterpart(label: str) -> str:
    """A name for the second class of a file that holds only one."""
    both_ways = {other: one for one, other in OPPOSITES.items()} | OPPOSITES
    if not (opposite := both_ways.get(label.casefold())):
        return f"≠ {label}"
    if label.isupper():
        return opposite.upper()
    return opposite.title() if label.istitle() else opposite


def guess_positive(sizes: Mapping[str, float], scored: set[str]) -> tuple[str, list[Notice]]:
    """Yes rather than no, else the class with a score, the conventional one, the clearly rarer."""
    classes = list(sizes)
    if len(scored) == 1 and not _answers(classes):
        return min(scored), []
    if conventional := conventional_positive(classes):
        return conventional, []
    rarer, commoner = sorted(classes, key=sizes.__getitem__)
    if sizes[rarer] > CLEARLY_RARER * sum(sizes.values()):
        offers = [offer("positive", {"positive": name}, name=name) for name in classes]
        raise Unusable("which_positive", "positive", classes).offering(offers)
    if not sizes[rarer]:
        return commoner, []
    return rarer, [note("rarer_positive", "positive", name=rarer)]
