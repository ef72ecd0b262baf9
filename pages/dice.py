"""Lesson 5: Dice is the F1 of pixels."""

from confusion_lab.lessons import dice
from confusion_lab.panel.page import LessonPage

page = LessonPage(dice.LESSON)
page.section("same", "shifted", "too_big")
page.section("background", "missed", "roomy", "empty")
page.section("limits")
page.close()
