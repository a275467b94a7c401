// Further builds of the engine, loaded when a tag asks for what they hold.

import { loadPart } from "./files";
import { Pool, sharedPool } from "./pool";

const pools = new Map<string, Pool>();

/** Fetches models side by side. A worker would ask for them one by one, and reports any that is missing. */
export function fetchModels(pool: Pool, models: string[]): void {
  if (pool === pools.get("modern")) Promise.allSettled(models.map(loadPart));
}

/** The workers of a part. */
export async function partPool(name: "formats" | "modern" | "lab"): Promise<Pool> {
  // The lab build includes everything that the others have.
  if (ENGINE === "lab") return sharedPool;
  const build = await loadPart(name);
  const pool = pools.get(name) ?? new Pool(sharedPool.size, build);
  pools.set(name, pool);
  return pool;
}
