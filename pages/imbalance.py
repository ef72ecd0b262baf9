"""Lesson 3: hold the model still and move the share of positives."""

from confusion_lab.lessons import imbalance
from confusion_lab.panel.page import LessonPage

page = LessonPage(imbalance.LESSON)
page.download("imbalance.csv", imbalance.as_csv)
page.section("rare", "rare")
page.section("common", "common")
page.section("moving", "opening", "balanced")
page.close()
