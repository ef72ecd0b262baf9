"""The map of the lessons."""

from confusion_lab.course.map import MAP
from confusion_lab.web.page import show

show("course", MAP)
