"""Questions, challenges and homework."""

from confusion_lab.panel.course import PAGES
from confusion_lab.web.page import show

show(PAGES["practice"])
