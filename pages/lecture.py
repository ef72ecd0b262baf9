"""A lecture of one's own."""

from confusion_lab.classroom.lecture import LECTURE
from confusion_lab.web.page import show

show("lecture", LECTURE)
