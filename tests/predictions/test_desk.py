from confusion_lab.report.desk import Desk

from confusion_lab.predictions.choices import quietly
from confusion_lab.report.view import ReportState


def test_choices_carry_over_only_to_the_same_columns():
    desk, first = Desk(), b"y_true,y_pred,score\n1,1,.9\n0,1,.6\n0,0,.1"
    desk.open("first.csv", first, quietly)
    desk.choose("positive", "0", quietly)
    desk.choose("scores", (), quietly)
    desk.open("longer.csv", first + b"\n1,0,.2", quietly)
    assert (desk.guess.choices.positive, desk.guess.choices.scores) == ("0", ())
    desk.open("other.csv", b"label,prob\n1,.9\n0,.1", quietly)
    assert desk.view.report_at(ReportState()).measures["roc_auc"] == 1
