// The projector. A slide has beats: its question with the results hidden, the reveal, and then each
// of its moves. Page Down goes on by one beat, and Page Up takes exactly that back.

import { withMotion } from "./motion.js";
import { markGuess, movesOf, onStage } from "./scenes.js";

const TURNS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
const SMALLEST = 0.6; // How far the type may shrink to make a crowded slide fit.
const [VEILED, REVEALED] = [-1, 0]; // A later beat is the number of moves that have been played.

export function listenToProjector(page) {
  const { root, address, stepper } = page;
  const starts = new Map(); // The query from which each scene's moves are played.
  let beat = VEILED;
  let isRevealing = false;

  const firstBeat = (slide) => {
    if (slide.matches("[data-hides-nothing]:not(.own-numbers)")) return REVEALED;
    const hides = slide.matches(".workbench") ? address.isOn("hide") : slide.matches("[data-part]");
    return hides ? VEILED : REVEALED;
  };

  const fit = () => {
    if (!stepper.isPresenting) return;
    for (let scale = 1; scale > SMALLEST; scale -= 0.04) {
      root.style.setProperty("--fit", scale);
      if (root.scrollHeight <= root.clientHeight) return;
    }
  };

  // Nothing is asked of a scene that already stands at its start, so Python need not be ready.
  const play = (slide, moves) => {
    const part = page.partOf(slide);
    const start = starts.get(slide);
    const isAtStart = !part.state.changes.length && (part.state.query || slide.dataset.opening) === start;
    if (!isAtStart) part.change("restore", start);
    for (const move of movesOf(slide).slice(0, moves)) part.change(...move);
  };

  const showBeat = (next) => {
    const { slide } = stepper;
    const wasVeiled = beat === VEILED;
    beat = next;
    withMotion(slide, () => slide.classList.toggle("veiled", beat === VEILED));
    if (wasVeiled && beat === REVEALED) page.announce(page.partOf(slide)?.state.frame?.summary ?? "");
    stepper.bar.classList.toggle("played", beat === movesOf(slide).length);
    slide.dispatchEvent(new Event("beat", { bubbles: true }));
    fit();
  };

  page.on(root, "shown", ({ target: slide, detail: way }) => {
    if (!stepper.isPresenting) return;
    page.find("[data-do=hide]").setAttribute("aria-pressed", address.isOn("hide"));
    slide.querySelector(".frame")?.removeAttribute("inert");
    markGuess(page, slide);
    if (slide.matches("[data-scene]")) {
      const linked = stepper.linked?.slide === slide && stepper.linked.numbers;
      if (!starts.has(slide)) starts.set(slide, slide.dataset.start ?? (linked || onStage(page, slide)));
      slide.classList.toggle("own-numbers", starts.get(slide) !== slide.dataset.opening);
      play(slide, way < 0 ? movesOf(slide).length : 0);
    }
    beat = way < 0 ? movesOf(slide).length : firstBeat(slide);
    showBeat(beat);
  });

  // What is revealed must belong to the numbers on screen. Presses made meanwhile are dropped.
  const reveal = async () => {
    if (isRevealing) return;
    const { slide } = stepper;
    const { state } = page.partOf(slide);
    isRevealing = true;
    if (state.changes.length && !slide.matches(".question")) await state.settled();
    isRevealing = false;
    if (slide === stepper.slide) showBeat(REVEALED);
  };

  page.on(root, "turning", (event) => {
    const { target: slide, detail: way } = event;
    const next = beat + way;
    if (!stepper.isPresenting || event.defaultPrevented) return;
    if (next < firstBeat(slide) || next > movesOf(slide).length) return;
    event.preventDefault();
    if (beat === VEILED) return reveal();
    if (way > 0) page.partOf(slide).change(...movesOf(slide)[beat]);
    else if (next !== VEILED) play(slide, next);
    showBeat(next);
  });

  const setFlag = (flag, isOn) => {
    address.set(flag, isOn && "1");
    stepper.show();
  };

  Object.assign(page.commands, {
    present() {
      stepper.isLabFirst = stepper.slide === stepper.lab;
      starts.clear();
      page.projectorStage = {};
      const query = page.partOf(stepper.slide)?.state.query;
      stepper.linked = { slide: stepper.slide, numbers: movesOf(stepper.slide).length ? "" : query };
      setFlag("present", true);
    },
    leave() {
      address.view.delete("hide");
      setFlag("present", false);
    },
    hide: () => setFlag("hide", !address.isOn("hide")),
  });

  page.on(window, "keydown", (event) => {
    if (!stepper.isPresenting || event.defaultPrevented || event.altKey || event.metaKey) return;
    const dialog = page.find("dialog[open]");
    if (event.key === "Escape" && !dialog) return page.commands.leave();
    // A focused control keeps its arrow keys. A clicker sends Page Up and Page Down.
    const isTaken = event.key.startsWith("Arrow") && event.target.matches("input, select");
    if (!TURNS[event.key] || isTaken) return;
    event.preventDefault();
    dialog?.close();
    stepper.turn(TURNS[event.key]);
  });
  page.on(root, "settled", fit);
  page.on(root, "grown", fit);
  page.on(window, "resize", fit);
}
