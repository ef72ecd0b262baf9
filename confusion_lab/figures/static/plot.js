// Draw one Plotly figure in the colours and type of the page around it.

const LARGEST_TYPE = 17; // what the fixed margins have room for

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
  return window.Plotly.react(target, data, layout, { displayModeBar: false, doubleClick: false });
}
