"""Hold the model still and move the share of positives."""

from confusion_lab.lessons.imbalance.lab import LAB
from confusion_lab.web.page import show

show("imbalance", LAB)
