// One question to a worker at a time, whose answer is dropped if the question has gone.

type Search<T> = (isWanted: () => boolean) => Promise<T | undefined>;

export class LatestRequest<T> {
  answer: T | undefined;
  /** The search that has begun. One that is taken from here gives up. */
  #search: Search<T> | undefined;

  constructor(
    private answered: (answer: T) => void,
    private failed: (error: unknown) => void,
  ) {}

  /** Whether a question has been put since the last `drop`. */
  get isOpen(): boolean {
    return this.#search !== undefined;
  }

  async put(search: Search<T>): Promise<void> {
    this.answer = undefined;
    this.#search = search;
    const isWanted = () => this.#search === search;
    const answer = await search(isWanted).catch((error) => {
      if (isWanted()) this.failed(error);
    });
    if (answer === undefined || !isWanted()) return;
    this.answer = answer;
    this.answered(answer);
  }

  drop(): void {
    this.answer = undefined;
    this.#search = undefined;
  }
}
