// Painting on a pixel grid, by pointer or by keyboard. A stroke that starts on paint erases.

const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function listen(page) {
  let stroke = null;
  let painted = null; // The grid that has the focus because the pointer painted on it.
  const cursor = [0, 0];
  const side = (grid) => Math.sqrt(grid.dataset.pixels.length);
  const inside = (grid, at) => Math.min(Math.max(at, 0), side(grid) - 1);
  const index = (grid, [x, y]) => y * side(grid) + x;
  const isPainted = (grid, place) => grid.dataset.pixels[index(grid, place)] === "1";

  const placeOf = (grid, { clientX, clientY }) => {
    const { left, top, width, height } = grid.getBoundingClientRect();
    const shares = [(clientX - left) / width, (clientY - top) / height];
    return shares.map((share) => inside(grid, Math.floor(share * side(grid))));
  };

  // A quick hand skips pixels between two events, so fill in the line.
  const extend = (to) => {
    const { grid, from, pixels, tool } = stroke;
    const before = pixels.size;
    const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
    for (let step = 0; step <= steps; step++) {
      pixels.add(
        index(
          grid,
          from.map((at, axis) => Math.round(at + ((to[axis] - at) * step) / steps)),
        ),
      );
    }
    stroke.from = to;
    if (pixels.size > before) page.partOf(grid).change(`${tool}_${grid.dataset.brush}`, [...pixels].join(), before > 0);
  };

  const begin = (grid, from, tool = isPainted(grid, from) ? "erase" : "paint") => {
    stroke = { grid, from, tool, pixels: new Set() };
    extend(from);
  };

  page.on(page.root, "pointerdown", (event) => {
    const grid = event.target.closest("[data-brush]");
    if (!grid || event.button !== 0) return;
    grid.setPointerCapture(event.pointerId);
    painted = grid;
    page.partOf(grid).setDragged(true);
    begin(grid, placeOf(grid, event));
  });
  page.on(page.root, "pointermove", (event) => {
    if (stroke && page.dragged) extend(placeOf(stroke.grid, event));
  });
  for (const type of ["pointerup", "pointercancel"]) page.on(window, type, () => (stroke = null));

  page.on(page.root, "focusout", ({ target }) => target === painted && (painted = null));

  page.on(page.root, "keydown", (event) => {
    const grid = event.target.closest("[data-brush]");
    const move = MOVES[event.key];
    // After a stroke by pointer, the arrow keys go on turning a projector's slides.
    if (page.address.isOn("present") && document.activeElement === painted) return;
    if (!grid || !(move || event.key === " " || event.key === "Enter")) return;
    event.preventDefault();
    if (move) {
      for (const axis of [0, 1]) cursor[axis] = inside(grid, cursor[axis] + move[axis]);
      page.root.style.setProperty("--pixel-x", cursor[0]);
      page.root.style.setProperty("--pixel-y", cursor[1]);
      const state = page.words[isPainted(grid, cursor) ? "painted" : "blank"];
      page.announce(`${cursor[1] + 1}, ${cursor[0] + 1}: ${state}`);
    }
    if (!move || event.shiftKey) begin(grid, [...cursor], move && "paint");
    stroke = null;
  });
}
