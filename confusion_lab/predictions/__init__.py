"""From a file to the cases to judge: `read_table`, then `guess`, then `build`.

Nothing here knows a screen, is written to disk, or outlives the table that it came from.
"""

from confusion_lab.predictions.building import build
from confusion_lab.predictions.cases import Cases, ModelOutput, Reading
from confusion_lab.predictions.choices import NO_COLUMN, Choices
from confusion_lab.predictions.guessing import guess
from confusion_lab.predictions.notices import InputError, Notice, Offer
from confusion_lab.predictions.plan import ModelColumns, Plan, Question
from confusion_lab.predictions.reading import read_table
from confusion_lab.predictions.reading.typed import table_of_columns
from confusion_lab.predictions.samples import SAMPLES, Sample
from confusion_lab.predictions.table import Table

__all__ = [
    "NO_COLUMN",
    "SAMPLES",
    "Cases",
    "Choices",
    "InputError",
    "ModelColumns",
    "ModelOutput",
    "Notice",
    "Offer",
    "Plan",
    "Question",
    "Reading",
    "Sample",
    "Table",
    "build",
    "cases_of",
    "guess",
    "read_table",
    "table_of_columns",
]


def cases_of(table: Table, wanted: Choices) -> Cases:
    """The cases of a table. A question is raised, as a refusal is."""
    plan = guess(table, wanted)
    if isinstance(plan, Question):
        raise plan.problem
    return build(table, plan)
