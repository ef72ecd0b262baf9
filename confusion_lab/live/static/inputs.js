// Sliders, boxes, buttons and whatever has `data-drag`: each becomes a change to its part's state.
// A drag sends the pointer's place as shares of a chart, or of the `data-area` around its handle.

import { controlOf } from "./part.js";

const SIDEWAYS = 8; // The px that a finger must move before it drags rather than scrolls.
const REFUSAL_STANDS = 15_000; // The ms for which a refused box stops a download.

export function listenToInputs(page) {
  listenToBoxes(page);
  listenToDrags(page);
  listenToButtons(page);
  listenToUndoKeys(page);
}

function listenToBoxes(page) {
  let refused = null; // The last box that was set back, with the message and the time.

  const take = (box) => {
    const part = page.partOf(box);
    page.typing = null;
    // While frames are on their way the box's limits may be old ones, so `answer` is the judge.
    if (box.checkValidity() || (box.value && !part.state.isSettled)) {
      const ofAnotherBox = refused?.box === box ? null : refused;
      part.change(controlOf(box), box.type === "number" && box.value ? box.valueAsNumber : box.value, true);
      refused = ofAnotherBox;
      part.element.dispatchEvent(new CustomEvent("typed", { detail: controlOf(box) }));
      return;
    }
    const written = (limit) => Number(limit).toLocaleString("en", { maximumFractionDigits: 6 });
    const advice = page.words[box.step === "1" ? "whole" : "number"];
    const message = advice.replace("{low}", written(box.min)).replace("{high}", written(box.max));
    refused = { box, message, time: performance.now() };
    page.notify(message);
    box.value = box.defaultValue;
  };
  page.takeTyping = () => page.typing && take(page.typing);
  page.on(page.root, "changed", () => (refused = null));

  // Why what was just typed is not in the state, if the box or `answer` refused it. It says so once.
  page.takeRefusal = async ({ state }) => {
    page.takeTyping();
    const isRecent = refused && performance.now() - refused.time < REFUSAL_STANDS;
    const ofBox = isRecent ? refused.message : null;
    refused = null;
    await state.settled();
    const ofAnswer = state.frame?.refusal === page.notice?.textContent ? state.frame?.refusal : null;
    if (ofAnswer) state.frame.refusal = null;
    return ofBox ?? ofAnswer;
  };

  page.on(page.root, "input", ({ target }) => {
    if (target.type === "range" || !controlOf(target) || !page.partOf(target)) return;
    if (target.nodeName === "SELECT") take(target);
    else page.typing = target;
  });
  for (const type of ["change", "focusout"]) page.on(page.root, type, page.takeTyping);
  // Safari leaves the focus in a box when a button is pressed.
  page.on(window, "pointerdown", ({ target }) => target === page.typing || page.takeTyping(), true);
  page.on(window, "pagehide", page.takeTyping);
  page.on(page.root, "keydown", ({ key, target, isComposing }) => {
    if (key !== "Enter" || isComposing || target.nodeName !== "INPUT") return;
    page.takeTyping();
    target.closest("[data-form]")?.querySelector("[data-submit]").click();
  });
}

function listenToDrags(page) {
  let chart = null;
  let finger = null; // Where a touch began that may yet turn out to be a scroll.

  const dragChart = ({ clientX, clientY }) => {
    const area = chart.querySelector(".overlay") ?? chart.closest("[data-area]") ?? chart;
    const box = area.getBoundingClientRect();
    const place = [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
    page.dragged.change(chart.dataset.drag, place.map((share) => share.toFixed(4)).join(), true);
  };

  const slide = (slider) => {
    const { value, min, max, dataset, style } = slider;
    const [part, name] = [page.partOf(slider), controlOf(slider)];
    style.setProperty("--at", `${(100 * (value - min)) / (max - min)}%`);
    if (dataset.ladder) part.change(`${name}.rung`, `${dataset.ladder}.${value}`, true);
    else part.change(name, "ofTotal" in dataset ? `${value}/${max}` : value, true);
  };

  const follow = (event) => {
    const { held } = page;
    if (chart) dragChart(event);
    else if (finger && held && held.value !== held.defaultValue) slide(held);
    finger = null;
  };

  const catchUp = () => {
    page.dragged?.lookAround();
    page.dragged?.state.refresh();
  };

  page.on(page.root, "pointerdown", (event) => {
    if (event.button !== 0 || page.dragged) return;
    if (event.target.type === "range") page.held = event.target;
    else if ((chart = event.target.closest("[data-drag]"))) chart.setPointerCapture(event.pointerId);
    else return;
    page.partOf(event.target).setDragged(true);
    // A handle that no swipe scrolls by follows a finger at once, and in any direction.
    const isHandle = chart && getComputedStyle(chart).touchAction === "none";
    if (event.pointerType === "touch" && !isHandle) finger = event;
    else follow(event);
  });
  page.on(page.root, "pointermove", (event) => {
    const moved = (axis) => Math.abs(event[axis] - finger[axis]);
    if (!finger || moved("clientX") > Math.max(moved("clientY"), SIDEWAYS)) follow(event);
  });
  page.on(page.root, "input", ({ target }) => target.type === "range" && !finger && slide(target));
  page.on(window, "scroll", catchUp, true);

  const release = (event) => {
    if (!page.dragged) return;
    if (event.type === "pointerup") follow(event);
    // On a projector the arrow keys should go back to turning slides.
    if (page.address.isOn("present")) page.held?.blur();
    chart = finger = page.held = null;
    page.dragged.setDragged(false);
  };
  for (const type of ["pointerup", "pointercancel", "blur"]) page.on(window, type, release);
}

function listenToButtons(page) {
  // Nothing is painted between a press and its click, so no button can move from under the pointer.
  const press = ({ target, button }) => (page.isPressing = !button && Boolean(target.closest?.("button, a, summary")));
  const paint = () => {
    page.isPressing = false;
    for (const part of page.unpainted) part.paint();
    page.unpainted.clear();
  };
  page.on(window, "pointerdown", press, true);
  for (const type of ["pointerup", "pointercancel", "blur"]) page.on(window, type, () => setTimeout(paint));

  let last;
  page.on(page.root, "click", ({ target, detail }) => {
    const button = target.closest("button");
    const name = button && controlOf(button);
    if (!name || name === "download") return;
    // The first half of a double click may have turned Pin into Unpin.
    if (detail > 1 && last !== `${name}=${button.value}`) return;
    last = `${name}=${button.value}`;
    const part = page.partOf(button);
    if (name === "undo" || name === "redo") part.travel(name);
    else part.change(name, button.value);
  });
}

// A box that is being typed in keeps its own undo.
function listenToUndoKeys(page) {
  page.on(window, "keydown", (event) => {
    const way = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key?.toLowerCase()];
    if (!way || !(event.ctrlKey || event.metaKey) || page.typing || page.dragged) return;
    const part = page.parts.find(({ element }) => element.querySelector("[name=undo]")?.offsetParent);
    if (!part) return;
    event.preventDefault();
    part.travel(way);
  });
}
