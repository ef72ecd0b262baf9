"""Which measure to report."""

from confusion_lab.lessons.choose.lab import LAB
from confusion_lab.web.page import show

show("choose", LAB)
