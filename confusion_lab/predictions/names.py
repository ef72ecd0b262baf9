"""What a column's name says about its role, in English and Korean."""

import re
import unicodedata

TRUTH = {
    *("true", "truth", "actual", "actuals", "gold", "obs", "observed", "groundtruth", "gt"),
    *("reference", "real", "expected", "ytrue", "ytest", "실제", "정답", "참값", "관측", "실측"),
}
LABEL = {
    *("label", "labels", "target", "targets", "class", "y", "outcome", "diagnosis", "category"),
    *("라벨", "레이블", "클래스", "타깃", "타겟", "진단"),
}
PREDICTION = {
    *("pred", "preds", "predict", "predicted", "prediction", "predictions", "ypred", "yhat"),
    *("hat", "estimate", "estimated", "guess", "output", "예측", "추정", "판정", "추론"),
}
SCORE = {
    *("score", "scores", "yscore", "prob", "probs", "proba", "probability", "probabilities"),
    *("yprob", "p", "logit", "logits", "confidence", "conf", "risk", "decision", "likelihood"),
    *("점수", "확률", "스코어", "신뢰도", "위험도"),
}
IDENTIFIER = {
    *("id", "idx", "index", "uuid", "key", "row", "rowid", "rownames", "unnamed", "fold", "seed"),
    *("번호", "순번", "연번", "아이디", "인덱스"),
}
# Whole names only: `word_count` is a feature.
COUNT = {
    *("count", "counts", "cnt", "n", "freq", "frequency", "cases", "ncases", "numcases", "nrows"),
    *("rowcount", "casecount", "countstar", "건수", "개수", "빈도", "빈도수", "사례수", "도수"),
}
KOREAN = sorted(word for word in TRUTH | LABEL | PREDICTION | SCORE | IDENTIFIER if word > "가")
WORD = re.compile("|".join(KOREAN) + rf"|(?:(?!{'|'.join(KOREAN)})[^\W\d_])+|(?<![^\W_])-\d+|\d+")
FILLER = SCORE | PREDICTION | LABEL | {"of", "is", "for", "값", "일"}


def words(name: str) -> list[str]:
    """`yPred_1` is y, pred, 1, and `예측확률` is 예측, 확률."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name[:200]))
    return WORD.findall(spaced.casefold())


def says(name: str, vocabulary: set[str]) -> bool:
    return not vocabulary.isdisjoint(words(name))


def says_score(name: str) -> bool:
    return says(name, SCORE) or words(name) == ["s"]


def says_count(name: str) -> bool:
    return "".join(words(name)) in COUNT


def says_identifier(name: str) -> bool:
    """`case_id` does; `class_id` holds labels."""
    has_role = says(name, TRUTH | LABEL | PREDICTION | SCORE)
    return (says(name, IDENTIFIER) and not has_role) or words(name) == ["no"]


def truth_rank(name: str) -> int:
    """How strongly a name claims to be the truth; 0 is not at all."""
    if says(name, PREDICTION | {"여부"}) and not says(name, TRUTH - {"정답", "true"}):
        return 0
    rank = 6 if says(name, TRUTH) else 3 if says(name, LABEL) else 0
    is_plain = set(words(name)) <= TRUTH | LABEL | {"ground", "test", "값"}
    return rank and rank + is_plain - says(name, IDENTIFIER | SCORE)


def has_role(name: str) -> bool:
    """Whether a cell reads like the name of a useful column, and not like a title."""
    found = words(name)
    is_useful = not (TRUTH | LABEL | PREDICTION | SCORE).isdisjoint(found) or found == ["s"]
    return len(found) <= 4 and (is_useful or says_count(name))


def readings(name: str) -> list[tuple[str, ...]]:
    """The class names that a score column's name may hold, the most literal first.

    `p_class_a` may be the score of "p class a", of "class a" or of "a".
    """
    found = words(re.sub(r"(?<=\d)\.0+\b", "", name))
    starts = [i for i in range(len(found)) if FILLER.issuperset(found[:i])]
    ends = [i for i in range(len(found), 0, -1) if FILLER.issuperset(found[i:])]
    spans = [tuple(found[start:end]) for start in starts for end in ends if start < end]
    return sorted(spans, key=len, reverse=True)
