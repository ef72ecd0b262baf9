// What the course adds to a live page.

import { carryNames } from "./names.js";
import { listenToProjector } from "./projector.js";
import { listenToScenes } from "./scenes.js";
import { listenToSharing } from "./share.js";

export function listen(page) {
  listenToScenes(page);
  listenToProjector(page);
  listenToSharing(page);
  carryNames(page);
}
