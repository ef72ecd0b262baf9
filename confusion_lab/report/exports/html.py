"""A report as one self-contained web page."""

from importlib.resources import files
from pathlib import Path

from markupsafe import Markup

from confusion_lab import __version__
from confusion_lab.figures.styles import stylesheet
from confusion_lab.live.frame import rows_html
from confusion_lab.live.markup import PACKAGE, template
from confusion_lab.report.analysis.results import Report
from confusion_lab.report.view.cards import ReportView
from confusion_lab.text import Text

USUAL_HOME = "http://127.0.0.1:8501/"


def html_report(report: Report, t: Text, home: str = USUAL_HOME, source: str = "") -> str:
    """It opens anywhere without a network; only its links to the lessons need the app."""
    frame = ReportView(report, t, home, is_live=False).frame()
    body = rows_html(frame.rows)
    figures = {plot.key: plot.figure() for plot in body.plots}
    scripts = files("plotly") / "package_data/plotly.min.js", PACKAGE / "live/static/plot.js"
    plotly, plot = (
        Markup(script.read_text(encoding="utf-8") if figures else "") for script in scripts
    )
    return template(Path(__file__).with_suffix(".html")).render(
        t=t,
        source=source,
        body=body,
        more=rows_html(frame.more()),
        warnings=[notice.render(t) for notice in report.warnings],
        css=Markup(stylesheet()),
        figures=figures,
        plotly=plotly,
        plot=plot,
        version=__version__,
        home=home,
    )
