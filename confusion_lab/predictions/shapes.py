"""What notebooks hold: lists, arrays, Series and DataFrames, as plain columns."""

from itertools import combinations
from typing import Any

import numpy as np

from confusion_lab.predictions.arrays import Floats
from confusion_lab.predictions.guessing.profiles import FEW_ROWS, are_probabilities, rise_together


def check_order(given: list[Any]) -> None:
    """Cases are matched by position, which is a slip if two indexes give them in another order."""
    indexes = [each.index for each in given if hasattr(getattr(each, "index", None), "equals")]
    for one, other in combinations(indexes, 2):
        is_alike = len(one) == len(other) and not one.equals(other)
        if is_alike and one.isin(other).all() and other.isin(one).all():
            raise ValueError(
                "two indexes hold the same labels in another order, and cases are matched by "
                "position: align them with .reindex(y_true.index), or pass .to_numpy() if the "
                "positions are right"
            )


def one_per_case(name: str, values: Any) -> Any:
    """A table of one column is its column."""
    if hasattr(values, "__array__") and np.ndim(values) == 1:
        return values
    cells = _cells(values)
    if cells.ndim == 0 or cells.shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} must hold one value a case, but has shape {cells.shape}")
    return cells.ravel().tolist()


def truth_of(y_true: Any) -> tuple[Any, list[str]]:
    """One label a case, and of a one-hot table also the classes of its columns."""
    if not _is_table(y_true):
        return one_per_case("y_true", y_true), []
    marks = _numbers(y_true)
    if marks is None or not _is_one_hot(marks):
        raise ValueError(
            "y_true must hold one value a case, or be one-hot with a single 1 in each row; "
            "multi-label data is not judged"
        )
    classes = heads_of(y_true) or [str(place) for place in range(marks.shape[1])]
    return np.take(classes, marks.argmax(axis=1)).tolist(), classes


def are_scores(y_pred: Any, truth: Any) -> bool:
    """A table is scores, and so are fractions unless the truth's labels are fractions too."""
    values = _numbers(y_pred)
    if values is None or not _is_table(y_pred):
        return _has_fractions(values) and not _has_fractions(_numbers(truth))
    if np.isin(values, (0, 1)).all() and not _is_one_hot(values):
        raise ValueError("y_pred marks several labels a case, or none; multi-label is not judged")
    if not _has_fractions(values) and not _is_one_hot(values):
        raise ValueError(
            "y_pred is a table of whole numbers: give several models' labels as a dict from "
            "their names, or one model's votes as scores="
        )
    return True


def columns_of(scores: Any) -> list[Any]:
    if not _is_table(scores):
        return [one_per_case("scores", scores)]
    if _are_two_models(_numbers(scores)):
        raise ValueError(
            "the two columns of scores rise together, so they are not one for each class: "
            "give several models' scores as a dict from their names"
        )
    return list(scores.T if isinstance(scores, np.ma.MaskedArray) else np.asarray(scores).T)


def heads_of(table: Any) -> list[str]:
    """A DataFrame's column names, unless they only number the columns."""
    heads = list(getattr(table, "columns", ()))
    return [] if heads == list(range(len(heads))) else list(map(str, heads))


def sorted_labels(truth: Any) -> list[str]:
    """In scikit-learn's order: numbers by size, and text by its characters."""
    found = {label for label in _cells(truth).tolist() if label is not np.ma.masked}
    numbers = [label for label in found if isinstance(label, int | float | np.number | np.bool_)]
    texts = [label for label in found if isinstance(label, str)]
    return [*map(str, sorted(n for n in numbers if not np.isnan(float(n)))), *sorted(texts)]


def _cells(values: Any) -> Any:
    is_masked = isinstance(values, np.ma.MaskedArray)
    return np.asarray(values.tolist() if is_masked else values, dtype=object)


def _is_table(values: Any) -> bool:
    shape = values.shape if hasattr(values, "shape") else _cells(values).shape
    return len(shape) == 2 and shape[1] > 1


def _numbers(values: Any) -> Floats | None:
    """None for values that are not all numbers."""
    try:
        return np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        return None


def _has_fractions(values: Floats | None) -> bool:
    return values is not None and bool(np.any(values > np.floor(values)))


def _are_two_models(table: Floats | None) -> bool:
    """One class's probability falls as the other's rises. In a few rows, the reverse is chance."""
    if table is None or table.shape[1] != 2 or len(table) <= FEW_ROWS:
        return False
    return are_probabilities(table) and rise_together(table[:, 0], table[:, 1])


def _is_one_hot(marks: Floats) -> bool:
    return bool(np.isin(marks, (0, 1)).all() and np.all(marks.sum(axis=1) == 1))
