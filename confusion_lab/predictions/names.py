"""What a column's name says about its role, in English and Korean."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable


def vocabulary(listing: str) -> set[str]:
    return set(listing.split())


TRUTH = vocabulary(
    "true truth actual actuals gold obs observed groundtruth gt reference real expected ytrue "
    "ytest 실제 정답 참값 관측 실측"
)
LABEL = vocabulary(
    "label labels target targets class y outcome diagnosis category pathology histology biopsy "
    "라벨 레이블 클래스 타깃 타겟 진단 확진"
)
PREDICTION = vocabulary(
    "pred preds predict predicted prediction predictions ypred yhat hat estimate estimated guess "
    "output fitted forecast vorhersage prognose prédit prédiction 예측 추정 판정 추론"
)
SCORE = vocabulary(
    "score scores yscore prob probs proba probability probabilities yprob p logit logits "
    "confidence conf risk decision likelihood phat 점수 확률 스코어 신뢰도 위험도"
)
CONFIDENCE = vocabulary("confidence conf certainty 신뢰도 확신도")
MODEL = vocabulary("model llm ai auto system 모델")
CASE_ID = vocabulary(
    "id idx index uuid key row rowid rownames unnamed 번호 순번 연번 아이디 인덱스"
)
FOLD = vocabulary("fold folds kfold cv cvfold resample 폴드")
IDENTIFIER = CASE_ID | vocabulary("fold kfold seed")
WEIGHT = vocabulary("weight weights wt wts wgt 가중치")
# These count as a name's last word: `prediction_date` is a date.
BYSTANDER = WEIGHT | vocabulary(
    "date time timestamp at ms latency version threshold cutoff loss error correct split "
    "날짜 일자 일시 시간 임계값"
)
# These count as whole names: `word_count` is a feature, and `n_children` too.
COUNT = vocabulary(
    "count counts cnt n freq frequency cases ncases numcases nrows rowcount casecount countstar "
    "건수 개수 빈도 빈도수 사례수 도수"
)
TOTAL = COUNT | vocabulary("total num number size support anzahl 합계")
ROLES = TRUTH | LABEL | PREDICTION | SCORE
FILLER = ROLES | vocabulary("of is for s function 값 일 여부")
KOREAN = sorted(word for word in ROLES | IDENTIFIER | {"여부", "모델"} if word > "가")
WORD = re.compile("|".join(KOREAN) + rf"|(?:(?!{'|'.join(KOREAN)})[^\W\d_])+|(?<![^\W_])-\d+|\d+")
JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|(?i:(?<=true|pred|cted|tual)(?=(?:label|class|proba?)\b))")


def words(name: str) -> list[str]:
    """`yPred_1` is y, pred, 1, and `예측확률` is 예측, 확률."""
    spaced = JOINT.sub(" ", unicodedata.normalize("NFKC", name[:200]))
    return WORD.findall(spaced.casefold())


def stem(name: str) -> tuple[str, ...]:
    """The words that say whose a column is: `xgb_pred` and `prob_xgb` have the same stem."""
    return tuple(word for word in words(name) if word not in FILLER)


def says(name: str, known: set[str]) -> bool:
    return not known.isdisjoint(words(name))


def ends_in(name: str, known: set[str]) -> bool:
    return not known.isdisjoint(words(name)[-1:])


def is_one_of(name: str, known: set[str]) -> bool:
    return "".join(words(name)) in known


def says_model(name: str) -> bool:
    """`llm_label` does; `car_model` and `is_ai` do not."""
    return says(name, MODEL) and set(words(name)) <= MODEL | LABEL | {"answer", "result"}


def says_total(name: str) -> bool:
    """Loosely a count: `n_users`, or what pandas, BigQuery and Hive call an unnamed one."""
    return says(name, TOTAL) or re.fullmatch(r"0|f0_|_c(ol)?\d", name) is not None


def says_identifier(name: str) -> bool:
    """`case_id` does; `class_id` holds labels, and `Count of id` counts."""
    has_other_role = says(name, ROLES | {"count", "개수"})
    return (says(name, IDENTIFIER) and not has_other_role) or words(name) == ["no"]


def truth_rank(name: str) -> int:
    """How strongly a name claims to be the truth; 0 is not at all."""
    is_output = says(name, PREDICTION | {"여부"}) or says_model(name)  # `정답 여부`: was it right?
    is_cell = words(name) in (["true", "positive"], ["true", "negative"])
    if is_cell or (is_output and not says(name, TRUTH - {"정답", "true"})):
        return 0
    if not says(name, TRUTH | LABEL):
        return 0
    rank = 6 if says(name, TRUTH) else 3
    if is_plain_truth(name):
        return rank + 1
    return rank - 1 if says(name, IDENTIFIER | SCORE) else rank


def is_plain_truth(name: str) -> bool:
    """`true_label` is; `real_estate` has a word that may change its sense."""
    return set(words(name)) <= TRUTH | LABEL | {"ground", "test", "값"}


def has_role(name: str) -> bool:
    """Whether a cell reads like the name of a useful column, and not like a title."""
    return len(words(name)) <= 4 and (says(name, ROLES) or is_one_of(name, COUNT | {"s"}))


def distinct(names: Iterable[str]) -> list[str]:
    """A column without a name is called by its place, `#1`; a second `score` is `score (2)`."""
    seen: Counter[str] = Counter()
    found = []
    for place, written in enumerate(names, 1):
        name = " ".join(unicodedata.normalize("NFC", written).replace("\ufeff", "").split())
        name = candidate = name or f"#{place}"
        while candidate in seen:
            seen[name] += 1
            candidate = f"{name} ({seen[name]})"
        seen[candidate] += 1
        found.append(candidate)
    return found
