// One live figure on the page: the lab, a scene or a question. It paints its state's frames.

import { linkIn } from "./address.js";
import { withMotion } from "./motion.js";
import { stateOf } from "./state.js";
import { View } from "./view.js";

const RUN_PAUSE = 800;

export const controlOf = ({ dataset, name }) => dataset.sets ?? dataset.name ?? name;

const isAbove = (element) => element.getBoundingClientRect().bottom < 0;
const isBelow = (element) => element.getBoundingClientRect().top > innerHeight;

export class Part {
  constructor(page, element) {
    Object.assign(this, { page, element, name: element.dataset.part });
    this.state = stateOf(page.requests, page.name, this.name);
    this.fold = element.querySelector(".more");
    this.views = Object.fromEntries(
      [...element.querySelectorAll("[data-view]")].map((view) => [
        view.dataset.view,
        new View(view, (node) => this.isHeld(node)),
      ]),
    );
  }

  // A part comes drawn in some state, or in none. It stays hidden until it shows the visitor's.
  start() {
    const { state, element } = this;
    state.onframe = (reply) => this.receive(reply);
    state.isDragged = false;
    const drawn = element.querySelector(".row") ? [linkIn(element.dataset.query ?? ""), element.dataset.opening] : [];
    const isDrawn = drawn.includes(state.query) && !state.changes.length && !Object.keys(state.private ?? {}).length;
    element.toggleAttribute("data-stale", !isDrawn);
    if (!isDrawn || !this.name) state.refresh();
  }

  // One drag is one change to take back, and so is a run of arrow keys on a slider.
  change(name, value, merge) {
    const isRun = name === this.lastSlid?.name && performance.now() - this.lastSlid.time < RUN_PAUSE;
    if (this.isDragged ? !this.hasDragChanged : !isRun) this.state.history.mark();
    this.hasDragChanged = this.isDragged;
    const isSlid = !this.isDragged && document.activeElement.type === "range";
    this.lastSlid = isSlid ? { name, time: performance.now() } : null;
    this.state.change(name, value, merge);
    this.changed();
  }

  // `way` is "undo" or "redo".
  travel(way) {
    this.lastSlid = null;
    this.state.history[way]();
    this.changed();
  }

  changed() {
    this.page.notify("");
    this.isUnannounced = true;
    if (!this.isDragged) this.element.toggleAttribute("data-waiting", true);
    this.element.dispatchEvent(new Event("changed", { bubbles: true }));
  }

  get isDragged() {
    return this.page.dragged === this;
  }

  // A sentence may gain a line during a drag. Room for it is made on release, not under the hand.
  // A chart keeps its height too, or its curves would part from its axes.
  setDragged(isDragged) {
    this.page.dragged = isDragged ? this : null;
    this.hasDragChanged = false;
    for (const hold of this.holds ?? []) hold.cancel();
    const held = isDragged ? [...this.element.querySelectorAll(".steady, .verdict, .bar, .formula, .canvas")] : [];
    const heights = held.map((element) => getComputedStyle(element).height);
    this.holds = held.map((element, at) =>
      element.animate({ height: heights[at], flex: "none" }, { fill: "forwards" }),
    );
    this.state.isDragged = isDragged;
    if (isDragged) this.lookAround();
    else this.state.refresh();
  }

  // What is off the screen sits out a drag: no such card is painted, and no row below is asked for.
  lookAround() {
    this.unseen = [...this.element.querySelectorAll(".card")].filter((card) => isAbove(card) || isBelow(card));
    const rows = [...this.views.main.parent.children].findIndex(isBelow);
    this.state.inSight = { rows: rows < 0 ? null : rows, more: Boolean(this.fold?.open) && !isBelow(this.fold) };
  }

  // An input that is ahead of the frame must not be set back to it.
  isHeld(node) {
    if (!["INPUT", "SELECT"].includes(node.nodeName)) return false;
    return node === this.page.held || node === this.page.typing || this.state.isAhead(controlOf(node));
  }

  receive(reply) {
    if (reply.error || reply.refusal) this.page.notify(reply.error || reply.refusal);
    if (reply.rejected?.length) this.page.warn(reply.rejected);
    // During a drag it paints once a screen frame, after that frame's input.
    if (this.isDragged) this.painting ||= requestAnimationFrame(() => this.paint());
    else this.paint();
  }

  paint() {
    cancelAnimationFrame(this.painting);
    this.painting = 0;
    const { state, element, page } = this;
    if (page.isPressing) return void page.unpainted.add(this);
    if (state.frame?.language !== page.language) return;
    const show = () => {
      for (const [name, [template, values]] of Object.entries(state.frame.views)) {
        const rows = name === "main" ? state.frame.rows : null;
        this.views[name].show(template, values, { rows, unseen: this.isDragged ? this.unseen : [] });
      }
    };
    if (this.isDragged) show();
    else withMotion(element, show);
    page.charts.follow(this);
    if (this.isDragged) return;
    element.removeAttribute("data-stale");
    element.toggleAttribute("data-can-undo", state.history.past.length > 0);
    element.toggleAttribute("data-can-redo", state.history.future.length > 0);
    if (state.frame.unfolds && !this.wasUnfolded && this.fold) this.fold.open = true;
    this.wasUnfolded = state.frame.unfolds;
    if (!state.isSettled) return;
    element.removeAttribute("data-waiting");
    if (this.isUnannounced && !element.matches(".veiled")) page.announce(state.frame.summary);
    this.isUnannounced = false;
    element.dispatchEvent(new Event("settled", { bubbles: true }));
  }

  // What depends on the state first takes in a box that is still being typed in.
  async ask(want, about) {
    this.page.takeTyping();
    await this.state.settled();
    return this.page.requests.ask(this.state.message(want, { about }));
  }

  stop() {
    if (this.isDragged) this.setDragged(false);
    this.state.onframe = null;
    cancelAnimationFrame(this.painting);
  }
}
