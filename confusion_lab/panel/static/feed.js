// Turns changes into frames: from the route during a drag, and through Streamlit on release.
//
// Every change has a serial number, and every frame answers the changes up to one. A frame that
// answers fewer than the one on screen is dropped, so a late one can never undo a newer one.

import { Line } from "./line.js";

const MOST_CHANGES = 8;
const MOST_IN_FLIGHT = 2; // so that one slow answer does not cost a frame
const RETRY_AFTER = 400;
const COMMIT_WHEN_IDLE = 60;
const COMMIT_AT_LATEST = 800;
const COMMIT_AGAIN = 3000;

// By lesson: where a visitor stood who left its page before Streamlit had heard of their last change.
const unsaved = new Map();

export class Feed {
  id = Math.random().toString(36).slice(2);
  pending = [];
  made = 0; // the serial of the last change
  shown = 0; // ... of the last one on screen
  saved = 0; // ... of the last one that Streamlit has
  sent = 0; // ... of the last one sent to Streamlit
  asked = 0; // ... of the last one sent to the route
  dragging = false;
  inFlight = 0;

  constructor(panel) {
    this.panel = panel;
    const { lesson, isLinked } = panel.data;
    this.line = new Line(lesson);
    if (!isLinked) Object.assign(this, unsaved.get(lesson));
    unsaved.delete(lesson);
  }

  query(known, changes = []) {
    const listed = changes.map(({ name, value }) => `change=${name}:${encodeURIComponent(value)}`);
    return [this.frame.query, `lang=${this.panel.data.language}`, `known=${known}`, ...listed].join("&");
  }

  // With `merge`, a change replaces a waiting one to the same control: the newest value wins.
  change(name, value, merge = false) {
    if (merge && this.pending.at(-1)?.name === name) this.pending.pop();
    this.pending.push({ name, value, serial: ++this.made });
    this.advance();
  }

  setDragging(dragging) {
    this.dragging = dragging;
    this.panel.restOutOfView();
    this.panel.holdHeights();
    this.advance();
  }

  fromStreamlit({ frame, answers }) {
    const serial = answers?.[0] === this.id ? answers[1] : 0;
    this.saved = serial;
    // A restarted server has forgotten us, and must be told again.
    if (serial === 0 && this.shown) this.sent = 0;
    if (serial >= this.shown) this.accept(frame, serial);
    else this.panel.paintSoon();
    this.advance();
  }

  accept(frame, serial) {
    this.frame = frame;
    this.shown = serial;
    this.pending = this.pending.filter((change) => change.serial > serial);
    if (this.dragging) this.panel.paintSoon();
    else this.panel.paint();
  }

  advance() {
    clearTimeout(this.timer);
    if (this.stopped || this.saved === this.made) return;
    const commitIn = (delay) => (this.timer = setTimeout(() => this.commit(), delay));
    if (!this.panel.data.lesson) {
      if (this.sent <= this.saved) this.commit();
      else commitIn(COMMIT_AGAIN);
      return;
    }
    const changes = this.pending.slice(0, MOST_CHANGES);
    if (changes.at(-1)?.serial > this.asked && this.inFlight < MOST_IN_FLIGHT) this.ask(changes);
    if (this.dragging) return;
    if (this.sent === this.made) commitIn(COMMIT_AGAIN);
    else commitIn(this.pending.length ? COMMIT_AT_LATEST : COMMIT_WHEN_IDLE);
  }

  async ask(changes) {
    const base = this.frame;
    const serial = (this.asked = changes.at(-1).serial);
    this.inFlight++;
    try {
      const frame = await this.line.frame(this.query(base.checksum, changes));
      frame.template ??= base.template;
      if (serial > this.shown && !this.stopped) this.accept(frame, serial);
    } catch {
      if (this.stopped) return;
      if (this.pending.length) this.panel.fallBehind();
      if (!this.dragging) this.flush();
      await new Promise((done) => setTimeout(done, RETRY_AFTER));
      if (this.asked === serial) this.asked = this.shown;
    }
    this.inFlight--;
    this.advance();
  }

  flush() {
    if (this.sent < this.made) this.commit();
  }

  commit() {
    if (this.stopped) return;
    this.sent = this.made;
    this.panel.commit({
      panel: this.id,
      serial: this.made,
      query: this.frame.query,
      changes: this.pending.slice(-200).map(({ name, value }) => [name, value]),
    });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.saved < this.made && this.commit(), COMMIT_AGAIN);
  }

  stop() {
    const { id, frame, pending, made, shown, panel } = this;
    if (panel.data.lesson && this.saved < made) unsaved.set(panel.data.lesson, { id, frame, pending, made, shown });
    this.stopped = true;
    this.line.close();
    clearTimeout(this.timer);
  }
}
