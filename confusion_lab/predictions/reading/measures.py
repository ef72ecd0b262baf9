"""Files of finished measures, which people bring in place of the predictions behind them."""

import re
from collections.abc import Iterable

from confusion_lab.predictions import names
from confusion_lab.predictions.notices import InputError, quoted
from confusion_lab.predictions.table import Column, Table

MEASURES = names.vocabulary(
    "accuracy acc precision recall sensitivity specificity f1 fmeasure auc rocauc auroc aucroc "
    "prauc auprc mcc kappa ppv npv tpr fpr tnr fnr loss logloss brier support error errorrate "
    "classerror pospredvalue negpredvalue prevalence tp fp fn tn truepositives falsepositives "
    "falsenegatives truenegatives 정확도 정밀도 재현율 민감도 특이도"
)
QUALIFIERS = names.vocabulary(
    "score macro micro weighted avg average mean std balanced overall train training val "
    "validation test eval cv best"
)
# These are also common names of a feature, a class or a case's own value.
AMBIGUOUS = {"f1", "acc", "loss", "error", "support"}
SUMMARY = re.compile(r"(?i)precision\W+recall\W+f1.score\W+support")
ROWS_INSPECTED = 100


def is_measure(name: str) -> bool:
    is_spelled_apart = re.fullmatch(r"[a-zA-Z][\W_]+[a-zA-Z]", name)  # `T:N` is the true class N
    return _measure(name) in MEASURES and not is_spelled_apart


def _measure(name: str) -> str:
    """`val_macro_F1` is `f1`."""
    return "".join(word for word in names.words(name) if word not in QUALIFIERS)


def refuse_measures_in_table(table: Table) -> None:
    """Measures may head the columns, or run down one of them."""
    if SUMMARY.search(" ".join(table.names)):
        raise InputError("classification_report")
    others = [name for name in table.names if not is_measure(name)]
    has_truth = any(names.says(name, names.TRUTH) for name in others)
    has_output = any(names.says(name, names.PREDICTION | names.SCORE) for name in others)
    if not (has_truth or has_output):
        _refuse(table.names, least=2 if len(others) > 1 else 1)
    for name in table.names[:3]:
        cells = Column(0, table.columns[name].cells[:ROWS_INSPECTED]).text.to_pylist()
        if not has_truth and 3 * sum(map(is_measure, cells)) > len(cells):
            _refuse(cells)


def refuse_measures_in_text(text: str) -> None:
    """A printed summary, such as lines of `Accuracy: 0.85`."""
    if SUMMARY.search(text):
        raise InputError("classification_report")
    _refuse(re.findall(r"""([^\W\d][\w -]{1,30}?)["']? *[:=] *\d""", text))


def _refuse(cells: Iterable[str], least: int = 2) -> None:
    found = list(filter(is_measure, dict.fromkeys(cells)))
    if len(found) >= least and not set(map(_measure, found)) <= AMBIGUOUS:
        raise InputError("table_of_measures", measures=quoted(found[:3]))
