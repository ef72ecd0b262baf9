// Movement that carries an argument. An element with `data-actor="NAME"` travels to its new place
// from wherever an element of that name stood before, in this figure or in the step before it.

const TRAVEL = { duration: 650, easing: "cubic-bezier(0.4, 0, 0.2, 1)" };

function actorsIn(root) {
  const boxes = [...root.querySelectorAll("[data-actor]")].map((actor) => [actor, actor.getBoundingClientRect()]);
  return boxes.filter(([, box]) => box.width && box.height);
}

// `change` alters what is shown in `root`. Where a name now stands more often, the copies set out
// from its first place.
export function withMotion(root, change) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return change();
  const before = new Map();
  for (const [{ dataset }, box] of actorsIn(root))
    before.set(dataset.actor, [...(before.get(dataset.actor) ?? []), box]);
  change();
  if (!before.size) return;
  for (const actor of root.querySelectorAll("[data-actor]")) actor.travel?.cancel();
  const met = {};
  for (const [actor, to] of actorsIn(root)) {
    const name = actor.dataset.actor;
    met[name] = (met[name] ?? -1) + 1;
    const from = before.get(name)?.[met[name]] ?? before.get(name)?.[0];
    if (!from || ["x", "y", "width", "height"].every((side) => Math.abs(from[side] - to[side]) < 1)) continue;
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width}, ${from.height / to.height})`;
    actor.travel = actor.animate({ transform: [start, "none"], transformOrigin: ["0 0", "0 0"] }, TRAVEL);
  }
}
