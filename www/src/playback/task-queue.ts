/** Runs asynchronous tasks one at a time, in the order in which they were added. */
export class TaskQueue {
  /** Settles when every task added so far has ended. It never rejects. */
  settled: Promise<unknown> = Promise.resolve();

  add<T>(task: () => Promise<T>): Promise<T> {
    const done = this.settled.then(task);
    this.settled = done.catch(() => {});
    return done;
  }
}
