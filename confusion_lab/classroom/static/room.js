// The presenter's room: opening it, showing how to join, and ending it. The tab's storage keeps its
// code and secret, so the room follows the lecturer through reloads and from lesson to lesson.

import { isLocal, joined, languageLink } from "./address.js";
import { save } from "./files.js";
import { Line, spaced } from "./line.js";
import { stored } from "./state.js";
import { element } from "./tally.js";
import { Votes } from "./votes.js";

const random = (length) => [...crypto.getRandomValues(new Uint32Array(length))];
const newCode = () => String(100_000 + (random(1)[0] % 900_000));
const newSecret = () => random(32).reduce((digits, number) => digits + (number % 16).toString(16), "");
const button = (command, words) => element("button", { type: "button", "data-do": command }, words);

export function listenToRoom(page) {
  if (page.hasServer && page.stepper.bar) new Room(page);
}

class Room {
  line = null;
  phones = 0;

  constructor(page) {
    this.page = page;
    this.votes = new Votes(page, this);
    this.button = button("room", page.words.room_open);
    this.dialog = element("dialog", { class: "room", "aria-label": page.words.room_join });
    page.find(".buttons.on-projector").prepend(this.button);
    page.root.append(this.dialog);
    Object.assign(page.commands, {
      room: () => (this.line ? this.invite() : this.open()),
      "room-close": () => this.dialog.close(),
      "room-csv": () => this.line.send({ want: "csv" }),
      "room-end": () => this.end(),
    });
    // A clicker's press puts the invitation away, and turns no slide behind it.
    const dismiss = (event) => {
      if (!this.dialog.open || !/^(Page|Arrow)/.test(event.key)) return;
      event.preventDefault();
      this.dialog.close();
    };
    page.on(window, "keydown", dismiss, true);
    page.listening.signal.addEventListener("abort", () => this.line?.stop());
    if (stored("room")) this.connect(stored("room"));
  }

  get address() {
    return `${this.page.host.home()}join`.replace(/^http:\/\//, "");
  }

  open() {
    stored("steps", {});
    this.connect({ code: newCode(), secret: newSecret(), is_new: true });
    this.votes.arrive();
  }

  connect({ code, ...hello }) {
    Object.assign(this, { code, qr: "" });
    const line = new Line(code, hello, (reply) => line === this.line && this.receive(reply));
    this.line = line;
    this.draw();
    const link = `${this.page.host.home()}join?${joined(`room=${code}`, languageLink())}`;
    this.page.requests.ask(this.page.lab.state.message("qr", { about: link })).then(({ image }) => {
      if (code === this.code) this.qr = image;
      this.draw();
    });
  }

  receive({ view, csv, refusal, reason, isFinal }) {
    if (reason === "taken") return this.open();
    if (refusal) this.page.notify(refusal);
    if (isFinal) return this.forget();
    // The byte order mark makes a spreadsheet read Korean rightly.
    if (csv) save(`votes-${this.code}.csv`, new Blob(["\uFEFF", csv], { type: "text/csv" }));
    if (view) {
      this.phones = view.phones;
      this.votes.take(view);
    }
    if (view && this.line.hello.is_new) {
      this.line.hello.is_new = false;
      stored("room", { code: this.code, secret: this.line.hello.secret });
      this.invite();
    }
    this.draw();
  }

  // The line stays until the server has heard, but the slides are free at once.
  end() {
    if (!confirm(this.page.words.room_sure)) return;
    this.line.send({ want: "end" });
    this.forget();
  }

  forget() {
    stored("room", null);
    this.line = null;
    this.dialog.close();
    this.votes.tallies.clear();
    this.draw();
  }

  invite() {
    const { words, host } = this.page;
    const actions = [button("room-close", words.room_close), button("room-csv", words.room_csv)];
    const text = [
      element("h2", {}, words.room_join),
      element("p", { class: "address" }, this.address),
      element("p", { class: "code" }, spaced(this.code)),
      element("p", { class: "phones" }),
      element("p", { class: "note" }, isLocal(host.home()) ? words.local : words.room_how),
      element("div", { class: "buttons" }, ...actions, button("room-end", words.room_end)),
    ];
    this.dialog.replaceChildren(element("img", { alt: words.room_qr }), element("div", {}, ...text));
    this.dialog.showModal();
    this.draw();
  }

  draw() {
    const { line, dialog } = this;
    const { words } = this.page;
    const phones = line?.isDown ? words.room_down : words.room_phones.replace("{phones}", this.phones);
    this.button.textContent = line ? `${spaced(this.code)} · ${phones}` : words.room_open;
    if (dialog.open) {
      dialog.querySelector(".phones").textContent = phones;
      if (this.qr) dialog.querySelector("img").src = this.qr;
    }
    this.votes.draw();
  }
}
