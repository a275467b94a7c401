// The agents that a visitor can start from. Each plays both games.

import { msg } from "../../engine/words";

const FIRST = `const weights = { holes: -4, height: -1, bumps: -0.5 };
function score(move) {
  const f = move.features, w = weights;
  return w.holes * f.holes + w.height * f.landing_height + w.bumps * f.bumpiness;
}`;

const OWN_FEATURE = `const weights = { holes: -4, height: -1, transitions: -1, pits: -2 };

// A feature of our own: empty cells with something on both sides.
function pits(board) {
  let count = 0;
  for (const row of board) {
    const walled = "#" + row + "#";
    for (let x = 1; x <= 10; x++) {
      if (walled.slice(x - 1, x + 2) === "#.#") count++;
    }
  }
  return count;
}

// The terms are added up, and the why panel shows each by name.
function score({ features, board }) {
  return {
    holes: weights.holes * features.holes,
    height: weights.height * features.landing_height,
    transitions: weights.transitions * features.column_transitions,
    pits: weights.pits * pits(board),
  };
}`;

const MERIT = `function merit({ features: f }) {
  return (
    weights.holes * f.holes +
    weights.height * f.landing_height +
    weights.transitions * (f.row_transitions + f.column_transitions) +
    weights.wells * f.cumulative_wells
  );
}`;
const MERIT_WEIGHTS = "holes: -4, height: -1, transitions: -1, wells: -1";

const LOOK_AHEAD = `const weights = { ${MERIT_WEIGHTS} };
const LOST = -1000;

${MERIT}

// Try the next piece after each of the four best-looking moves.
// With no preview, any piece may come.
function choose(moves, game) {
  const pieces = game.preview.length > 0 ? [game.preview[0]] : [..."IOTSZJL"];
  const shortlist = moves.sort((a, b) => merit(b) - merit(a)).slice(0, 4);
  for (const move of moves) move.score = LOST;
  for (const move of shortlist) {
    let next = 0;
    for (const piece of pieces) {
      const replies = game.moves(move.board, piece);
      next += Math.max(LOST, ...replies.map(merit)) / pieces.length;
    }
    move.score = { now: merit(move), next };
  }
  const total = ({ score }) => score.now + score.next;
  return shortlist.reduce((a, b) => (total(b) > total(a) ? b : a));
}`;

const UCT = `const weights = { c: 10, ${MERIT_WEIGHTS} };
const ITERATIONS = 60;
const DEPTH = 3;
const LOST = -500;

${MERIT}

// A node is a move. It has children for each piece that has followed it.
function nodes(moves) {
  const best = moves.sort((a, b) => merit(b) - merit(a)).slice(0, 3);
  return best.map((move) => ({ move, visits: 0, sum: 0, after: {} }));
}

// Select by UCT, go one piece deeper, and back the value up.
function visit(children, depth, game) {
  if (children.length === 0) return LOST;
  const all = children.reduce((sum, node) => sum + node.visits, 0);
  const urge = ({ visits, sum }) =>
    visits === 0 ? Infinity : sum / visits + weights.c * Math.sqrt(Math.log(all) / visits);
  const node = children.reduce((a, b) => (urge(b) > urge(a) ? b : a));
  let value = merit(node.move);
  if (depth + 1 < DEPTH) {
    const piece = game.preview[depth] ?? "IOTSZJL"[Math.floor(7 * game.random())];
    node.after[piece] ??= nodes(game.moves(node.move.board, piece));
    value += visit(node.after[piece], depth + 1, game);
  }
  node.visits++;
  node.sum += value;
  return value;
}

function choose(moves, game) {
  const root = nodes(moves);
  for (let i = 0; i < ITERATIONS; i++) visit(root, 0, game);
  for (const node of root) node.move.score = node.visits;
  return root.reduce((a, b) => (b.visits > a.visits ? b : a)).move;
}`;

/** The homework of teachers.html. `tests/browser/homework.test.mjs` fills its gaps, and checks the scores to reach. */
const HOMEWORK = `// Homework: finish this flat UCT player. It has three gaps.
const weights = { c: 10, ${MERIT_WEIGHTS} };
const ITERATIONS = 28;
const LOST = -200;

// How good a move looks at a glance.
${MERIT}

// Imagines the next piece, and returns how well things then go.
function rollout(move, game) {
  // GAP 1. Deal a piece: "IOTSZJL"[Math.floor(7 * game.random())].
  // Find its moves with game.moves(move.board, piece).
  // Return merit(move) plus the best merit among them, or LOST if there are none.
  return merit(move);
}

// Records the reward of one more rollout.
function backUp(node, reward) {
  node.visits += 1;
  // GAP 2. Make node.value the mean of all the node's rewards, not the last one.
  node.value = reward;
}

// The exploration bonus of a node that has n of all N visits.
function bonus(n, N) {
  // GAP 3. Use the UCB1 formula, with weights.c as C.
  return 0;
}

function best(list, key) {
  return list.reduce((a, b) => (key(b) > key(a) ? b : a));
}

function choose(moves, game) {
  const shortlist = moves.sort((a, b) => merit(b) - merit(a)).slice(0, 4);
  const nodes = shortlist.map((move) => ({ move, visits: 0, value: 0 }));
  for (let N = 0; N < ITERATIONS; N++) {
    // Every node is tried once. After that, value + bonus decides.
    const node = nodes[N] ?? best(nodes, (node) => node.value + bonus(node.visits, N));
    backUp(node, rollout(node.move, game));
  }
  for (const node of nodes) node.move.score = node.visits;
  return best(nodes, (node) => node.visits).move;
}`;

const OWN_TUNER = `const weights = { holes: -1, height: 0, transitions: 0, wells: 0 };

${MERIT.replace("merit", "score")}

// A genetic algorithm of our own. Press Tune to run it.
async function tune(lab) {
  const pick = (list) => list[Math.floor(lab.random() * list.length)];
  const breed = (mother, father) => {
    const child = {};
    for (const name in mother) {
      child[name] = pick([mother, father])[name] + 2 * (lab.random() - 0.5);
    }
    return child;
  };
  let parents = [{ ...weights }];
  for (let generation = 0; generation < 15; generation++) {
    const children = Array.from({ length: 30 }, () => breed(pick(parents), pick(parents)));
    const seeds = [1, 2, 3, 4].map((game) => 100 * generation + game);
    const fitness = await lab.fitness(children, seeds);
    const order = [...children.keys()].sort((a, b) => fitness[b] - fitness[a]);
    parents = order.slice(0, 6).map((index) => children[index]);
  }
  return parents[0];
}`;

/** Links hold the `name`, which is the same in every language. The list shows the `title`. */
export const EXAMPLES = [
  { name: "Five lines", title: msg("example::Five lines of code"), source: FIRST },
  { name: "A feature of my own", title: msg("example::A feature of my own"), source: OWN_FEATURE },
  { name: "Look-ahead", title: msg("example::Look-ahead"), source: LOOK_AHEAD },
  { name: "Small UCT", title: msg("example::Small UCT"), source: UCT },
  { name: "My own genetic algorithm", title: msg("example::My own genetic algorithm"), source: OWN_TUNER },
  { name: "UCT homework", title: msg("example::UCT homework"), source: HOMEWORK },
] as const;

export type Example = (typeof EXAMPLES)[number];
