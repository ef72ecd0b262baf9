"""Record the README's picture: a real drag in the first lesson. Run it with `python -m`."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.harness import ROOT, Server, chromium

STEPS, STEP_MS, PAUSE_MS = 20, 70, 1400
# Each slider, and the shares of its length between which it is dragged.
DRAGS = [("fp", 1, 0.05), ("negatives", 0.28, 0.6)]


def main() -> None:
    pictures, durations = [], []
    with Server() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1180, "height": 800})
        page.goto(f"{server.url}?lang=en")
        stage = page.locator(".live .stage")
        for name, start, end in DRAGS:
            box = stage.locator(f'input[name="{name}"]').bounding_box()
            for step, share in enumerate(np.linspace(start, end, STEPS).tolist()):
                page.mouse.move(box["x"] + 10 + share * (box["width"] - 20), box["y"] + 12)
                if step == 0:
                    page.mouse.down()
                slider = stage.locator(f'input[name="{name}"]')
                page.wait_for_timeout(150)
                pictures.append(Image.open(io.BytesIO(stage.screenshot())).convert("RGB"))
                durations.append(STEP_MS if step else PAUSE_MS)
            page.mouse.up()
            expect(slider).to_have_attribute("value", slider.input_value())
    durations[-1] = PAUSE_MS
    first, *rest = (picture.quantize(96, dither=Image.Dither.NONE) for picture in pictures)
    first.save(
        ROOT / "docs/drag.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
