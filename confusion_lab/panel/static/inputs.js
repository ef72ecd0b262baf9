// Sliders, boxes, buttons and draggable charts: each becomes a change to the lesson's state.

export function listenToInputs(panel, on) {
  const { root, feed } = panel;
  let chart = null;

  const dragChart = ({ clientX, clientY }) => {
    const box = chart.querySelector(".overlay").getBoundingClientRect();
    const place = [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
    panel.change(chart.dataset.drag, place.map((share) => share.toFixed(4)).join(), true);
  };

  on(root, "pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.target.type === "range") {
      panel.held = event.target;
      feed.setDragging(true);
    } else if ((chart = event.target.closest("[data-drag]"))) {
      chart.setPointerCapture(event.pointerId);
      feed.setDragging(true);
      // A finger may be about to scroll, so it counts only once it moves sideways or lifts.
      if (event.pointerType !== "touch") dragChart(event);
    }
  });
  on(root, "pointermove", (event) => chart && dragChart(event));

  const release = (event) => {
    if (!feed.dragging) return;
    if (chart && event.type === "pointerup") dragChart(event);
    // On a projector the arrow keys should go back to turning steps.
    if (panel.data.toolbar) panel.held?.blur();
    chart = panel.held = null;
    feed.setDragging(false);
    panel.paint();
  };
  for (const type of ["pointerup", "pointercancel", "blur"]) on(window, type, release);

  on(root, "input", ({ target }) => {
    if (target.type !== "range") {
      panel.typing = target;
      return;
    }
    const { name, value, min, max, dataset } = target;
    target.style.setProperty("--at", `${(100 * (value - min)) / (max - min)}%`);
    if (dataset.ladder) panel.change(`${name}.rung`, `${dataset.ladder}.${value}`, true);
    else panel.change(name, value, true);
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
    }
  });
}
