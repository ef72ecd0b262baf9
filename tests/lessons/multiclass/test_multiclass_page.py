import json

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
NAMES = ["Technical support", "Billing", "Account access", "Returns and refunds"]


def test_undo_takes_back_only_the_last_thing_typed(visit):
    tab = visit("multiclass")
    tab.press("Add a class")
    typed = {f"cell_{at // 4}_{at % 4}": str(100 + at) for at in range(16)}
    typed |= {f"name_{at}": name for at, name in enumerate(NAMES)}
    for box, value in [*typed.items(), ("cell_1_2", "9999")]:
        tab.box(box).fill(value)
    tab.press("↶ Undo")
    tab.settle()
    assert {box: tab.box(box).input_value() for box in typed} == typed
    tab.press("↶ Undo")
    expect(tab.box("name_3")).to_have_value("")
    expect(tab.box("name_2")).to_have_value(NAMES[2])
    tab.press("↷ Redo")
    expect(tab.box("name_3")).to_have_value(NAMES[3])


def test_a_tap_anywhere_on_a_row_shows_its_working(visit):
    tab = visit("multiclass?cells=47,3,45,5")
    tab.shows(macro_f1=0.417, f1_of_macro_means=0.543, micro_f1=0.52)
    tab.page.locator(".stage .class-report").get_by_text("0.940").click(force=True)
    tab.says("The model says “cat” 92 times, and is right 47 times")
    tab.shows(tp=47, fn=3, fp=45, tn=5)


@pytest.mark.parametrize(("size", "cases"), [(3, 370_000), (4, 370_000), (5, 1200), (8, 120)])
def test_names_and_counts_can_be_read_whole_on_a_phone(visit, size, cases):
    link = f"cells={','.join([str(cases)] * size**2)}&names={json.dumps(NAMES[:size])}"
    tab = visit(f"multiclass?{link}", (390, 844), has_touch=True, is_mobile=True)
    expect(tab.page.locator('.stage .grid [scope="col"] .name').first).to_have_text(NAMES[0])
    assert tab.broken_names() == []
    cut = tab.page.locator(".stage :is(.grid [type=number], .scroll)").evaluate_all(
        """(boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth + 1)
            .map((box) => box.name ?? box.className)"""
    )
    assert cut == []


def test_nine_boxes_travel_into_four(visit):
    tab = visit("multiclass?scene=fold")
    scene = tab.scene("fold")
    scene.get_by_role("button", name="rabbit", exact=True).click()
    expect(scene.locator(".sum b")).to_have_text(["950", "0", "48", "2"])
    assert (
        scene.locator(".sum .box").evaluate_all("all => all.filter((box) => box.travel).length")
        == 9
    )
