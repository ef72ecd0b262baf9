// The line to the server. Frames take a socket, which costs both ends far less than a request
// each; charts, and frames while the socket is down, take the same route by plain GET.

const TIMEOUT = 3000;
const RECONNECT_AFTER = 5000;

export class Line {
  waiting = []; // the socket answers in the order in which it was asked

  constructor(lesson) {
    this.lesson = lesson;
    if (lesson) this.connect();
  }

  connect() {
    const address = new URL(`lab/frame/${this.lesson}`, document.baseURI);
    address.protocol = address.protocol.replace("http", "ws");
    this.connectedAt = performance.now();
    this.socket = new WebSocket(address);
    this.socket.onmessage = ({ data }) => this.waiting.shift()?.(data);
    this.socket.onclose = () => this.close();
  }

  async frame(query) {
    if (!this.socket && performance.now() - this.connectedAt > RECONNECT_AFTER) this.connect();
    if (this.socket?.readyState !== WebSocket.OPEN) return this.get("frame", query);
    const timer = setTimeout(() => this.close(), TIMEOUT);
    this.socket.send(query);
    const answer = await new Promise((resolve) => this.waiting.push(resolve));
    clearTimeout(timer);
    const frame = checked(answer);
    frame.values = this.values = frame.values.map((value, at) => (value === 0 ? this.values[at] : value));
    return frame;
  }

  async get(kind, query) {
    const signal = AbortSignal.timeout(TIMEOUT);
    const response = await fetch(`lab/${kind}/${this.lesson}?${query}`, { signal });
    return checked(response.ok && (await response.text()));
  }

  close() {
    if (this.socket) Object.assign(this.socket, { onclose: null, onmessage: null }).close();
    this.socket = null;
    for (const resolve of this.waiting.splice(0)) resolve(null);
  }
}

// A refusal is a plain sentence, and a network's login page is HTML: neither may be painted.
function checked(answer) {
  if (answer?.[0] !== "{") throw new Error(`no answer: ${answer}`);
  return JSON.parse(answer);
}
