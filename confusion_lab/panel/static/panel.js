// The live panel. It knows no formula: it sends changes and paints the frames that come back.

import { Charts, isInView } from "./charts.js";
import { Feed } from "./feed.js";
import { listenToInputs } from "./inputs.js";
import { listenToPainting } from "./paint.js";
import { listenToProjector, noteSlide } from "./projector.js";
import { View } from "./view.js";

const NOTICE_STAYS = 8000;
const panels = new WeakMap();

class Panel {
  held = null; // the slider under the pointer
  typing = null; // the box with unsent text
  listening = new AbortController();

  constructor(parent, data) {
    this.data = data;
    this.root = parent.querySelector(".lab");
    this.root.removeAttribute("style");
    this.root.innerHTML = `<div class="toolbar"></div><div class="frame"></div>
      <p class="notice" role="alert"></p><p class="unseen" role="status"></p>`;
    const [toolbar, frame, notice, status] = this.root.children;
    Object.assign(this, { notice, status });
    this.toolbar = new View(toolbar);
    this.view = new View(frame, (node) => this.isHeld(node));
    this.feed = new Feed(this);
    this.charts = new Charts(this);
    const { signal } = this.listening;
    const on = (target, type, listener) => target.addEventListener(type, listener, { signal });
    for (const listen of [listenToInputs, listenToPainting, listenToProjector]) listen(this, on);
    const scrolled = () => this.feed.dragging && this.restOutOfView();
    addEventListener("scroll", scrolled, { signal, capture: true });
    // A commit just after a click elsewhere could cut that click short, or undo it with an old value.
    // A private panel is in a fragment, and its commit would confine the click's rerun to that.
    const clicked = ({ target }) => frame.contains(target) || this.feed.flush();
    if (data.lesson) addEventListener("click", clicked, { signal, capture: true });
  }

  update(data, send, keep) {
    Object.assign(this, { data, send, keep });
    this.root.dataset.theme = isDark(this.root) ? "dark" : "light";
    this.root.classList.toggle("projector", Boolean(data.toolbar));
    this.root.classList.toggle("guessing", data.guessing);
    if (!data.guessing) this.reveal(false);
    if (data.toolbar && !this.root.popover) {
      // The top layer covers Streamlit's header without our styling Streamlit's insides.
      this.root.popover = "manual";
      this.root.showPopover();
    } else if (!data.toolbar) this.root.removeAttribute("popover");
    this.toolbar.show({ template: data.toolbar, values: [] });
    this.charts.store(data.figures);
    this.feed.fromStreamlit(data);
    this.charts.refresh();
    if (data.order && data.order.token !== this.obeyed) {
      this.obeyed = data.order.token;
      this.change("load", data.order.example);
      this.bringIntoView();
    }
  }

  change(name, value, merge) {
    this.notify("");
    this.unannounced = true;
    this.feed.change(name, value, merge);
  }

  // An input that is ahead of the frame must not be set back to it.
  isHeld(node) {
    if (node.nodeName !== "INPUT") return false;
    const control = node.dataset.sets ?? node.name;
    const isWaiting = ({ name }) => name === control || name === `${control}.rung`;
    return node === this.held || node === this.typing || this.feed.pending.some(isWaiting);
  }

  // Once a screen frame at most, after that frame's input, so that the page is laid out once.
  paintSoon() {
    this.painting ||= requestAnimationFrame(() => this.paint());
  }

  paint() {
    cancelAnimationFrame(this.painting);
    this.painting = 0;
    const { frame, pending, dragging } = this.feed;
    this.view.show(frame);
    if (this.root.classList.contains("behind") && !pending.length) {
      this.root.classList.remove("behind");
      this.notify("");
    }
    if (frame.refused) this.notify(this.data.words.refused);
    frame.refused = false;
    if (this.unannounced && !dragging && !pending.length) {
      this.unannounced = false;
      if (!this.root.matches(".guessing:not(.revealed)")) this.announce(frame.summary);
    }
    if (this.data.toolbar) noteSlide(this);
    this.charts.follow();
  }

  commit(message) {
    const charts = !this.data.lesson || this.charts.failures ? this.charts.keys : null;
    this.send("commit", { ...message, charts, obeyed: this.obeyed });
  }

  changeView(action) {
    this.keep("news", { session: this.data.session, words: action, at: Date.now() });
  }

  restOutOfView() {
    const heavy = [...this.root.querySelectorAll(".formula, .chart, .tree, .steps")];
    const resting = heavy.map((element) => this.feed.dragging && !isInView(element));
    heavy.forEach((element, at) => element.toggleAttribute("data-resting", resting[at]));
  }

  // A verdict may gain a finding, a bar the reason why it is undefined, and a formula a line.
  // Room for them is made on release.
  holdHeights() {
    for (const hold of this.holds ?? []) hold.cancel();
    const held = this.feed.dragging ? [...this.root.querySelectorAll(".verdict, .bar, .formula.lit")] : [];
    const heights = held.map((element) => `${element.getBoundingClientRect().height}px`);
    this.holds = held.map((element, at) =>
      element.animate({ height: heights[at], flex: "none", overflowY: "clip" }, { fill: "forwards" }),
    );
  }

  fallBehind() {
    this.root.classList.add("behind");
    this.notify(this.data.words.waiting);
  }

  reveal(revealed) {
    this.root.classList.toggle("revealed", revealed);
    if (revealed) this.announce(this.feed.frame.summary);
  }

  notify(words) {
    clearTimeout(this.noticeTimer);
    if (this.notice.textContent !== words) this.notice.textContent = words;
    if (words) this.noticeTimer = setTimeout(() => this.notify(""), NOTICE_STAYS);
  }

  announce(words) {
    this.status.textContent = words;
  }

  bringIntoView() {
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.root.scrollIntoView({ behavior: calm ? "auto" : "smooth" });
  }

  remove() {
    this.listening.abort();
    this.feed.stop();
    this.charts.stop();
  }
}

function isDark(element) {
  const background = getComputedStyle(element).getPropertyValue("--st-background-color").trim();
  return parseInt(background.slice(3, 5), 16) < 128;
}

export default function mount({ parentElement, data, setTriggerValue, setStateValue }) {
  if (!panels.has(parentElement)) panels.set(parentElement, new Panel(parentElement, data));
  const panel = panels.get(parentElement);
  panel.update(data, setTriggerValue, setStateValue);
  const mounting = (panel.mounting = Symbol());
  return () => {
    // Streamlit also cleans up a call that a newer one overtook while this script was loading.
    if (panel.mounting !== mounting) return;
    panel.remove();
    panels.delete(parentElement);
  };
}
