// A lecture of one's own: adding to it from any page, and putting its list in order.

import { presentDeck } from "./deck.js";
import { bytesOf } from "./files.js";
import { stateOf } from "./state.js";

export function listenToLecture(page) {
  page.commands["add-slide"] = () => addSlide(page);
  if (!page.stepper.isDeck) return;
  listenToList(page);
  presentDeck(page);
  page.commands.handout = ({ value }) => printHandout(page, value);
}

// The lecture is the state of /lecture, which like any other is kept while that page is closed.
async function addSlide(page) {
  page.takeTyping();
  const { slide } = page.stepper;
  const state = page.partOf(slide)?.state;
  await state?.settled();
  const lecture = stateOf(page.requests, "lecture", "");
  lecture.history.mark();
  lecture.change("add", `${slide.dataset.source}?${state?.query ?? ""}`);
  await lecture.settled();
  page.notify(lecture.frame?.refusal || lecture.frame?.summary);
  page.notice.append(" ", Object.assign(page.find(".to-lecture").cloneNode(true), { hidden: false }));
}

function listenToList(page) {
  let isMoving = false;
  page.on(page.lab.element, "typed", ({ detail }) => (isMoving ||= detail.startsWith("place.")));
  page.on(page.lab.element, "settled", () => (isMoving = false));

  // The rows stay where they are and trade their contents, so the focus goes along with the slide.
  const follow = (event) => {
    const button = event.target.closest(".deck button");
    if (!button) return;
    // After the first half of a double click, or a place just typed, the row is another slide's.
    const hasMoved = event.detail > 1 || isMoving;
    if (button.matches("[aria-disabled]") || (button.name === "remove" && hasMoved)) return event.stopPropagation();
    const { previousElementSibling: above, nextElementSibling: below } = button.closest("li");
    const row = { up: above, down: below, remove: below ? null : above }[button.name];
    row?.querySelector(`[name=${button.name}]`).focus();
  };
  page.on(page.root, "click", follow, true);
}

// A browser allows a new tab only during the click, so it is opened before the handout is there.
async function printHandout(page, kind) {
  const tab = open();
  if (!tab) return page.notify(page.words.no_tab);
  tab.document.body.textContent = page.words.preparing;
  const { error, content } = await page.lab.ask("file", kind);
  if (error) {
    tab.close();
    return page.notify(error);
  }
  tab.location = URL.createObjectURL(new Blob([bytesOf(content)], { type: "text/html" }));
}
