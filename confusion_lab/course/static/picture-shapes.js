// A drawing that is SVG already, copied with the looks that the page's styles give it.

import { inside, snapped } from "./picture-boxes.js";
import { placeOf, plain } from "./picture-layers.js";
import { fontOf } from "./picture-words.js";

const LOOKS = [
  ...["fill", "fill-opacity", "fill-rule", "opacity", "paint-order", "shape-rendering"],
  ...["stroke", "stroke-opacity", "stroke-width", "stroke-linecap", "stroke-linejoin"],
  ...["stroke-dasharray", "stroke-dashoffset", "stop-color", "stop-opacity"],
];
const TEXT_LOOKS = ["text-anchor", "dominant-baseline"];
const UNPAINTED = /^(data-|aria-|on|(class|style|role|tabindex|vector-effect)$)/;
// What each number of a path's command measures: across, down, or neither.
const AXES = { h: "x", v: "y", a: "xy---xy" };
const LENGTHS = { x: ["x", "x1", "x2", "cx", "rx", "width"], y: ["y", "y1", "y2", "cy", "ry", "height"] };

export function traceDrawing(layer, svg, style, box) {
  if (style.visibility !== "visible") return;
  const copy = copyShape(layer.out, svg, style.overflow === "visible" ? layer : layer.within(box));
  const place = { ...placeOf(snapped(inside("content-box", style, box))), overflow: style.overflow, opacity: 1 };
  for (const [name, value] of Object.entries(place)) copy.setAttribute(name, value);
  layer.reach(box);
}

// A shape is copied without its tooltips, labels and data, none of which is painted.
function copyShape(parent, shape, layer) {
  if (shape.nodeType === Node.TEXT_NODE) return parent.append(shape.data);
  if (shape.nodeType !== Node.ELEMENT_NODE || shape.matches("title, desc, metadata")) return;
  const style = getComputedStyle(shape);
  const isHidden = style.display === "none" || style.visibility !== "visible" || style.opacity === "0";
  if (isHidden && !shape.closest("defs")) return;
  const box = shape.matches("text") && shape.getBoundingClientRect();
  if (box && !layer.shows(box)) return;
  const copy = parent.appendChild(shape.cloneNode());
  if (box) layer.noteText(copy, box);
  for (const name of copy.getAttributeNames()) if (UNPAINTED.test(name)) copy.removeAttribute(name);
  for (const [name, value] of Object.entries(looksOf(shape, style))) copy.setAttribute(name, value);
  if (style.vectorEffect === "non-scaling-stroke") keepThickness(copy, shape.getScreenCTM());
  for (const child of shape.childNodes) copyShape(copy, child, layer);
  return copy;
}

function looksOf(shape, style) {
  const isText = shape.matches("text, tspan");
  const names = isText ? [...LOOKS, ...TEXT_LOOKS] : LOOKS;
  const looks = Object.fromEntries(names.map((name) => [name, plain(style.getPropertyValue(name))]));
  const isMoved = [style.transform, style.translate, style.rotate, style.scale].some((value) => value !== "none");
  const onScreen = isMoved && shape.ownerSVGElement && shape.getScreenCTM?.();
  if (onScreen) {
    const parent = shape.parentNode.closest("g, svg").getScreenCTM();
    looks.transform = String(DOMMatrix.fromMatrix(parent.inverse().multiply(onScreen)));
  }
  return isText ? { ...looks, ...fontOf(style, shape.textContent) } : looks;
}

// A stroke that ignores its drawing's scale would also ignore the picture's, and be thin wherever that
// is enlarged. So the shape is restated in the screen's px, where its stroke needs no such effect.
function keepThickness(copy, { a, b, c, d }) {
  const scale = { x: Math.hypot(a, b), y: Math.hypot(c, d), "-": 1 };
  if (!scale.x || !scale.y || (scale.x === 1 && scale.y === 1)) return;
  const scaled = (numbers, axes) =>
    (numbers.match(/-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/g) ?? [])
      .map((number, at) => Number((number * scale[axes[at % axes.length]]).toFixed(2)))
      .join(" ");
  const change = (name, how) => copy.hasAttribute(name) && copy.setAttribute(name, how(copy.getAttribute(name)));
  const command = (_, letter, numbers) => letter + scaled(numbers, AXES[letter.toLowerCase()] ?? "xy");
  change("d", (path) => path.replace(/([a-df-z])([^a-df-z]*)/gi, command));
  change("points", (points) => scaled(points, "xy"));
  change("r", (radius) => scaled(radius, "x"));
  for (const [axis, names] of Object.entries(LENGTHS)) {
    for (const name of names) change(name, (length) => scaled(length, axis) + (length.endsWith("%") ? "%" : ""));
  }
  copy.setAttribute("transform", `${copy.getAttribute("transform") ?? ""} scale(${1 / scale.x} ${1 / scale.y})`);
}
