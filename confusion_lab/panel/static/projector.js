// Projector mode: a clicker or the arrow keys walk through the steps, revealing scores in between.

const TURNS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };

// A step remains the slide while the class plays with it. The opening example is slide -1.
export function noteSlide({ root, feed }) {
  const current = root.querySelector('[data-step][aria-pressed="true"]');
  if (!current || feed.pending.length) return;
  const slide = String([...current.parentNode.children].indexOf(current));
  if (root.dataset.slide !== slide) root.dataset.slide = slide;
}

// Streamlit follows the history. Had the server turned the page, a second click would turn it back.
function goTo(url) {
  if (url.pathname === location.pathname) return;
  history.pushState({}, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}

export function listenToProjector(panel, on) {
  const { root } = panel;

  const turn = (direction) => {
    if (direction > 0 && root.matches(".guessing:not(.revealed)")) return panel.reveal(true);
    const steps = [...root.querySelectorAll("[data-step]")];
    const at = Number(root.dataset.slide ?? -1) + direction;
    if (at >= steps.length || at < -1) return;
    root.dataset.slide = at;
    panel.reveal(false);
    if (at < 0) panel.change("reset", "");
    else panel.change("load", steps[at].value);
  };

  on(root, "click", ({ target }) => {
    const { dataset, name } = target.closest("button") ?? { dataset: {} };
    if (name === "reset" || name === "scenario") root.dataset.slide = -1;
    if ("turn" in dataset) turn(Number(dataset.turn));
    if ("view" in dataset) panel.changeView(dataset.view);
    if ("go" in dataset) goTo(new URL(dataset.go, location));
    if ("reveal" in dataset) panel.reveal(!root.matches(".revealed"));
  });

  on(window, "keydown", (event) => {
    if (!panel.data.toolbar || event.defaultPrevented || event.altKey || event.metaKey) return;
    if (event.key === "Escape") return panel.changeView(root.querySelector(".join") ? "share" : "leave");
    // A focused control keeps its arrow keys; a clicker sends Page Up and Page Down.
    if (!TURNS[event.key] || (event.key.startsWith("Arrow") && event.target.matches("input"))) return;
    event.preventDefault();
    turn(TURNS[event.key]);
  });
}
