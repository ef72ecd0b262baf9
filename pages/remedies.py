"""What to do about imbalance."""

from confusion_lab.lessons import remedies
from confusion_lab.web.page import show

show(remedies.LESSON)
