import pytest

from tests.harness import wait_for_charts

pytestmark = pytest.mark.slow


def test_the_dots_and_the_map_can_be_dragged(visit):
    tab = visit("harmonic-mean?precision=0.3&recall=0.6")
    tab.shows(f1=0.4, arithmetic_mean=0.45, geometric_mean=0.18**0.5)
    tab.type("beta", 2)
    tab.shows(f_beta=0.5)
    line, mouse = tab.page.locator(".stage .number-line"), tab.page.mouse
    line.locator(".handle").first.hover()
    box = line.bounding_box()
    mouse.down()
    mouse.move(box["x"] + 0.6 * box["width"], box["y"] + 100, steps=4)
    mouse.up()
    tab.shows(precision=0.6, f1=0.6)
    tab.unfold()
    tab.page.locator(".overlay").scroll_into_view_if_needed()
    wait_for_charts(tab.page)
    box = tab.page.locator(".overlay").bounding_box()
    mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    tab.shows(precision=0.5, recall=0.5, f1=0.5)


def test_a_finger_drags_a_dot_until_the_task_is_done(visit):
    tab = visit("harmonic-mean?scene=means", size=(390, 844), has_touch=True)
    start, end = (each.bounding_box() for each in tab.scene("means").locator(".handle").all())
    touch, y = tab.page.context.new_cdp_session(tab.page), start["y"] + start["height"] / 2
    for kind, box in (("touchStart", start), ("touchMove", end)):
        points = [{"x": box["x"] + box["width"] / 2, "y": y}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.says("F1 catches up")
