// What the course adds to a live page.

import { showMap } from "./map.js";
import { carryOwnCase } from "./own-case.js";
import { listenToProjector } from "./projector.js";
import { listenToScenes } from "./scenes.js";
import { listenToSharing } from "./share.js";
import { Stepper } from "./stepper.js";

export function listen(page) {
  const isFromTheEnd = page.address.view.get("scene") === "last";
  page.stepper = new Stepper(page);
  for (const add of [listenToScenes, listenToProjector, listenToSharing, carryOwnCase, showMap]) add(page);
  // A choice closes its menu.
  page.on(page.root, "click", ({ target }) => target.closest("button")?.closest(":popover-open")?.hidePopover());
  page.on(page.root, "started", () => page.stepper.show(isFromTheEnd ? -1 : 1));
}
