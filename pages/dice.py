"""Dice is the F1 of pixels."""

from confusion_lab.lessons import dice
from confusion_lab.web.page import show

show(dice.LESSON)
