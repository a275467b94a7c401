// A worker's answer may come after the question has changed. These drop such answers, by way of `AbortSignal`.

/** Work of which only the latest counts. Starting new work aborts the signal of the work before it. */
export class LatestRequest {
  #controller = new AbortController();

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Aborts the current signal, and returns the next one. */
  renew(): AbortSignal {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.signal;
  }
}

/** The answer to the latest of a series of questions. */
export class LatestAnswer<T> {
  answer: T | undefined;
  /** Whether a question has been asked since the last `cancel`. It may have its answer already. */
  isAsked = false;
  #request = new LatestRequest();

  constructor(
    private answered: (answer: T) => void,
    private failed: (error: unknown) => void,
  ) {}

  async ask(question: (signal: AbortSignal) => Promise<T | undefined>): Promise<void> {
    this.cancel();
    this.isAsked = true;
    const { signal } = this.#request;
    const answer = await question(signal).catch((error) => {
      if (!signal.aborted) this.failed(error);
    });
    if (answer === undefined || signal.aborted) return;
    this.answer = answer;
    this.answered(answer);
  }

  cancel(): void {
    this.answer = undefined;
    this.isAsked = false;
    this.#request.renew();
  }
}
