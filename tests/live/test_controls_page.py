import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

slow = pytest.mark.slow


def test_it_opens_on_always_cat_with_everything_in_view(visit):
    tab = visit()
    tab.shows(tp=100, fn=0, fp=200, tn=0, f1=0.5, macro_f1=0.25, npv="undefined")
    for name in ("positives", "negatives", "tp", "fp"):
        expect(tab.slider(name)).to_be_in_viewport(ratio=1)
    for name in ("tp", "tn", "f1", "macro_f1"):
        expect(tab.metric(name)).to_be_in_viewport(ratio=1)
    tab.unfold()
    tab.page.locator(".chart-gap").scroll_into_view_if_needed()
    expect(tab.page.locator(".contourlevel").first).to_be_attached()


def test_numbers_follow_the_hand_and_the_link_follows_the_release(visit):
    tab = visit()
    history = tab.page.evaluate("history.length")
    fp = int(tab.drag("fp", 1, 0.3, release=False))
    tab.shows(fp=fp, tn=200 - fp, f1=200 / (200 + fp))
    assert "fp=" not in tab.page.url
    tab.page.mouse.up()
    tab.links(f"tp=100&fn=0&fp={fp}&tn={200 - fp}")
    expect(tab.page.locator(".lab > [role=status]")).to_contain_text(f"{200 / (200 + fp):.3f}")
    assert tab.page.evaluate("history.length") == history
    tab.page.reload()
    tab.shows(fp=fp)


@slow
def test_always_cat_stays_always_cat_from_none_to_a_million(visit):
    tab = visit()
    tab.unfold()
    tab.drag("positives", 0.2, 0)
    tab.shows(tp=0, fn=0, recall="undefined")
    tab.says("the class has no cases")
    tab.drag("positives", 0, 1)
    tab.shows(tp=1_000_000, fn=0)
    tab.says("Scaled: one dot is about 1,000 cases")


def test_boxes_take_exact_numbers_and_refuse_bad_ones(visit):
    tab = visit()
    tab.type("negatives", 137)
    tab.shows(fp=137, tn=0)
    tab.type("tp", 101)
    tab.says("Enter a whole number from 0 to 100")
    expect(tab.page.locator('[name="tp_exact"]')).to_have_value("100")
    tab.slider("tp").press("ArrowLeft")
    tab.shows(tp=99, fn=1, fp=137)


@slow
def test_one_click_each(visit):
    tab = visit()
    tab.unfold()
    for label, cells in [
        ("Always dog", (0, 0)),
        ("Coin flip", (50, 100)),
        ("Perfect", (100, 0)),
        ("Always cat", (100, 200)),
        ("Swap positive class", (0, 0)),
        ("Accurate, yet far apart", (50, 10)),
        ("Reset", (100, 200)),
    ]:
        tab.press(label)
        tab.shows(tp=cells[0], fp=cells[1])
    tab.press("Model A")
    tab.page.get_by_role("button", name="Pin this model").dblclick(delay=100)
    tab.press("Model B")
    tab.says("They disagree: F1 prefers the pinned model")
    tab.links("pin=90%2C10%2C100%2C100")


def test_bad_values_in_a_link_fall_back_with_a_notice(visit):
    tab = visit("?tp=-3&fn=1000000000&fp=many&tn=1000000001&lang=xx")
    tab.shows(tp=100, fn=1_000_000_000, fp=200, tn=0)
    expect(tab.page.locator(".warning")).to_contain_text(re.compile("tp.*fp.*tn.*lang"))
    assert tab.slider("positives").evaluate("slider => slider.value === slider.max")


def test_names_stay_text(visit):
    name = '<img src=x><b>*a*</b>"$x$ {t} %s'
    tab = visit(f"?pos={quote(name)}")
    tab.type("neg", "<i>개</i>")
    expect(tab.page.locator(".stage .matrix .name")).to_have_text([name, "<i>개</i>"] * 2)
    expect(tab.page.locator(".more .across")).to_contain_text(name)
    expect(tab.page.locator(".more .axis.up")).to_contain_text("<i>개</i>")
    assert tab.page.locator(".frame img").count() == 0


@slow
def test_language_by_browser_link_and_switch(visit):
    visit(locale="ko-KR").says("실제 고양이")
    tab = visit("?lang=en", locale="ko-KR")
    tab.type("tp", 40)
    tab.links("tp=40")
    tab.press("한국어")
    tab.says("실제 고양이")
    tab.shows(tp=40)
    tab.open("matrix", "ko")
    tab.links(r"/matrix\?.*lang=ko")
    assert tab.page.evaluate("document.documentElement.lang") == "ko"
