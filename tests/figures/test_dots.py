import re

from hypothesis import given
from hypothesis import strategies as st

from confusion_lab.figures.dots import dots
from confusion_lab.figures.matrix import plain_classes
from confusion_lab.text import Text
from metrics import ConfusionMatrix


@given(*[st.integers(0, 400) | st.integers(0, 10**9)] * 4)
def test_dots_count_the_cases_and_fit(tp, fn, fp, tn):
    t, cells = Text("en"), [tp, fn, fp, tn]
    svg = str(dots(ConfusionMatrix(tp=tp, fn=fn, fp=fp, tn=tn), plain_classes(t), t))
    rows = [re.findall(r" (\d+)h(\d+)v(\d+)", path) for path in re.findall(r'<path d="(.*?)"', svg)]
    drawn = [sum(int(wide) * int(tall) // 144 for _, wide, tall in lines) for lines in rows]
    height = int(re.search(r'viewBox="0 0 \d+ (\d+)', svg)[1])
    assert all(int(y) + int(tall) <= height for lines in rows for y, _, tall in lines)
    assert [bool(n) for n in drawn] == [bool(n) for n in cells]
    assert (drawn == cells) != ("Scaled" in svg)
