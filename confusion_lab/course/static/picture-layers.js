// Where the tracing of a picture goes: SVG groups that are stacked, clipped, faded and turned as the page's boxes are.

export const SVG = "http://www.w3.org/2000/svg";

export const canvasOf = (width, height) => Object.assign(document.createElement("canvas"), { width, height });
export const pen = canvasOf(1, 1).getContext("2d", { willReadFrequently: true });

// Computed colours come in notations that only browsers read, so each is painted and read back.
export function plain(colour) {
  if (!/^(color|okl)/.test(colour)) return colour.replace(/url\(".*(#.*)"\)/, "url($1)");
  pen.clearRect(0, 0, 1, 1);
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
  return alpha === 255 ? `rgb(${red}, ${green}, ${blue})` : `rgba(${red}, ${green}, ${blue}, ${alpha / 255})`;
}

export const isClear = (colour) => /^rgba\(.*, 0\)$/.test(plain(colour));

export function add(parent, name, attributes) {
  const element = parent.appendChild(document.createElementNS(SVG, name));
  for (const [key, value] of Object.entries(attributes)) {
    element.setAttribute(key, typeof value === "number" ? Number(value.toFixed(2)) : value);
  }
  return element;
}

export const between = (left, top, right, bottom) =>
  new DOMRect(left, top, Math.max(right - left, 0), Math.max(bottom - top, 0));
export const grown = (box, by) => between(box.left - by, box.top - by, box.right + by, box.bottom + by);
export const placeOf = ({ x, y, width, height }) => ({ x, y, width, height });

const holds = (area, x, y) => area.left <= x && x <= area.right && area.top <= y && y <= area.bottom;
const holdsAll = (area, box) => holds(area, box.left, box.top) && holds(area, box.right, box.bottom);

function overlap(one, other) {
  const [left, top] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
  return between(left, top, Math.min(one.right, other.right), Math.min(one.bottom, other.bottom));
}

function around(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return between(Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys));
}

function cornersOf(box) {
  const { p1, p2, p3, p4 } = DOMQuad.fromRect(box);
  return [p1, p2, p3, p4];
}

// The whole picture while it is traced.
export class Drawing {
  svg = add(new DocumentFragment(), "svg", {});
  definitions = add(this.svg, "defs", {});
  sheets = []; // Each is a group and its z-index.
  texts = new Map(); // By element, its box on the screen.
  covers = new Map(); // The same, for what cannot be seen through.
  extent = null; // The box around everything that has been drawn.

  sheet(zIndex) {
    const group = add(this.svg, "g", {});
    this.sheets.push({ group, zIndex });
    return group;
  }

  finish(background, margin) {
    const { svg } = this;
    const box = grown(this.extent ?? new DOMRect(), margin);
    const [x, y] = [Math.floor(box.x), Math.floor(box.y)];
    const [width, height] = [Math.ceil(box.right) - x, Math.ceil(box.bottom) - y];
    for (const [name, value] of Object.entries({ width, height, viewBox: `${x} ${y} ${width} ${height}` })) {
      svg.setAttribute(name, value);
    }
    add(svg, "rect", { x, y, width, height, fill: background });
    for (const { group } of this.sheets.sort((one, other) => one.zIndex - other.zIndex)) svg.append(group);
    this.removeCovered();
    for (const group of [...svg.querySelectorAll("g:not([id])")].reverse()) if (!group.firstChild) group.remove();
    return { svg, width, height };
  }

  removeCovered() {
    const isAbove = (cover, text) => text.compareDocumentPosition(cover) & Node.DOCUMENT_POSITION_FOLLOWING;
    for (const [text, box] of this.texts) {
      if ([...this.covers].some(([cover, area]) => holdsAll(area, box) && isAbove(cover, text))) text.remove();
    }
  }
}

// A place in a drawing. `out` is the group to draw in, and `groups` the attributes of those around it.
// `area` is the part of the screen that is not clipped away, and `matrix` takes a box to the screen.
export class Layer {
  groups = [];
  matrix = new DOMMatrix();
  zIndex = null;

  constructor(drawing, area) {
    Object.assign(this, { drawing, area, out: drawing.sheet(-Infinity) });
  }

  but(changes) {
    return Object.assign(Object.create(Layer.prototype), this, changes);
  }

  inGroup(attributes, changes) {
    return this.but({ out: add(this.out, "g", attributes), groups: [...this.groups, attributes], ...changes });
  }

  // A positioned box is painted over the others, wherever it stands in the page's order.
  raised(ownIndex) {
    const zIndex = this.zIndex ?? ownIndex;
    let out = this.drawing.sheet(zIndex ?? 0);
    for (const attributes of this.groups) out = add(out, "g", attributes);
    return this.but({ out, zIndex });
  }

  turned(matrix) {
    return this.inGroup({ transform: String(matrix) }, { matrix: this.matrix.multiply(matrix) });
  }

  within(box) {
    return this.but({ area: overlap(this.area, this.onScreen(box)) });
  }

  cutTo(shape, attributes) {
    const { definitions } = this.drawing;
    const id = `clip-${definitions.children.length}`;
    add(add(definitions, "clipPath", { id }), shape, attributes);
    return this.inGroup({ "clip-path": `url(#${id})` });
  }

  clipped(box, corners) {
    return this.within(box).cutTo("rect", { ...placeOf(box), ...corners });
  }

  onScreen(box) {
    return around(cornersOf(box).map((corner) => corner.matrixTransform(this.matrix)));
  }

  shows(box) {
    const { x, y, width, height } = this.onScreen(box);
    return holds(this.area, x + width / 2, y + height / 2);
  }

  // The picture is cut to what has been drawn in it.
  reach(box) {
    const [shown, { extent }] = [overlap(this.area, this.onScreen(box)), this.drawing];
    if (shown.width && shown.height) this.drawing.extent = around([shown, extent ?? shown].flatMap(cornersOf));
  }

  draw(name, box, attributes) {
    this.reach(box);
    return add(this.out, name, attributes);
  }

  noteText(element, box) {
    this.reach(box);
    this.drawing.texts.set(element, this.onScreen(box));
  }

  noteCover(element, box) {
    if (this.groups.some((attributes) => "opacity" in attributes)) return;
    this.drawing.covers.set(element, overlap(this.area, this.onScreen(box)));
  }
}
