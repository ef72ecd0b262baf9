"""A file of predictions becomes a table, and with the user's choices a set of cases.

Nothing here knows a screen, is written to disk, or is kept between calls.
"""

from confusion_lab.predictions.cases import Cases, Guess, ModelColumns, ModelOutput, Reading
from confusion_lab.predictions.choices import NO_COLUMN, Choices
from confusion_lab.predictions.guessing import guess_choices
from confusion_lab.predictions.notices import Answer, InputError, Notice
from confusion_lab.predictions.reading import read_table
from confusion_lab.predictions.reading.typed import table_of_columns
from confusion_lab.predictions.samples import SAMPLES, Sample
from confusion_lab.predictions.table import Table

__all__ = [
    "NO_COLUMN",
    "SAMPLES",
    "Answer",
    "Cases",
    "Choices",
    "Guess",
    "InputError",
    "ModelColumns",
    "ModelOutput",
    "Notice",
    "Reading",
    "Sample",
    "Table",
    "cases_of",
    "guess_choices",
    "read_table",
    "table_of_columns",
]


def cases_of(table: Table, wanted: Choices) -> Cases:
    """The cases of a table. A question is raised, as a refusal is."""
    return guess_choices(table, wanted).settled()
