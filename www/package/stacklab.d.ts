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

/** The settings that give a game. */
export interface Game {
  mode?: "research" | "modern" | "cheese";
  /** Outside the research game: how pieces kick, what counts as a spin, and what a clear is worth. */
  ruleset?: "guideline" | "tetrio";
  /** In the modern game, the garbage rows that arrive for each piece, on average. */
  pressure?: number;
  /** In a cheese race, the rows to dig. */
  garbage?: number;
  agent?: string;
  seed?: number | bigint | string;
  rows?: number;
  randomizer?: "uniform" | "bag" | "nes" | "sz" | "worst";
  preview?: number;
  hold?: boolean;
  scoring?: "squared" | "classic";
  clearing?: boolean;
  /** Rows with `/` between them, a fumen, or another program's board. */
  board?: string | string[] | number[][];
  /** Which page of a fumen, from 1. */
  page?: number;
  held?: Piece;
  /** Pieces to deal before those of the seed. */
  opening?: string;
  /** Pieces to deal, after which the game stops. */
  queue?: string;
  /** The turn to start from, as an element's `record` gives it. */
  from?: string;
  /** Changes to repeat, as an element's `sabotage` gives them. */
  sabotage?: string;
}

export interface PlayOptions extends Game {
  /** The cap. Without one, a strong agent plays until `signal` stops it. */
  pieces?: number;
  /** JavaScript that defines `score(move, game)` or `choose(moves, game)`, in place of an `agent`. */
  code?: string;
  trace?: boolean;
  signal?: AbortSignal;
}

/** What a move of the modern game adds to a trace. */
export interface MoveEffect {
  hold: boolean;
  spin: "none" | "mini" | "full";
  lines: number;
  attack: number;
  /** The keys that steer the piece from its spawn. A hard drop follows. */
  inputs: ("left" | "right" | "cw" | "ccw" | "180" | "down")[];
}

export interface PlayResult extends State {
  /** These three are there outside the research game, and `garbage_left` in a cheese race. */
  attack?: number;
  spins?: number;
  perfect_clears?: number;
  garbage_left?: number;
  moves?: ({ piece: Piece; cells: Cell[] } & Partial<MoveEffect>)[];
}

/** A setting's value, or that value as the text of an attribute. Lists are not allowed. */
type Spelled<T> = T extends boolean ? T | string : T extends string | number | bigint ? T | `${T}` : never;

/** The tag's attributes, as JSX takes them. */
export type StackLabAttributes = { [Name in keyof Game]?: Spelled<Game[Name]> } & {
  /** Pieces a second, or `max`. */
  speed?: Spelled<number> | "max";
  autoplay?: boolean | string;
  loop?: boolean | string;
  theme?: "auto" | "light" | "dark";
  /** `none`, `all`, or names such as `stats transport why`. */
  show?: string;
  /** The same as `show`. */
  controls?: string;
  /** Text in place of the first figure's title. An empty value hides the titles of all figures. */
  "figure-title"?: string;
  /** Text in place of the first figure's caption. An empty value hides the captions of all figures. */
  "figure-caption"?: string;
  /** `en`, `zh` or `ja`. Without it, the nearest `lang` around the tag decides. */
  lang?: string;
  /** What a framework takes on any tag, such as `key`, `ref` and `children`. */
  [other: string]: unknown;
};

