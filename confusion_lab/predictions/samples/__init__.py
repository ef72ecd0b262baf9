"""Predictions of real models, made by `scripts/make_samples.py`."""

from dataclasses import dataclass
from pathlib import Path

from confusion_lab.text import Text


@dataclass(frozen=True)
class Sample:
    name: str

    @property
    def path(self) -> Path:
        return Path(__file__).with_name(f"{self.name}.csv")

    def title(self, text: Text) -> str:
        return text(f"report.sample.{self.name}.title")

    def about(self, text: Text) -> str:
        return text(f"report.sample.{self.name}.about")

    def credit(self, text: Text) -> str:
        return text(f"report.sample.{self.name}.credit")


SAMPLES = {name: Sample(name) for name in ("rare_positives", "two_models", "many_classes")}
