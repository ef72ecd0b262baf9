// The transport to the server: one socket a tab, which comes back by itself when it is lost.

import { channelOf } from "./requests.js";

const QUIET = 2000; // After so many ms without an answer, a ping asks whether the line is alive.
const RETRY = 500;
const LONGEST_MESSAGE = 64_000; // The server refuses a longer one unread, and so cannot say which it was.

export class Socket {
  token = ""; // The tab's upload. It lives in memory alone, and never in an address.
  patience = QUIET;
  queued = 0; // The ms for which the last answer waited its turn on the server.
  sentAt = 0;

  constructor(home) {
    this.address = new URL("lab/socket", home);
    this.address.protocol = this.address.protocol.replace("http", "ws");
    this.connect();
  }

  connect() {
    this.views = new Map();
    this.line = Object.assign(new WebSocket(this.address), {
      onopen: () => {
        this.hold(this.token);
        this.onstatus?.(true);
      },
      onmessage: ({ data }) => {
        this.timer = clearTimeout(this.timer);
        if (!data) return;
        this.patience = QUIET;
        const reply = JSON.parse(data);
        this.queued = reply.queued ?? 0;
        this.onreply(this.expanded(reply));
      },
      onclose: () => this.reconnect(),
    });
  }

  reconnect() {
    this.timer = clearTimeout(this.timer);
    Object.assign(this.line, { onclose: null, onmessage: null, onopen: null }).close();
    this.onstatus?.(false);
    setTimeout(() => this.connect(), RETRY);
  }

  hold(token) {
    this.token = token;
    if (this.line.readyState === WebSocket.OPEN) this.line.send(`hold ${token}`);
  }

  // A busy server would skip most frames of a drag, so one is sent for each of its turns.
  send(message) {
    const { heldBack } = this;
    this.heldBack = null;
    clearTimeout(this.pause);
    if (heldBack && channelOf(heldBack) !== channelOf(message)) this.sendNow(heldBack);
    const early = this.sentAt + this.queued - performance.now();
    if (!message.is_passing || early <= 0) return this.sendNow(message);
    this.heldBack = message;
    this.pause = setTimeout(() => this.send(message), early + 1);
  }

  // What cannot be sent now is sent again when the socket opens.
  sendNow(message) {
    if (this.line.readyState !== WebSocket.OPEN) return;
    const text = JSON.stringify(message);
    if (text.length > LONGEST_MESSAGE) {
      const error = `A message may have at most ${LONGEST_MESSAGE} characters.`;
      return setTimeout(() => this.onreply({ ...message, error }));
    }
    this.sentAt = performance.now();
    this.line.send(text);
    this.timer ??= setTimeout(() => this.ping(), QUIET);
  }

  // A large download can hold up the ping's answer, so each failure waits longer than the last.
  ping() {
    this.line.send("");
    this.timer = setTimeout(() => {
      this.patience *= 2;
      this.reconnect();
    }, this.patience);
  }

  // The server leaves out a template that it has sent before, and writes 0 for an unchanged value.
  expanded(reply) {
    for (const [name, [template, values]] of Object.entries(reply.views ?? {})) {
      const key = [reply.page, reply.part, name].join("/");
      const before = this.views.get(key);
      const whole =
        template === null
          ? [before[0], values.map((value, at) => (value === 0 ? before[1][at] : value))]
          : [template, values];
      this.views.set(key, (reply.views[name] = whole));
    }
    return reply;
  }
}
