"""Turn what a caller passes into clean arrays, or say what is wrong with it."""

from numbers import Real
from typing import Any, SupportsInt, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from metrics._arithmetic import Floats, Integers


def whole_count(name: str, value: Any) -> int:
    """A count as a Python int, which cannot overflow."""
    if type(value) is int and value >= 0:
        return value
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number of cases, not {value!r}")
    if value < 0 or not float(value).is_integer():
        raise ValueError(f"{name} must be a whole number, 0 or more, not {value}")
    return int(cast("SupportsInt", value))


def whole_counts(name: str, values: ArrayLike) -> Integers:
    """Counts as a new array of 64-bit integers."""
    counts = np.asarray(values)
    if counts.dtype.kind not in "iuf":
        raise TypeError(f"{name} must be numbers of cases")
    wrong = ~np.isfinite(counts) | (counts < 0) | (counts != np.floor(counts))
    if wrong.any():
        raise ValueError(f"{name} must be whole numbers, 0 or more, not {counts[wrong][0]}")
    if counts.sum(dtype=float) > 2**53:
        raise ValueError(f"{name} add up to more cases than can be counted exactly (2**53)")
    return counts.astype(np.int64)


def amounts(name: str, values: Any, most: float = np.inf) -> None:
    """Raise unless every value is finite and lies from 0 to `most`."""
    if not isinstance(values, np.ndarray):
        low = high = values
    elif values.size:  # For a chart's few values, `min` and `max` take four times as long.
        low, high = values.item(values.argmin()), values.item(values.argmax())
    else:
        return
    if not (low >= 0 and high <= most and high < np.inf):
        allowed = "finite and not negative" if most == np.inf else f"from 0 to {most:g}"
        raise ValueError(f"{name} must be {allowed}, not {values}")


def labels(name: str, values: ArrayLike) -> NDArray[Any]:
    """One label a case, none of them missing."""
    array = _one_per_case(name, np.asarray(values))
    if array.dtype.kind == "U" and not isinstance(values, np.ndarray):
        array = np.asarray(values, dtype=object)  # or NumPy would turn a NaN into the word "nan"
    if array.dtype.kind == "f" and np.isnan(array).any():
        raise ValueError(f"{name} has a missing label at index {np.isnan(array).argmax()}")
    if array.dtype.kind == "O" and not all(
        isinstance(label, str) or (isinstance(label, Real | np.bool_) and label == label)
        for label in set(array.tolist())
    ):
        raise ValueError(f"{name} has a missing label, or one that is neither text nor a number")
    return array


def label_pairs(y_true: ArrayLike, y_pred: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    """The truth and the predictions, as labels of one kind."""
    truth, said = labels("y_true", y_true), labels("y_pred", y_pred)
    same_length(y_true=truth, y_pred=said)
    if isinstance(truth[0], str) != isinstance(said[0], str):
        raise ValueError("labels mix text and numbers: spell each class one way")
    if said.dtype.kind == "f" and not np.isin(said[said != np.floor(said)], truth).all():
        raise ValueError("y_pred holds scores, not labels: apply a threshold, or use Ranking")
    return truth, said


def finite_scores(values: ArrayLike) -> Floats:
    """One finite score a case."""
    try:
        scores = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"scores must be numbers: {error}") from None
    finite = np.isfinite(_one_per_case("scores", scores))
    if not finite.all():
        where = finite.argmin()
        raise ValueError(f"scores must be finite, but index {where} holds {scores[where]}")
    return scores


def same_length(**arrays: NDArray[Any] | None) -> None:
    """Raise unless the arrays that are given describe the same number of cases."""
    lengths = {name: len(array) for name, array in arrays.items() if array is not None}
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise ValueError(f"lengths differ: {found}")


def case_counts(counts: ArrayLike | None) -> Integers | None:
    """How many cases each row stands for, if rows are aggregated."""
    return None if counts is None else _one_per_case("counts", whole_counts("counts", counts))


def is_positive(name: str, values: ArrayLike, positive: object) -> NDArray[np.bool_]:
    """Which cases are positive. Without a named class, labels must be booleans, 0/1 or -1/1."""
    array = labels(name, values)
    if positive is None and array.dtype.kind == "b":
        return array
    found: NDArray[np.bool_] = np.asarray(array == (1 if positive is None else positive))
    if positive is None:
        others = len(array) - np.count_nonzero(found)
        if not any(np.count_nonzero(array == negative) == others for negative in (0, -1)):
            raise ValueError(f"{name} holds labels other than 0 and 1: name one with positive=")
    elif not found.any() and len(set(array.tolist())) > 1:
        raise ValueError(f"the positive class {positive!r} is none of the labels in {name}")
    return found


def _one_per_case(name: str, array: NDArray[Any]) -> NDArray[Any]:
    if array.ndim != 1:
        raise ValueError(f"{name} must hold one value a case, but has shape {array.shape}")
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    return array
