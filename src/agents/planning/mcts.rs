//! UCT over the pieces in view: the `mcts` agent when it has a goal other than to survive.
//!
//! Values at different depths do not compare well, so plain UCT stays shallow. Here each iteration selects by UCT and
//! then plays on greedily to the end of the preview, and only whole lines are compared.

use std::{collections::BTreeMap, iter::once};

use super::{Child, MoveEvaluator, PlannedLine, SHORTLIST, planned_line::step};
#[cfg(feature = "modern")]
use crate::agents::tree::{Bar, Formula, IterationReport, rounded};
use crate::{
    Seed,
    agents::{
        Agent, AgentSpec, Explanation, Iteration, Step,
        tree::{NO_MOVE, Node, NodeId, ROOT, SearchTree, Tree, TreePolicy, TreeRoot, ucb1_with_head_start},
    },
    eval::first_best,
    game::{
        Move, Piece, Turn,
        modern::{Position, Spin},
    },
    message,
};

/// The reward that one unit of C stands for. With it, the same C suits this search and the one with chance nodes.
const REWARD_PER_C: f32 = 4.0;
/// The cap on memory, about 35 MB. A full tree still takes visits, but grows no more.
const MAX_NODES: usize = 800_000;

#[derive(Clone, Copy)]
pub struct LineValue {
    child: Child,
    /// The move's reward and what follows: at first by the network, then by the best line that was played out.
    value: f32,
    /// Whether the same position was reached another way with as much reward.
    is_repeat: bool,
}

impl TreeRoot<LineValue> for Position {
    fn step(&self, play: Move) -> Step {
        step(self, play)
    }

    /// The next piece is in view, so its chance is 1.
    fn next(&self, node: &Node<LineValue>, _: Piece) -> (Self, f32) {
        (after(self, &node.stats.child), 1.0)
    }
}

#[inline]
fn after(position: &Position, child: &Child) -> Position {
    let mut after = *position;
    after.play(child.play, child.spin);
    after
}

pub struct PreviewMcts {
    evaluator: MoveEvaluator,
    exploration: f32,
    budget: u32,
    /// How many moves of a position are kept.
    width: usize,
    tree: Tree<Position, LineValue>,
    /// How many nodes of the tree's path existed before the last iteration.
    selected: usize,
    /// The most reward with which each position has been reached.
    reached: BTreeMap<u64, f32>,
    scratch: Vec<Child>,
}

impl PreviewMcts {
    pub fn new(spec: &AgentSpec) -> Self {
        let settings = spec.settings();
        let child = Child {
            play: NO_MOVE,
            spin: Spin::None,
            reward: 0.0,
            adjustment: 0.0,
            value: 0.0,
            is_last: false,
        };
        Self {
            evaluator: spec.evaluator(),
            exploration: REWARD_PER_C * settings.number("c") as f32,
            budget: settings.count("iterations") as u32,
            width: settings.count("candidates"),
            tree: Tree::new(LineValue { child, value: 0.0, is_repeat: false }),
            selected: 0,
            reached: BTreeMap::new(),
            scratch: Vec::new(),
        }
    }

    /// Follows the highest value + bonus to the last piece in view, and expands each node on the way.
    fn descend(&mut self) {
        let Some(mut position) = self.tree.root_turn else { return };
        let depth = position.queue.len();
        let mut parent = ROOT;
        let mut gain = 0.0;
        let mut weight = 1.0;
        self.tree.start_iteration();
        self.selected = 0;
        while let Some(id) = self.pick(parent, self.priority(self.tree[parent].visits)) {
            let child = self.tree[id].stats.child;
            let after = after(&position, &child);
            let gained = gain + weight * child.gain();
            if self.tree[id].visits == 0 && self.has_choice(parent) && self.is_repeat(&after, gained) {
                self.tree[id].stats.is_repeat = true;
                continue;
            }
            self.tree.path.push(id);
            self.selected += usize::from(self.tree.added == 0);
            if child.is_last || self.tree.path.len() == depth || !after.has_piece() {
                break;
            }
            if !self.tree[id].is_expanded() && self.tree.size() <= MAX_NODES {
                self.expand(id, &after);
            }
            parent = id;
            position = after;
            gain = gained;
            weight *= self.evaluator.discount;
        }
    }

