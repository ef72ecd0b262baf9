import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}


def pixel(tab, x, y):
    box = tab.page.locator(".pixels:visible").bounding_box()
    return box["x"] + (x + 0.5) * box["width"] / 16, box["y"] + (y + 0.5) * box["height"] / 16


def touch(tab, *places, until_painted=None):
    """One finger through these pixels. It may rest on the first until a measure shows its paint."""
    session = tab.page.context.new_cdp_session(tab.page)
    first, *rest = [[dict(zip("xy", pixel(tab, *place), strict=True))] for place in places]
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": first})
    if until_painted:
        tab.shows(**until_painted)
    for points in rest:
        session.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_painting_by_mouse_and_keyboard(visit):
    tab = visit(f"dice?truth={'0' * 64}&predicted={'0' * 64}&brush=truth")
    tab.shows(dice="undefined", f1="undefined", accuracy=1.0)
    mouse = tab.page.mouse
    mouse.move(*pixel(tab, 0, 0))
    mouse.down()
    mouse.move(*pixel(tab, 5, 0))
    mouse.up()
    tab.shows(fn=6, dice=0.0)
    tab.press("Paint the marking")
    grid = tab.page.locator('.stage [data-brush="predicted"]')
    for key in ("Space", "Shift+ArrowRight", "ArrowDown", "Enter"):
        grid.press(key)
    tab.shows(tp=2, fp=1, dice=4 / 9, f1=4 / 9, iou=2 / 7)
    tab.press("Paint the spot")
    tab.settle()
    mouse.click(*pixel(tab, 5, 0))
    tab.shows(fn=3)


def test_a_finger_paints_by_a_tap_a_sideways_stroke_or_a_rest_and_a_swipe_scrolls(visit):
    tab = visit("dice", **PHONE)
    tab.shows(fp=18)
    top = pixel(tab, 0, 0)[1]
    touch(tab, (15, 0))
    tab.shows(fp=19)
    touch(tab, (0, 15), (2, 15), (4, 15), (4, 13))
    tab.shows(fp=26)
    touch(tab, (0, 9), (0, 5), (0, 0), until_painted={"fp": 27})
    tab.shows(fp=36)
    assert pixel(tab, 0, 0)[1] == top

    touch(tab, (15, 14), (15, 12), (15, 8), (15, 4))
    tab.page.wait_for_function(
        "(top) => document.querySelector('.stage .pixels').getBoundingClientRect().top < top - 60",
        arg=top,
    )
    tab.settle()
    tab.shows(fp=36)


def test_the_readers_marking_is_the_one_that_the_next_step_grades(visit):
    tab = visit("dice?scene=outline", **PHONE)
    touch(tab, (4, 7), (6, 7), (9, 7))
    expect(tab.scene("outline").locator(".scan-tally b")).to_have_text(["32", "6"])
    tab.settle()
    tab.press("Next →")
    expect(tab.scene("overlap").locator(".scan-tally b")).to_have_text(["32", "6", "6"])
