"""Skill or luck."""

from confusion_lab.lessons.luck.lab import LAB
from confusion_lab.web.page import show

show("luck", LAB)
