"""Your own predictions: from a file to a verdict."""

from confusion_lab.report.page import predictions_page
from confusion_lab.web.page import show

show("predictions", predictions_page())
