"""Reading the confusion matrix."""

from confusion_lab.lessons import matrix
from confusion_lab.web.page import show

show(matrix.LESSON)
