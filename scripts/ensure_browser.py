"""Find a Chromium for the browser tests, or install one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find_chromium(playwright: Playwright) -> str | None:
    """The one named by $CHROMIUM, else one on the PATH, else Playwright's own."""
    candidates = [os.environ.get("CHROMIUM"), *map(shutil.which, NAMES)]
    candidates.append(playwright.chromium.executable_path)
    return next((path for path in candidates if path and Path(path).exists()), None)


def main() -> int:
    installers = [f'"{sys.executable}" -m playwright install chromium']
    if shutil.which("apt-get") and os.geteuid() == 0:
        installers.insert(0, "apt-get update -qq && apt-get install -y -qq chromium")
    with sync_playwright() as playwright:
        while not find_chromium(playwright) and installers:
            subprocess.run(installers.pop(0), shell=True, check=False)
        found = find_chromium(playwright)
    print(found or "No Chromium could be installed. Install one, or set CHROMIUM to its path.")
    return 0 if found else 1


if __name__ == "__main__":
    sys.exit(main())
