// What Undo and Redo go to: whole states, each as it stood before one act of the visitor's.

const MOST_KEPT = 200;
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class History {
  past = [];
  future = [];

  constructor(state) {
    this.state = state;
  }

  // A change is about to be made.
  mark() {
    this.past = [...this.past.slice(-MOST_KEPT), this.state.snapshot()];
    this.isFresh = true;
  }

  // A change that was refused, or that changed nothing, is not one to take back.
  settle() {
    if (!this.isFresh) return;
    this.isFresh = false;
    if (isSame(this.past.at(-1), this.state.snapshot())) this.past.pop();
    else this.future = [];
  }

  undo() {
    if (this.isFresh) this.future = [];
    this.go(this.past, this.future);
  }

  redo() {
    if (!this.isFresh) this.go(this.future, this.past);
  }

  go(from, to) {
    this.isFresh = false;
    if (!from.length) return;
    to.push(this.state.snapshot());
    this.state.becomes(from.pop());
  }
}
