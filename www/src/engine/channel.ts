// One worker, as the page sees it: requests with ids, and what happens when it dies.

import { type Reply, type Request, withDetail } from "./protocol";
import { msg, Refusal, type Sayable } from "./words";

/** The worker died, so its objects are gone. The same request may well work on another. */
export class Crash extends Refusal {}

/** A browser gives no details when a worker's script is blocked or missing. */
export const NOT_LOADED = msg("the worker could not start");

export const SILENT = msg("the worker stopped answering");

export class Channel {
  #worker: Worker;
  #pending = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #nextId = 0;
  #silentTicks = 0;
  // This counts ticks, not time, so that a laptop's sleep does not look like a silent worker.
  #watchdog = setInterval(() => this.#tick(), 1000);
  /** Every request takes one short slice, so a worker that is silent for this many seconds has been killed. */
  protected patience = 8;
  /** Why the worker ended. Work is tried again only if this is a `Crash`. */
  death?: Error;

  constructor(worker: Worker) {
    this.#worker = worker;
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end(event.message || NOT_LOADED);
    };
  }

  send(request: Request): Promise<unknown> {
    if (this.death) return Promise.reject(this.death);
    return new Promise((resolve, reject) => {
      const id = this.#nextId++;
      this.#worker.postMessage({ ...request, id });
      this.#pending.set(id, { resolve, reject });
    });
  }

  end(reason: Sayable): void {
    this.death ??= new Crash(reason);
    this.#worker.terminate();
    clearInterval(this.#watchdog);
    for (const { reject } of this.#pending.values()) reject(this.death);
    this.#pending.clear();
  }

  #receive(reply: Reply): void {
    this.#silentTicks = 0;
    const waiter = this.#pending.get(reply.id);
    if ("value" in reply) waiter?.resolve(reply.value);
    else if (reply.fatal) this.end(msg("the engine crashed ({cause})", { cause: reply.error }));
    else waiter?.reject(withDetail(reply.error, reply.detail));
    this.#pending.delete(reply.id);
  }

  #tick(): void {
    this.#silentTicks = this.#pending.size > 0 ? this.#silentTicks + 1 : 0;
    if (this.#silentTicks > this.patience) this.end(SILENT);
  }
}
