"""Skill or luck."""

from confusion_lab.lessons import luck
from confusion_lab.web.page import show

show(luck.LESSON)
