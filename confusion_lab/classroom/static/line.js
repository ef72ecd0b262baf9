// The line to a room, for the projector and for a phone. It comes back by itself after a lock or a
// lost connection, and then sends again what the server has not seen.

const PULSE = 5000; // A line that has died silently is found out by a ping.
const PATIENCE = 5000;
const RETRY = 700;
const GAP = 100; // The least time between two sendings, which keeps a held key within the server's limit.

export const spaced = (code) => `${code.slice(0, 3)}\u00a0${code.slice(3)}`;

// `onreply` is also called, with nothing in the reply, when the line goes down.
export class Line {
  isDown = true;
  unseen = new Map(); // The newest message of each kind.
  lastId = 0;
  listening = new AbortController();

  constructor(code, hello, onreply) {
    Object.assign(this, { hello, onreply });
    // A proxy finds the room's server by the code in this address.
    this.address = new URL(`lab/room?room=${code}&lang=${document.documentElement.lang}`, document.baseURI);
    this.address.protocol = this.address.protocol.replace("http", "ws");
    this.pulse = setInterval(() => this.write(""), PULSE);
    for (const type of ["visibilitychange", "online"]) {
      addEventListener(type, () => this.write(""), { signal: this.listening.signal });
    }
    this.connect();
  }

  connect() {
    this.sentId = 0;
    this.deadline = setTimeout(() => this.reconnect(), 2 * PATIENCE);
    this.socket = Object.assign(new WebSocket(this.address), {
      onopen: () => {
        this.write(JSON.stringify(this.hello));
        this.flush();
      },
      onmessage: ({ data }) => this.receive(JSON.parse(data)),
      onclose: () => this.reconnect(),
    });
  }

  receive(reply) {
    this.deadline = clearTimeout(this.deadline);
    this.isDown = false;
    for (const [want, { id }] of this.unseen) if (id === reply.seen) this.unseen.delete(want);
    if (reply.isFinal) this.stop();
    this.onreply(reply);
  }

  send(message) {
    this.unseen.delete(message.want);
    this.unseen.set(message.want, { ...message, id: ++this.lastId });
    if (!this.pause) this.flush();
  }

  flush() {
    const unsent = [...this.unseen.values()].filter(({ id }) => id > this.sentId);
    this.pause = clearTimeout(this.pause);
    if (!unsent.length || this.socket.readyState !== WebSocket.OPEN) return;
    for (const message of unsent) this.write(JSON.stringify(message));
    this.sentId = this.lastId;
    this.pause = setTimeout(() => this.flush(), GAP);
  }

  write(text) {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    this.socket.send(text);
    this.deadline ??= setTimeout(() => this.reconnect(), PATIENCE);
  }

  // Phones that lost the network together come back at different moments.
  reconnect() {
    this.hangUp();
    this.isDown = true;
    this.deadline = setTimeout(() => this.connect(), RETRY * (1 + Math.random()));
    this.onreply({});
  }

  hangUp() {
    clearTimeout(this.deadline);
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
  }

  stop() {
    this.hangUp();
    clearInterval(this.pulse);
    this.listening.abort();
  }
}
