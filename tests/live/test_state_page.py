"""What you see is what you get: a box that is left without Enter, a quick hand, and Back."""

import pytest
from playwright.sync_api import expect

slow = pytest.mark.slow


@pytest.fixture(params=[0, pytest.param(150, marks=slow)], ids=["at once", "delayed"])
def hurry(visit, request):
    def open_tab(*arguments, **options):
        tab = visit(*arguments, **options)
        tab.delay(request.param)
        return tab

    return open_tab


def test_a_slider_follows_the_count_that_was_just_typed(hurry):
    tab = hurry()
    tab.box("positives").fill("1000")
    tab.drag("tp", 0.4, 0.5)
    tab.shows(tp=500, fn=500)
    tab.box("negatives").fill("5000")
    tab.type("fp", 4000)
    tab.shows(fp=4000, tn=1000)


def test_a_download_holds_what_was_just_typed(hurry):
    tab = hurry("imbalance")
    tab.unfold()
    tab.box("recall").fill("0.37")
    assert ",recall 0.37 specificity 0.95,1" in tab.download("Download the curves (CSV)")


def test_a_reveal_shows_the_results_of_what_was_just_typed(hurry):
    tab = hurry("multiclass?present=1&hide=1", (1280, 720))
    tab.box("cell_2_2").fill("200")
    tab.page.keyboard.press("PageDown")
    expect(tab.metric("accuracy")).to_be_visible()
    assert tab.metric("accuracy").inner_text() == f"{1098 / 1198:.3f}"
    tab.page.keyboard.press("PageDown")
    expect(tab.scene("plain")).to_contain_text("423")
    tab.page.keyboard.press("PageUp")
    expect(tab.box("cell_2_2")).to_have_value("200")


def test_a_count_and_the_language_outlast_leaving_and_back(hurry):
    tab = hurry("?tp=60&fn=40&lang=en")
    tab.box("negatives").fill("77")
    tab.open("matrix")
    tab.shows(tp=60, fp=77)
    tab.links(r"/matrix\?.*lang=en$")
    tab.press("한국어")
    tab.says("네 칸의 샘플 수")
    tab.page.go_back()
    tab.shows(tp=60, fp=77)
    tab.says("모델의 답")
    tab.links("fp=77.*lang=ko")


def test_a_click_lands_though_the_name_just_typed_moves_the_buttons(hurry):
    tab = hurry()
    tab.box("pos").fill("a very long name for the positive class")
    tab.page.get_by_role("button", name="Model A").click(delay=400)
    tab.shows(tp=90, fp=100)
    tab.says("Always a very long name")


@slow
@pytest.mark.parametrize(
    ("label", "link"),
    [("Model B", "tp=45&"), ("Present", "tp=50&.*present=1"), ("한국어", "tp=50&.*lang=ko")],
)
def test_a_click_straight_after_a_drag(hurry, label, link):
    tab = hurry("?tp=100&fn=0&fp=150&tn=50")
    tab.drag("tp", 1, 0.5)
    tab.press(label)
    tab.links(link)
    tab.shows(tp=int(link[3:5]))


@slow
def test_back_and_forward_go_page_by_page_with_each_pages_own_state(visit):
    tab = visit("?lang=ko")
    history = tab.page.evaluate("history.length")
    tab.type("tp", 60)
    tab.links(r"/\?tp=60&.*lang=ko")
    tab.open("dice", "ko")
    tab.links(r"/dice\?lang=ko$")
    tab.open("f1", "ko")
    tab.links(r"/\?tp=60&")
    tab.type("tp", 70)
    tab.links(r"/\?tp=70&")
    assert tab.page.evaluate("history.length") == history + 2
    for move, tp in [("back", 14), ("back", 60), ("forward", 14), ("forward", 70)]:
        getattr(tab.page, f"go_{move}")()
        tab.shows(tp=tp)


@slow
def test_the_menus_own_page_keeps_its_state(visit):
    tab = visit("matrix?tp=5")
    tab.open("matrix")
    tab.type("fn", 15)
    tab.shows(recall=0.25)
    tab.links("tp=5&fn=15")


def test_share_copies_over_plain_http(visit):
    tab = visit()
    tab.page.evaluate(
        """() => {
            Object.defineProperty(navigator, "clipboard", { value: undefined });
            addEventListener("copy", ({ target: { value, selectionStart, selectionEnd } }) => {
                window.copied = value.slice(selectionStart, selectionEnd);
            });
        }"""
    )
    tab.box("tp").fill("42")
    tab.press("Share")
    tab.press("Copy")
    tab.says("Copied")
    assert tab.page.evaluate("copied").endswith("/?tp=42&fn=58&fp=200&tn=0")


@slow
def test_two_visitors_never_see_each_other(visit):
    one, two = visit(), visit(locale="ko-KR")
    one.type("pos", "secret")
    fp = int(one.drag("fp", 1, 0.5, release=False))
    tp = int(two.drag("tp", 1, 0.2))
    one.page.mouse.up()
    one.shows(tp=100, fp=fp)
    two.shows(tp=tp, fp=200)
    third = visit()
    third.shows(tp=100, fp=200)
    assert "secret" not in two.page.content() + third.page.content()


@slow
def test_a_translated_page_and_a_refused_message_leave_the_lab_live(visit):
    tab = visit()
    tab.page.evaluate("document.documentElement.lang = 'es'")
    tab.box("pos").evaluate(
        """(box) => {
            box.value = "half an emoji \\ud83d";
            box.dispatchEvent(new Event("input", { bubbles: true }));
            box.dispatchEvent(new Event("change", { bubbles: true }));
        }"""
    )
    tab.says("Invalid JSON")
    tab.type("tp", 7)
    tab.shows(tp=7)
