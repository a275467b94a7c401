// The values that cross from Rust. Their meanings are documented there, under the same names.

export type Piece = "I" | "O" | "T" | "S" | "Z" | "J" | "L";
export type Cell = [x: number, y: number];
/** Rows from the top of the stack down. */
export type Grid = string[];
/** Settings by the names that attributes and links share. */
export type Settings = Record<string, string>;
export type PerFeature<T = number> = Record<string, T>;

export interface Rules {
  rows: number;
  randomizer: string;
  preview: number;
  hold: boolean;
  scoring: string;
  clearing: boolean;
}

export type Kind =
  | { type: "number" | "integer"; min: number; max: number }
  | { type: "choice" | "set"; options: string[] }
  | { type: "switch" };

export interface Param {
  key: string;
  label: string;
  help: string;
  kind: Kind;
  default: string;
}

export interface Schema {
  name: string;
  title: string;
  summary: string;
  params: Param[];
  textbook: string | null;
}

export interface Catalog {
  agents: Schema[];
  rules: Param[];
  features: PerFeature<string>;
  max_board_bytes: number;
  max_file_bytes: number;
}

export interface Description {
  name: string;
  values: Record<string, number | string>;
  weights: PerFeature;
  high: [above: number, weights: PerFeature] | null;
}

export interface State {
  pieces: number;
  lines: number;
  score: number;
  over: boolean;
  board: Grid;
}

export interface Report extends State {
  moves?: { piece: Piece; cells: Cell[] }[];
}

export interface Step {
  board: Grid;
  piece: Piece;
  cells: Cell[];
}

export interface Landing extends Step {
  cleared: number[];
}

export interface Frame {
  state: State;
  rules: Rules;
  seed: string;
  piece: Piece | null;
  preview: Piece[];
  held: Piece | null;
  danger: number;
  landing: Landing | null;
  earliest: number;
}

export interface Candidate {
  piece: Piece;
  hold: boolean;
  cells: Cell[];
  rank: number;
  score: number;
  considered: boolean;
  features: PerFeature;
  contributions?: PerFeature;
  log_risk?: number;
  visits?: number;
  value?: number;
  bonus?: number;
}

export interface Search {
  iterations: number;
  budget: number;
  nodes: number;
  line: Step[];
  last: { selected: Step[]; expanded: number; simulated: Step[]; result: number };
}

export interface Branch {
  index: number;
  dealt: Piece;
  chance: number;
  step: Step;
  visits: number;
  value: number;
  expanded: boolean;
}

export interface Neuron {
  cells: Cell[];
  pattern: number[];
  distance: number;
  bias: number;
  output: number;
}

export interface HammingTrace {
  layers: { width: number; pose: number[]; neurons: Neuron[] }[];
  hold: boolean;
  total_rounds: number;
  rounds: [round: number, activities: number[]][];
}

export interface Explanation {
  choice: number | null;
  candidates: Candidate[];
  weights?: PerFeature;
  search?: Search;
  hamming?: HammingTrace;
}

export interface Insight {
  finished: boolean;
  explanation: Explanation;
  agent: string;
}

export interface Mark {
  x: number;
  y: number;
  amount: number;
}

export interface Highlight {
  board: Grid;
  marks: Mark[];
}

/** The methods of the `Watch` class. */
export interface Watch {
  setAgent(spec: string): void;
  advance(from: number, target: number, milliseconds: number): Frame;
  frame(pieces?: number): Frame;
  dangers(count: number): Float32Array;
  trace(cap?: number): number;
  report(): Report;
  inspect(pieces: number | undefined, afresh: boolean): Frame;
  explain(limit: number, milliseconds: number): Insight;
  branches(path: number[]): Branch[];
  highlight(candidate: number, feature: string): Highlight | null;
}

/** The free functions that every build of the engine has. */
export interface Functions {
  describe(spec: string): Description;
  freshSeed(): string;
  isSameGame(one: Settings, other: Settings): boolean;
  signature(): number;
  /** Answered by the worker itself: the size of the engine's memory. */
  memoryBytes(): number;
}
