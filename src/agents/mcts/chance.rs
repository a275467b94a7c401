//! UCT with chance nodes, which plays to survive.
//!
//! A node is the board after a move. Its children are the best replies to each piece that can come next,
//! grouped by piece: a group is what lies under one outcome of the chance node.

use std::ops::Range;

use super::valuation::Valuation;
#[cfg(feature = "modern")]
use crate::agents::tree::{Bar, Formula, IterationReport, rounded};
#[cfg(feature = "modern")]
use crate::message;
use crate::{
    Seed,
    agents::{
        Agent, AgentSpec, Explanation, Iteration, Step,
        tree::{Node, NodeId, ROOT, SearchTree, Tree, TreePolicy, ucb1_with_head_start},
    },
    eval::Scored,
    game::{Afterstate, Move, Observation, Piece, Turn},
};

/// The cap on memory, about 24 MB. A full tree still takes visits, but grows no more.
const MAX_NODES: usize = 1_000_000;
/// The cap on an iteration's time when C is 0 and the search follows one line.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, Default)]
pub struct BoardValue {
    /// The board's value before any search.
    estimate: f32,
    /// The estimate at first, and then what is backed up from the replies.
    value: f32,
}

pub struct ChanceMcts {
    valuation: Valuation,
    exploration: f32,
    budget: u32,
    candidates: usize,
    replies: usize,
    tree: Tree<Observation, BoardValue>,
    /// The position after each node of the tree's path.
    positions: Vec<Afterstate>,
    ranked: Vec<Scored>,
}

impl ChanceMcts {
    pub fn new(spec: &AgentSpec) -> Self {
        let settings = spec.settings();
        Self {
            valuation: Valuation::new(spec),
            exploration: settings.number("c") as f32,
            budget: settings.count("iterations") as u32,
            candidates: settings.count("candidates"),
            replies: settings.count("replies"),
            tree: Tree::new(BoardValue::default()),
            positions: Vec::new(),
            ranked: Vec::new(),
        }
    }

    /// The children of a node that answer one piece.
    fn replies(&self, parent: NodeId, piece: Piece) -> Range<NodeId> {
        let children = self.tree.children(parent);
        let start = children.iter().position(|child| child.dealt == piece).unwrap_or(children.len());
        let count = children[start..].iter().take_while(|child| child.dealt == piece).count();
        let start = self.tree[parent].children().start + start;
        start..start + count
    }

    /// The best reply to a piece. Replies that were visited go before the others.
    fn best_reply(&self, parent: NodeId, piece: Piece) -> Option<NodeId> {
        self.tree.best(self.replies(parent, piece), |node| (node.visits > 0, node.stats.value))
    }

    fn select(&mut self) {
        self.tree.start_iteration();
        self.positions.clear();
        let Some(mut turn) = self.tree.root_turn else { return };
        let mut siblings = self.tree[ROOT].children();
        loop {
            let visits = self.tree.nodes(siblings.clone()).iter().map(|node| node.visits).sum();
            let Some(id) = self.tree.best(siblings, self.priority(visits)) else { return };
            let (after, _) = turn.after(self.tree[id].play);
            self.tree.path.push(id);
            self.positions.push(after);
            let Some((piece, replies)) =
                self.riskiest_piece(id, &after).filter(|_| self.tree.path.len() < MAX_DEPTH)
            else {
                return;
            };
            turn = after.deal(piece);
            siblings = replies;
        }
    }

    /// The piece with the most risk per visit, and its replies. Effort then goes where the danger is.
    fn riskiest_piece(&self, parent: NodeId, after: &Afterstate) -> Option<(Piece, Range<NodeId>)> {
        let mut best: Option<(f32, Piece, Range<NodeId>)> = None;
        for (piece, chance) in after.chances() {
            let range = self.replies(parent, piece);
            let replies = self.tree.nodes(range.clone());
            let Some(value) = highest_value(replies) else { continue };
            let visits: u32 = replies.iter().map(|reply| reply.visits).sum();
            let urgency = libm::logf(chance / (visits + 1) as f32) - value / self.valuation.softness;
            if best.as_ref().is_none_or(|best| urgency > best.0) {
                best = Some((urgency, piece, range));
            }
        }
        best.map(|(_, piece, range)| (piece, range))
    }

    /// Adds and values the replies to every piece at once, which leaves no sampling noise.
    fn expand(&mut self) {
        let Some((&leaf, &after)) = self.tree.path.last().zip(self.positions.last()) else { return };
        if !self.tree[leaf].is_expanded() && self.tree.size() < MAX_NODES {
            for (piece, _) in after.chances() {
                self.add_replies(leaf, &after.deal(piece), self.replies);
            }
        }
    }

