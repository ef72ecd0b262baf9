"""Lesson 6: thresholds, and the ROC and PR curves."""

from confusion_lab.lessons import threshold
from confusion_lab.panel.page import LessonPage

page = LessonPage(threshold.LESSON)
page.section("lowering", "four")
page.section("curves", "lowest")
page.section("pairs", "eight", "narrow")
page.section("traps", "labels", "constant")
page.section("balance", "balanced", "rare")
page.section("best", "costly")
page.close()
