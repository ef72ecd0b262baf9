"""A smoke test in Firefox and in WebKit: open a lesson, drag, change language, and drag again."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import text_to_be_present_in_element
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.conftest import Tab

pytestmark = pytest.mark.slow
MEDIA = (
    "color_scheme",
    "reduced_motion",
    "forced_colors",
    "contrast",
)  # Firefox ESR cannot fake them.


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None and not os.environ.get("CI"):
        pytest.skip(f"{names[0]} is not installed")
    return found


def test_firefox(playwright, server):
    path = program("firefox-esr", "firefox")
    with playwright.firefox.launch(channel="moz-firefox", executable_path=path) as firefox:
        tab = Tab(firefox.new_page(**dict.fromkeys(MEDIA, "null")))
        tab.page.goto(server.url)
        expect(tab.page.locator(".lab.live")).to_be_visible(timeout=60_000)
        fp = int(tab.drag("fp", 1, 0.5))
        tab.shows(fp=fp)
        tab.press("한국어")
        tab.says("실제 고양이")
        tp = int(tab.drag("tp", 1, 0.3))
        tab.shows(tp=tp, fp=fp)
        assert (tp, fp) == pytest.approx((30, 100), abs=5)


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    screen = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    driver = program("WebKitWebDriver")
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as xvfb:
        environment = os.environ | {"DISPLAY": f":{xvfb.stdout.readline().strip()}"}
        try:
            service = webdriver.WebKitGTKService(driver, env=environment)
            with webdriver.WebKitGTK(service=service) as browser:
                yield browser
        finally:
            xvfb.terminate()


def test_webkit(server):
    with webkit() as browser:

        def wait_for(selector, words):
            shown = text_to_be_present_in_element((By.CSS_SELECTOR, selector), words)
            WebDriverWait(browser, 60).until(shown)

        def drag_to_middle(name):
            slider = browser.find_element(By.CSS_SELECTOR, f'input[name="{name}"]')
            hand = ActionChains(browser).move_to_element_with_offset(slider, 60, 0).click_and_hold()
            hand.move_to_element(slider).release().perform()
            wait_for(f'[data-metric="{name}"]', value := slider.get_property("value"))
            return int(value)

        browser.set_window_size(1366, 860)
        browser.get(server.url)
        wait_for(".lab.live", "Actual cat")
        fp = drag_to_middle("fp")
        browser.find_element(By.CSS_SELECTOR, '[data-language="ko"]').click()
        wait_for(".lab.live .frame", "실제 고양이")
        tp = drag_to_middle("tp")
        wait_for('[data-metric="f1"]', f"{2 * tp / (tp + 100 + fp):.3f}")
        assert (tp, fp) == pytest.approx((50, 100), abs=3)
