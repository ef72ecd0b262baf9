"""What `evaluate` is handed gives the right number, or an error that names the cause."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from confusion_lab import evaluate
from tests.predictions.test_defaults import AREA, RIVAL, SAID, K, P, S, Y


@pytest.mark.parametrize("top", [1, 100])
def test_a_confidence_in_the_predicted_label(top):
    found = evaluate(Y, P, top * np.maximum(S, 1 - S)).to_dict()
    assert found["metrics"]["roc_auc"] == approx(AREA)


@pytest.mark.parametrize(("high", "low"), [("M", "B"), ("ok", "fraud")])
def test_a_score_that_may_be_the_other_classs_is_not_judged_backwards(high, low):
    truth = np.where(Y, high, low)
    with pytest.raises(ValueError, match="ranks backwards"):
        evaluate(truth, scores=S, positive=low)
    found = evaluate(truth, scores=pd.DataFrame({low: 1 - S, high: S}), positive=low).to_dict()
    assert found["metrics"]["roc_auc"] == approx(AREA)


@pytest.mark.parametrize(
    ("truth", "table"),
    [(K, pd.DataFrame({"a": SAID, "b": K, "c": SAID})), (Y, np.column_stack([S, RIVAL]))],
    ids=["labels", "scores"],
)
def test_a_column_for_each_model_is_not_taken_for_one_for_each_class(truth, table):
    with pytest.raises(ValueError, match="as a dict"):
        evaluate(truth, table)
