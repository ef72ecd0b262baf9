// The projector, whose slides are the page's own sections, and `only=1`, which shows one of them.
// A clicker alone reveals each answer, plays each scene's moves, and goes from lesson to lesson.

import { joined } from "./address.js";
import { showGuess } from "./scenes.js";

const TURNS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
const SMALLEST = 0.6; // How far the type may shrink to make a crowded slide fit.
let arrival;

export function listenToProjector(page) {
  const { root, address } = page;
  const slides = [...root.querySelectorAll("[data-slide]")];
  const named = address.view.get("scene");
  let at = named === "last" ? slides.length - 1 : slides.findIndex(({ dataset }) => dataset.slide === named);
  let move = 0;
  const isPresenting = () => address.isOn("present") && Boolean(page.find(".toolbar"));
  const movesOf = (slide) => JSON.parse(slide.dataset.moves ?? "[]");

  const fit = () => {
    if (!isPresenting()) return;
    let scale = 1;
    do root.style.setProperty("--fit", scale);
    while (root.scrollHeight > root.clientHeight && (scale -= 0.04) > SMALLEST);
  };

  const veil = (isVeiled) => {
    slides[at].classList.toggle("veiled", isVeiled);
    if (!isVeiled) page.announce(page.partOf(slides[at])?.state.frame?.summary ?? "");
    fit();
  };

  const show = () => {
    root.classList.toggle("projector", isPresenting());
    root.classList.toggle("alone", address.isOn("only") && !isPresenting());
    for (const slide of slides) {
      slide.classList.toggle("current", slide === slides[at]);
      showGuess(page, slide, isPresenting() ? -1 : undefined);
    }
    if (isPresenting()) {
      page.find("[data-counter]").textContent = `${at + 1}/${slides.length}`;
      page.find("[data-do=hide]").setAttribute("aria-pressed", address.isOn("hide"));
      veil(at ? slides[at].matches("[data-part]") : address.isOn("hide"));
    }
    page.charts.refresh();
  };

  const open = (place) => {
    [at, move] = [place, 0];
    if (isPresenting() && movesOf(slides[at]).length) play(0);
    address.set("scene", slides[at].dataset.slide);
    show();
  };

  const play = (to) => {
    const part = page.partOf(slides[at]);
    for (const change of [["restore", ""], ...movesOf(slides[at]).slice(0, (move = to))]) part.change(...change);
  };

  const leaveFor = (link, scene) => {
    if (link) page.go(link.href, joined("present=1", address.isOn("hide") ? "hide=1" : "", scene));
  };

  const turn = async (way) => {
    page.takeTyping();
    if (way > 0 && slides[at].matches(".veiled")) {
      // What is revealed must belong to the numbers on screen.
      const slide = slides[at];
      const state = page.partOf(slide).state;
      if (!state.isSettled) await state.settled();
      if (slide === slides[at]) veil(false);
    } else if (move + way >= 0 && move + way <= movesOf(slides[at]).length) play(move + way);
    else if (slides[at + way]) open(at + way);
    else if (way > 0) page.commands["next-lesson"]();
    else leaveFor(page.find("[rel=prev]"), "scene=last");
  };

  const setFlag = (flag, isOn) => {
    address.set(flag, isOn && "1");
    show();
  };

  Object.assign(page.commands, {
    present() {
      address.set("present", "1");
      open(0);
    },
    leave() {
      for (const name of ["hide", "scene"]) address.view.delete(name);
      setFlag("present", false);
      if (at) slides[at].scrollIntoView();
    },
    hide: () => setFlag("hide", !address.isOn("hide")),
    reveal: () => turn(1),
    back: () => turn(-1),
    forward: () => turn(1),
    "next-lesson": () => leaveFor(page.find("[rel=next]:not([data-last])"), ""),
  });

  page.on(window, "keydown", (event) => {
    if (!isPresenting() || event.defaultPrevented || event.altKey || event.metaKey) return;
    const dialog = page.find("dialog[open]");
    if (event.key === "Escape" && !dialog) return page.commands.leave();
    // A focused control keeps its arrow keys. A clicker sends Page Up and Page Down.
    const isTaken = event.key.startsWith("Arrow") && event.target.matches("input, select");
    if (!TURNS[event.key] || isTaken) return;
    event.preventDefault();
    dialog?.close();
    turn(TURNS[event.key]);
  });
  page.on(root, "settled", fit);
  page.on(window, "resize", fit);

  if (named && at < 0) page.warn(["scene"]);
  open(Math.max(at, 0));
  // The same page in another language is no new arrival, and stays where the reader is.
  const isArrival = arrival !== page.name + named;
  arrival = page.name + named;
  if (at && isArrival && !root.matches(".projector, .alone")) requestAnimationFrame(() => slides[at].scrollIntoView());
}
