// Sliders, boxes, buttons and draggable charts: each becomes a change to the lesson's state.

const SIDEWAYS = 8; // px that a finger must move before it drags rather than scrolls

export function listenToInputs(panel, on) {
  const { root, feed } = panel;
  let chart = null;
  let finger = null; // where a touch began that may yet turn out to be a scroll

  const dragChart = ({ clientX, clientY }) => {
    const box = chart.querySelector(".overlay").getBoundingClientRect();
    const place = [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
    panel.change(chart.dataset.drag, place.map((share) => share.toFixed(4)).join(), true);
  };

  const slide = ({ name, value, min, max, dataset, style }) => {
    style.setProperty("--at", `${(100 * (value - min)) / (max - min)}%`);
    if (dataset.ladder) panel.change(`${name}.rung`, `${dataset.ladder}.${value}`, true);
    else panel.change(name, value, true);
  };

  const follow = (event) => {
    const { held } = panel;
    if (chart) dragChart(event);
    else if (finger && held && held.value !== held.defaultValue) slide(held);
    finger = null;
  };

  on(root, "pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.target.type === "range") panel.held = event.target;
    else if ((chart = event.target.closest("[data-drag]"))) chart.setPointerCapture(event.pointerId);
    else return;
    feed.setDragging(true);
    if (event.pointerType === "touch") finger = event;
    else follow(event);
  });
  on(root, "pointermove", (event) => {
    const moved = (axis) => Math.abs(event[axis] - finger[axis]);
    if (!finger || moved("clientX") > Math.max(moved("clientY"), SIDEWAYS)) follow(event);
  });

  const release = (event) => {
    if (!feed.dragging) return;
    if (event.type === "pointerup") follow(event);
    // On a projector the arrow keys should go back to turning steps.
    if (panel.data.toolbar) panel.held?.blur();
    chart = finger = panel.held = null;
    feed.setDragging(false);
    panel.paint();
  };
  for (const type of ["pointerup", "pointercancel", "blur"]) on(window, type, release);

  on(root, "input", ({ target }) => {
    if (target.type !== "range") panel.typing = target;
    else if (!finger) slide(target);
  });

  on(root, "change", ({ target }) => {
    if (target.type === "range") return;
    panel.typing = null;
    if (target.checkValidity()) {
      const value = target.type === "number" ? String(target.valueAsNumber) : target.value;
      panel.change(target.dataset.sets ?? target.name, value, true);
      return;
    }
    const written = (limit) => Number(limit).toLocaleString("en", { maximumFractionDigits: 6 });
    const advice = panel.data.words[target.step === "1" ? "whole" : "number"];
    panel.notify(advice.replace("{low}", written(target.min)).replace("{high}", written(target.max)));
    panel.paint();
  });
  on(root, "focusout", ({ target }) => {
    if (panel.typing === target) panel.typing = null;
  });

  on(root, "click", ({ target }) => {
    const button = target.closest("button[name]");
    if (!button) return;
    panel.change(button.name, button.value);
    const stage = root.querySelector(".stage");
    if (["load", "scenario"].includes(button.name) && stage.getBoundingClientRect().top < 0) {
      panel.bringIntoView();
      if ("step" in button.dataset) panel.notify(button.lastChild.textContent); // it scrolls out of view
    }
  });
}
