// What the classroom adds to a live page.

import { listenToLecture } from "./lecture.js";
import { listenToRoom } from "./room.js";

export function listen(page) {
  listenToLecture(page);
  listenToRoom(page);
}
