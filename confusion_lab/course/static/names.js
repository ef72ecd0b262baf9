// The names that a visitor gives the two classes go along to every lesson that has two.

import { stored } from "./state.js";

const namesIn = (query) =>
  new URLSearchParams([...new URLSearchParams(query)].filter(([name]) => name === "pos" || name === "neg")).toString();

export function carryNames(page) {
  const { state, element } = page.lab;
  if (page.name === "practice" || !element.querySelector("[name=pos]")) return;
  const kept = stored("names");
  if (!page.address.isLinked && kept !== null && kept !== namesIn(state.query)) state.change("both_names", kept);
  // A link without names shows none, but only an edit makes the visitor's own names go.
  let shown = "";
  const keep = () => {
    if (namesIn(state.query) !== shown) stored("names", (shown = namesIn(state.query)));
  };
  page.on(element, "settled", keep);
  // A name that is typed just before leaving is answered when the page has gone.
  page.listening.signal.addEventListener("abort", () => state.settled().then(keep));
}
