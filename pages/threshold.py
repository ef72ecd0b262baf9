"""Thresholds, and the ROC and PR curves."""

from confusion_lab.lessons.threshold.lab import LAB
from confusion_lab.web.page import show

show("threshold", LAB)
