// The map of the course: what this browser has finished, and where to continue.

import { progress, saveProgress } from "./progress.js";

export function showMap(page) {
  if (!page.find(".course-map")) return;
  const show = () => {
    const all = progress();
    const cards = [...page.root.querySelectorAll("[data-lesson]")];
    const of = (card) => all[card.dataset.lesson] ?? {};
    for (const card of cards) {
      const { at, isFinished } = of(card);
      card.classList.toggle("finished", Boolean(isFinished));
      card.classList.toggle("begun", Boolean(at) && !isFinished);
      card.querySelector("a").search = `scene=${at && !isFinished ? at : "first"}`;
    }
    // The lesson that was left last comes first, and then the first one that is still to do.
    const left = cards.filter((card) => !of(card).isFinished);
    const [latest] = left.filter((card) => of(card).at).sort((one, other) => of(other).when - of(one).when);
    const next = latest ?? left[0];
    const stage = Object.keys(all).length ? "begun" : "new";
    page.find(".course-map").dataset.stage = next ? stage : "finished";
    page.find("[data-finished]").textContent = cards.length - left.length;
    page.commands.continue = () => page.go(next.querySelector("a").href);
  };
  page.commands["clear-progress"] = () => {
    saveProgress({});
    show();
  };
  page.on(page.lab.element, "settled", show);
  show();
}
