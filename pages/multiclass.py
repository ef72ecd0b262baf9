"""More than two classes."""

from confusion_lab.lessons.multiclass.lab import LAB
from confusion_lab.web.page import show

show("multiclass", LAB)
