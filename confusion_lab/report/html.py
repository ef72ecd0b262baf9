"""A report as one self-contained web page."""

from importlib.resources import files
from pathlib import Path

from markupsafe import Markup

from confusion_lab import __version__
from confusion_lab.figures import markup
from confusion_lab.figures.frame import charts_in, rows_html
from confusion_lab.report.results import Report
from confusion_lab.report.view import ReportView
from confusion_lab.text import Text

USUAL_HOME = "http://127.0.0.1:8501/"


def html_report(report: Report, t: Text, home: str = USUAL_HOME, source: str = "") -> str:
    """It opens anywhere without a network; only its links to the lessons need the app."""
    frame = ReportView(report, t, home, is_live=False).frame()
    figures = {chart.plot.key: chart.plot.figure() for chart in charts_in(frame.rows)}
    scripts = files("plotly") / "package_data/plotly.min.js", markup.FOLDER / "static/plot.js"
    plotly, plot = (
        Markup(script.read_text(encoding="utf-8") if figures else "") for script in scripts
    )
    return (
        markup.environment(Path(__file__).parent / "templates")
        .get_template("page.html")
        .render(
            t=t,
            source=source,
            body=rows_html(frame.rows),
            more=rows_html(frame.more()),
            warnings=[notice.render(t) for notice in report.warnings],
            css=Markup(markup.stylesheet()),
            figures=figures,
            plotly=plotly,
            plot=plot,
            version=__version__,
            home=home,
        )
    )
