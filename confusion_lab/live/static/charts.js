// Has Plotly draw the charts that are in view. A frame's own paths move with a drag, so Plotly
// waits for the release unless the axes or the contours have changed too.

import { plot, showNewest } from "./plot.js";

const afterPaint = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
const groundOf = (key) => key?.split(".")[0];

let loading;
export function loadPlotly() {
  loading ??= new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = new URL("plotly.min.js", import.meta.url);
    script.onload = resolve;
    script.onerror = () => resolve((loading = undefined));
    document.head.append(script);
  });
  return loading;
}

function isInView(element) {
  const { top, bottom, width } = element.getBoundingClientRect();
  return width > 0 && bottom > -200 && top < innerHeight + 200 && !element.closest("details:not([open])");
}

export class Charts {
  drawn = new Map(); // By holder: the key and the look that it shows.

  constructor(page) {
    this.page = page;
    const refresh = () => this.refresh();
    for (const type of ["scroll", "toggle", "resize", "settled"]) page.on(window, type, refresh, true);
    this.resizes = new ResizeObserver(refresh);
    this.resizes.observe(page.root);
  }

  follow(part) {
    for (const holder of part.element.querySelectorAll("[data-plot]")) {
      showNewest(holder);
      const drawn = this.drawn.get(holder);
      if (drawn && groundOf(drawn.key) !== groundOf(holder.dataset.plot)) this.refresh();
    }
  }

  async refresh() {
    this.isWanted = true;
    if (this.isBusy) return;
    this.isBusy = true;
    while (this.isWanted && !this.isStopped) {
      this.isWanted = false;
      await afterPaint();
      this.forgetRemoved();
      for (const part of this.page.parts) await this.redraw(part).catch(reportError);
    }
    this.isBusy = false;
  }

  lookOf(holder) {
    return [holder.clientWidth, holder.clientHeight, this.page.root.dataset.theme].join();
  }

  isBehind(holder) {
    const drawn = this.drawn.get(holder);
    if (this.page.dragged) return drawn && groundOf(drawn.key) !== groundOf(holder.dataset.plot) && isInView(holder);
    return isInView(holder) && (drawn?.key !== holder.dataset.plot || drawn.look !== this.lookOf(holder));
  }

  async redraw({ element, state }) {
    const holders = [...element.querySelectorAll("[data-plot]")].filter((holder) => this.isBehind(holder));
    if (!holders.length || this.isStopped) return;
    const keys = holders.map((holder) => holder.dataset.plot);
    // If the state has moved on from what is on screen, no figure comes, and the next frame asks again.
    const asking = this.page.requests.ask(state.message("charts", { about: keys.join(), ...state.snapshot() }));
    const [{ figures }] = await Promise.all([asking, loadPlotly()]);
    for (const [at, holder] of holders.entries()) {
      const key = keys[at];
      if (!figures?.[key] || !window.Plotly || !holder.isConnected || !holder.clientWidth || this.isStopped) continue;
      this.drawn.set(holder, { key, look: this.lookOf(holder) });
      await plot(holder, key, figures[key]);
      await afterPaint();
    }
  }

  forgetRemoved() {
    for (const holder of this.drawn.keys()) {
      if (holder.isConnected && !this.isStopped) continue;
      window.Plotly.purge(holder.firstChild);
      this.drawn.delete(holder);
    }
  }

  stop() {
    this.isStopped = true;
    this.resizes.disconnect();
    this.forgetRemoved();
  }
}
