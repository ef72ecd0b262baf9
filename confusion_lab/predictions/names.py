"""What a column's name says about its role, in English and Korean."""

import re
import unicodedata

TRUTH = {
    *("true", "truth", "actual", "actuals", "gold", "obs", "observed", "groundtruth", "gt"),
    *("reference", "real", "expected", "ytrue", "ytest", "실제", "정답", "참값", "관측", "실측"),
}
LABEL = {
    *("label", "labels", "target", "targets", "class", "y", "outcome", "diagnosis", "category"),
    *(
        "pathology",
        "histology",
        "biopsy",
        "라벨",
        "레이블",
        "클래스",
        "타깃",
        "타겟",
        "진단",
        "확진",
    ),
}
PREDICTION = {
    *("pred", "preds", "predict", "predicted", "prediction", "predictions", "ypred", "yhat"),
    *("hat", "estimate", "estimated", "guess", "output", "fitted", "forecast"),
    *("vorhersage", "prognose", "prédit", "prédiction", "예측", "추정", "판정", "추론"),
}
MODEL = {"model", "llm", "ai", "auto", "system", "모델"}
SCORE = {
    *("score", "scores", "yscore", "prob", "probs", "proba", "probability", "probabilities"),
    *("yprob", "p", "logit", "logits", "confidence", "conf", "risk", "decision", "likelihood"),
    *("phat", "점수", "확률", "스코어", "신뢰도", "위험도"),
}
IDENTIFIER = {
    *("id", "idx", "index", "uuid", "key", "row", "rowid", "rownames", "unnamed", "fold", "seed"),
    *("kfold", "번호", "순번", "연번", "아이디", "인덱스"),
}
# As a name's last word: `prediction_date` is a date.
BYSTANDER = {
    *("date", "time", "timestamp", "at", "ms", "latency", "version", "threshold", "cutoff"),
    *(
        "weight",
        "loss",
        "error",
        "correct",
        "split",
        "날짜",
        "일자",
        "일시",
        "시간",
        "임계값",
        "가중치",
    ),
}
# Whole names only: `word_count` is a feature.
COUNT = {
    *("count", "counts", "cnt", "n", "freq", "frequency", "cases", "ncases", "numcases", "nrows"),
    *("rowcount", "casecount", "countstar", "건수", "개수", "빈도", "빈도수", "사례수", "도수"),
}
TOTAL = COUNT | {"total", "num", "number", "size", "support", "anzahl", "합계"}
GROUP = {"model", "modelname", "split", "dataset", "subset", "epoch", "모델", "모델명"}
ROLES = TRUTH | LABEL | PREDICTION | SCORE
KOREAN = sorted(word for word in ROLES | IDENTIFIER | {"여부"} if word > "가")
WORD = re.compile("|".join(KOREAN) + rf"|(?:(?!{'|'.join(KOREAN)})[^\W\d_])+|(?<![^\W_])-\d+|\d+")
JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|(?i:(?<=true|pred|cted|tual)(?=(?:label|class|proba?)\b))")
FILLER = SCORE | PREDICTION | LABEL | {"of", "is", "for", "값", "일", "여부"}


def words(name: str) -> list[str]:
    """`yPred_1` is y, pred, 1, and `예측확률` is 예측, 확률."""
    spaced = JOINT.sub(" ", unicodedata.normalize("NFKC", name[:200]))
    return WORD.findall(spaced.casefold())


def says(name: str, vocabulary: set[str]) -> bool:
    return not vocabulary.isdisjoint(words(name))


def says_score(name: str) -> bool:
    return says(name, SCORE) or words(name) == ["s"]


def says_count(name: str) -> bool:
    return "".join(words(name)) in COUNT


def says_model(name: str) -> bool:
    """`llm_label` does; `car_model` and `is_ai` do not."""
    return says(name, MODEL) and set(words(name)) <= MODEL | LABEL | {"answer", "result"}


def says_total(name: str) -> bool:
    """Loosely a count: `n_users`, or what pandas, BigQuery and Hive call an unnamed one."""
    return says(name, TOTAL) or re.fullmatch(r"0|f0_|_c(ol)?\d", name) is not None


def says_group(name: str) -> bool:
    return "".join(words(name)) in GROUP


def says_identifier(name: str) -> bool:
    """`case_id` does; `class_id` holds labels, and `Count of id` counts."""
    has_other_role = says(name, ROLES | {"count", "개수"})
    return (says(name, IDENTIFIER) and not has_other_role) or words(name) == ["no"]


def says_bystander(name: str) -> bool:
    """A column that often stands beside predictions and plays no part in judging them."""
    return not BYSTANDER.isdisjoint(words(name)[-1:])


def truth_rank(name: str) -> int:
    """How strongly a name claims to be the truth; 0 is not at all."""
    is_output = says(name, PREDICTION | {"여부"}) or says_model(name)  # `정답 여부`: was it right?
    if is_output and not says(name, TRUTH - {"정답", "true"}):
        return 0
    if words(name) in (["true", "positive"], ["true", "negative"]):
        return 0
    rank = 6 if says(name, TRUTH) else 3 if says(name, LABEL) else 0
    return rank and rank + is_plain_truth(name) - says(name, IDENTIFIER | SCORE)


def is_plain_truth(name: str) -> bool:
    """`true_label` is; `real_estate` has a word that may change its sense."""
    return set(words(name)) <= TRUTH | LABEL | {"ground", "test", "값"}


def is_vague(name: str) -> bool:
    """A name for the truth that features have as often."""
    return says(name, {"class", "category"}) and not says(name, TRUTH)


def is_about(output: str, subject: str) -> bool:
    """`churn_pred` and `p_churn` are about `is_churn`."""
    stem = set(words(subject)) - FILLER
    return bool(stem) and stem == set(words(output)) - FILLER


def has_role(name: str) -> bool:
    """Whether a cell reads like the name of a useful column, and not like a title."""
    found = words(name)
    return len(found) <= 4 and (not ROLES.isdisjoint(found) or found == ["s"] or says_count(name))
