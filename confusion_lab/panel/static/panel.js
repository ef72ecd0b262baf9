// The live panel. It knows no formula: it sends changes and paints the frames that come back.

import { Charts } from "./charts.js";
import { Feed } from "./feed.js";
import { listenToInputs } from "./inputs.js";
import { morph } from "./morph.js";
import { listenToPainting } from "./paint.js";
import { listenToProjector } from "./projector.js";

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
    [this.toolbar, this.frame, this.notice, this.status] = this.root.children;
    this.feed = new Feed(this);
    this.charts = new Charts(this);
    const { signal } = this.listening;
    const on = (target, type, listener) => target.addEventListener(type, listener, { signal });
    for (const listen of [listenToInputs, listenToPainting, listenToProjector]) listen(this, on);
  }

  update(data, send) {
    const before = this.data;
    Object.assign(this, { data, send });
    document.documentElement.lang = data.language;
    this.root.dataset.theme = isDark(this.root) ? "dark" : "light";
    this.root.classList.toggle("projector", Boolean(data.toolbar));
    this.root.classList.toggle("guessing", data.guessing);
    if (!data.guessing) this.reveal(false);
    if (data.toolbar && !this.root.popover) {
      // The top layer covers Streamlit's header without our styling Streamlit's insides.
      this.root.popover = "manual";
      this.root.showPopover();
    } else if (!data.toolbar) this.root.removeAttribute("popover");
    morph(this.toolbar, data.toolbar, () => false);
    this.charts.store(data.figures);
    this.feed.fromStreamlit(data);
    this.charts.refresh();
    if (data.scrolls > before.scrolls) this.bringIntoView();
  }

  change(name, value, merge) {
    this.notify("");
    this.unannounced = true;
    this.feed.change(name, value, merge);
  }

  paint() {
    const { frame, pending, dragging } = this.feed;
    const isHeld = (input) =>
      input === this.held ||
      input === this.typing ||
      pending.some(({ name }) => name.replace(/\.rung$/, "") === (input.dataset.sets ?? input.name));
    morph(this.frame, frame.parts.join(""), isHeld);
    if (this.root.classList.contains("behind")) this.notify("");
    this.root.classList.remove("behind");
    if (frame.refused) this.notify(this.data.words.refused);
    frame.refused = false;
    if (this.unannounced && !dragging && !pending.length) {
      this.unannounced = false;
      if (!this.root.matches(".guessing:not(.revealed)")) this.announce(frame.summary);
    }
    this.charts.refresh();
  }

  commit(message) {
    const { lesson, linkTail } = this.data;
    // Streamlit writes the same link, and adds no history entry if it is there already.
    if (lesson && !message.changes.length) {
      history.replaceState(history.state, "", `?${[message.query, linkTail].filter(Boolean).join("&")}`);
    }
    const charts = !lesson || this.charts.failures ? this.charts.keys : null;
    this.send("commit", { ...message, charts });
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

export default function mount({ parentElement, data, setTriggerValue }) {
  if (!panels.has(parentElement)) panels.set(parentElement, new Panel(parentElement, data));
  const panel = panels.get(parentElement);
  panel.update(data, setTriggerValue);
  return () => {
    panel.remove();
    panels.delete(parentElement);
  };
}
