"""More than two classes."""

from confusion_lab.lessons import multiclass
from confusion_lab.web.page import show

show(multiclass.LESSON)
