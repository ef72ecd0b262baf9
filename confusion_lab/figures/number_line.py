"""Precision and recall on one line from 0 to 1, with the means that lie between them."""

from collections.abc import Sequence

from confusion_lab.figures.markup import Html, stencil, width
from confusion_lab.figures.prose import glossary
from confusion_lab.figures.scores import Bar
from confusion_lab.text import Text


def number_line(precision: float, recall: float, means: Sequence[Bar], t: Text) -> Html:
    ends = [
        Bar(name, t(f"measures.{name}.name"), value)
        for name, value in (("precision", precision), ("recall", recall))
    ]
    blanks = {"start": width(min(precision, recall)), "length": width(abs(precision - recall))}
    marks = [ends[0], *means, ends[1]]
    for at, mark in enumerate(marks):
        blanks |= {f"label.{at}": mark.label, f"value.{at}": t.write(mark.value)}
        blanks[f"place.{at}"] = width(mark.value)
    shapes = tuple((m.name, m.name if m.name in glossary(t) else "", m.large) for m in marks)
    return stencil("scores", "number_line", shapes).fill(blanks)
