import type { CodeAdviser } from "virtual:bindings";
import { sandboxFor } from "./code";
import { type Handle, sharedPool } from "./pool";
import { retrying } from "./retry";
import type { Answer, Consultation } from "./types";

/** Code may remember earlier turns, so it stays in one worker for as long as its side of the game exists. */
const advisers = new WeakMap<object, { agent: string; adviser: Handle<CodeAdviser> }>();
const forgotten = new FinalizationRegistry<Handle<CodeAdviser>>((adviser) => adviser.close());

/** Puts a question to an agent, in a worker. `side` is any object that is the same for one player throughout a game. */
export async function ask(
  question: Consultation,
  agent: string,
  isWanted: () => boolean,
  side: object,
): Promise<Answer | undefined> {
  const sandbox = await sandboxFor(agent);
  if (!sandbox) return think<Answer>(() => sharedPool.open("Adviser", question, agent), isWanted);
  return retrying(async () => {
    if (!isWanted()) return undefined;
    let known = advisers.get(side);
    if (known?.agent !== agent) {
      known?.adviser.close();
      known = { agent, adviser: sandbox.open("CodeAdviser", agent) };
      advisers.set(side, known);
      forgotten.register(side, known.adviser);
    }
    try {
      const answer = await known.adviser.call("answer", question);
      return isWanted() ? answer : undefined;
    } catch (error) {
      // Its worker may have ended.
      known.adviser.close();
      advisers.delete(side);
      throw error;
    }
  });
}

/** Lets an agent think, slice by slice. Gives up, with no answer, once `isWanted` says no. */
export function think<T>(open: () => Handle<{ advance(): T | null }>, isWanted: () => boolean): Promise<T | undefined> {
  return retrying(async () => {
    const adviser = open();
    try {
      while (isWanted()) {
        const answer = await adviser.call("advance");
        if (answer && isWanted()) return answer;
      }
      return undefined;
    } finally {
      adviser.close();
    }
  });
}
