// The transport to the server: one socket a tab, which comes back by itself when it is lost.

const QUIET = 2000; // After so many ms without an answer, a ping asks whether the line is alive.
const RETRY = 500;

export class Socket {
  token = ""; // The tab's upload. It lives in memory alone, and never in an address.
  patience = QUIET;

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
        if (data) this.onreply(this.expanded(JSON.parse(data)));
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

  // What cannot be sent now is sent again when the socket opens.
  send(message) {
    if (this.line.readyState !== WebSocket.OPEN) return;
    this.line.send(JSON.stringify(message));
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
