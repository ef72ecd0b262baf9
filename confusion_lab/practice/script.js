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
  for (const part of page.parts) if (part.element.matches(".question")) followSlide(page, part);
}

function followSlide(page, part) {
  const { element, state } = part;
  let slide = new URLSearchParams(state.query).get("slide") ?? "";
  const follow = () => {
    const isRevealed = element.matches(".current:not(.veiled)");
    const now = page.root.matches(".projector") ? (isRevealed ? "solved" : "asked") : "";
    if (now !== slide) part.change("slide", (slide = now));
  };
  const observer = new MutationObserver(follow);
  for (const watched of [element, page.root]) observer.observe(watched, { attributeFilter: ["class"] });
  page.listening.signal.addEventListener("abort", () => observer.disconnect());
  follow();
}
