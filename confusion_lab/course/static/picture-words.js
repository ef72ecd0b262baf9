// The page's words as SVG text, one for each line, which a slide program can edit.

import { add, isClear, pen, plain } from "./picture-layers.js";

const EVERYWHERE = "Arial, sans-serif";
const SAMPLE = "The model finds 0.25 of the real positives";

function widthOf(words, { fontWeight, fontSize, fontFamily }) {
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  return pen.measureText(words).width;
}

// The page's font is not in the file. One that every computer has takes its place, at a size that is no wider.
export function fontOf(style, words) {
  const { fontWeight, fontSize, fontStyle } = style;
  const fontFamily = style.fontFamily.includes("monospace") ? "Courier New, monospace" : EVERYWHERE;
  const sample = /\p{Script=Hangul}/u.test(words) ? words : SAMPLE; // Korean has its own font in both.
  const shrink = Math.min(widthOf(sample, style) / widthOf(sample, { fontWeight, fontSize, fontFamily }), 1);
  return {
    "font-family": fontFamily,
    "font-size": Number((parseFloat(fontSize) * shrink).toFixed(2)),
    "font-weight": fontWeight,
    ...(fontStyle !== "normal" && { "font-style": fontStyle }),
  };
}

const isUpright = (style) => style.writingMode.startsWith("horizontal");

function traceLine(layer, words, style, box) {
  if (!words || isClear(style.webkitTextFillColor)) return;
  const [x, middle] = [box.x + box.width / 2, box.y + box.height / 2];
  const text = add(layer.out, "text", {
    x,
    y: middle + 0.32 * parseFloat(style.fontSize),
    "text-anchor": "middle",
    textLength: isUpright(style) ? box.width : box.height,
    fill: plain(style.webkitTextFillColor),
    ...fontOf(style, words),
    ...(!isUpright(style) && { transform: `rotate(90 ${x} ${middle})` }),
  });
  text.textContent = words;
  layer.noteText(text, box);
}

// Only the letters that show are taken.
export function traceText(layer, node) {
  const [style, letter, lines] = [getComputedStyle(node.parentNode), new Range(), []];
  if (style.visibility !== "visible") return;
  for (const { 0: written, index } of node.data.matchAll(/\S\p{M}*/gu)) {
    letter.setStart(node, index);
    letter.setEnd(node, index + written.length);
    const box = letter.getBoundingClientRect();
    if (!box.width || !layer.shows(box)) continue;
    const place = isUpright(style) ? box.top : box.left;
    if (lines.at(-1)?.place === place) lines.at(-1).range.setEnd(node, letter.endOffset);
    else lines.push({ place, range: letter.cloneRange() });
  }
  for (const { range } of lines) traceLine(layer, String(range), style, range.getBoundingClientRect());
}

// A list shows its chosen option alone, and a box as much of its value as fits.
export function traceField(layer, field, style, box) {
  if (!layer.shows(box)) return;
  const letters = [...(field.selectedOptions?.[0]?.label ?? (field.value || field.placeholder))];
  const inset = parseFloat(style.paddingLeft) + parseFloat(style.borderLeftWidth);
  const room = box.width - 2 * inset;
  while (letters.length > 1 && widthOf(letters.join(""), style) > room + inset) letters.splice(-2, 2, "…");
  const width = widthOf(letters.join(""), style);
  const before = { right: 1, end: 1, center: 0.5 }[style.textAlign] ?? 0;
  const place = new DOMRect(box.x + inset + before * (room - width), box.y, width, box.height);
  traceLine(layer, letters.join(""), field.value ? style : getComputedStyle(field, "::placeholder"), place);
}
