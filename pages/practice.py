"""Questions, challenges and homework."""

from confusion_lab.practice.page import PRACTICE
from confusion_lab.web.page import show

show("practice", PRACTICE)
