"""Which measure to report."""

from confusion_lab.lessons import choose
from confusion_lab.web.page import show

show(choose.LESSON)
