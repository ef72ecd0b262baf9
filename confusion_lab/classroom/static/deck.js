// Gives the stepper a lecture's slides. Each is a part of this page with a state of its own, so
// presenting leaves the lessons as the lecturer had them.

import { bytesOf } from "./files.js";
import { Part } from "./part.js";

const NEAR = 2; // So many slides on either side are drawn ahead. A socket has few channels.

export function presentDeck(page) {
  const { root, stepper, address, lab } = page;

  const close = () => {
    for (const part of page.parts.splice(1)) part.stop();
    for (const slide of stepper.story) slide.remove();
    stepper.take([]);
  };

  const present = async (wanted) => {
    const { error, content } = await lab.ask("file", "slides");
    if (page.listening.signal.aborted) return;
    if (error) return page.notify(error);
    const { sections, unread } = JSON.parse(new TextDecoder().decode(bytesOf(content)));
    close();
    stepper.bar.insertAdjacentHTML("beforebegin", sections);
    const slides = [...root.querySelectorAll("[data-start]")];
    for (const slide of slides.filter(({ dataset }) => dataset.part)) {
      const part = new Part(page, slide);
      part.state.open(slide.dataset.start);
      part.state.private = null;
      page.parts.push(part);
    }
    if (!slides.length) return page.commands.leave();
    address.set("present", "1");
    stepper.take(
      slides,
      slides.find(({ dataset }) => Number(dataset.slide) >= Number(wanted)),
    );
    stepper.show();
    page.notify(unread);
  };

  const drawNear = ({ target }) => {
    const at = stepper.story.indexOf(target);
    if (at < 0) return;
    stepper.bar.querySelector("b").textContent = target.dataset.from;
    const near = new Set([target, ...stepper.story.slice(Math.max(at - NEAR, 0), at + NEAR + 1)]);
    for (const part of [...near].map((slide) => page.partOf(slide))) if (part && !part.state.frame) part.start();
  };
  page.on(root, "shown", drawNear, true);

  const { leave } = page.commands;
  Object.assign(page.commands, {
    present: ({ value }) => present(value),
    leave() {
      const place = stepper.slide.dataset.slide;
      close();
      address.view.delete("scene");
      leave();
      page.find(`.deck [data-do=present][value="${place}"]`)?.focus();
    },
  });
  page.on(root, "started", () => address.isOn("present") && present(address.view.get("scene")));
}
