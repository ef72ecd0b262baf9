"""F1 versus macro-F1."""

from confusion_lab.lessons.f1.lab import LAB
from confusion_lab.web.page import show

show("f1", LAB)