export interface ClipOptions {
  /** `video` is MP4 where the browser can encode H.264, and otherwise WebM. The default is `gif`. */
  format?: "gif" | "video";
  /** From 0.1 to 60. The default is 10. */
  seconds?: number;
  /** In pixels, from 64 to 1920. The default is 800. */
  width?: number;
  /** Seconds from where the figure stands to the clip's first frame. A negative number goes back. */
  start?: number;
  /** Cancels the clip. */
  signal?: AbortSignal;
  /** Gets the share of the frames that are done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** What every tag has. */
export interface Figure extends Omit<HTMLElement, "addEventListener"> {
  /** A GIF or a video of the figure, as it plays on from where it stands. The figure on screen is not disturbed. */
  clip(options?: ClipOptions): Promise<Blob>;
}

export interface StackLabEvents {
  move: CustomEvent<State & { piece: Piece; cells: Cell[] }>;
  gameover: CustomEvent<State>;
  error: CustomEvent<{ message: string }>;
  /** The reader changed a control. The detail is the element's attributes. */
  change: CustomEvent<Record<string, string>>;
  /** The element's `record` has changed, or it was paused or set playing. */
  record: CustomEvent<Record<string, string>>;
}

export interface StackLabElement extends Figure {
  /** The spec of the agent in play. */
  agent: string;
  /** Every change that was made to the game. Setting it plays the game from its first piece, with those changes. */
  sabotage: string;
  readonly state: State;
  readonly paused: boolean;
  /** Whether the game was lost or its queue has run out. */
  readonly ended: boolean;
  /** The attributes that give the game on screen, once it has started. While paused, they start at the turn on show. */
  readonly record: Record<string, string> | undefined;
  play(): void;
  pause(): void;
  reset(): Promise<void>;
  /** Pauses and plays one piece. Settles when it has landed, with whether there was one to play. */
  step(): Promise<boolean>;
  /** Replaces the next piece that will come into the agent's hand. Settles when the change is part of `record`. */
  deal(piece: Piece): Promise<void>;
  /** Raises garbage rows before the next move. */
  addGarbage(rows: number): Promise<void>;
  /** Fills or empties a cell, counted from 0 at the left and at the floor. */
  toggleCell(x: number, y: number): Promise<void>;
  addEventListener<K extends keyof StackLabEvents>(
    type: K,
    listener: (event: StackLabEvents[K]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

type TextName = "figure-title" | "figure-caption";

/** The attributes of `<stack-lab-duel>`. */
export type DuelAttributes = {
  [Name in keyof StackLabAttributes as Exclude<Name, "mode" | TextName>]: StackLabAttributes[Name];
} & {
  /** With `versus` the two send each other garbage. */
  mode?: Game["mode"] | "versus";
  /** A spec, or `reader` for a match that the reader plays. */
  rival?: string;
  /** The reader's opponent: a level of the ladder, or `agent` at this pace in pieces a second. */
  level?: Spelled<number>;
  pace?: Spelled<number>;
  /** The step at which a match opens. */
  at?: Spelled<number>;
  /** What to call the two, in place of their specs in words. */
  "agent-name"?: string;
  "rival-name"?: string;
  "stop-on-disagreement"?: boolean | string;
};

export interface Disagreement {
  /** How many pieces both have played alike, and the board that those left. */
  pieces: number;
  board: string[];
  agent: { piece: Piece; cells: Cell[]; hold: boolean };
  rival: { piece: Piece; cells: Cell[]; hold: boolean };
}

export interface DuelEvents {
  disagreement: CustomEvent<Disagreement>;
  /** Both games, or the match, have ended. */
  gameover: CustomEvent<{ agent: State; rival: State; winner?: "agent" | "rival" }>;
  /** A match's `record` has changed, or it was paused or set playing. */
  record: CustomEvent<Record<string, string>>;
  error: CustomEvent<{ message: string }>;
}

/** Its methods can be called at once. Its properties are there when its part has loaded, as after any `await` of one. */
export interface DuelElement extends Figure {
  readonly state: { agent: State; rival: State };
  readonly paused: boolean;
  /** Whether both games, or the match, have ended. */
  readonly ended: boolean;
  /** Who has won a match. */
  readonly winner: "agent" | "rival" | undefined;
  /** The attributes that give a match as it is on screen. */
  readonly record: Record<string, string> | undefined;
  /** The first disagreement, while the duel is stopped at it. */
  readonly disagreement: Disagreement | undefined;
  play(): void;
  pause(): void;
  reset(): Promise<void>;
  /** Pauses and plays one piece on each board. Settles when they have landed, with whether there was one to play. */
  step(): Promise<boolean>;
  addEventListener<K extends keyof DuelEvents>(
    type: K,
    listener: (event: DuelEvents[K]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

type RuleName =
  "mode" | "ruleset" | "pressure" | "garbage" | "rows" | "randomizer" | "preview" | "hold" | "scoring" | "clearing";

export type TrainerAttributes = Pick<
  StackLabAttributes,
  RuleName | TextName | "seed" | "speed" | "autoplay" | "theme" | "lang"
> & {
  /** A spec, such as `genetic:population=20`. */
  trainer?: string;
  /** The pieces to train on. */
  budget?: Spelled<number>;
  /** The address of a saved run. */
  src?: string;
  /** The step to show first, from 1. */
  at?: Spelled<number>;
  /** `all`, or names such as `transport curve champion`. */
  show?: string;
};

export interface TrainerEvents {
  /** Training has ended, with the saved file's object. */
  finish: CustomEvent<object>;
  error: CustomEvent<{ message: string }>;
}

/** Its methods can be called at once. Its properties are there when its part has loaded. */
export interface TrainerElement extends Figure {
  readonly paused: boolean;
  /** The saved file's object. */
  readonly file: object | undefined;
  play(): void;
  pause(): void;
  step(): void;
  reset(): void;
  addEventListener<K extends keyof TrainerEvents>(
    type: K,
    listener: (event: TrainerEvents[K]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

export declare const Stacklab: {
  readonly version: string;
  /** Plays in a worker, without drawing. The result is that of `stacklab play --json`. */
  play(options?: PlayOptions): Promise<PlayResult>;
  /** The number that `stacklab bench` prints. */
  signature(): Promise<number>;
  /** The number that it prints for the modern game. */
  modernSignature(): Promise<number>;
};

export default Stacklab;

declare global {
  interface HTMLElementTagNameMap {
    "stack-lab": StackLabElement & HTMLElement;
    "stack-lab-duel": DuelElement & HTMLElement;
    "stack-lab-trainer": TrainerElement & HTMLElement;
  }

  // For frameworks that read the global JSX namespace.
  namespace JSX {
    interface IntrinsicElements {
      "stack-lab": StackLabAttributes;
      "stack-lab-duel": DuelAttributes;
      "stack-lab-trainer": TrainerAttributes;
    }
  }
}

// This has no effect, and is no error, where React is not installed.
declare module "react" {
  // The still picture in the Embed view's snippet has `align`.
  interface ImgHTMLAttributes<T> {
    align?: string;
  }

  namespace JSX {
    interface IntrinsicElements {
      "stack-lab": StackLabAttributes;
      "stack-lab-duel": DuelAttributes;
      "stack-lab-trainer": TrainerAttributes;
    }
  }
}
