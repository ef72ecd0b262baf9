// What the course adds to a live page.

import { carryOwnCase } from "./own-case.js";
import { listenToProjector } from "./projector.js";
import { listenToScenes } from "./scenes.js";
import { listenToSharing } from "./share.js";

export function listen(page) {
  listenToScenes(page);
  listenToProjector(page);
  listenToSharing(page);
  carryOwnCase(page);
}
