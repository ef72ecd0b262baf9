// A vote as the hall sees it: the count while it is open, and bars once it has closed.

import { spaced } from "./line.js";

export function element(name, attributes, ...children) {
  const made = document.createElement(name);
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, value);
  made.append(...children);
  return made;
}

export function tallyPanel({ step, totals, closed, rows }, room, words) {
  const titles = closed.length > 1 || step === "second" ? [words.room_first, words.room_second] : [words.room_count];
  const parts = rows.length ? [table(rows, closed, titles)] : [];
  if (step === "first") parts.push(count(words.room_vote, words.room_count, totals[0]), invitation(room));
  if (step === "second") parts.push(count(words.room_again, words.room_second, totals[1]));
  if (words[`room_after_${step}`]) parts.push(element("p", { class: "next" }, words[`room_after_${step}`]));
  return element("div", { class: "votes", "data-votes": step }, ...parts);
}

function count(call, title, total) {
  const counted = element("span", {}, `${title} `, element("b", {}, total));
  return element("p", { class: "counted" }, element("span", {}, call), counted);
}

function invitation({ qr, address, code }) {
  const picture = qr ? element("img", { src: qr, alt: "" }) : "";
  return element("p", { class: "invitation" }, picture, element("span", {}, address, element("b", {}, spaced(code))));
}

function table(rows, totals, titles) {
  const head = totals.map((total, at) => element("small", {}, `${titles[at]} ${total}`));
  const lines = rows.map((row) => line(row, totals));
  if (head.length) lines.unshift(element("div", {}, element("span", {}), ...head));
  return element("div", { class: "tallies", "data-rounds": totals.length }, ...lines);
}

function line({ answer, words, counts, isRight, mistakes }, totals) {
  const label = element("span", { class: "option" }, element("b", {}, answer), words ?? "");
  const bars = totals.map((total, at) => {
    const bar = element("i", { style: `--share: ${counts[at] / (total || 1)}` });
    return element("span", { class: "voted" }, bar, element("b", {}, counts[at]));
  });
  const note = mistakes && counts.some(Boolean) ? element("p", { class: "explained" }, mistakes) : "";
  return element("div", { class: isRight ? "right" : "", "data-answer": answer }, label, ...bars, note);
}
