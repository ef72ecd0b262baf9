// A vote on the projector. Its steps come before the slide's own reveal, and take their turns from
// the same clicker. The projector owns the step, and tells the server where it stands.

import { stored } from "./state.js";
import { element, tallyPanel } from "./tally.js";

const STEPS = ["first", "split", "second", "both", "answer"];
const RESTS_ON_ROUND = { split: 0, second: 0, both: 1 }; // A step is passed over if that round got no vote.

export class Votes {
  tallies = new Map(); // By the name of their slide.
  asking = null; // The slide that asks the room something, if it is on the projector.

  constructor(page, room) {
    Object.assign(this, { page, room });
    page.on(page.root, "shown", () => this.leave(), true);
    page.on(page.root, "shown", () => this.arrive());
    page.on(page.root, "turning", (event) => this.turn(event), true);
    page.on(page.root, "beat", () => this.followReveal());
  }

  get totals() {
    return this.tallies.get(this.where.slide)?.totals ?? [];
  }

  get isVeiled() {
    return this.asking.matches(".veiled");
  }

  // This comes before the projector sets the next slide's first beat, which is no turn of a vote.
  // A question that got no vote will be asked afresh.
  leave() {
    if (this.asking && !this.totals[0]) this.keepStep(undefined);
    this.asking = null;
  }

  // A slide goes on where its vote stood, so a reload opens no vote that had closed.
  arrive() {
    const { stepper, address } = this.page;
    const { slide, isPresenting } = stepper;
    const isDeckLoading = address.isOn("present") && !isPresenting;
    if (!this.room.line || isDeckLoading) return;
    if (!isPresenting || !slide.matches(".question, .scene.asks:not(.own-numbers)")) {
      this.room.line.send({ want: "show" });
      return this.draw();
    }
    const { source, start, slide: place } = slide.dataset;
    const { query } = this.page.partOf(slide).state;
    const numbers = start ?? new URLSearchParams(query).get("round") ?? 1;
    this.asking = slide;
    this.where = { slide: [place, source, numbers].join(" "), source, query };
    this.stepTo(this.isVeiled ? (stored("steps")?.[this.where.slide] ?? "first") : "answer");
    if (this.isVeiled && this.step === "answer") stepper.turn(1);
  }

  turn(event) {
    if (!this.room.line || !this.asking || !this.isVeiled || this.step === "answer") return;
    const next = this.neighbour(event.detail);
    if (!next || next === "answer") return;
    event.preventDefault();
    this.stepTo(next);
  }

  followReveal() {
    if (!this.room.line || !this.asking) return;
    if (!this.isVeiled) this.stepTo("answer");
    else if (this.step === "answer") this.stepTo(this.neighbour(-1));
  }

  // While the line is down, votes may have come that the projector has not heard of.
  neighbour(way) {
    const { totals } = this;
    const ahead = way > 0 ? STEPS : [...STEPS].reverse();
    const isDue = (step) => !(step in RESTS_ON_ROUND) || this.room.line.isDown || totals[RESTS_ON_ROUND[step]] > 0;
    return ahead.slice(ahead.indexOf(this.step) + 1).find(isDue);
  }

  stepTo(step) {
    this.step = step;
    this.keepStep(step);
    this.room.line.send({ want: "show", ...this.where, step });
    this.draw();
  }

  keepStep(step) {
    stored("steps", { ...stored("steps"), [this.where.slide]: step });
  }

  take(view) {
    if (view.slide) this.tallies.set(view.slide, view);
  }

  draw() {
    const { asking, page } = this;
    const height = this.panel?.offsetHeight;
    this.panel?.remove();
    this.panel = asking && this.room.line ? this.newPanel() : null;
    if (this.panel) (asking.querySelector(":scope > .prose") ?? asking).append(this.panel);
    if (height !== this.panel?.offsetHeight) page.root.dispatchEvent(new Event("grown"));
  }

  newPanel() {
    const { words } = this.page;
    const tally = this.tallies.get(this.where.slide);
    if (this.room.line.isDown) return element("p", { class: "votes" }, words.room_lost);
    const isUnanswered = tally?.step === "answer" && !tally.closed.length;
    return tally && !isUnanswered ? tallyPanel(tally, this.room, words) : null;
  }
}
