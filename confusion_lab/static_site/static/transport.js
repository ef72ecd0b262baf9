// The transport to the worker. What is sent before Python is ready waits there.

export class Transport {
  // `onchange` hears "ready" or "failed".
  constructor(runtime, onchange) {
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name: runtime });
    this.worker.onerror = () => onchange("failed");
    this.worker.onmessage = ({ data: { status, message, answer } }) => {
      if (status) return onchange(status);
      const { id, language, page, part, want, about } = message;
      this.onreply?.({ ...JSON.parse(answer), id, language, page, part, want, about });
    };
  }

  send(message) {
    this.worker.postMessage(message);
  }
}
