// Draws one Plotly figure under its overlay, in the colours and type of the page around it.

export async function plot(holder, key, figure) {
  const style = getComputedStyle(holder);
  const fill = (_, value) => {
    const variable = typeof value === "string" && /^var\((--[\w-]+)\)$/.exec(value);
    return variable ? style.getPropertyValue(variable[1]).trim() : value;
  };
  const { data, layout } = JSON.parse(JSON.stringify(figure), fill);
  const outer = holder.getBoundingClientRect();
  const inner = holder.nextElementSibling.getBoundingClientRect();
  layout.margin = {
    l: inner.left - outer.left,
    r: outer.right - inner.right,
    t: inner.top - outer.top,
    b: outer.bottom - inner.bottom,
    autoexpand: false,
  };
  Object.assign(layout, { width: outer.width, height: outer.height });
  Object.assign(layout.font, { family: style.fontFamily, size: parseFloat(style.fontSize) });
  const target = holder.firstChild ?? holder.appendChild(document.createElement("div"));
  await window.Plotly.react(target, data, layout, { displayModeBar: false, doubleClick: false });
  target.dataset.drawn = key;
  showNewest(holder);
}

// Plotly's curves show when they are the frame's own, and the frame's plain paths otherwise.
export function showNewest(holder) {
  holder.parentNode?.toggleAttribute("data-plotted", holder.firstChild?.dataset.drawn === holder.dataset.plot);
}
