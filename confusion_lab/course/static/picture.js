// Any figure as a plain SVG or a PNG. It is traced from the page as boxes, text and paths, since
// slide programs cannot show HTML inside an SVG. Anyone can read the file's source, so what the page
// hides, clips or covers is left out of it, and so are the rows of an upload.

import {
  cutToShape,
  roundingOf,
  snapped,
  traceBox,
  traceFormulaLines,
  traceOutline,
  traceSlider,
} from "./picture-boxes.js";
import { canvasOf, Drawing, grown, Layer, SVG } from "./picture-layers.js";
import { traceDrawing } from "./picture-shapes.js";
import { traceField, traceText } from "./picture-words.js";

const MARGIN = 12;
const SHARPNESS = 3;
// While a figure is traced, an upload's own rows are gone: its first rows, the pasted cells, and the
// code that holds them. Nothing else may move, since Plotly would not follow in time.
const WHILE_TRACING = `
  .raw, .file details, .paste, [data-code] { display: none !important; }
  .lab :is(.examples, .chart button) { opacity: 0 !important; }
  .lab .editable .name::after { visibility: hidden !important; }
  .lab :focus-visible { outline: none !important; }
  [data-stand-in="::before"]::before, [data-stand-in="::after"]::after { display: none !important; }`;
const UNTURNED = { transform: "translate(0)", rotate: "none", scale: "none" };

function isGone({ display, opacity, clipPath, contentVisibility }) {
  return display === "none" || opacity === "0" || contentVisibility === "hidden" || clipPath === "inset(50%)";
}

// A browser lays out the inside of a closed fold when it is asked to, although it paints none of it.
function shownChildren(element) {
  const isClosed = element.matches("details:not([open])");
  return [...(isClosed ? element.querySelectorAll(":scope > summary") : element.childNodes)];
}

// A script cannot measure `::before` or `::after`, so for a moment a real element takes its place.
function tracePseudo(layer, element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  if (["none", "normal"].includes(style.content) || isGone(style)) return;
  const standIn = document.createElement("stand-in");
  for (const name of style) standIn.style.setProperty(name, style.getPropertyValue(name));
  standIn.style.content = "normal";
  standIn.textContent = wordsOf(style.content, element);
  element.dataset.standIn = pseudo;
  element[pseudo === "::before" ? "prepend" : "append"](standIn);
  trace(layer, standIn);
  standIn.remove();
  delete element.dataset.standIn;
}

// What follows a slash in `content` is for screen readers.
function wordsOf(content, element) {
  let words = "";
  for (const [part, quoted, attribute] of content.matchAll(/"((?:\\.|[^"\\])*)"|attr\((.+?)\)|\//g)) {
    if (part === "/") break;
    words += attribute ? element.getAttribute(attribute) : quoted.replace(/\\(.)/g, "$1");
  }
  return words;
}

// How CSS turns or scales a box, or null. A box that is only moved is measured where it ends up.
function turnOf({ rotate, scale, transform }) {
  const matrix = new DOMMatrix();
  if (rotate !== "none") matrix.rotateSelf(parseFloat(rotate));
  if (scale !== "none") matrix.scaleSelf(...scale.split(" ").map(Number));
  matrix.multiplySelf(new DOMMatrix(transform));
  return matrix.a === 1 && matrix.d === 1 && !matrix.b && !matrix.c ? null : matrix;
}

// A turned box is measured unturned, and its tracing is turned instead.
function traceTurned(layer, element, style, turn) {
  const [x, y] = style.transformOrigin.split(" ").map(parseFloat);
  const stillness = element.animate(UNTURNED, { fill: "forwards" });
  const box = element.getBoundingClientRect();
  const about = new DOMMatrix().translate(box.x + x, box.y + y);
  traceElement(layer.turned(about.multiply(turn).multiply(about.inverse())), element, style);
  stillness.cancel();
}

function traceOwnPaint(layer, element, style, box) {
  if (element.type === "range") return traceSlider(layer, element, style, snapped(box));
  // A highlighted phrase has a box on each of its lines.
  for (const part of element.getClientRects()) traceBox(layer, style, snapped(part));
  if (element.matches("select, input[type=text], input[type=number]")) traceField(layer, element, style, box);
  if (element.matches("mfrac, msqrt")) traceFormulaLines(layer, element, style, box);
}

function traceContent(layer, element, style, box) {
  if (element.namespaceURI === SVG) return traceDrawing(layer, element, style, box);
  if (element.matches("select, input, textarea")) return;
  const inside = style.overflow === "visible" ? layer : layer.clipped(snapped(box), roundingOf(style, box));
  tracePseudo(inside, element, "::before");
  for (const child of shownChildren(element)) trace(inside, child);
  tracePseudo(inside, element, "::after");
}

function traceElement(below, element, style) {
  const box = element.getBoundingClientRect();
  const layer = cutToShape(below, style, snapped(box));
  // What is invisible may hold something that is not, such as the "?" in place of an answer.
  const isVisible = style.visibility === "visible";
  if (isVisible) traceOwnPaint(layer, element, style, box);
  traceContent(layer, element, style, box);
  if (isVisible) traceOutline(layer, style, snapped(box));
}

function trace(below, node) {
  if (node.nodeType === Node.TEXT_NODE) return traceText(below, node);
  if (node.nodeType !== Node.ELEMENT_NODE) return;
  const style = getComputedStyle(node);
  if (isGone(style)) return;
  const { position, zIndex, opacity } = style;
  let layer = position === "static" ? below : below.raised(zIndex === "auto" ? null : Number(zIndex));
  if (opacity !== "1") layer = layer.inGroup({ opacity });
  const turn = turnOf(style);
  if (turn) traceTurned(layer, node, style, turn);
  else traceElement(layer, node, style);
}

function traced(figure, background) {
  const rules = Object.assign(document.createElement("style"), { textContent: WHILE_TRACING });
  const drawing = new Drawing();
  document.head.append(rules);
  try {
    const area = grown(figure.getBoundingClientRect(), MARGIN);
    if (!figure.closest("details:not([open])")) trace(new Layer(drawing, area), figure);
  } finally {
    rules.remove();
  }
  return drawing.finish(background, MARGIN);
}

export async function pictureOf(root, figure, kind) {
  // What is on its way to a new place is traced where it arrives.
  for (const move of figure.getAnimations({ subtree: true })) {
    if (Number.isFinite(move.effect.getComputedTiming().endTime)) move.finish();
  }
  const { svg, width, height } = traced(figure, getComputedStyle(root).getPropertyValue("--card"));
  const drawing = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  if (kind === "svg") return drawing;
  const image = Object.assign(new Image(), { src: URL.createObjectURL(drawing) });
  await image.decode();
  const canvas = canvasOf(width * SHARPNESS, height * SHARPNESS);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((done) => canvas.toBlob(done));
}
