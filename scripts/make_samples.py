"""Write the three sample files: `python scripts/make_samples.py`.

Every prediction is out of fold, so no model is judged on a case that it was fitted to.
The data sets are bundled with scikit-learn; docs/predictions.md credits their authors.
"""

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from confusion_lab.predictions import SAMPLES


def probabilities(model: BaseEstimator, features: np.ndarray, truth: np.ndarray) -> np.ndarray:
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    return cross_val_predict(model, features, truth, cv=folds, method="predict_proba").round(4)


def logistic(strength: float) -> BaseEstimator:
    return make_pipeline(StandardScaler(), LogisticRegression(C=1 / strength, max_iter=1000))


def rare_positives() -> pd.DataFrame:
    """Is this digit an eight? Only every third eight is kept."""
    pixels, digits = load_digits(return_X_y=True)
    kept = (digits != 8) | (np.cumsum(digits == 8) % 3 == 0)
    is_eight = digits[kept] == 8
    return pd.DataFrame(
        {
            "id": np.flatnonzero(kept),
            "truth": np.where(is_eight, "eight", "other"),
            "p_eight": probabilities(logistic(30), pixels[kept], is_eight)[:, 1],
        }
    )


def two_models() -> pd.DataFrame:
    tumours = load_breast_cancer()
    truth = tumours.target_names[tumours.target]
    tree = DecisionTreeClassifier(max_depth=3, random_state=0)
    return pd.DataFrame(
        {
            "id": range(len(truth)),
            "diagnosis": truth,
            "logistic_score": probabilities(logistic(1), tumours.data, truth == "malignant")[:, 1],
            "tree_score": probabilities(tree, tumours.data, truth == "malignant")[:, 1],
        }
    )


def many_classes() -> pd.DataFrame:
    pixels, digits = load_digits(return_X_y=True)
    scores = probabilities(DecisionTreeClassifier(max_depth=5, random_state=0), pixels, digits)
    labels = {"id": range(len(digits)), "truth": digits, "predicted": scores.argmax(axis=1)}
    return pd.DataFrame(labels | {f"p_{digit}": scores[:, digit] for digit in range(10)})


if __name__ == "__main__":
    for make in (rare_positives, two_models, many_classes):
        make().to_csv(SAMPLES[make.__name__].path, index=False, lineterminator="\n")
