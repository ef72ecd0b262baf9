// Questions: Enter checks, what comes of it is brought into view, and a slide's reveal solves it.

import { controlOf } from "./part.js";
import { stored } from "./state.js";

// What each control should leave in view.
const OUTCOMES = {
  check: ".answering",
  help: ".answering",
  question: ".asked",
  another: ".asked",
  topic: ".asked",
  hints: ".hint:last-child",
  challenge: ".chooser",
};

export function listenToPractice(page) {
  let wanted = null;
  page.on(page.root, "keydown", ({ key, target, isComposing }) => {
    if (key !== "Enter" || isComposing || !target.matches(".reply input:not([readonly])")) return;
    // A phone's keyboard would cover the verdict.
    if (matchMedia("(pointer: coarse)").matches) target.blur();
    target.closest(".asked").querySelector(".actions button").click();
  });
  page.on(page.root, "click", ({ target }) => {
    const button = target.closest(":is(.actions, .footer) button");
    if (button) wanted = OUTCOMES[controlOf(button)];
  });
  page.on(page.root, "settled", ({ target }) => {
    if (wanted) target.querySelector(wanted)?.scrollIntoView({ block: "nearest" });
    wanted = null;
  });
  for (const part of page.parts) if (part.element.matches(".question")) followSlide(page, part);
  if (page.name === "practice") keepMemory(page.lab.state);
}

// A link replaces the page's state, but the visitor's answers and tallies are theirs to keep.
function keepMemory(state) {
  const link = new URLSearchParams(state.query);
  const memory = new URLSearchParams(stored(state.key)?.query).get("memory");
  if (!state.query || !memory || link.has("memory")) return;
  link.set("memory", memory);
  state.query = link.toString();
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
