// What CSS paints of a box, as SVG: its fill, its borders and its rings. Also sliders, and a formula's lines.

import { between, grown, isClear, placeOf, plain } from "./picture-layers.js";

const SIDES = ["Top", "Right", "Bottom", "Left"];
const CORNERS = ["TopLeft", "TopRight", "BottomRight", "BottomLeft"];
const SHADOW = /(\w+\(.*?\)) (\S+)px (\S+)px (\S+)px (\S+)px( inset)?/g;

// A browser paints a box on whole pixels, which keeps a thin line sharp.
export const snapped = (box) => between(...[box.left, box.top, box.right, box.bottom].map(Math.round));

// `edge` is "border-box", "padding-box" or "content-box", as in CSS.
export function inside(edge, style, { left, top, right, bottom }) {
  const border = (side) => (edge === "border-box" ? 0 : parseFloat(style[`border${side}Width`]));
  const inset = (side) => border(side) + (edge === "content-box" ? parseFloat(style[`padding${side}`]) : 0);
  return between(left + inset("Left"), top + inset("Top"), right - inset("Right"), bottom - inset("Bottom"));
}

function radiiOf(style, { width, height }) {
  const shorter = Math.min(width, height);
  const written = CORNERS.map((corner) => style[`border${corner}Radius`]);
  const radii = written.map((radius) => parseFloat(radius) * (radius.endsWith("%") ? shorter / 100 : 1));
  const [first, second, third, fourth] = radii;
  const shrink = Math.min(
    width / (Math.max(first + second, third + fourth) || width),
    height / (Math.max(first + fourth, second + third) || height),
    1,
  );
  return radii.map((radius) => radius * shrink || 0);
}

export const roundingOf = (style, box) => ({ rx: Math.min(...radiiOf(style, box)) });

// The box's own shape, `by` px further out.
function drawShape(layer, style, box, by, paint) {
  const edge = grown(box, by);
  const radii = radiiOf(style, box).map((radius) => (radius ? Math.max(radius + by, 0) : 0));
  if (new Set(radii).size === 1) return layer.draw("rect", edge, { ...placeOf(edge), rx: radii[0], ...paint });
  const [first, second, third, fourth] = radii;
  const turn = (radius, across, down) => `a${radius} ${radius} 0 0 1 ${across * radius} ${down * radius}`;
  const d = [
    `M${edge.left} ${edge.top + first}${turn(first, 1, -1)}`,
    `H${edge.right - second}${turn(second, 1, 1)}`,
    `V${edge.bottom - third}${turn(third, -1, 1)}`,
    `H${edge.left + fourth}${turn(fourth, -1, -1)}Z`,
  ].join("");
  return layer.draw("path", edge, { d, ...paint });
}

function stroke(colour, width, kind = "solid") {
  const dashes = { dashed: `${3 * width} ${2 * width}`, dotted: `${width} ${width}` }[kind];
  return { fill: "none", stroke: plain(colour), "stroke-width": width, ...(dashes && { "stroke-dasharray": dashes }) };
}

function traceFill(layer, style, box) {
  if (isClear(style.backgroundColor)) return;
  const fill = plain(style.backgroundColor);
  const filled = inside(style.backgroundClip, style, box);
  const shape = drawShape(layer, style, filled, 0, { fill });
  if (fill.startsWith("rgb(")) layer.noteCover(shape, filled);
}

// A sharp shadow is a ring around a box, or a band inside it. A blurred one is only decoration.
function traceShadows(layer, style, box) {
  for (const [, colour, ...rest] of [...style.boxShadow.matchAll(SHADOW)].reverse()) {
    const [[across, , blur, spread], isInset] = [rest.map(Number), Boolean(rest[4])];
    if (blur) continue;
    if (spread) drawShape(layer, style, box, isInset ? -spread / 2 : spread / 2, stroke(colour, spread));
    else if (isInset) {
      const band = { ...placeOf(box), width: across, fill: plain(colour) };
      layer.clipped(box, roundingOf(style, box)).draw("rect", box, band);
    }
  }
}

