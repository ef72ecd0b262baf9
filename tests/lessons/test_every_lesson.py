"""What holds for every lesson: its scenes, its examples, and that its folder stands alone."""

import re
from itertools import pairwise

import plotly.graph_objects as go
import pytest

from confusion_lab.lessons import COURSE
from confusion_lab.live.markup import PACKAGE
from confusion_lab.text import Text
from tests.visitor import Visitor

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
each_lesson = pytest.mark.parametrize("lesson", COURSE.values(), ids=COURSE)


@each_lesson
def test_examples_and_scenes_draw_valid_plotly_figures(lesson):
    lab = lesson.lab
    shown = [(lab, example(lab.opening)) for example in lab.examples.values()]
    for page, state in [*shown, *((scene, scene.opening) for scene in lesson.scenes.values())]:
        for plot in page.draw(state, Text("ko")).whole().plots:
            assert go.Figure(plot.figure()).data


@each_lesson
def test_a_lesson_has_a_few_scenes_and_each_move_of_a_clicker_shows(lesson):
    assert 3 <= len(lesson.scenes) <= 7
    for name, scene in lesson.scenes.items():
        assert (scene.right in scene.guess) == bool(scene.guess)
        assert scene.guess or not scene.has_result(scene.opening), name
        assert scene.guess or scene.has_result(scene.apply(scene.opening, scene.moves)[0]), name
        done = range(len(scene.moves) + 1)
        played = [Visitor(lesson.name, "", *scene.moves[:moves], part=name) for moves in done]
        assert all(a.html != b.html and not b.reply["refusal"] for a, b in pairwise(played)), name


@each_lesson
def test_the_visitors_names_never_sit_on_a_scenes_numbers(lesson):
    own, _ = lesson.lab.restore('names=["spam","ham"]&pos=spam')
    for name, scene in lesson.scenes.items():
        state, refusal = lesson.lab.apply(own, [("from_scene", name)])
        assert not refusal and state == (lesson.in_lab(scene, scene.opening) or own)


@each_lesson
def test_nothing_outside_its_folder_uses_a_lessons_words(lesson):
    keys = "|".join(section for section in re.findall(r"(?m)^\[?(\w+)", _english(lesson)))
    use = re.compile(rf"""\bt\(\s*f?["']{lesson.name}\.({keys})\b""")
    sources = [path for kind in ("py", "html") for path in PACKAGE.rglob(f"*.{kind}")]
    outside = [path for path in sources if path.parent != PACKAGE / "lessons" / lesson.name]
    assert [path for path in outside if use.search(path.read_text("utf-8"))] == []


def _english(lesson):
    return (PACKAGE / "lessons" / lesson.name / "en.toml").read_text("utf-8")
