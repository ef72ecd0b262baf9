"""Why F1 is a harmonic mean."""

from confusion_lab.lessons.harmonic_mean.lab import LAB
from confusion_lab.web.page import show

show("harmonic_mean", LAB)
