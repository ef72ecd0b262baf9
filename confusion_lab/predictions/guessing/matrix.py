"""The plan for a finished matrix, whose table has one row for each of its cells."""

from dataclasses import replace

from confusion_lab.predictions.cells import numbers
from confusion_lab.predictions.choices import NO_COLUMN, Choices
from confusion_lab.predictions.guessing.labels import Labels, read_labels
from confusion_lab.predictions.notices import InputError, Offer, Unusable, offer
from confusion_lab.predictions.plan import ModelColumns, Plan, Question
from confusion_lab.predictions.spelling import tidy
from confusion_lab.predictions.table import SavedMatrix, Table


def plan_matrix(table: Table, matrix: SavedMatrix, wanted: Choices) -> Plan | Question:
    """Precision and recall change places with the sides, so an unsaid side is asked about."""
    rows = wanted.rows or matrix.rows
    is_turned = rows not in (None, matrix.rows or "truth")
    truth, prediction = ("prediction", "truth") if is_turned else ("truth", "prediction")
    choices = Choices(
        truth=truth,
        predictions=(prediction,),
        scores=(),
        count="count",
        weight=NO_COLUMN,
        rows=rows,
        same=wanted.same,
        positive=wanted.positive,
        sheet=wanted.sheet,
        encoding=wanted.encoding,
        letter_case=wanted.letter_case,
        na=wanted.na or "class",
    )
    if rows is None:
        problem = Unusable("which_side", "rows").offering(_two_readings(table))
        return Question(problem, choices, matrix.classes)
    try:
        labels = _in_own_order(read_labels(table, choices, lambda _: set()), matrix)
        labels = labels.with_positive(table, [])
    except InputError as problem:
        if problem.choice is None:
            raise
        return Question(problem.with_traceback(None), choices, matrix.classes)
    notes = [said for said in table.warnings if not (wanted.rows and said.choice == "rows")]
    has_background = matrix.background is not None and labels.classes[-1] == tidy(matrix.background)
    return Plan(
        labels.choices,
        labels.classes,
        labels.meanings,
        (ModelColumns("prediction", prediction),),
        no_class=labels.classes[-1] if has_background else None,
        has_true_negatives=not has_background,
        notes=(*notes, *labels.notes),
    )


def _two_readings(table: Table) -> list[Offer]:
    """Each is told by the cell that differs most from its mirror image, which the user may know."""
    sizes = numbers(table, "count", whole=True).values.tolist()
    down, across = (table.columns[side].text.to_pylist() for side in ("truth", "prediction"))
    cells = dict(zip(zip(down, across, strict=True), sizes, strict=True))
    errors = [cell for cell in cells if cell[0] != cell[1]] or list(cells)
    row, column = max(errors, key=lambda cell: cells[cell] - cells.get(cell[::-1], 0))
    size = int(cells[row, column])
    return [
        offer("rows_truth", {"rows": "truth"}, cases=size, real=row, called=column),
        offer("rows_predictions", {"rows": "predictions"}, cases=size, real=column, called=row),
    ]


def _in_own_order(labels: Labels, matrix: SavedMatrix) -> Labels:
    """A detector's background comes last, and is never the class sought."""
    meanings = {cell: name for each in labels.meanings.values() for cell, name in each.items()}
    own = [meanings[cell] for cell in matrix.classes if cell in meanings]
    classes = list(dict.fromkeys([*own, *labels.classes]))
    if background := meanings.get(matrix.background or ""):
        classes.remove(background)
        if labels.choices.positive:
            labels.named("positive", classes)
        elif len(classes) == 1:
            labels = labels.settling(positive=classes[0])
        classes.append(background)
    return replace(labels, classes=tuple(classes))
