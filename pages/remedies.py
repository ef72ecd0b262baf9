"""What to do about imbalance."""

from confusion_lab.lessons.remedies.lab import LAB
from confusion_lab.web.page import show

show("remedies", LAB)
