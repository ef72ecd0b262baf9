"""Run docs/nginx.conf in front of two workers, and use the app through it. Needs nginx."""

import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Page, expect

from tests.harness import ROOT, Server, chromium, free_port, wait_for_charts

SETTINGS = {"STREAMLIT_SERVER_BASE_URL_PATH": "lab", "STREAMLIT_SERVER_COOKIE_SECRET": "check"}
VISITORS = 6


def use(page: Page, home: str) -> None:
    frames = []
    page.on(
        "websocket", lambda s: "/lab/lab/socket" in s.url and s.on("framereceived", frames.append)
    )
    page.goto(f"{home}?tp=60&fn=40")
    wait_for_charts(page)
    page.locator('input[name="tp"]').press("ArrowRight")
    expect(page.locator('[data-metric="tp"]')).to_have_text("61")
    page.get_by_role("button", name="Share", exact=True).click()
    expect(page.get_by_label("Link", exact=True)).to_have_value(f"{home}?tp=61&fn=39&fp=200&tn=0")
    page.goto(f"{home}predictions")
    file = {
        "name": "a.csv",
        "mimeType": "text/csv",
        "buffer": b"y,pred\n" + b"1,1\n0,1\n" * 200_000,
    }
    page.locator('input[type="file"]').set_input_files(file)
    expect(page.locator('[data-metric="tp"]')).to_have_text("200,000")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download JSON").click()
    if not frames or '"rows": 400000' not in download.value.path().read_text():
        raise SystemExit("the frames' socket or the download did not work")


def vote(browser: Browser, home: str) -> None:
    """Each phone has a cookie of its own, so only the room's code can lead all to one worker."""
    with browser.new_page() as projector:
        projector.goto(f"{home}matrix?present=1&scene=risk")
        projector.get_by_role("button", name="Open a room").click()
        code = "".join(projector.locator(".room .code").inner_text().split())
        for _ in range(VISITORS):
            with browser.new_page() as phone:
                phone.goto(f"{home}join?room={code}")
                phone.get_by_role("button", name="about 90%").click()
                expect(phone.get_by_text("Counted: C")).to_be_visible()
        projector.reload()
        expect(projector.locator(".votes .counted b")).to_have_text(str(VISITORS))


def main() -> None:
    expect.set_options(timeout=30_000)
    with (
        Server(**SETTINGS) as one,
        Server(**SETTINGS) as two,
        tempfile.TemporaryDirectory() as name,
    ):
        folder, port, site = Path(name), free_port(), (ROOT / "docs/nginx.conf").read_text()
        for usual, actual in {8080: port, 8511: one.port, 8512: two.port}.items():
            site = site.replace(f":{usual};", f":{actual};")
        home = f"http://127.0.0.1:{port}/lab/"
        logging = f"log_format worker $upstream_addr; access_log {folder}/log worker;"
        config = f"daemon off; pid {folder}/pid; events {{}} http {{ {logging}\n{site} }}"
        (folder / "conf").write_text(config)
        with subprocess.Popen(["nginx", "-c", folder / "conf", "-e", "stderr"]) as nginx:
            try:
                time.sleep(1)
                with chromium() as browser:
                    for _ in range(VISITORS):
                        with browser.new_page() as page:
                            use(page, home)
                    vote(browser, home)
            finally:
                nginx.terminate()
        workers = set((folder / "log").read_text().split()) - {"-"}
        print(f"{VISITORS} visitors were served by {len(workers)} workers, and as many voted")


if __name__ == "__main__":
    main()
