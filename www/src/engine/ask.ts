import type { CodeAgentQuery } from "virtual:bindings";
import { sandboxFor } from "./code";
import { type Handle, sharedPool } from "./pool";
import { retrying, withObject } from "./retry";
import type { AgentDecision, TurnRecord } from "./types";

/** Code may remember earlier turns, so it stays in one worker for as long as its side of the game exists. */
const advisers = new WeakMap<object, { agent: string; adviser: Handle<CodeAgentQuery> }>();
const forgotten = new FinalizationRegistry<Handle<CodeAgentQuery>>((adviser) => adviser.close());

/** Asks an agent for a move, in a worker. `side` is any object that identifies one player throughout a game. */
export async function ask(
  question: TurnRecord,
  agent: string,
  signal: AbortSignal,
  side: object,
): Promise<AgentDecision | undefined> {
  const sandbox = await sandboxFor(agent);
  if (!sandbox) return think<AgentDecision>(() => sharedPool.open("AgentQuery", question, agent), signal);
  return retrying(async () => {
    if (signal.aborted) return undefined;
    let known = advisers.get(side);
    if (known?.agent !== agent) {
      known?.adviser.close();
      known = { agent, adviser: sandbox.open("CodeAgentQuery", agent) };
      advisers.set(side, known);
      forgotten.register(side, known.adviser);
    }
    try {
      const answer = await known.adviser.call("answer", question);
      return signal.aborted ? undefined : answer;
    } catch (error) {
      // Its worker may have ended.
      known.adviser.close();
      advisers.delete(side);
      throw error;
    }
  });
}

/** Runs a search in slices until it has an answer. An aborted search returns undefined. */
export function think<T>(open: () => Handle<{ advance(): T | null }>, signal: AbortSignal): Promise<T | undefined> {
  return withObject(open, async (adviser) => {
    let answer: T | null = null;
    while (!answer && !signal.aborted) answer = await adviser.call("advance");
    return answer && !signal.aborted ? answer : undefined;
  });
}
