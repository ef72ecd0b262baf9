"""The manual's examples run, and its links lead somewhere."""

import os
import re
import subprocess
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from confusion_lab.lessons import COURSE
from confusion_lab.practice.state import Homework, PracticeState
from confusion_lab.sitemap import parts_of
from tests.harness import COMMAND, ROOT

PAGES = {
    page: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


def blocks(language):
    pattern = re.compile(f"```{language}\n(.*?)```", re.S)
    return [
        pytest.param(code, id=page.stem)
        for page, text in PAGES.items()
        for code in pattern.findall(text)
    ]


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples(code):
    assert "assert " in code
    exec(code, {"__name__": __name__})


@pytest.mark.parametrize("code", blocks("sh"))
def test_shell_examples(code, tmp_path):
    (tmp_path / "confusion_lab").symlink_to(ROOT / "confusion_lab")
    path = {"PATH": f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(
        ["sh", "-ec", code], cwd=tmp_path, env=os.environ | path, capture_output=True
    )
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links(page):
    for link in map(urlsplit, re.findall(r"\]\((.*?)\)", PAGES[page])):
        if link.netloc:
            parts = parts_of(link.path.strip("/").replace("-", "_") or "f1")
            query, (state, rejected) = dict(parse_qsl(link.query)), parts[""].restore(link.query)
            assert not rejected and query.keys() <= {*state.link(), "present", "hide", "scene"}
            assert query.get("scene", "") in parts
            continue
        target = (page.parent / link.path).resolve() if link.path else page
        titles = re.findall(r"^#+ (.*)", PAGES.get(target, ""), re.M)
        anchors = ["", *(title.lower().replace(" ", "-") for title in titles)]
        assert target.exists() and link.fragment in anchors, link


def test_every_name_in_a_link_is_documented():
    manual = PAGES[ROOT / "docs/links.md"]
    names = {name for lesson in COURSE.values() for name in lesson.lab.opening.link_names()}
    names |= {*PracticeState.link_names(), *Homework.model_fields}
    assert [name for name in names if f"`{name}`" not in manual] == []
