// The address bar, which shows the lab's state and how the page is viewed. It is replaced in
// place, so that Back leads to the page or the step before.

import { stored } from "./state.js";

const VIEW = ["lang", "present", "hide", "only", "scene", "embed", "embed_options"];
const SCENE = "scene."; // A step's own numbers have names of their own, apart from the lab's.
const PAUSE = 350; // Safari allows a hundred changes of the address in half a minute.

let chosen;

// The language that a link or the switch chose, if either has. Going Back never changes it.
export function chosenLanguage(known) {
  if (chosen === undefined) {
    const linked = new URLSearchParams(location.search).get("lang");
    const isReturning = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    const wishes = isReturning ? [stored("language"), linked] : [linked, stored("language")];
    chooseLanguage(wishes.find((language) => known.includes(language)) ?? null);
  }
  return chosen;
}

export function chooseLanguage(language) {
  stored("language", (chosen = language));
}

export function linkIn(query) {
  const link = new URLSearchParams(query);
  for (const name of [...link.keys()]) if (VIEW.includes(name) || name.startsWith(SCENE)) link.delete(name);
  return link.toString();
}

const renamed = (query, rename) =>
  String(new URLSearchParams([...new URLSearchParams(query)].flatMap(([name, value]) => rename(name, value))));
export const withScenePrefix = (query) => renamed(query, (name, value) => [[SCENE + name, value]]);
export const sceneLinkIn = (query) =>
  renamed(query, (name, value) => (name.startsWith(SCENE) ? [[name.slice(SCENE.length), value]] : []));

export const isLocal = (url) => /^(localhost|127\.|0\.0\.0\.0|\[::1?])/.test(new URL(url).hostname);
export const joined = (...queries) => queries.map(String).filter(Boolean).join("&");
export const languageLink = () => (chosen ? `lang=${chosen}` : "");

export class Address {
  path = location.pathname;
  view = new URLSearchParams([...new URLSearchParams(location.search)].filter(([name]) => VIEW.includes(name)));
  written = -PAUSE;

  // A link wins over what the visitor left here, unless it is the very link that they left.
  constructor(lab) {
    this.lab = lab;
    const link = linkIn(location.search);
    this.isLinked = Boolean(link);
    this.isNewLink = this.isLinked && link !== linkIn(lab.address);
    if (this.isNewLink && lab.isTouched) lab.history.mark(); // Undo brings back what the link replaced.
    if (this.isNewLink) lab.open(link);
    this.linkedLanguage = this.view.get("lang");
    this.view.delete("lang");
  }

  isOn(flag) {
    return this.view.get(flag) === "1";
  }

  set(name, value) {
    if (value) this.view.set(name, value);
    else this.view.delete(name);
    this.show();
  }

  // What is shown next gets an entry of its own in the browser's history.
  beginEntry() {
    this.written = -PAUSE;
    this.show();
    history.pushState(history.state, "", location.href);
    this.written = -PAUSE;
  }

  show() {
    clearTimeout(this.timer);
    if (location.pathname !== this.path) return;
    const ofStep = this.inPlaceOfLab?.() ?? null;
    const link = this.lab.isTouched ? this.lab.query : "";
    const query = joined(ofStep === null ? link : "", languageLink(), this.view, ofStep ?? "");
    if (query === location.search.slice(1)) return;
    const wait = this.written + PAUSE - performance.now();
    if (wait > 0) return void (this.timer = setTimeout(() => this.show(), wait));
    this.written = performance.now();
    history.replaceState(history.state, "", this.path + (query && `?${query}`));
    if (ofStep === null) this.lab.address = link;
    this.lab.save();
  }

  stop() {
    clearTimeout(this.timer);
  }
}
