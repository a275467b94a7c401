// Workers can be killed at any time, by the browser or by a bug. Work is deterministic, so it can be done again.

import { Crash } from "./channel";

const MAX_RETRIES = 3;

/**
 * Runs `work`, and again if its worker dies, when the pool has a new one for it.
 * Work that has saved some progress calls `progressed`, which resets the count of crashes.
 */
export async function retrying<T>(work: (isRetry: boolean, progressed: () => void) => Promise<T>): Promise<T> {
  let crashes = 0;
  const progressed = () => {
    crashes = 0;
  };
  for (let isRetry = false; ; isRetry = true) {
    try {
      return await work(isRetry, progressed);
    } catch (error) {
      if (!(error instanceof Crash) || ++crashes > MAX_RETRIES) throw error;
    }
  }
}

/** Opens an object in a worker, does `work` with it, and closes it. If the worker dies, all that starts again. */
export function withObject<Handle extends { close(): void }, T>(
  open: () => Handle,
  work: (object: Handle, progressed: () => void) => Promise<T>,
): Promise<T> {
  return retrying(async (_, progressed) => {
    const object = open();
    try {
      return await work(object, progressed);
    } finally {
      object.close();
    }
  });
}
