"""Reading the confusion matrix."""

from confusion_lab.lessons.matrix.lab import LAB
from confusion_lab.web.page import show

show("matrix", LAB)
