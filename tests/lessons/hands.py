"""Drags by mouse or by finger."""

import pytest

PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}
by_mouse_and_finger = pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "finger"])


def pull(tab, device, handle, area, across):
    """From the middle of the handle, sideways to a share of the area's width."""
    start, box = (tab.page.locator(f".current {each}").bounding_box() for each in (handle, area))
    x, y = start["x"] + start["width"] / 2, start["y"] + start["height"] / 2
    end = box["x"] + across * box["width"]
    if device is PHONE:
        touch = tab.page.context.new_cdp_session(tab.page)
        for kind, at in [("touchStart", x), ("touchMove", (x + end) / 2), ("touchMove", end)]:
            points = [{"x": at, "y": y}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    else:
        tab.page.mouse.move(x, y)
        tab.page.mouse.down()
        tab.page.mouse.move(end, y, steps=5)
        tab.page.mouse.up()
    assert tab.page.evaluate("String(getSelection())") == ""
