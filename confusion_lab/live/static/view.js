// Shows a template with its values, changing the page in place so that focus and drags survive
// and nothing flickers. Values are only ever set as text or as attributes, never parsed as HTML.

const NOT_OURS = ["open", "data-plotted"]; // The visitor and the charts set these.
const SEAM = `\uE000${Math.random()}\uE000`; // It marks a gap while the template is parsed.

export class View {
  gaps = []; // The texts and attributes that hold values.

  constructor(parent, isHeld = () => false) {
    Object.assign(this, { parent, isHeld });
  }

  // What lies in one of the `unseen` elements keeps its values until a later call. So does all
  // that follows the first so many `rows`, when the template holds only those.
  show(template, values, { rows = null, unseen = [] } = {}) {
    const box = document.activeElement;
    const before = box.value;
    if (template !== this.template || rows !== this.rows) this.rebuild(template, values, rows);
    for (const gap of this.gaps) {
      const text = written(gap, values);
      if (text === gap.text || this.isKept(gap) || unseen.some((card) => card.contains(gap.node))) continue;
      write(gap.node, gap.attribute, (gap.text = text));
    }
    for (const input of this.inputs) {
      const value = input.dataset.chosen ?? input.defaultValue;
      if (input.value !== value && !this.isHeld(input)) input.value = value;
    }
    // A box that was just entered gets a new number selected, so that typing still replaces it.
    if (box.type === "number" && box.value !== before) box.select();
  }

  // A box that is being typed in keeps its text but gets its new limits. A held slider keeps all.
  isKept({ node, attribute }) {
    return (attribute === "value" || node.type === "range") && this.isHeld(node);
  }

  rebuild(template, values, rows) {
    const wanted = document.createElement("template");
    let next = 0;
    wanted.innerHTML = template.replaceAll("<?>", () => `${SEAM}${next++}${SEAM}`);
    Object.assign(this, { template, rows, gaps: [] });
    this.matchChildren(this.parent, wanted.content, values, rows ?? Infinity);
    this.inputs = [...this.parent.querySelectorAll("input:not([type=file]), select")];
  }

  matchChildren(parent, model, values, most = Infinity) {
    const olds = [...parent.childNodes].slice(0, most);
    model.childNodes.forEach((wanted, index) => {
      const old = olds[index];
      const fits = old?.nodeName === wanted.nodeName && kindOf(old) === kindOf(wanted);
      const node = fits ? old : blankLike(wanted);
      this.match(node, wanted, values);
      if (!old) parent.append(node);
      else if (!fits) old.replaceWith(node);
    });
    for (const old of olds.slice(model.childNodes.length)) old.remove();
  }

  match(node, wanted, values) {
    const isText = node.nodeType === Node.TEXT_NODE;
    for (const { name, value } of isText ? [{ value: wanted.data }] : wanted.attributes) {
      const gap = { node, attribute: name, pieces: value.split(SEAM) };
      if (gap.pieces.length > 1) this.gaps.push(gap);
      if (!this.isKept(gap)) write(node, name, (gap.text = written(gap, values)));
    }
    if (isText) return;
    for (const name of node.getAttributeNames()) {
      if (!wanted.hasAttribute(name) && !NOT_OURS.includes(name)) node.removeAttribute(name);
    }
    // Plotly owns what is inside a plot.
    if (!node.hasAttribute("data-plot")) this.matchChildren(node, wanted, values);
  }
}

// A node is reused only for its own kind, so that no chart or box turns into something else.
function kindOf(node) {
  return node.nodeType === Node.TEXT_NODE ? "" : `${node.hasAttribute("data-plot")} ${node.getAttribute("type")}`;
}

function blankLike({ nodeType, namespaceURI, localName }) {
  return nodeType === Node.TEXT_NODE ? new Text() : document.createElementNS(namespaceURI, localName);
}

function written({ pieces }, values) {
  return pieces.map((piece, index) => (index % 2 ? values[piece] : piece)).join("");
}

function write(node, attribute, text) {
  if (!attribute) {
    if (node.data !== text) node.data = text;
  } else if (node.getAttribute(attribute) !== text) node.setAttribute(attribute, text);
}
