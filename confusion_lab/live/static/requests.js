// Questions to `answer`, over whatever transport the host has.
//
// A transport has `send(message)`, and calls its `onreply(reply)` and `onstatus(isUp)`. It may
// leave a message unanswered when a newer one with the same page, part and wish has followed.

export const channelOf = ({ page, part, want, about }) => [page, part, want, want === "file" ? about : ""].join("/");

export class Requests {
  last = 0;
  waiting = new Map(); // The newest unanswered message of each channel.

  constructor(transport) {
    this.transport = transport;
    transport.onreply = (reply) => {
      const channel = channelOf(reply);
      const request = this.waiting.get(channel);
      if (request?.message.id === reply.id) this.waiting.delete(channel);
      request?.onreply(reply);
    };
    transport.onstatus = (isUp) => {
      this.isDown = !isUp;
      this.onstatus?.();
      // Answers are pure, so whatever a broken line may have lost is simply asked again.
      if (isUp) for (const { message } of this.waiting.values()) transport.send(message);
    };
  }

  // `onreply` also hears the answers to earlier messages of the channel.
  send(question, onreply) {
    const message = { ...question, id: ++this.last };
    this.waiting.set(channelOf(message), { message, onreply });
    this.transport.send(message);
    return message.id;
  }

  ask(question) {
    return new Promise((resolve) => {
      const id = this.send(question, (reply) => reply.id === id && resolve(reply));
    });
  }
}
