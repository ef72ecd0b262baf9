import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_measure_lights_its_cells_in_any_layout(visit):
    tab = visit("matrix?tp=8&fn=2&fp=12&tn=78")
    tab.shows(precision=0.4, recall=0.8, npv=0.975)
    tab.unfold()
    tab.says("Type II error")
    lab = tab.page.locator(".workbench")
    lab.locator('button[value="specificity"]').click()
    expect(lab.locator(".cell.above [data-metric]")).to_have_text("78")
    expect(lab.locator(".cell.below [data-metric]")).to_have_text("12")
    expect(lab.locator(".dots .c1.above, .dots .c1.wrong.below")).to_have_count(2)
    expect(lab.locator(".lit .above mn")).to_have_text(["78", "78"])
    lab.locator('button[name="cell"][value="fn"]').click()
    tab.says("False negative, 2 cases")
    for label, cells in {
        "scikit-learn": ["78", "12", "2", "8"],
        "Textbook": ["8", "12", "2", "78"],
        "Row shares": ["40%", "60%", "2.5%", "97.5%"],
        "Column shares": ["80%", "13.3%", "20%", "86.7%"],
    }.items():
        tab.press(label)
        expect(lab.locator(".matrix .cell b")).to_have_text(cells)
    tab.type("fp", 0)
    tab.shows(precision=1.0)
