"""Lesson 2: reading the confusion matrix."""

from confusion_lab.lessons import matrix
from confusion_lab.panel.page import LessonPage

page = LessonPage(matrix.LESSON)
page.section("letters")
page.section("dividing", "sensitivity", "columns")
page.section("screening", "screening", "flag_all")
page.section("layouts", "textbook", "sklearn")
page.close()