function traceBorders(layer, style, box) {
  const borders = SIDES.map((side) => [
    style[`border${side}Color`],
    parseFloat(style[`border${side}Width`]),
    style[`border${side}Style`],
  ]);
  const shows = ([colour, width]) => width > 0 && !isClear(colour);
  if (new Set(borders.map(String)).size === 1) {
    if (shows(borders[0])) drawShape(layer, style, box, -borders[0][1] / 2, stroke(...borders[0]));
    return;
  }
  // Neighbouring cells of a table share a border, which lies on the line between them.
  const isShared = style.borderCollapse === "collapse" && style.display.startsWith("table-");
  for (const [at, border] of borders.entries()) {
    if (!shows(border)) continue;
    const { left, top, right, bottom } = grown(box, isShared ? -(border[1] % 2) / 2 : -border[1] / 2);
    const [across, down] = [(y) => `M${box.left} ${y}H${box.right}`, (x) => `M${x} ${box.top}V${box.bottom}`];
    const d = [across(top), down(right), across(bottom), down(left)][at];
    layer.draw("path", grown(box, 1), { d, ...stroke(...border) });
  }
}

// A class's mark is a box that is cut to a polygon.
export function cutToShape(layer, { clipPath }, { x, y, width, height }) {
  if (!clipPath.startsWith("polygon")) return layer;
  const shares = clipPath.match(/[\d.]+/g).map((percent) => percent / 100);
  return layer.cutTo("polygon", {
    points: shares.map((share, at) => (at % 2 ? y + share * height : x + share * width)),
  });
}

export function traceBox(layer, style, box) {
  traceFill(layer, style, box);
  traceShadows(layer, style, box);
  traceBorders(layer, style, box);
}

export function traceOutline(layer, style, box) {
  if (style.outlineStyle === "none") return;
  const width = parseFloat(style.outlineWidth);
  const paint = stroke(style.outlineColor, width, style.outlineStyle);
  drawShape(layer, style, box, parseFloat(style.outlineOffset) + width / 2, paint);
}

// A script cannot measure a slider's parts, so their sizes in em repeat those of controls.css.
export function traceSlider(layer, slider, style, box) {
  const [em, middle] = [parseFloat(style.fontSize), box.y + box.height / 2];
  const [colour, edge, card] = ["--colour", "--edge", "--card"].map((name) => style.getPropertyValue(name));
  const track = { x: box.x, y: middle - 0.2 * em, height: 0.4 * em, rx: 0.2 * em };
  const filled = (box.width * parseFloat(style.getPropertyValue("--at"))) / 100 || 0;
  layer.draw("rect", box, { ...track, width: box.width, fill: edge });
  layer.draw("rect", box, { ...track, width: filled, fill: colour });
  const share = (slider.value - slider.min) / (slider.max - slider.min) || 0;
  const cx = box.x + 0.65 * em + share * (box.width - 1.3 * em);
  const ring = Math.floor(0.3 * em);
  layer.draw("circle", box, { cx, cy: middle, r: 0.65 * em - ring / 2, ...stroke(colour, ring), fill: card });
}

export function traceFormulaLines(layer, element, style, box) {
  const parts = [...element.children].map((part) => part.getBoundingClientRect());
  const paint = stroke(style.color, 1);
  if (element.localName === "mfrac") {
    const y = Math.floor((parts[0].bottom + parts[1].top) / 2) + 0.5;
    layer.draw("path", box, { d: `M${box.left} ${y}H${box.right}`, ...paint });
  } else if (element.localName === "msqrt") {
    const { left, top, right, bottom, height } = box;
    const tick = `M${left} ${top + 0.6 * height}L${(left + parts[0].left) / 2} ${bottom}`;
    layer.draw("path", box, { d: `${tick}L${parts[0].left} ${top + 1}H${right}`, ...paint });
  }
}
