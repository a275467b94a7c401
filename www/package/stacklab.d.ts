export type Piece = "I" | "O" | "T" | "S" | "Z" | "J" | "L";
/** `[x, y]`, from the left and from the floor. */
export type Cell = [number, number];

export interface State {
  pieces: number;
  lines: number;
  score: number;
  /** Whether the game was lost. */
  over: boolean;
  /** Rows from the top of the stack down: `.` is empty, and `#` or a piece's letter is filled. */
  board: string[];
}

export interface PlayOptions {
  agent?: string;
  seed?: number | bigint | string;
  rows?: number;
  randomizer?: "uniform" | "bag" | "nes" | "sz";
  preview?: number;
  hold?: boolean;
  scoring?: "squared" | "classic";
  clearing?: boolean;
  board?: string | string[];
  held?: Piece;
  /** Pieces to deal before those of the seed. */
  opening?: string;
  /** Pieces to deal, after which the game stops. */
  queue?: string;
  /** The cap. Without one, a strong agent plays until `signal` stops it. */
  pieces?: number;
  trace?: boolean;
  signal?: AbortSignal;
}

export interface PlayResult extends State {
  moves?: { piece: Piece; cells: Cell[] }[];
}

export interface StackLabEvents {
  move: CustomEvent<State & { piece: Piece; cells: Cell[] }>;
  gameover: CustomEvent<State>;
  error: CustomEvent<{ message: string }>;
  /** The reader changed a control. The detail is the element's attributes. */
  change: CustomEvent<Record<string, string>>;
}

export interface StackLabElement extends Omit<HTMLElement, "addEventListener"> {
  /** The spec of the agent in play. */
  agent: string;
  readonly state: State;
  readonly paused: boolean;
  play(): void;
  pause(): void;
  reset(): Promise<void>;
  /** Pauses and plays one piece. Settles when it has landed. */
  step(): Promise<void>;
  addEventListener<K extends keyof StackLabEvents>(
    type: K,
    listener: (event: StackLabEvents[K]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

export declare const Stacklab: {
  readonly version: string;
  /** Plays in a worker, without drawing. The result is that of `stacklab play --json`. */
  play(options?: PlayOptions): Promise<PlayResult>;
  /** The number that `stacklab bench` prints. */
  signature(): Promise<number>;
};

export default Stacklab;

declare global {
  interface HTMLElementTagNameMap {
    "stack-lab": StackLabElement & HTMLElement;
  }
}