    /// The child with the highest key. Those that repeat a position come last.
    fn pick<K: PartialOrd>(&self, parent: NodeId, key: impl Fn(&Node<LineValue>) -> K) -> Option<NodeId> {
        self.tree.best(self.tree[parent].children(), |node| (!node.stats.is_repeat, key(node)))
    }

    /// Whether two or more moves are left. The only move left is never skipped, so that every line reaches its end.
    fn has_choice(&self, parent: NodeId) -> bool {
        self.tree.children(parent).iter().filter(|node| !node.stats.is_repeat).nth(1).is_some()
    }

    fn is_repeat(&mut self, position: &Position, gain: f32) -> bool {
        let most = self.reached.entry(position.key()).or_insert(f32::NEG_INFINITY);
        let is_repeat = gain <= *most;
        *most = most.max(gain);
        is_repeat
    }

    /// Whether the next iteration would skip this move of the root, because it repeats a position.
    #[cfg(feature = "modern")]
    fn would_skip(&self, node: &Node<LineValue>) -> bool {
        let Some(root) = self.tree.root_turn.filter(|_| node.visits == 0) else { return false };
        let child = &node.stats.child;
        self.reached.get(&after(&root, child).key()).is_some_and(|&most| child.gain() <= most)
    }

    fn expand(&mut self, parent: NodeId, position: &Position) {
        let count = if parent == ROOT { usize::MAX } else { SHORTLIST.max(self.width) };
        self.evaluator.expand_best(count, position, &mut self.scratch);
        let worth = |child: &Child| self.evaluator.worth(child.gain(), child.value);
        let take_best = |_| {
            let child = self.scratch.remove(first_best(self.scratch.iter().map(worth))?);
            let dealt = position.queue.get(0).unwrap_or(child.play.placement.piece);
            Some(Node::new(child.play, dealt, LineValue { child, value: worth(&child), is_repeat: false }))
        };
        self.tree.expand(parent, (0..self.width).map_while(take_best));
    }

    fn back_up(&mut self) {
        self.tree.count_visits();
        for depth in (0..self.tree.path.len()).rev() {
            let id = self.tree.path[depth];
            if self.tree[id].is_expanded() {
                let future =
                    self.best_child(id).map_or(self.evaluator.loss, |best| self.tree[best].stats.value);
                self.tree[id].stats.value = self.evaluator.worth(self.tree[id].stats.child.gain(), future);
            }
        }
    }

    /// Every legal move of the root, with those that the tree does not keep.
    fn legal_moves(&mut self) -> Vec<Child> {
        let mut children = Vec::new();
        if let Some(root) = &self.tree.root_turn {
            self.evaluator.expand(root, &mut children);
        }
        children
    }
}

impl Agent for PreviewMcts {
    fn begin(&mut self, turn: &Turn, seed: Seed) {
        let position = &turn.position(seed);
        self.evaluator.begin(position);
        self.reached.clear();
        self.tree.restart(position);
        self.expand(ROOT, position);
    }

    fn iterate(&mut self) -> bool {
        let goes_on = self.tree.iterations() < self.budget && !self.tree[ROOT].children().is_empty();
        if goes_on {
            self.descend();
            self.back_up();
        }
        goes_on
    }

    fn choice(&self) -> Option<Move> {
        self.best_move()
    }

    fn explain(&mut self, _: &Turn, explanation: &mut Explanation) {
        for (candidate, child) in explanation.candidates.iter_mut().zip(self.legal_moves()) {
            candidate.score = self.evaluator.worth(child.gain(), child.value);
        }
        self.explain_search(self.budget, explanation);
        explanation.note = self.evaluator.note();
    }