    fn add_replies(&mut self, parent: NodeId, turn: &Observation, limit: usize) {
        self.valuation.shortlist.rank(turn, limit, &mut self.ranked);
        let leaf = |&scored: &Scored| {
            let estimate = self.valuation.estimate(turn, scored);
            Node::new(scored.play, turn.piece, BoardValue { estimate, value: estimate })
        };
        self.tree.expand(parent, self.ranked.iter().map(leaf));
    }

    fn back_up(&mut self) {
        self.tree.count_visits();
        for (depth, after) in self.positions.iter().enumerate().rev() {
            let id = self.tree.path[depth];
            if !self.tree[id].is_expanded() {
                continue;
            }
            let estimate = self.tree[id].stats.estimate;
            let mut outcomes = [(0.0, 0.0); 7];
            let mut count = 0;
            for (piece, chance) in after.chances() {
                let best = highest_value(self.tree.nodes(self.replies(id, piece)));
                outcomes[count] = (chance, best.unwrap_or_else(|| self.valuation.loss(estimate)));
                count += 1;
            }
            self.tree[id].stats.value = self.valuation.back_up(estimate, &outcomes[..count]);
        }
    }
}

fn highest_value(nodes: &[Node<BoardValue>]) -> Option<f32> {
    nodes.iter().map(|node| node.stats.value).reduce(f32::max)
}

impl Agent for ChanceMcts {
    fn begin(&mut self, turn: &Turn, _: Seed) {
        let turn = &turn.observation();
        self.tree.restart(turn);
        self.add_replies(ROOT, turn, self.candidates);
    }

    fn iterate(&mut self) -> bool {
        let goes_on = self.tree.iterations() < self.budget && !self.tree[ROOT].children().is_empty();
        if goes_on {
            self.select();
            self.expand();
            self.back_up();
        }
        goes_on
    }

    fn choice(&self) -> Option<Move> {
        self.best_move()
    }

    fn explain(&mut self, turn: &Turn, explanation: &mut Explanation) {
        let turn = &turn.observation();
        self.valuation.explain(turn, explanation);
        self.explain_search(self.budget, explanation);
    }

    fn tree(&mut self) -> Option<&mut dyn SearchTree> {
        Some(self)
    }
}

impl TreePolicy for ChanceMcts {
    type Root = Observation;
    type Stats = BoardValue;
    type Value = f32;

    const PLAYS_MOST_VISITED: bool = false;

    fn store(&self) -> &Tree<Observation, BoardValue> {
        &self.tree
    }

    fn value(&self, node: &Node<BoardValue>) -> f32 {
        node.stats.value
    }

    fn bonus(&self, total_visits: u32) -> impl Fn(u32) -> f32 {
        ucb1_with_head_start(self.exploration, total_visits)
    }

    /// The best reply to the piece of the most visited child.
    fn best_child(&self, parent: NodeId) -> Option<NodeId> {
        let most_visited = self.tree.children(parent).iter().max_by_key(|child| child.visits)?;
        self.best_reply(parent, most_visited.dealt)
    }

    fn last_iteration(&mut self) -> Iteration {
        let tree = &self.tree;
        let depth = tree.path.len() - 1;
        let (leaf, after) = (tree.path[depth], self.positions[depth]);
        let reply =
            |(piece, _)| Some(Step::new(&after.deal(piece), tree[self.best_reply(leaf, piece)?].play));
        Iteration {
            selected: tree.steps(&tree.path),
            expanded: tree.added,
            simulated: after.chances().filter_map(reply).collect(),
            result: tree[leaf].stats.value,
        }
    }

    #[cfg(feature = "modern")]
    fn describe_formula(&self, bars: Vec<Bar>) -> Formula {
        let value_is = message!("chance_value", "how safe the move is, over all the pieces that may come");
        Formula {
            head_start: 1,
            ..Formula::new(self.exploration.into(), self.tree.iterations(), value_is, bars)
        }
    }

    #[cfg(feature = "modern")]
    fn describe_iteration(&mut self) -> IterationReport {
        let Iteration { selected: path, expanded: added, result: value, .. } = self.last_iteration();
        let sentences = [
            message!(
                "chance_select",
                "Choose the move with the highest value + bonus, then the riskiest next piece, and \
                 repeat. The path has {moves|# move|# moves}.",
                path.len()
            ),
            message!(
                "chance_expand",
                "Add the best moves for each piece that could come next: {nodes|# new node|# new nodes}.",
                added
            ),
            message!("chance_simulate", "Estimate the value of each new board directly, with no rollout."),
            message!(
                "chance_back_up",
                "The board's value is now {value}. Each move on the path is updated, and gains a visit.",
                rounded(value)
            ),
        ];
        IterationReport { adds_all_children: added > 0, ..IterationReport::new(path.len(), sentences) }
    }
}
