"""The manual's steps for adding a lesson, followed on a copy of the project."""

import re
import shutil

import pytest

from confusion_lab.text import LANGUAGES
from tests.harness import ROOT, Server, streamlit_run


@pytest.mark.slow
def test_a_lesson_is_a_module_a_page_its_text_and_a_line(visit, tmp_path):
    for folder in ("confusion_lab", "pages", ".streamlit"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "app.py", tmp_path)
    manual = (ROOT / "docs/architecture.md").read_text("utf-8")
    files = re.findall(r"```\w+\n# (\S+)\n(.*?)```", manual, re.S)
    assert len(files) == 3
    for path, content in files:
        for language in LANGUAGES:
            (tmp_path / path.replace("/en/", f"/{language}/")).write_text(content, "utf-8")
    line, path = re.search(r"add the line `(.*?)` to a group in `(.*?)`", manual).groups()
    course = tmp_path / path
    course.write_text(course.read_text("utf-8").replace('"matrix",', f'"matrix", {line}'), "utf-8")

    with Server(streamlit_run("app.py"), tmp_path, PYTHONPATH=str(tmp_path)) as server:
        tab = visit("matrix", at=server)
        tab.follow("Next: Agreement beyond chance")
        tab.shows(f1=0.8, kappa=0.6)
        tab.type("tn", 0)
        tab.shows(f1=0.8, kappa=-0.2)
        tab.press("Present")
        tab.page.keyboard.press("PageDown")
        tab.says("Which bar moves")
