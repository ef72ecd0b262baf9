"""Whether the rows are single cases or the totals of a GROUP BY."""

from math import prod

from confusion_lab.predictions.guessing.profiles import FEW_ROWS, Profile


def has_features(unclaimed: list[Profile]) -> bool:
    """Measurements describe single cases, so a `frequency` among them may be one more."""
    return any(column.is_numeric and len(column.kinds) > 2 * FEW_ROWS for column in unclaimed)


def holds_totals(column: Profile, judged: list[Profile], unclaimed: list[Profile]) -> bool:
    """Whether a column could be counts, and the others give each row a group of its own."""
    if not (column.is_whole and 0 <= column.numbers.min() < column.numbers.max() - 1):
        return False
    rows = len(column.cells)
    are_labels = len(judged) == 2 and not judged[0].kinds.isdisjoint(judged[1].kinds)
    if are_labels and _are_keys(judged):
        return rows > len(judged[0].kinds | judged[1].kinds)
    keys = judged + [other for other in unclaimed if other is not column]
    # Single cases may all differ too, but then they leave most combinations unused.
    return rows > 3 and 2 * rows > prod(len(key.kinds) for key in keys) and _are_keys(keys)


def _are_keys(columns: list[Profile]) -> bool:
    rows = list(zip(*(column.cells for column in columns), strict=True))
    return len(set(rows)) == len(rows)
