// Projector mode: a clicker or the arrow keys walk through the steps, revealing scores in between.

const TURNS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };

export function listenToProjector(panel, on) {
  const { root } = panel;
  let at = -1; // the opening example comes before the first step

  const turn = (direction) => {
    if (direction > 0 && root.matches(".guessing:not(.revealed)")) return panel.reveal(true);
    const steps = [...root.querySelectorAll("[data-step]")];
    const current = steps.findIndex((step) => step.ariaPressed === "true");
    if (current >= 0 && !panel.feed.pending.length) at = current;
    if (at + direction >= steps.length || at + direction < -1) return;
    at += direction;
    panel.reveal(false);
    if (at < 0) panel.change("reset", "");
    else panel.change("load", steps[at].value);
  };

  on(root, "click", ({ target }) => {
    const { dataset } = target.closest("button") ?? { dataset: {} };
    if ("turn" in dataset) turn(Number(dataset.turn));
    if ("view" in dataset) panel.send("view", dataset.view);
    if ("reveal" in dataset) panel.reveal(!root.matches(".revealed"));
  });

  on(window, "keydown", (event) => {
    if (!panel.data.toolbar || event.defaultPrevented || event.altKey || event.metaKey) return;
    if (event.key === "Escape") return panel.send("view", "leave");
    // A focused control keeps its arrow keys; a clicker sends Page Up and Page Down.
    if (!TURNS[event.key] || (event.key.startsWith("Arrow") && event.target.matches("input"))) return;
    event.preventDefault();
    turn(TURNS[event.key]);
  });
}
