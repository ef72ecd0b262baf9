"""Adding a lesson by the manual's steps, and deleting one, on a copy of the project."""

import re
import shutil
import subprocess
import sys

import pytest

from confusion_lab.lessons import COURSE, HOME
from confusion_lab.text import LANGUAGES
from tests.harness import ROOT, Server, streamlit_run

pytestmark = pytest.mark.slow
LIST = "confusion_lab/lessons/__init__.py"
DRAW_EVERYTHING = """
from confusion_lab.course.html import page_html
from confusion_lab.sitemap import PAGES, parts_of
from confusion_lab.practice.state import Homework
from confusion_lab.practice.worksheets import zipped
from confusion_lab.text import Text

zipped(Homework(copies=20), Text("en"))
print(*(page_html(page, parts_of(page)[""], Text("en")) for page in PAGES))
"""


@pytest.fixture
def copy(tmp_path):
    for folder in ("confusion_lab", "pages", ".streamlit"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "app.py", tmp_path)
    return tmp_path


def replace_in(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_a_lesson_is_a_folder_a_page_and_a_line(visit, copy):
    manual = (ROOT / "docs/architecture.md").read_text("utf-8")
    files = re.findall(r"```\w+\n\{?# (\S+)[^\n]*\n(.*?)```", manual, re.S)
    assert len(files) == 6
    (copy / "confusion_lab/lessons/kappa").mkdir()
    (copy / "confusion_lab/lessons/kappa/__init__.py").touch()
    for path, content in files:
        for language in LANGUAGES:
            (copy / path.replace("/en.toml", f"/{language}.toml")).write_text(content, "utf-8")
    replace_in(copy / LIST, '"matrix",', '"matrix", "kappa",')

    with Server(streamlit_run("app.py"), copy, PYTHONPATH=str(copy)) as server:
        tab = visit("matrix", at=server)
        tab.follow("Next: Agreement beyond chance")
        tab.shows(f1=0.8, kappa=0.6)
        tab.type("tn", 0)
        tab.shows(f1=0.8, kappa=-0.2)
        tab.says("66.7% of the answers are right")
        tab.press("Learn")
        tab.press("Show me")
        tab.says("F1 is still 0.800")


@pytest.mark.parametrize("name", [name for name in COURSE if name != HOME])
def test_a_deleted_lesson_leaves_nothing_behind(copy, name):
    shutil.rmtree(copy / "confusion_lab/lessons" / name)
    replace_in(copy / LIST, f'"{name}",', "")
    run = [sys.executable, "-c", DRAW_EVERYTHING]
    pages = subprocess.run(run, cwd=copy, capture_output=True, encoding="utf-8")
    assert pages.returncode == 0, pages.stderr
    assert f"./{name.replace('_', '-')}" not in re.findall(r'href="([^"?]*)', pages.stdout)
