// How far this browser has come in the course. It is kept in the browser, and sent nowhere.

const KEY = "confusion-lab progress";
let unsaved = {}; // A browser may refuse storage, as in an iframe. Progress then lasts until a reload.

// By lesson: the steps that are `done`, the step it was left `at`, `when`, and whether it `isFinished`.
export function progress() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? {};
  } catch {
    return unsaved;
  }
}

export function saveProgress(all) {
  try {
    localStorage.setItem(KEY, JSON.stringify(all));
  } catch {
    unsaved = all;
  }
}

export function noteProgress(lesson, news) {
  const all = progress();
  saveProgress({ ...all, [lesson]: { ...all[lesson], ...news, when: Date.now() } });
}

export const stepsDone = (lesson) => progress()[lesson]?.done ?? [];
