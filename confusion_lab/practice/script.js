// Questions: Enter checks, what comes of it is brought into view, and a slide's reveal solves it.

import { controlOf } from "./part.js";

// What each control should leave in view.
const KEPT_IN_VIEW = {
  check: ".answering",
  help: ".answering",
  question: ".asked",
  another: ".asked",
  topic: ".asked",
  hints: ".hint:last-child",
  challenge: ".chooser",
};

export function listen(page) {
  let wanted = null;
  page.on(page.root, "keydown", ({ key, target, isComposing }) => {
    if (key !== "Enter" || isComposing || !target.matches(".reply input:not([readonly])")) return;
    // A phone's keyboard would cover the verdict.
    if (matchMedia("(pointer: coarse)").matches) target.blur();
    target.closest(".asked").querySelector(".actions button").click();
  });
  page.on(page.root, "click", ({ target }) => {
    const button = target.closest(":is(.actions, .footer) button");
    if (button) wanted = KEPT_IN_VIEW[controlOf(button)];
  });
  page.on(page.root, "settled", ({ target }) => {
    if (wanted) target.querySelector(wanted)?.scrollIntoView({ block: "nearest" });
    wanted = null;
  });
  page.on(page.root, "beat", ({ target }) => showAs(page, target, target.matches(".veiled") ? "asked" : "solved"));
  page.on(page.root, "shown", ({ target }) => page.stepper.isPresenting || showAs(page, target, ""));
}

// On the projector a question is asked or solved for the whole room, whatever the reader has tried.
function showAs(page, slide, wanted) {
  if (!slide.matches(".question")) return;
  const part = page.partOf(slide);
  const now = new URLSearchParams(part.state.query).get("slide") ?? "";
  if (now !== wanted || part.state.changes.length) part.change("slide", wanted);
}
