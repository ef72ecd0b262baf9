// What a reader does on a step: guess, do its task, and take what they did along to the next.

import { withMotion } from "./motion.js";
import { noteProgress, stepsDone } from "./progress.js";
import { stored } from "./state.js";

const MOVE_PAUSE = 500;
const namesIn = (list = "") => list.split(" ").filter(Boolean);

export const movesOf = (slide) => JSON.parse(slide.dataset.moves ?? "[]");

// The projector has a stage of its own, which lasts for one showing, so a rehearsal leaves no trace.
const stageOf = (page) => (page.stepper.isPresenting ? page.projectorStage : stored(`stage of ${page.name}`)) ?? {};

// A scene's query, with the values that it shares with its neighbours as they were last set.
export function onStage(page, scene, query = scene.dataset.opening) {
  const [link, stage] = [new URLSearchParams(query), stageOf(page)];
  for (const name of namesIn(scene.dataset.shares)) if (name in stage) link.set(name, stage[name]);
  return String(link);
}

export function isAtOpening(page, scene) {
  const { query } = page.partOf(scene).state;
  return !query || query === scene.dataset.opening;
}

// `picked` is the place of an option, or undefined.
export function markGuess(page, scene, picked) {
  const options = [...scene.querySelectorAll("[data-guess]")];
  for (const [at, option] of options.entries()) option.classList.toggle("picked", at === picked);
  if (!options.length) return;
  const { dataset, textContent } = options[picked] ?? options.at(-1);
  scene.querySelector(".guessed").textContent =
    page.words[`guessed_${dataset.guess}`]?.replace("{guess}", textContent) ?? "";
}

export function listenToScenes(page) {
  const { root, stepper } = page;
  const scenes = () => [...root.querySelectorAll("[data-scene]")];
  const guessKey = (scene) => `guess on ${page.name}/${scene.dataset.scene}`;

  // A guess is about the opening numbers, so it is asked over no others, and they stay put meanwhile.
  const showGuess = (slide) => {
    const picked = stored(guessKey(slide)) ?? undefined;
    const isVeiled = slide.matches(".asks") && picked === undefined && isAtOpening(page, slide);
    slide.classList.toggle("veiled", isVeiled);
    slide.querySelector(".frame")?.toggleAttribute("inert", isVeiled);
    markGuess(page, slide, picked);
  };

  const tick = (slide, isDone = true) => {
    const others = stepsDone(page.name).filter((name) => name !== slide.dataset.slide);
    noteProgress(page.name, { done: isDone ? [...others, slide.dataset.slide] : others });
    stepper.showPlace();
  };

  const shareStage = (scene) => {
    const link = new URLSearchParams(page.partOf(scene).state.query);
    const values = namesIn(scene.dataset.shares).map((name) => [name, link.get(name) ?? ""]);
    if (!values.length) return;
    const stage = { ...stageOf(page), ...Object.fromEntries(values) };
    if (stepper.isPresenting) {
      page.projectorStage = stage;
      return;
    }
    stored(`stage of ${page.name}`, stage);
    for (const other of scenes().filter((each) => each !== scene && each.dataset.shares)) {
      const { state } = page.partOf(other);
      const before = state.query || other.dataset.opening;
      if (onStage(page, other, before) === String(new URLSearchParams(before))) continue;
      state.open(onStage(page, other, before));
      state.refresh();
    }
  };

  let touched; // The slide on which the reader's last change is still to be answered.
  page.on(root, "changed", ({ target }) => (touched = target));
  page.on(root, "settled", ({ target }) => {
    if (target !== touched) return;
    touched = null;
    if (target.matches("[data-scene]")) shareStage(target);
    if (!stepper.isLearning || target !== stepper.slide) return;
    showGuess(target);
    const result = target.querySelector(".asked.over, .scene:not(.asks) .result p");
    if (!result) return;
    if (!target.matches(".done")) result.closest(".result")?.scrollIntoView({ block: "nearest" });
    tick(target);
  });
  page.on(root, "shown", ({ target }) => stepper.isPresenting || showGuess(target));

  page.on(root, "click", ({ target }) => {
    const option = target.closest(".veiled [data-guess]");
    if (!option || stepper.isPresenting) return;
    const scene = option.closest(".scene");
    stored(guessKey(scene), [...scene.querySelectorAll("[data-guess]")].indexOf(option));
    withMotion(scene, () => showGuess(scene));
    tick(scene);
    scene.querySelector(".result").focus({ preventScroll: true });
    scene.querySelector(".result").scrollIntoView({ block: "nearest" });
  });

  Object.assign(page.commands, {
    restart() {
      stored(guessKey(stepper.slide), null);
      tick(stepper.slide, false);
      page.partOf(stepper.slide).change("restore", "");
    },
    async "show-me"(button) {
      const part = page.partOf(button);
      part.change("restore", onStage(page, part.element));
      for (const move of movesOf(part.element)) {
        if (stepper.slide !== part.element) return;
        part.change(...move);
        await new Promise((done) => setTimeout(done, MOVE_PAUSE));
      }
    },
    async "to-lab"() {
      const { state, name } = page.partOf(stepper.slide);
      await state.settled();
      page.lab.change("from_scene", `${name}?${state.query}`);
      page.lab.element.toggleAttribute("data-stale", true);
      stepper.open(stepper.lab);
    },
  });
}
