// Any figure as a plain SVG or a PNG. It is traced from the page as boxes, text and paths, since
// slide programs cannot show HTML inside an SVG.

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 12;
const SHARPNESS = 3;
const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap"];
const TYPE = ["font-family", "font-size", "font-weight"];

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

function traceBox(out, style, { x, y, width, height }) {
  const isClear = style.backgroundColor === "rgba(0, 0, 0, 0)";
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
  }
}

function traceWords(out, words, style, { x, y, width, height }) {
  const place = { x: x + width / 2, y: y + height / 2 + 0.35 * parseFloat(style.fontSize), "text-anchor": "middle" };
  add(out, "text", { ...place, fill: plain(style.color), ...copied(style, TYPE) }).textContent = words;
}

// Words that stand on one line become one text, which a slide program can edit.
function traceText(out, node) {
  const [word, lines] = [new Range(), []];
  for (const { 0: letters, index } of node.data.matchAll(/[^\s-]*-|[^\s-]+/g)) {
    word.setStart(node, index);
    word.setEnd(node, index + letters.length);
    const isSameLine = lines.at(-1)?.getBoundingClientRect().top === word.getBoundingClientRect().top;
    if (isSameLine) lines.at(-1).setEnd(node, word.endOffset);
    else lines.push(word.cloneRange());
  }
  for (const line of lines)
    traceWords(out, String(line), getComputedStyle(node.parentNode), line.getBoundingClientRect());
}

function traceDrawing(out, svg, { x, y, width, height }) {
  const copy = out.appendChild(svg.cloneNode(true));
  const copies = [copy, ...copy.querySelectorAll("*")];
  [svg, ...svg.querySelectorAll("*")].forEach((original, at) => {
    const looks = copied(getComputedStyle(original), [...PAINT, "opacity", "visibility", "vector-effect"]);
    for (const [name, value] of Object.entries(looks)) copies[at].style.setProperty(name, value);
  });
  for (const [name, value] of Object.entries({ x, y, width, height })) copy.setAttribute(name, value);
}

function trace(parent, element) {
  const style = getComputedStyle(element);
  if (style.display === "none" || style.visibility === "hidden" || style.opacity === "0") return;
  const box = element.getBoundingClientRect();
  const out = style.opacity === "1" ? parent : add(parent, "g", { opacity: style.opacity });
  if (element.namespaceURI === SVG) return traceDrawing(out, element, box);
  if (element.type === "range") {
    const track = { x: box.x, y: box.y + box.height / 2 - 3, height: 6, rx: 3 };
    const filled = (box.width * parseFloat(style.getPropertyValue("--at"))) / 100;
    add(out, "rect", { ...track, width: box.width, fill: style.getPropertyValue("--edge") });
    return add(out, "rect", { ...track, width: filled, fill: style.getPropertyValue("--colour") });
  }
  traceBox(out, style, box);
  if (element.nodeName === "INPUT") traceWords(out, element.value, style, box);
  if (element.localName === "mfrac") {
    const y = (element.firstChild.getBoundingClientRect().bottom + element.lastChild.getBoundingClientRect().top) / 2;
    add(out, "rect", { x: box.x, y, width: box.width, height: 1, fill: style.color });
  }
  for (const child of element.childNodes) {
    if (child.nodeType === Node.TEXT_NODE) traceText(out, child);
    else trace(out, child);
  }
}

export async function pictureOf(root, figure, kind) {
  root.classList.add("picturing");
  const box = figure.getBoundingClientRect();
  const [x, y] = [box.x - MARGIN, box.y - MARGIN];
  const [width, height] = [box.width + 2 * MARGIN, box.height + 2 * MARGIN].map(Math.ceil);
  const svg = add(new DocumentFragment(), "svg", { width, height, viewBox: `${x} ${y} ${width} ${height}` });
  add(svg, "rect", { x, y, width, height, fill: getComputedStyle(root).getPropertyValue("--card") });
  trace(svg, figure);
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
