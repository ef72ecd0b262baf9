"""Your own predictions: from a file to a verdict."""

from confusion_lab.panel.predictions import PredictionsPage

page = PredictionsPage()
page.intake()
page.choices()
page.report()
