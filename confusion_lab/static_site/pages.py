"""Every page in every language, rendered ahead."""

import re
from pathlib import Path

from markupsafe import Markup

from confusion_lab.course.assets import scripts_and_styles
from confusion_lab.course.html import page_html
from confusion_lab.lessons import COURSE, path_of
from confusion_lab.live.markup import template
from confusion_lab.sitemap import MENU, parts_of
from confusion_lab.static_site.downloads import Files
from confusion_lab.text import LANGUAGES, Text, best_language

# The sandbox is plain Streamlit, which needs a server.
SITE_MENU = {group: [name for name in MENU[group] if name != "sandbox"] for group in MENU}
FOLDERS = {code: "" if code == best_language(None) else f"{code}/" for code in LANGUAGES}
_TEMPLATE = template(Path(__file__).parent / "templates/site.html")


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
        for names in SITE_MENU.values()
        for name in names
    }


def _page(name: str, t: Text, static: str, runtime: str) -> str:
    main = parts_of(name).get("")
    up = "../" if folder_of(name) else ""
    root = up + ("../" if FOLDERS[t.language] else "")
    site = {
        "static": static,
        "runtime": runtime,
        "languages": FOLDERS,
        "pages": [folder_of(page) for names in SITE_MENU.values() for page in names],
    }
    return _TEMPLATE.render(
        name=name,
        t=t,
        lab=main and Markup(_asleep(_linked(page_html(name, main, t, has_server=False), up))),
        opening=main and main.opening.query(),
        fields=main and " ".join(main.opening.link_names()),
        menu=SITE_MENU,
        numbers={page: number for number, page in enumerate(COURSE, 1)},
        languages={code: Text(code)("app.language") for code in LANGUAGES},
        folder_of=folder_of,
        up=up,
        root=root,
        static=root + static,
        scripts=[file for file in scripts_and_styles() if file.endswith(".js")],
        site=site,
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
