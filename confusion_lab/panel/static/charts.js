// Keeps the Plotly charts up to date without ever holding up the numbers.

import { plot } from "./plot.js";

const ROUND_WHILE_DRAGGING = 170; // ms from one round of redraws to the next
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const afterPaint = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

let loading;
function loadPlotly() {
  loading ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL("plotly.min.js", import.meta.url);
    script.onload = resolve;
    script.onerror = () => {
      loading = undefined;
      reject(new Error("Plotly did not load"));
    };
    document.head.append(script);
  });
  return loading;
}

export function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

export class Charts {
  figures = new Map(); // by chart name: the newest figure, and its key
  drawn = new Map(); // by holder: the figure and the look that it shows

  constructor(panel) {
    this.panel = panel;
    this.resizes = new ResizeObserver(() => this.refresh());
    this.resizes.observe(panel.root);
  }

  get keys() {
    return [...this.figures.values()].map(({ key }) => key);
  }

  // The charts that need not be sent: those that we have, and those that are out of view.
  keysBut(holders) {
    const others = [...this.panel.root.querySelectorAll("[data-plot]")].filter((at) => !holders.includes(at));
    return [...this.keys, ...others.map((holder) => holder.dataset.plot)];
  }

  store(figures) {
    for (const [key, figure] of Object.entries(figures)) {
      this.figures.set(key.split(".")[0], { key, figure });
    }
  }

  // After each frame: nothing to do unless a chart's data has changed.
  follow() {
    const holders = this.panel.root.querySelectorAll(".chart:not([data-resting]) [data-plot]");
    if ([...holders].some((at) => at.firstChild?.dataset.drawn !== at.dataset.plot)) this.refresh();
  }

  async refresh() {
    this.wanted = true;
    if (this.busy) return;
    this.busy = true;
    while (this.wanted && !this.stopped) {
      this.wanted = false;
      const began = performance.now();
      if (!this.panel.feed.dragging) await afterPaint();
      try {
        await this.round();
        this.failures = 0;
      } catch {
        this.failures = (this.failures ?? 0) + 1;
        // The next commit then brings the figures through Streamlit.
        if (this.failures === 1 && !this.panel.feed.dragging) this.panel.feed.commit();
        this.wanted ||= this.failures < 5;
        await pause(1000);
      }
      if (this.panel.feed.dragging) await pause(began + ROUND_WHILE_DRAGGING - performance.now());
    }
    this.busy = false;
  }

  async round() {
    const { root, data, feed } = this.panel;
    const holders = [...root.querySelectorAll("[data-plot]")].filter(
      (holder) => !holder.closest("[data-resting]") && holder.clientWidth,
    );
    this.forgetRemoved();
    if (!holders.length) return;
    const isMissing = holders.some((holder) => !this.keys.includes(holder.dataset.plot));
    const fetching = isMissing && data.lesson && feed.line.get("charts", feed.query(this.keysBut(holders)));
    const [figures] = await Promise.all([fetching, loadPlotly()]);
    this.store(figures || {});
    const redraws = holders.map(async (holder) => {
      const newest = this.figures.get(holder.dataset.plot.split(".")[0]);
      const look = [newest?.key, holder.clientWidth, holder.clientHeight, root.dataset.theme].join();
      if (!newest || this.stopped || this.drawn.get(holder) === look) return;
      this.drawn.set(holder, look);
      await plot(holder, newest.figure);
      holder.firstChild.dataset.drawn = newest.key;
    });
    await Promise.all(redraws);
  }

  forgetRemoved() {
    for (const holder of this.drawn.keys()) {
      if (holder.isConnected && !this.stopped) continue;
      window.Plotly.purge(holder.firstChild);
      this.drawn.delete(holder);
    }
  }

  stop() {
    this.stopped = true;
    this.resizes.disconnect();
    this.forgetRemoved();
  }
}
