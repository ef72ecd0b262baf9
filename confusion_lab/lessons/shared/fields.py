"""Kinds of value that the states of several lessons hold."""

from typing import Annotated

from pydantic import Field

from confusion_lab.figures.limits import MOST_PER_CELL

SEEDS = 10**6
Count = Annotated[int, Field(ge=0, le=MOST_PER_CELL)]
Share = Annotated[float, Field(ge=0, le=1)]
Seed = Annotated[int, Field(ge=0, lt=SEEDS)]
