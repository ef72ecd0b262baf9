"""Why F1 is a harmonic mean."""

from confusion_lab.lessons import harmonic_mean
from confusion_lab.web.page import show

show(harmonic_mean.LESSON)
