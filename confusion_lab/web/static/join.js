// The phone's page. The server says what to show, and a vote is shown as counted only once it is.

import { Line, spaced } from "./line.js";

const words = JSON.parse(document.body.dataset.words);
const find = (selector) => document.querySelector(selector);
const box = find("#number input");
let line;
let view = {};
let refusal = "";

// A screen reader would read out again what is set again.
function say(selector, text = "") {
  if (find(selector).textContent !== text) find(selector).textContent = text;
}

function join(code) {
  const address = new URL(location);
  address.searchParams.set("room", code);
  history.replaceState(null, "", address);
  for (const link of document.querySelectorAll("a[lang]")) link.search = `room=${code}&lang=${link.lang}`;
  say("#room", words.room.replace("{code}", spaced(code)));
  refusal = "";
  line = new Line(code, {}, receive);
  draw();
}

function receive(reply) {
  const before = view;
  view = reply.isFinal ? {} : (reply.view ?? view);
  const isAnother = JSON.stringify([view.ballot, view.choices]) !== JSON.stringify([before.ballot, before.choices]);
  if (isAnother || reply.seen || reply.refusal) refusal = reply.refusal ?? "";
  if (reply.isFinal) line = null;
  if (isAnother) {
    box.value = ownVote() ?? "";
    find("#choices").replaceChildren(...Object.entries(view.choices ?? {}).map(choiceButton));
  }
  draw();
}

function choiceButton([value, textContent]) {
  return Object.assign(document.createElement("button"), { value, textContent, onclick: () => vote(value) });
}

function vote(answer) {
  refusal = "";
  line.send({ want: "vote", ballot: view.ballot, answer });
  draw();
}

// The vote in the open round, or once that has closed the last one that was cast.
function ownVote() {
  const [first, second] = view.votes ?? [];
  return { first, split: first, second, both: second ?? first, answer: second ?? first }[view.step];
}

function ownWords() {
  const own = ownVote();
  if (line?.unseen.size) return words.sending;
  if (own) return words[view.ballot ? "counted" : "voted"].replace("{vote}", own);
  if (view.step === "second" && view.votes[0]) return words.voted_first.replace("{vote}", view.votes[0]);
  return view.step && !view.ballot ? words.no_vote : "";
}

function draw() {
  const hasJoined = "step" in view;
  find("#enter").hidden = Boolean(line);
  find("#room").hidden = !line;
  find("#number").hidden = !view.ballot || find("#choices").hasChildNodes();
  for (const button of find("#choices").children) {
    button.disabled = !view.ballot;
    button.setAttribute("aria-pressed", button.value === ownVote());
  }
  say("#round", words.steps[view.step]);
  say("h1", view.prompt ?? (hasJoined ? words.waiting : words.title));
  say("#problem", refusal || (line?.isDown ? words.connecting : ""));
  say("#own", ownWords());
  say("#solution", view.solution && words[view.isRight ? "right" : "solution"].replace("{answer}", view.solution));
  find("#solution").classList.toggle("right", Boolean(view.isRight));
  say("#mistakes", view.mistakes ? `${words.mistake} ${view.mistakes}` : "");
}

const digitsIn = (typed) => typed.normalize("NFKC").replace(/\D/g, "");

find("#enter").addEventListener("submit", (event) => {
  event.preventDefault();
  join(digitsIn(event.target.room.value));
});
find("#number").addEventListener("submit", (event) => {
  event.preventDefault();
  box.blur(); // A phone's keyboard would cover what comes of it.
  vote(box.value);
});

document.body.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
const linked = digitsIn(new URLSearchParams(location.search).get("room") ?? "");
if (linked) join(linked);
else draw();
