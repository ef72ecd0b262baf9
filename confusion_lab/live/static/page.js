// A live page. It knows no formula and no host: it sends changes, and paints what comes back.
//
// A host gives `transport` (see requests.js), `go(url)`, `showLanguage(language)`, and `home()`,
// the address from which others can open the course. One that takes files adds `upload(file)`
// and `forget()`.

import { Address, chooseLanguage, joined, languageLink } from "./address.js";
import { Charts } from "./charts.js";
import { features } from "./features.js"; // The host lists each folder's `script.js` there.
import { listenToFiles } from "./files.js";
import { listenToInputs } from "./inputs.js";
import { Part } from "./part.js";
import { Requests } from "./requests.js";
import { listenToTerms } from "./terms.js";

const NOTICE_STAYS = 8000;
const FEATURES = [listenToInputs, listenToFiles, listenToTerms, ...features];
let requests;

// `root` holds what `page_html` made for this page in this language.
export class Page {
  held = null; // The slider under the pointer.
  typing = null; // The box with unsent text.
  dragged = null; // The part that is being dragged.
  unpainted = new Set(); // The parts whose frames wait for a click to end.
  commands = {}; // What each `data-do` button does.
  listening = new AbortController();

  constructor(root, name, language, host) {
    requests ??= new Requests(host.transport);
    Object.assign(this, { root, name, language, host, requests }, JSON.parse(this.find(".top", root).dataset.script));
    document.documentElement.lang = requests.language = language;
    root.classList.add("live");
    this.parts = [...root.querySelectorAll("[data-part]")].map((element) => new Part(this, element));
    [this.lab] = this.parts;
    this.address = new Address(this.lab.state);
    this.charts = new Charts(this);
    for (const listen of FEATURES) listen(this);
    this.on(root, "click", (event) => this.click(event));
    requests.onstatus = () => this.showStatus();
    for (const part of this.parts) part.start();
    root.dispatchEvent(new Event("started"));
    const { linkedLanguage } = this.address;
    if (linkedLanguage && !this.find(`[data-language="${CSS.escape(linkedLanguage)}"]`)) this.warn(["lang"]);
  }

  find(selector, root = this.root) {
    return root.querySelector(selector);
  }

  on(target, type, listener, capture = false) {
    target.addEventListener(type, listener, { capture, signal: this.listening.signal });
  }

  partOf(element) {
    return this.parts.find((part) => part.element.contains(element));
  }

  click(event) {
    const target = event.target.closest("[data-do], [data-language], a[href^='./']:not([target])");
    if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (target.dataset.do) this.commands[target.dataset.do](target);
    else if (target.href) this.go(target.href);
    else {
      chooseLanguage(target.dataset.language);
      this.address.show();
      this.host.showLanguage(target.dataset.language);
    }
  }

  go(href, view = "") {
    const url = new URL(href);
    url.searchParams.delete("lang");
    url.search = joined(url.searchParams, languageLink(), view);
    if (location.pathname === this.address.path) this.host.go(url);
  }

  showStatus() {
    this.root.classList.toggle("behind", this.requests.isDown);
    this.notify(this.requests.isDown ? this.words.waiting : "", true);
  }

  setTheme(theme) {
    this.root.dataset.theme = theme;
    this.charts.refresh();
  }

  // Names the values of a link that could not be used.
  warn(names) {
    this.rejected = [...names, ...(this.rejected ?? [])];
    this.find(".warning").textContent = this.words.bad_link.replace("{names}", this.rejected.join(", "));
  }

  notify(words, stays = false) {
    if (!words && this.requests.isDown) return;
    clearTimeout(this.noticeTimer);
    this.notice ??= this.find(":scope > .notice");
    if (this.notice.textContent !== words) this.notice.textContent = words;
    if (words && !stays) this.noticeTimer = setTimeout(() => this.notify(""), NOTICE_STAYS);
  }

  announce(words) {
    this.find(":scope > [role=status]").textContent = words;
  }

  remove() {
    this.takeTyping();
    this.listening.abort();
    for (const each of [...this.parts, this.charts, this.address]) each.stop();
    this.requests.onstatus = null;
    this.root.className = "lab";
  }
}
