"""Lesson 4: why F1 is a harmonic mean."""

from confusion_lab.lessons import harmonic_mean
from confusion_lab.panel.page import LessonPage

page = LessonPage(harmonic_mean.LESSON)
page.section("pull", "opening", "flag_all")
page.section("journey", "journey")
page.section("beta", "toward_recall", "toward_precision")
page.close()
