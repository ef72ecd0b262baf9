"""One sentence of a verdict, held without a language until it is shown."""

from dataclasses import dataclass
from typing import Any, Literal

from confusion_lab.predictions import Notice
from confusion_lab.text import Text

Tone = Literal["good", "bad", "unsure"]
MARKS: dict[Tone, str] = {"good": "✓", "bad": "!", "unsure": "?"}


@dataclass(frozen=True)
class Finding:
    """`link` leads to the lesson that bears it out, and is empty if none does.

    A `reason` picks one of several wordings.
    """

    name: str
    tone: Tone
    link: str
    values: dict[str, Any]
    reason: str = ""

    @property
    def mark(self) -> str:
        """Some findings are plain facts, and no cause for doubt."""
        return "i" if self.name in ("weakest", "detector", "favour_rare") else MARKS[self.tone]

    def render(self, text: Text) -> str:
        """Plain text, still to be escaped."""
        key = "_".join(filter(None, [f"verdict.finding.{self.name}", self.reason]))
        values = dict(self.values)
        if "by" in values:  # within a sentence it is "macro-F1", but still "ROC-AUC"
            name = text(f"measures.{values['by']}.name")
            values["by"] = name[0].lower() + name[1:] if name[1].islower() else name
        return Notice(key, values).render(text)
