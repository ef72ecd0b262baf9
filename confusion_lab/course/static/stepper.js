// One stepper for every view of a lesson. The lab is shown until the address names a `scene`. Then
// it is Learn, one step a screen, or with `present=1` the projector, on which the lab is a slide too.
// A lecture's deck has a list where a lesson has its lab, and brings its slides when it is presented.

import { sceneLinkIn, withScenePrefix } from "./address.js";
import { withMotion } from "./motion.js";
import { noteProgress, progress, stepsDone } from "./progress.js";
import { stored } from "./state.js";

export class Stepper {
  constructor(page) {
    this.page = page;
    const { address, root } = page;
    this.lab = page.lab.element;
    this.story = [...root.querySelectorAll("[data-slide]")].filter((slide) => slide !== this.lab);
    this.bar = page.find(".stepper");
    this.isDeck = page.name === "lecture";
    const named = !this.isDeck && address.view.get("scene");
    if (!named || named === "first") this.isLabFirst = !named;
    this.slide = named ? this.named(named) : this.lab;
    if (!this.slide) page.warn(["scene"]);
    this.slide ??= this.lab;

    const [part, numbers] = [page.partOf(this.slide), sceneLinkIn(location.search)];
    if (numbers && part?.name) this.linked = { slide: this.slide, numbers };
    if (this.linked && withScenePrefix(numbers) !== this.numbersOf(this.slide)) {
      part.state.open(numbers);
      part.state.private = null;
    }
    address.inPlaceOfLab = () => this.linkOfStep;
    page.on(root, "settled", () => address.show());
    Object.assign(page.commands, {
      lab: () => this.open(this.lab),
      learn: () => this.isLearning || this.open(this.resumed()),
      step: ({ dataset }) => this.open(this.named(dataset.step)),
      back: () => this.turn(-1),
      forward: () => this.turn(1),
      "next-lesson": () => this.leaveFor("next", this.slide === this.lab && !this.isPresenting ? "" : "first"),
    });
  }

  get isPresenting() {
    return this.page.address.isOn("present") && this.story.length > 0;
  }

  get isLearning() {
    return this.slide !== this.lab && !this.isPresenting;
  }

  // A lab would give away its story's guesses, so it comes last unless the lecturer starts on it.
  get slides() {
    if (!this.isPresenting || this.isDeck) return this.story;
    return this.isLabFirst ? [this.lab, ...this.story] : [...this.story, this.lab];
  }

  get isLabFirst() {
    return Boolean(stored(`lab first in ${this.page.name}`));
  }

  set isLabFirst(isFirst) {
    stored(`lab first in ${this.page.name}`, isFirst);
  }

  take(slides, current) {
    this.story = slides;
    this.slide = current ?? slides[0] ?? this.lab;
  }

  named(name) {
    if (name === "first") return this.story[0];
    if (name === "last") return this.slides.at(-1);
    return name === "lab" ? this.lab : this.story.find(({ dataset }) => dataset.slide === name);
  }

  resumed() {
    return this.named(progress()[this.page.name]?.at) ?? this.story[0];
  }

  // What a step's link holds besides its name. A question's attempt is the reader's own affair.
  numbersOf(slide) {
    const query = slide === this.lab ? "" : this.page.partOf(slide)?.state.query;
    if (!query) return "";
    if (slide.matches("[data-scene]")) return query === slide.dataset.opening ? "" : withScenePrefix(query);
    const round = new URLSearchParams(query).get("round") ?? "1";
    return round === "1" ? "" : withScenePrefix(`round=${round}`);
  }

  // What the address holds in place of the lab's numbers. A clicker's moves are no part of it.
  get linkOfStep() {
    if (this.isLearning) return this.numbersOf(this.slide);
    const { slide, numbers } = this.linked ?? {};
    const isOwn = slide === this.slide && slide.matches(".own-numbers") && numbers && !this.isDeck;
    return isOwn ? withScenePrefix(numbers) : null;
  }

  // The projector takes a turn for itself while a slide has more to show, by cancelling the event.
  turn(way) {
    this.page.takeTyping();
    const turning = new CustomEvent("turning", { detail: way, bubbles: true, cancelable: true });
    if (!this.slide.dispatchEvent(turning)) return;
    const next = this.slides[this.slides.indexOf(this.slide) + way];
    if (next) this.open(next, way);
    else if (this.isPresenting) this.leaveFor(way > 0 ? "next" : "prev", way > 0 ? "first" : "last");
    else if (way < 0) this.open(this.lab);
  }

  leaveFor(relation, scene) {
    const link = this.page.find(`[rel=${relation}]`);
    if (!link || (this.isPresenting && link.matches("[data-last]"))) return;
    const view = new URLSearchParams(scene && !link.matches("[data-last]") ? { scene } : {});
    for (const flag of ["present", "hide"]) if (this.page.address.isOn(flag)) view.set(flag, "1");
    this.page.go(link.href, view);
  }

  // In Learn each step is an entry in the browser's history. A lecture would fill that with slides.
  open(slide, way = 1) {
    if (slide === this.slide) return;
    const { address, root } = this.page;
    if (!this.isPresenting) address.beginEntry();
    withMotion(root, () => {
      this.slide = slide;
      this.show(way);
      root.scrollIntoView();
    });
    if (this.isLearning) this.page.announce(slide.querySelector("h2")?.textContent ?? "");
  }

  // `way` is −1 when the slide is reached backwards.
  show(way = 1) {
    const { page, slide } = this;
    const isLabLast = this.isPresenting && !this.isLabFirst;
    page.root.classList.toggle("learning", this.isLearning);
    page.root.classList.toggle("projector", this.isPresenting);
    page.root.classList.toggle("alone", page.address.isOn("only") && !this.isPresenting);
    for (const each of [this.lab, ...this.story]) each.classList.toggle("current", each === slide);
    if (this.isLearning && !page.address.isOn("only")) {
      const ending = slide === this.story.at(-1) ? { isFinished: true } : {};
      noteProgress(page.name, { at: slide.dataset.slide, ...ending });
    }
    slide.dispatchEvent(new CustomEvent("shown", { detail: way, bubbles: true }));
    if (this.isPresenting || !this.isDeck) page.address.set("scene", slide.dataset.slide || (isLabLast && "lab"));
    if (this.bar) this.showPlace();
    page.charts.refresh();
  }

  showPlace() {
    const { page, slides, bar } = this;
    const [at, done] = [slides.indexOf(this.slide), stepsDone(page.name)];
    const isDone = (name) => !this.isPresenting && done.includes(name);
    page.find("[data-counter]").textContent = page.words.place.replace("{at}", at + 1).replace("{all}", slides.length);
    bar.classList.toggle("at-end", at === slides.length - 1);
    bar.classList.toggle("at-scene", this.slide.matches("[data-scene]"));
    bar.classList.toggle("fits-lab", this.slide.matches("[data-fits-lab]"));
    const marks = slides.map((slide) => {
      const mark = document.createElement("i");
      mark.classList.toggle("here", slide === this.slide);
      mark.classList.toggle("done", isDone(slide.dataset.slide));
      slide.classList.toggle("done", isDone(slide.dataset.slide));
      return mark;
    });
    page.find(".marks", bar).replaceChildren(...marks);
    for (const link of page.root.querySelectorAll("[data-step]"))
      link.classList.toggle("done", isDone(link.dataset.step));
    page.find("[data-do=lab]")?.setAttribute("aria-pressed", !this.isLearning);
    page.find("[data-do=learn]")?.setAttribute("aria-pressed", this.isLearning);
  }
}
