// A term's definition, from the glossary, on tap, hover or focus.

const EDGE = 8;

export function listenToTerms(page) {
  const tip = page.find(".tip");
  let shown = null;

  const line = (name, textContent) => Object.assign(document.createElement(name), { textContent });
  const show = (term) => {
    if (term === shown) return;
    shown?.removeAttribute("aria-describedby");
    shown = term;
    tip.hidden = !term;
    if (!term) return;
    const { name, english, means, synonyms } = page.glossary[term.dataset.term];
    tip.replaceChildren(
      line("b", english ? `${name}(${english})` : name),
      line("span", means),
      line("small", synonyms),
    );
    term.setAttribute("aria-describedby", tip.id);
    const { left, top, bottom } = term.getBoundingClientRect();
    tip.style.left = `${Math.max(EDGE, Math.min(left, innerWidth - tip.offsetWidth - EDGE))}px`;
    const above = top - tip.offsetHeight - EDGE;
    tip.style.top = `${bottom + tip.offsetHeight + 2 * EDGE > innerHeight ? above : bottom + EDGE}px`;
  };

  const point = ({ target }) => page.dragged || show(target.closest?.("[data-term]") ?? null);
  for (const type of ["click", "focusin"]) page.on(window, type, point);
  page.on(window, "pointerover", (event) => event.pointerType === "mouse" && point(event));
  // Focus can scroll its term into view, and the definition must then follow it.
  const follow = () => {
    const term = shown;
    show(null);
    if (term === document.activeElement) show(term);
  };
  page.on(window, "scroll", follow, true);
  page.on(
    window,
    "keydown",
    (event) => {
      if (event.key !== "Escape" || !shown) return;
      event.preventDefault();
      show(null);
    },
    true,
  );
}
