// What the classroom adds to a live page.

import { listenToLecture } from "./lecture.js";

export function listen(page) {
  listenToLecture(page);
}
