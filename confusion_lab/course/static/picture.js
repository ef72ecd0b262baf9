// Any figure as a plain SVG or a PNG. It is traced from the page as boxes, text and paths, since
// slide programs cannot show HTML inside an SVG. Anyone can read the file's source, so what the page
// hides, clips or covers is left out of it, and so are the rows of an upload.

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 12;
const SHARPNESS = 3;
const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap"];
const TYPE = ["font-family", "font-size", "font-weight"];
const CLEAR = "rgba(0, 0, 0, 0)";
// These show an upload's own rows: its first rows, the pasted cells, and the code that holds them.
const RAW_ROWS = ".raw, .file details, .paste, [data-code]";

const canvasOf = (width, height) => Object.assign(document.createElement("canvas"), { width, height });
const pixel = canvasOf(1, 1).getContext("2d", { willReadFrequently: true });

// Computed colours come in notations that only browsers read, so each is painted and read back.
function plain(colour) {
  if (!/^(color|okl)/.test(colour)) return colour.replace(/url\(".*(#.*)"\)/, "url($1)");
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  return `rgb(${pixel.getImageData(0, 0, 1, 1).data.slice(0, 3)})`;
}

function add(parent, name, attributes) {
  const element = parent.appendChild(document.createElementNS(SVG, name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

const copied = (style, names) => Object.fromEntries(names.map((name) => [name, plain(style.getPropertyValue(name))]));

const holds = (area, x, y) => area.left <= x && x <= area.right && area.top <= y && y <= area.bottom;
const holdsMiddle = (area, box) => holds(area, box.x + box.width / 2, box.y + box.height / 2);
const holdsAll = (area, box) => holds(area, box.left, box.top) && holds(area, box.right, box.bottom);

function overlap(one, other) {
  const [x, y] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
  const [right, bottom] = [Math.min(one.right, other.right), Math.min(one.bottom, other.bottom)];
  return new DOMRect(x, y, Math.max(right - x, 0), Math.max(bottom - y, 0));
}

function isHidden({ display, visibility, opacity, clipPath, contentVisibility }) {
  const isGone = display === "none" || contentVisibility === "hidden" || clipPath === "inset(50%)";
  return isGone || visibility !== "visible" || opacity === "0";
}

// A browser lays out the inside of a closed fold when it is asked to, although it paints none of it.
function shownChildren(element) {
  return element.matches("details:not([open])") ? element.querySelectorAll(":scope > summary") : element.childNodes;
}

// A `layer` is where the tracing goes: the SVG element `out`, the `area` of the page that is not
// clipped away, and the `texts` so far with their boxes.

function traceBox({ out, area, texts }, style, box) {
  const { x, y, width, height } = box;
  const isClear = style.backgroundColor === CLEAR;
  const border = parseFloat(style.borderLeftWidth);
  const fill = isClear ? "none" : plain(style.backgroundColor);
  if (style.clipPath.startsWith("polygon")) {
    const shares = style.clipPath.match(/[\d.]+/g).map((percent) => percent / 100);
    add(out, "polygon", { fill, points: shares.map((share, at) => (at % 2 ? y + share * height : x + share * width)) });
  } else if (!isClear || border) {
    const rx = style.borderTopLeftRadius.endsWith("%") ? width / 2 : parseFloat(style.borderTopLeftRadius);
    const dashes = style.borderLeftStyle === "dashed" ? "6 4" : "none";
    const outline = { stroke: plain(style.borderLeftColor), "stroke-width": border, "stroke-dasharray": dashes };
    add(out, "rect", { x, y, width, height, rx, fill, ...outline });
    if (fill.startsWith("rgb(") && !out.closest("[opacity]")) removeCovered(texts, overlap(area, box));
  }
}

function removeCovered(texts, cover) {
  for (const [text, box] of texts) if (holdsAll(cover, box)) text.remove();
}

function traceWords({ out, texts }, words, style, box) {
  if (style.color === CLEAR) return;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2 + 0.35 * parseFloat(style.fontSize)];
  const text = add(out, "text", { x, y, "text-anchor": "middle", fill: plain(style.color), ...copied(style, TYPE) });
  text.textContent = words;
  texts.set(text, box);
}

// The letters that show on one line become one text, which a slide program can edit.
function traceText(layer, node) {
  const [letter, lines] = [new Range(), []];
  for (const { 0: written, index } of node.data.matchAll(/\S\p{M}*/gu)) {
    letter.setStart(node, index);
    letter.setEnd(node, index + written.length);
    const box = letter.getBoundingClientRect();
    if (!box.width || !holdsMiddle(layer.area, box)) continue;
    if (lines.at(-1)?.top === box.top) lines.at(-1).range.setEnd(node, letter.endOffset);
    else lines.push({ top: box.top, range: letter.cloneRange() });
  }
  for (const { range } of lines)
    traceWords(layer, String(range), getComputedStyle(node.parentNode), range.getBoundingClientRect());
}

// A list shows its chosen option alone, and a box as much of its value as fits.
function traceField(layer, field, style, box) {
  if (!holdsMiddle(layer.area, box)) return;
  const letters = [...(field.selectedOptions?.[0]?.label ?? field.value)];
  pixel.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  while (letters.length > 1 && pixel.measureText(letters.join("")).width > box.width) letters.splice(-2, 2, "…");
  traceWords(layer, letters.join(""), style, box);
}

function traceSlider({ out }, style, box) {
  const track = { x: box.x, y: box.y + box.height / 2 - 3, height: 6, rx: 3 };
  const filled = (box.width * parseFloat(style.getPropertyValue("--at"))) / 100;
  add(out, "rect", { ...track, width: box.width, fill: style.getPropertyValue("--edge") });
  add(out, "rect", { ...track, width: filled, fill: style.getPropertyValue("--colour") });
}

function traceFractionBar({ out }, { firstChild, lastChild }, style, { x, width }) {
  const y = (firstChild.getBoundingClientRect().bottom + lastChild.getBoundingClientRect().top) / 2;
  add(out, "rect", { x, y, width, height: 1, fill: style.color });
}

function traceDrawing(layer, svg, style, box) {
  const area = style.overflow === "visible" ? layer.area : overlap(layer.area, box);
  const copy = copyShape(layer.out, svg, { ...layer, area });
  for (const name of ["x", "y", "width", "height"]) copy?.setAttribute(name, box[name]);
}

// A shape is copied without its tooltips, labels and data, none of which is painted.
function copyShape(parent, shape, layer) {
  if (shape.nodeType === Node.TEXT_NODE) return parent.append(shape.data);
  const style = getComputedStyle(shape);
  if (shape.matches("title, desc, metadata") || (isHidden(style) && !shape.closest("defs"))) return;
  const box = shape.matches("text") && shape.getBoundingClientRect();
  if (box && !holdsMiddle(layer.area, box)) return;
  const copy = parent.appendChild(shape.cloneNode());
  if (box) layer.texts.set(copy, box);
  for (const name of copy.getAttributeNames()) if (/^(data|aria)-/.test(name)) copy.removeAttribute(name);
  const looks = copied(style, [...PAINT, "opacity", "vector-effect"]);
  for (const [name, value] of Object.entries(looks)) copy.style.setProperty(name, value);
  for (const child of shape.childNodes) copyShape(copy, child, layer);
  return copy;
}

function faded(layer, { opacity }) {
  return opacity === "1" ? layer : { ...layer, out: add(layer.out, "g", { opacity }) };
}

function clipped(layer, element, style, box) {
  const spills = element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight;
  if (style.overflow === "visible" || !spills) return layer;
  const area = overlap(layer.area, box);
  const id = `clip-${layer.out.getRootNode().querySelectorAll("clipPath").length}`;
  add(add(layer.out, "clipPath", { id }), "rect", { x: area.x, y: area.y, width: area.width, height: area.height });
  return { ...layer, area, out: add(layer.out, "g", { "clip-path": `url(#${id})` }) };
}

function trace(below, node) {
  if (node.nodeType === Node.TEXT_NODE) return traceText(below, node);
  const [style, box] = [getComputedStyle(node), node.getBoundingClientRect()];
  if (isHidden(style)) return;
  const layer = faded(below, style);
  if (node.namespaceURI === SVG) return traceDrawing(layer, node, style, box);
  if (node.type === "range") return traceSlider(layer, style, box);
  traceBox(layer, style, box);
  if (node.matches("select, input[type=text], input[type=number]")) return traceField(layer, node, style, box);
  if (node.localName === "mfrac") traceFractionBar(layer, node, style, box);
  const inside = clipped(layer, node, style, box);
  for (const child of shownChildren(node)) trace(inside, child);
}

function traced(figure, background) {
  const box = figure.getBoundingClientRect();
  const [x, y] = [box.x - MARGIN, box.y - MARGIN];
  const [width, height] = [box.width + 2 * MARGIN, box.height + 2 * MARGIN].map(Math.ceil);
  const svg = add(new DocumentFragment(), "svg", { width, height, viewBox: `${x} ${y} ${width} ${height}` });
  add(svg, "rect", { x, y, width, height, fill: background });
  const layer = { out: svg, area: new DOMRect(x, y, width, height), texts: new Map() };
  if (!figure.closest("details:not([open])")) trace(layer, figure);
  return { svg, width, height };
}

export async function pictureOf(root, figure, kind) {
  const rawRows = root.querySelectorAll(RAW_ROWS);
  root.classList.add("picturing");
  for (const { style } of rawRows) style.setProperty("display", "none", "important");
  const { svg, width, height } = traced(figure, getComputedStyle(root).getPropertyValue("--card"));
  for (const { style } of rawRows) style.removeProperty("display");
  root.classList.remove("picturing");
  const drawing = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  if (kind === "svg") return drawing;
  const image = Object.assign(new Image(), { src: URL.createObjectURL(drawing) });
  await image.decode();
  const canvas = canvasOf(width * SHARPNESS, height * SHARPNESS);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((done) => canvas.toBlob(done));
}
