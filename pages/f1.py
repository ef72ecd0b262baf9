"""F1 versus macro-F1."""

from confusion_lab.lessons import f1
from confusion_lab.web.page import show

show(f1.LESSON)
