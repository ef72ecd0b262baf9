"""The visitor's own case goes along between the labs, and any change can be taken back."""

import pytest
from playwright.sync_api import expect

SEPSIS = {"tp": 24, "fn": 6, "fp": 97, "tn": 873}


def enter_sepsis(tab):
    for name, value in {"pos": "sepsis", "positives": 30, "negatives": 970, "tp": 24}.items():
        tab.box(name).fill(str(value))
    tab.box("fp").fill("97")


def names(tab):
    return tab.page.locator(".workbench .matrix").first.locator("[scope=col] .name")


def test_counts_and_names_go_along_together_and_the_example_comes_back_alone(visit):
    tab = visit()
    tab.delay(100)
    enter_sepsis(tab)
    tab.page.locator("[rel=next]").click()
    tab.links("/matrix")
    tab.shows(**SEPSIS)
    expect(names(tab)).to_have_text(["sepsis", "not sepsis"])
    tab.says("This is your own case.")
    tab.press("Show the lesson’s example")
    tab.shows(tp=9, tn=901)
    expect(names(tab)).to_have_text(["sick", "healthy"])
    tab.open("f1")
    tab.shows(**SEPSIS)
    expect(names(tab).first).to_have_text("sepsis")
    tab.open("matrix")
    tab.shows(tp=9)
    tab.press("Show it here")
    tab.shows(**SEPSIS)


@pytest.mark.slow
def test_a_links_numbers_outrank_the_case(visit, server):
    tab = visit()
    enter_sepsis(tab)
    tab.box("fp").press("Enter")
    tab.says("This is your own case.")
    for path in ("matrix?tp=5", "?tp=5"):
        tab.page.goto(server.url + path)
        tab.shows(tp=5)
        tab.says("Your own case is kept.")
        expect(names(tab).first).not_to_have_text("sepsis")
        tab.press("Learn")
        tab.page.reload()
        tab.press("Lab")
        tab.shows(tp=5)


@pytest.mark.slow
def test_play_and_another_lessons_names_stay_where_they_are(visit):
    tab = visit("dice")
    tab.type("pos", "tumour")
    tab.open("f1")
    expect(names(tab)).to_have_text(["cat", "dog"])
    tab.drag("fp", 1, 0.5)
    tab.open("matrix")
    tab.shows(tp=9, tn=901)
    expect(tab.page.locator(".own-case")).to_be_hidden()


def test_undo_takes_back_the_last_change_whatever_it_was(visit):
    tab = visit("matrix")
    tab.page.locator('[name="example"]').first.click()
    tab.shows(tp=10, tn=0)
    tab.type("fn", 5)
    tab.drag("tn", 0, 0.5)
    tab.box("tp").fill("777")
    tab.press("↶ Undo")
    tab.shows(tp=10, fn=5)
    expect(tab.metric("tn")).not_to_have_text("0")
    tab.press("↶ Undo")
    tab.shows(fn=5, tn=0)
    tab.page.keyboard.press("Control+z")
    tab.shows(fn=0)
    for _ in range(3):
        tab.press("↷ Redo")
    tab.shows(tp=777, fn=5)
    tab.press("Reset")
    tab.press("Reset")
    tab.settle()
    tab.press("↶ Undo")
    tab.shows(tp=777)


@pytest.mark.slow
def test_the_case_follows_edits_and_not_examples(visit):
    tab = visit()
    enter_sepsis(tab)
    tab.press("Always sepsis")
    tab.says("Your own case is kept.")
    tab.open("matrix")
    tab.shows(**SEPSIS)
    tab.type("fn", 7)
    tab.shows(fn=7)
    tab.page.go_back()
    tab.press("Show it here")
    tab.shows(**SEPSIS | {"fn": 7})
    tab.page.go_forward()
    tab.type("fn", 8)
    tab.shows(fn=8)
    tab.page.go_back()
    expect(tab.page.locator("h1")).to_have_text("F1 versus macro-F1")
    tab.shows(fn=8)


@pytest.mark.slow
def test_neither_a_name_alone_nor_an_undone_count_is_a_case(visit):
    tab = visit("matrix")
    tab.type("pos", "sepsis")
    tab.type("tp", 999)
    tab.says("This is your own case.")
    tab.press("↶ Undo")
    tab.shows(tp=9)
    tab.open("f1")
    tab.shows(tp=100)
    expect(names(tab)).to_have_text(["cat", "dog"])
