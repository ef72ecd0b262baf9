// Painting on a pixel grid, by pointer or by keyboard. A stroke that starts on paint erases.
// A finger paints if it taps, sets off sideways, or rests first. A swipe up or down scrolls.

const HOLD = 300; // The ms that a finger rests before it paints.
const SLACK = 8; // The px that a resting finger may wander.
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function listen(page) {
  let stroke = null;
  let finger = null; // A touch that may yet turn out to be a scroll.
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

  const press = (grid, event) => {
    page.partOf(grid).setDragged(true);
    painted = grid;
    begin(grid, placeOf(grid, event));
  };
  const forgetFinger = () => {
    clearTimeout(finger?.hold);
    finger = null;
  };
  const paintByFinger = () => {
    press(finger.grid, finger.event);
    forgetFinger();
  };

  page.on(page.root, "pointerdown", (event) => {
    const grid = event.target.closest("[data-brush]");
    // A second finger means a pinch.
    forgetFinger();
    if (!grid || event.button !== 0 || !event.isPrimary) return;
    grid.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch") finger = { grid, event, hold: setTimeout(paintByFinger, HOLD) };
    else press(grid, event);
  });
  page.on(page.root, "pointermove", (event) => {
    if (finger) {
      const [across, down] = ["clientX", "clientY"].map((axis) => Math.abs(event[axis] - finger.event[axis]));
      if (across > Math.max(down, SLACK)) paintByFinger();
      else if (down > SLACK) forgetFinger();
    }
    if (stroke && page.dragged && event.isPrimary) extend(placeOf(stroke.grid, event));
  });
  page.on(page.root, "pointerup", () => finger && paintByFinger());
  for (const type of ["pointerup", "pointercancel"]) {
    page.on(window, type, () => {
      forgetFinger();
      stroke = null;
    });
  }
  // Once a stroke has begun, it neither scrolls the page nor opens a long press's menu.
  for (const type of ["touchmove", "contextmenu"]) {
    page.on(page.root, type, (event) => stroke && event.cancelable && event.preventDefault());
  }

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
