"""Lesson 7: more than two classes."""

from confusion_lab.lessons import multiclass
from confusion_lab.panel.page import LessonPage

page = LessonPage(multiclass.LESSON)
page.section("folding", "fold")
page.section("averages", "opening", "even")
page.section("rivals", "rivals", "always_cat")
page.close()
