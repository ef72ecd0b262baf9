// Draw one Plotly figure in the colours and type of the page around it.

const LARGEST_TYPE = 17; // what the fixed margins have room for
const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };
const settings = new WeakMap();

const bytes = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt());
const unpacked = (array) => (array.bdata === undefined ? array : new Float32Array(bytes(array.bdata).buffer));
const points = ({ x, y }) => ({ x: unpacked(x), y: unpacked(y) });

export function plot(holder, figure) {
  const style = getComputedStyle(holder);
  const fill = (_, value) => {
    const variable = typeof value === "string" && /^var\((--[\w-]+)\)$/.exec(value);
    return variable ? style.getPropertyValue(variable[1]).trim() : value;
  };
  const { data, layout } = JSON.parse(JSON.stringify(figure), fill);
  Object.assign(layout, { width: holder.clientWidth, height: holder.clientHeight });
  const size = Math.min(parseFloat(style.fontSize), LARGEST_TYPE);
  Object.assign(layout.font, { family: style.fontFamily, size });
  for (const axis of [layout.xaxis, layout.yaxis]) axis.title.font = { size };
  const target = holder.firstChild ?? holder.appendChild(document.createElement("div"));
  // Where only the points of a line chart move, Plotly can leave the axes alone, at half the cost.
  const setting = JSON.stringify([layout, data.map(({ x, y, ...style }) => style)]);
  const onlyMoves = settings.get(target) === setting && data.every(({ type }) => type === "scatter");
  settings.set(target, setting);
  if (onlyMoves) return window.Plotly.animate(target, { data: data.map(points) }, AT_ONCE);
  return window.Plotly.react(target, data, layout, { displayModeBar: false, doubleClick: false });
}
