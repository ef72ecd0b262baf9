"""Find a Chromium for the browser tests, or install one. With `--all`, Firefox and WebKit too."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

SHELL = "chromium-headless-shell"  # It draws no window, which saves a third of a test's time.
NAMES = (SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# A program, and the Debian package that holds it.
OTHERS = {"firefox-esr": "firefox-esr", "WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"}
KOREAN_FONT = "fonts-noto-cjk"  # Without one, the tests of what fits would measure empty boxes.


def find_chromium(playwright: Playwright) -> str | None:
    """The one named by $CHROMIUM, else one on the PATH, else Playwright's own."""
    candidates = [os.environ.get("CHROMIUM"), *map(shutil.which, NAMES)]
    candidates.append(playwright.chromium.executable_path)
    return next((path for path in candidates if path and Path(path).exists()), None)


def install_from_debian(*packages: str) -> None:
    if packages and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages]
        subprocess.run(install, check=False, stdout=subprocess.DEVNULL)


def main() -> int:
    if "--all" in sys.argv:
        install_from_debian(*(each for name, each in OTHERS.items() if not shutil.which(name)))
    if not (os.environ.get("CHROMIUM") or shutil.which(SHELL)):
        install_from_debian(SHELL, KOREAN_FONT)
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
        found = find_chromium(playwright)
    print(found or "No Chromium could be installed. Install one, or set CHROMIUM to its path.")
    return 0 if found else 1


if __name__ == "__main__":
    sys.exit(main())