    fn planned_lines(&mut self) -> Vec<PlannedLine> {
        let Some(root) = self.tree.root_turn else { return Vec::new() };
        let moves = self.legal_moves();
        let planned_line = |first: Child| {
            let node = self.tree[ROOT].children().find(|&id| self.tree[id].play == first.play);
            let rest = node.into_iter().flat_map(|id| self.best_line(id));
            let line: Vec<_> = once(first).chain(rest.map(|id| self.tree[id].stats.child)).collect();
            PlannedLine::new(&root, &line, self.evaluator.discount)
        };
        moves.into_iter().map(planned_line).collect()
    }

    fn tree(&mut self) -> Option<&mut dyn SearchTree> {
        Some(self)
    }
}

impl TreePolicy for PreviewMcts {
    type Root = Position;
    type Stats = LineValue;
    type Value = f32;

    const PLAYS_MOST_VISITED: bool = false;

    fn store(&self) -> &Tree<Position, LineValue> {
        &self.tree
    }

    fn value(&self, node: &Node<LineValue>) -> f32 {
        node.stats.value
    }

    fn bonus(&self, total_visits: u32) -> impl Fn(u32) -> f32 {
        ucb1_with_head_start(self.exploration, total_visits)
    }

    fn best_child(&self, parent: NodeId) -> Option<NodeId> {
        self.pick(parent, |node| (node.visits > 0, node.stats.value))
    }

    fn last_iteration(&mut self) -> Iteration {
        let tree = &self.tree;
        let mut selected = tree.steps(&tree.path);
        let simulated = selected.split_off(self.selected);
        Iteration { selected, expanded: tree.added, simulated, result: tree[tree.path[0]].stats.value }
    }

    #[cfg(feature = "modern")]
    fn describe_formula(&self, mut bars: Vec<Bar>) -> Formula {
        let moves = self.tree.children(ROOT);
        bars.retain(|bar| bar.branch.is_some_and(|index| !self.would_skip(&moves[index])));
        let scale = f64::from(REWARD_PER_C);
        let value_is = match self
            .tree
            .root_turn
            .is_some_and(|root| root.rules.mode == crate::game::Mode::Cheese)
        {
            _ if self.evaluator.note().is_some() => {
                message!(
                    "plan_safety_value",
                    "how safe the board is after the move's best plan, plus what that plan earns"
                )
            }
            true => message!(
                "plan_dig_value",
                "the garbage rows that the move's best plan clears, plus a bonus for finishing the race soon"
            ),
            false => message!("plan_value", "what the move's best plan earns, now and later"),
        };
        let plain = Formula::new(f64::from(self.exploration) / scale, self.tree.iterations(), value_is, bars);
        Formula { scale, head_start: 1, ..plain }
    }

    #[cfg(feature = "modern")]
    fn describe_iteration(&mut self) -> IterationReport {
        let Self { ref tree, selected, .. } = *self;
        let Tree { ref path, added, .. } = *tree;

        let [expand, simulate] = match added {
            0 => [
                message!("plan_no_expansion", "This plan can go no further, so no node is added."),
                message!(
                    "plan_no_simulation",
                    "This plan is already complete, so there is nothing to simulate."
                ),
            ],
            _ => [
                message!(
                    "plan_expand",
                    "Add the best moves of the next piece: {nodes|# new node|# new nodes}.",
                    tree[path[selected - 1]].children().len()
                ),
                message!(
                    "plan_simulate",
                    "Play the network's first choice for each piece, to the end of the preview: {moves|# \
                     move|# moves}.",
                    path.len() - selected
                ),
            ],
        };
        let sentences = [
            message!(
                "plan_select",
                "From the root, keep choosing the move with the highest value + bonus. The path has \
                 {moves|# move|# moves}.",
                selected
            ),
            expand,
            simulate,
            message!(
                "plan_back_up",
                "The first move's best plan has the value {value}. Each move on the path gains a visit.",
                rounded(tree[path[0]].stats.value)
            ),
        ];
        IterationReport { adds_all_children: added > 0, ..IterationReport::new(selected, sentences) }
    }
}
