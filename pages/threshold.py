"""Thresholds, and the ROC and PR curves."""

from confusion_lab.lessons import threshold
from confusion_lab.web.page import show

show(threshold.LESSON)
