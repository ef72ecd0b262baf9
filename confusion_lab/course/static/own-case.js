// The visitor's own case: four counts and two names, which go along to every lab that can show them.
// It begins when they type a count, and until then a drag is only play. From then on it follows their
// edits, but not the examples that they try on it.

import { stored } from "./state.js";

const CELLS = ["tp", "fn", "fp", "tn"];
let leaving; // What is typed just before a page is left is answered when that page has gone.

// A class that was left unnamed must not take on the name that another lesson has for it.
function caseIn(query, words) {
  const link = new URLSearchParams(query);
  if (!CELLS.every((cell) => link.has(cell))) return null;
  const [pos, neg] = [link.get("pos"), link.get("neg")];
  const not = (name) => name && words.not.replace("{name}", () => name).slice(0, 40);
  const names = { pos: pos ?? not(neg) ?? words.positive, neg: neg ?? not(pos) ?? words.negative };
  return String(new URLSearchParams({ ...Object.fromEntries(CELLS.map((cell) => [cell, link.get(cell)])), ...names }));
}

export function carryOwnCase(page) {
  const line = page.find(".own-case");
  if (!line) return;
  const { lab } = page;
  const { state, element } = lab;
  const [controls, seen] = [line.dataset.enters.split(" "), `case seen by ${page.name}`];
  const isOwn = () => Boolean(state.private?.is_own);
  let isEdited = false; // A lab that was not touched may hold an older case.
  let isTyped = false;
  let replaced; // The case before the one that was begun here, and how long Undo's list was then.

  const showLine = () => {
    line.hidden = !stored("case") && !isOwn();
    line.classList.toggle("shown", isOwn());
  };
  const store = (own) => {
    for (const key of ["case", seen]) stored(key, own);
  };
  const keep = () => {
    // A count that was typed just before an example was pressed is answered together with it.
    const entered = isOwn() ? isEdited && state.query : isTyped && state.private?.left;
    const own = entered && caseIn(entered, page.words);
    isTyped = false;
    if (own) store(own);
    else if (state.history.past.length < replaced?.changes) store(replaced.own);
  };
  const arrive = () => {
    const own = stored("case");
    // Back leads to an address with an older case in it, which is no link of someone else's.
    if (own && own !== stored(seen) && (isOwn() || !page.address.isLinked)) {
      stored(seen, own);
      if (state.isTouched) state.history.mark();
      state.change("case", own);
      element.toggleAttribute("data-stale", true);
    }
    showLine();
  };

  if (page.address.isNewLink) {
    state.private = null;
    stored(seen, stored("case"));
  }
  if (leaving) leaving.then(arrive);
  else arrive();
  page.on(element, "typed", ({ detail }) => {
    if (!controls.includes(detail)) return;
    if (!isOwn()) replaced ??= { own: stored("case"), changes: state.history.past.length };
    isTyped = true;
    state.change("own", "1");
  });
  page.on(element, "changed", () => (isEdited = true));
  page.on(element, "settled", () => {
    keep();
    showLine();
  });
  page.listening.signal.addEventListener("abort", () => {
    if (state.isSettled) return;
    leaving = state.settled().then(() => {
      keep();
      leaving = null;
    });
  });
  Object.assign(page.commands, {
    "own-case": () => lab.change("case", stored("case")),
    "lessons-example": () => lab.change("reset", ""),
  });
}
