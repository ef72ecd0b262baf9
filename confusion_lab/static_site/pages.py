"""Every page in every language, rendered ahead."""

import re
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from confusion_lab.figures import markup
from confusion_lab.figures.frame import charts_in
from confusion_lab.figures.plots import Axis
from confusion_lab.lessons import COURSE, path_of
from confusion_lab.lessons.lesson import Lesson
from confusion_lab.panel.course import MENU, PAGES
from confusion_lab.panel.page import page_html, scripts_and_styles
from confusion_lab.static_site.downloads import Files
from confusion_lab.text import LANGUAGES, Text, best_language

FOLDERS = {code: "" if code == best_language(None) else f"{code}/" for code in LANGUAGES}
_TEMPLATE = markup.environment(Path(__file__).parent / "templates").get_template("site.html")


def folder_of(page: str) -> str:
    """A page's place within its language's folder."""
    return path_of(page) and f"{path_of(page)}/"


def pages(static: str, runtime: str) -> Files:
    """`static` and `runtime` are the folders of the scripts and of Python."""
    return {
        f"{FOLDERS[language]}{folder_of(name)}index.html": _page(
            name, Text(language), static, runtime
        ).encode()
        for language in LANGUAGES
        for names in MENU.values()
        for name in names
    }


def _page(name: str, t: Text, static: str, runtime: str) -> str:
    lesson = PAGES.get(name)
    up = "../" if folder_of(name) else ""
    root = up + ("../" if FOLDERS[t.language] else "")
    site = {
        "static": static,
        "runtime": runtime,
        "languages": FOLDERS,
        "pages": [folder_of(page) for names in MENU.values() for page in names],
    }
    return _TEMPLATE.render(
        name=name,
        t=t,
        lab=lesson and Markup(_asleep(_linked(_with_scales(lesson, t), up))),
        opening=lesson and lesson.opening.query(),
        fields=lesson and " ".join(vars(lesson.opening)),
        menu=MENU,
        numbers={page: number for number, page in enumerate(COURSE, 1)},
        languages={code: Text(code)("app.language") for code in LANGUAGES},
        folder_of=folder_of,
        up=up,
        root=root,
        static=root + static,
        scripts=[file for file in scripts_and_styles() if file.endswith(".js")],
        site=site,
    )


def _with_scales(lesson: Lesson[Any], t: Text) -> str:
    """The page, with plain numbers along each chart's axes until Plotly has drawn its own."""
    frames = [each.draw(each.opening, t) for each in (lesson, *lesson.scenes, *lesson.questions)]
    charts = (chart for frame in frames for chart in charts_in([*frame.rows, *frame.more()]))
    html = page_html(lesson, t)
    for key, plot in {chart.plot.key: chart.plot for chart in charts}.items():
        start = f'data-plot="{key}"></div><div class="overlay">'
        html = html.replace(start, start + _scale(plot.x, "left") + _scale(plot.y, "bottom"))
    return html


def _scale(axis: Axis, side: str) -> str:
    ticks = axis.ticks
    if ticks is None:
        ticks = tuple((end, f"{end:,g}".replace("-", "−")) for end in (axis.low, axis.high))
    return "".join(
        f'<b class="tick {side}" style="{side}:{markup.width(axis.place(at))}">{escape(label)}</b>'
        for at, label in ticks
    )


def _linked(html: str, up: str) -> str:
    """In the app every page is a name in one folder, and here each is a folder of its own."""
    return re.sub(
        r'href="\./([\w-]*)(?=[?#"])', lambda link: f'href="./{up}{folder_of(link[1])}', html
    )


def _asleep(html: str) -> str:
    """Disables the controls. The script wakes each when it can work."""
    control = r"<(input|select|textarea|button)(?![^>]* disabled)(?=[ >])"
    return re.sub(control, r"<\1 disabled data-asleep", html)
