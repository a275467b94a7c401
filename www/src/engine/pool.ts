// A bounded set of workers, started when needed and ended when idle.

import type { Channel } from "./channel";
import { loadPart } from "./files";
import { launch, ownBuild } from "./launch";
import { ownModel } from "./own-models";
import { detailOf, type Request } from "./protocol";
import type { Bindings, Build } from "./types";
import { unpack } from "./unpack";
import { msg, Refusal } from "./words";

const IDLE_MS = 1500;
const STOPPED = msg("the work was stopped");

type Method = (...args: never[]) => unknown;
type Class = new (...args: never[]) => unknown;
type ClassName = { [K in keyof Bindings]: Bindings[K] extends Class ? K : never }[keyof Bindings];
type Args<T, K extends keyof T> = T[K] extends (...args: infer A) => unknown ? A : never;
type Result<T, K extends keyof T> = T[K] extends Method ? ReturnType<T[K]> : never;

/** An object, or the set of free functions, that lives in a worker. */
export interface Remote<T> {
  call<K extends keyof T & string>(name: K, ...args: Args<T, K>): Promise<Result<T, K>>;
}

export interface Handle<T> extends Remote<T> {
  close(): void;
}

interface Slot {
  starting: Promise<Channel>;
  channel?: Channel;
  users: number;
  idleTimer?: ReturnType<typeof setTimeout>;
}

export const cores = Math.max(1, navigator.hardwareConcurrency || 2);

/** Sends a request, and again once the worker has any model that it asks for. */
async function send({ starting }: Slot, request: Request): Promise<unknown> {
  const channel = await starting;
  for (let installed = ""; ; ) {
    try {
      return await channel.send(request);
    } catch (error) {
      const { code, args } = detailOf(error) ?? {};
      const isOwn = code === "missing_own_model";
      if ((!isOwn && code !== "missing_model") || args?.name === installed) throw error;
      installed = String(args?.name);
      const model = isOwn ? await ownModel(installed) : (await loadPart(installed)).wasm;
      if (model === undefined) throw error;
      // The engine words the refusal of a damaged model.
      const bytes = new Uint8Array(await unpack(model).catch(() => []));
      await channel.send({ type: "call", name: "installModel", args: [installed, bytes] });
    }
  }
}

export class Pool implements Remote<Bindings> {
  #slots = new Set<Slot>();
  #nextObject = 0;
  isClosed = false;
  /** Pools that end when this one does. */
  readonly dependants = new Set<Pool>();

  constructor(
    readonly size: number,
    readonly build: Build & { launch?(): Promise<Channel> } = ownBuild,
  ) {}

  /** Builds an object of the engine in the least busy worker. */
  open<K extends ClassName>(name: K, ...args: ConstructorParameters<Bindings[K]>): Handle<InstanceType<Bindings[K]>> {
    const slot = this.#take();
    const object = this.#nextObject++;
    const opened = send(slot, { type: "open", object, name, args });
    // A failure is reported to whoever awaits a call.
    opened.catch(() => {});
    let isOpen = true;
    return {
      call: async (name, ...args) => {
        await opened;
        return (await send(slot, { type: "call", object, name, args })) as never;
      },
      close: () => {
        if (!isOpen) return;
        isOpen = false;
        opened.then(() => send(slot, { type: "close", object })).catch(() => {});
        this.#release(slot);
      },
    };
  }

  /** Calls a free function. These are quick, so none is worth starting a second worker for. */
  async call<K extends keyof Bindings>(name: K, ...args: Args<Bindings, K>): Promise<Result<Bindings, K>> {
    const slot = this.#take(1);
    try {
      return (await send(slot, { type: "call", name, args })) as never;
    } finally {
      this.#release(slot);
    }
  }

  /** Ends every worker now, for good. */
  close(): void {
    this.isClosed = true;
    for (const pool of this.dependants) pool.close();
    for (const slot of this.#slots) this.#end(slot);
  }

  #take(size = this.size): Slot {
    if (this.isClosed) return { starting: Promise.reject(new Refusal(STOPPED)), users: 1 };
    for (const slot of this.#slots) if (slot.channel?.death) this.#slots.delete(slot);
    let [slot] = [...this.#slots].sort((a, b) => a.users - b.users);
    if (!slot || (slot.users > 0 && this.#slots.size < size)) {
      const fresh: Slot = { starting: this.build.launch?.() ?? launch(this.build), users: 0 };
      fresh.starting.then(
        (channel) => Object.assign(fresh, { channel }),
        () => this.#slots.delete(fresh),
      );
      this.#slots.add(fresh);
      slot = fresh;
    }
    clearTimeout(slot.idleTimer);
    slot.users++;
    return slot;
  }

  #release(slot: Slot): void {
    if (--slot.users === 0) slot.idleTimer = setTimeout(() => this.#end(slot), IDLE_MS);
  }

  #end(slot: Slot): void {
    this.#slots.delete(slot);
    slot.starting.then((channel) => channel.end(STOPPED)).catch(() => {});
  }
}

/** The workers that every element on the page shares. */
export const sharedPool = new Pool(Math.min(cores, 4));
