"""The paths that stand in for a chart's curves during a drag."""

import math

from confusion_lab.figures.plots import Axis, Curve, Plot


def paths(*curves):
    return Plot(Axis("", 0, 10), Axis(""), curves).paths


def test_each_curve_starts_at_its_own_first_point_and_goes_on_in_steps():
    rising, falling = Curve("", [0, 5, 10], [0, 1, 1], "f1"), Curve("", [10, 0], [1, 0], "f1")
    assert paths(rising, falling) == ["", "m24,976,476,-952,476,0", "", "m976,24,-952,952"]


def test_an_area_closes_along_the_floor_and_points_stand_apart():
    area = Curve("", [0, 10], [0.5, 1], "f1", fill="wash")
    points = Curve("", [0, 10], [0, 1], "f1", points="circle")
    assert paths(area, points)[::3] == ["m24,500,952,-476V976H24z", "m24 976h0m952 -952h0"]


def test_undefined_points_are_left_out():
    nowhere = Curve("", [0, 10], [math.nan] * 2, "f1")
    gapped = Curve("", [0, 5, 10], [math.nan, 0.5, 1], "f1")
    assert paths(nowhere, gapped, nowhere) == ["", "", "", "m500,500,476,-476", "", ""]


def test_a_key_does_not_depend_on_what_was_drawn_before():
    """One process may draw a frame, and another the figure that the frame's key names."""
    assert (
        Plot(Axis("", 0, 77), Axis("")).key
        == Plot(Axis("", 0.0, 77.0), Axis("")).key
        == "983c8119.0"
    )
