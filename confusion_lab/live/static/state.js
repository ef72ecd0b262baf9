// The one owner of a figure's state: a query string, and the changes that no frame has answered yet.
// A state outlives its page, so a change that was made just before leaving is never lost.

import { History } from "./history.js";

const MOST_CHANGES = 32; // The most that one message may hold.
const states = new Map();

// A browser may refuse storage, as in an iframe. The state then lasts until a reload.
export function stored(key, value) {
  try {
    if (value === undefined) return JSON.parse(sessionStorage.getItem(`confusion-lab ${key}`));
    sessionStorage.setItem(`confusion-lab ${key}`, JSON.stringify(value));
  } catch {
    return null;
  }
}

export function stateOf(requests, page, part) {
  const key = `${page}/${part}`;
  if (!states.has(key)) states.set(key, new State(requests, page, part, key));
  return states.get(key);
}

class State {
  query = "";
  changes = [];
  address = ""; // The link that was last shown for this state.
  private = null; // The part of the state that stays out of the link.
  isTouched = false;
  isDragged = false;
  inSight = {}; // How much of a frame a drag needs.
  answered = 0; // The id of the newest message that has been answered.
  history = new History(this);
  whenSettled = [];

  constructor(requests, page, part, key) {
    Object.assign(this, { requests, page, part, key }, stored(key));
    this.changes = this.changes.map(([name, value]) => [name, value]);
  }

  get isSettled() {
    return this.answered >= (this.asked ?? 0) && !this.changes.length;
  }

  settled() {
    return this.isSettled ? Promise.resolve() : new Promise((done) => this.whenSettled.push(done));
  }

  // A link replaces the query, and answers to what was asked before it no longer count.
  open(link) {
    Object.assign(this, { query: link, address: link, changes: [], isTouched: true, frame: null });
    this.answered = this.requests.last;
  }

  // With `merge`, a change replaces a waiting one to the same control: the newest value wins.
  change(name, value, merge = false) {
    if (merge && this.changes.at(-1)?.[0] === name) this.changes.pop();
    this.changes.push([name, String(value)]);
    this.isTouched = true;
    this.refresh();
  }

  // Whether a control has sent something that no frame has shown yet.
  isAhead(control) {
    const isOwn = (name) => name === control || name === `${control}.rung`;
    return this.changes.some(([name, , carrier]) => isOwn(name) && !(carrier <= this.answered));
  }

  snapshot() {
    return { query: this.query, private: this.private, changes: this.changes.map(([name, value]) => [name, value]) };
  }

  // As with a link, answers to what was asked before no longer count.
  becomes(snapshot) {
    Object.assign(this, snapshot, { answered: this.requests.last });
    this.refresh();
  }

  message(want, rest) {
    const { page, part, query } = this;
    return { page, part, want, query, private: this.private, language: this.requests.language, ...rest };
  }

  refresh() {
    const sent = this.changes.slice(0, MOST_CHANGES);
    const changes = sent.map(([name, value]) => [name, value]);
    const message = this.message("frame", { changes, ...(this.isDragged && { is_passing: true, ...this.inSight }) });
    this.asked = this.requests.send(message, (reply) => this.accept(reply));
    // A third item notes the first message that carried the change.
    for (const change of sent) change[2] ??= this.asked;
    if (!this.isDragged) this.save();
  }

  accept(reply) {
    if (reply.id <= this.answered) return;
    this.answered = reply.id;
    // A frame of a drag is only a picture. Its change stays on the list until the release.
    if (reply.views && !("query" in reply)) {
      this.frame = { ...this.frame, ...reply };
      return this.onframe?.(reply);
    }
    this.changes = this.changes.filter((change) => !(change[2] <= reply.id));
    if (!reply.error) Object.assign(this, { query: reply.query, private: reply.private, frame: reply });
    // A link that is refused whole, as too long a one is, gives way to the opening state.
    const isRefused = reply.error && !this.frame && this.query;
    if (isRefused) this.query = "";
    if (isRefused || (this.changes.length && reply.id === this.asked)) this.refresh();
    if (this.isSettled) {
      this.history.settle();
      this.save();
    }
    this.onframe?.(reply);
    if (this.isSettled) for (const done of this.whenSettled.splice(0)) done();
  }

  save() {
    const { query, changes, address, isTouched } = this;
    stored(this.key, { query, changes, address, isTouched, private: this.private });
  }
}
