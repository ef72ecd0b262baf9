"""Dice is the F1 of pixels."""

from confusion_lab.lessons.dice.lab import LAB
from confusion_lab.web.page import show

show("dice", LAB)
