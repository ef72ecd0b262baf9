"""Lesson 1: F1 versus macro-F1."""

from confusion_lab.lessons import f1
from confusion_lab.panel.page import LessonPage

page = LessonPage(f1.LESSON)
page.section("one_class", "always_cat", "swapped")
page.section("choosing", "rivals")
page.section("meeting", "good", "far_apart")
page.section("blind", "class_rates", "common", "rare")
page.close()
