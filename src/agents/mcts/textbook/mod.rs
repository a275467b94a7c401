//! `mcts:preset=textbook`: UCT as it is taught. Each iteration picks its way down by UCB1, adds one node, plays a
//! rollout from there, and adds a reward from 0 to 1 to the mean of every node that it passed.

mod playout;

use self::playout::Playout;
use super::valuation::Valuation;
use crate::{
    Purpose, Seed,
    agents::{
        Agent, AgentSpec, Explanation, Iteration,
        tree::{
            Bar, Formula, IterationReport, MeanReward, Node, NodeId, ROOT, SearchTree, Tree, TreePolicy,
            rounded, ucb1,
        },
    },
    eval::Scored,
    game::{Move, Observation, Turn},
    message,
};

/// How many playouts of plain greedy play set the par.
const PAR_PLAYOUTS: u64 = 8;

pub struct TextbookMcts {
    valuation: Valuation,
    exploration: f64,
    budget: u32,
    candidates: usize,
    replies: usize,
    seed: Seed,
    /// The root's moves, best first. They get their nodes in this order.
    shortlist: Vec<Scored>,
    /// The quality of a playout that earns a reward of one half.
    par: f32,
    /// A node's children answer several pieces, in the order in which they were tried.
    tree: Tree<Observation, MeanReward>,
    /// The moves of the last iteration.
    playout: Playout,
    ranked: Vec<Scored>,
}

impl TextbookMcts {
    pub fn new(spec: &AgentSpec) -> Self {
        let settings = spec.settings();
        Self {
            valuation: Valuation::new(spec),
            exploration: settings.number("c"),
            budget: settings.count("iterations") as u32,
            candidates: settings.count("candidates"),
            replies: settings.count("replies"),
            seed: Seed(0),
            shortlist: Vec::new(),
            par: 0.0,
            tree: Tree::new(MeanReward::default()),
            playout: Playout::default(),
            ranked: Vec::new(),
        }
    }

    /// The child of `parent` to follow in `turn`: a new one while any move is untried, and then the best by UCB1.
    fn select(&mut self, parent: NodeId, turn: &Observation) -> Option<NodeId> {
        let moves = if parent == ROOT {
            &self.shortlist
        } else {
            self.valuation.shortlist.rank(turn, self.replies, &mut self.ranked);
            &self.ranked
        };
        if moves.is_empty() {
            return None;
        }
        let is_reply = |node: &Node<MeanReward>| node.dealt == turn.piece;
        let tried = self.tree.children(parent).iter().filter(|node| is_reply(node));
        if let Some(&untried) = moves.get(tried.clone().count()) {
            let stats = MeanReward::new(self.valuation.estimate(turn, untried));
            return Some(self.tree.add_child(parent, Node::new(untried.play, turn.piece, stats)));
        }
        let priority = self.priority(tried.map(|node| node.visits).sum());
        self.tree.best(self.tree[parent].children(), |node| is_reply(node).then(|| priority(node)))
    }

    /// Goes down from the root's child `first`, until a node is added or the playout has its full length.
    fn descend(&mut self, first: NodeId) {
        let mut next = Some(first);
        while let Some(id) = next {
            self.tree.path.push(id);
            self.playout.play(self.tree[id].play, self.tree[id].stats.estimate);
            let turn = self.playout.next_turn().filter(|_| self.tree.added == 0);
            next = turn.and_then(|turn| self.select(id, &turn));
        }
    }
}

impl Agent for TextbookMcts {
    fn begin(&mut self, turn: &Turn, seed: Seed) {
        let turn = &turn.observation();
        self.seed = seed;
        self.tree.restart(turn);
        self.valuation.shortlist.rank(turn, self.candidates, &mut self.shortlist);
        let quality = |number| {
            self.playout.start(turn, seed.derive(Purpose::Rollout, number));
            self.playout.roll_out(&mut self.valuation);
            self.playout.quality()
        };
        self.par = (0..PAR_PLAYOUTS).map(quality).sum::<f32>() / PAR_PLAYOUTS as f32;
    }

    fn iterate(&mut self) -> bool {
        let Some(turn) = self.tree.root_turn.filter(|_| self.tree.iterations() < self.budget) else {
            return false;
        };
        self.tree.start_iteration();
        let Some(first) = self.select(ROOT, &turn) else { return false };
        // The n-th visits of all the root's moves meet the same pieces, so that luck cancels.
        self.playout.start(&turn, self.seed.derive(Purpose::Rollout, self.tree[first].visits.into()));
        self.descend(first);
        self.playout.roll_out(&mut self.valuation);
        self.tree.back_up(self.playout.reward(self.par));
        true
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

impl TreePolicy for TextbookMcts {
    type Root = Observation;
    type Stats = MeanReward;
    type Value = f64;

    const PLAYS_MOST_VISITED: bool = true;

    fn store(&self) -> &Tree<Observation, MeanReward> {
        &self.tree
    }

    fn value(&self, node: &Node<MeanReward>) -> f64 {
        node.mean()
    }

    fn bonus(&self, total_visits: u32) -> impl Fn(u32) -> f64 {
        ucb1(self.exploration, total_visits)
    }

    fn best_child(&self, parent: NodeId) -> Option<NodeId> {
        self.tree.most_visited(parent)
    }

    fn untried(&self) -> &[Scored] {
        &self.shortlist[self.tree[ROOT].children().len()..]
    }

    fn last_iteration(&mut self) -> Iteration {
        let mut selected: Vec<_> = self.playout.steps().collect();
        let simulated = selected.split_off(self.tree.path.len());
        Iteration {
            selected,
            expanded: self.tree.added,
            simulated,
            result: self.playout.reward(self.par) as f32,
        }
    }

    fn describe_formula(&self, bars: Vec<Bar>) -> Formula {
        let value_is = message!("textbook_value", "the mean reward of the move's rollouts, from 0 to 1");
        Formula::new(self.exploration, self.tree.iterations(), value_is, bars)
    }

    fn describe_iteration(&mut self) -> IterationReport {
        let rollout = self.last_iteration().simulated;
        let Self { tree, playout, .. } = &*self;
        let selected = tree.path.len() - tree.added;
        let first = &tree[tree.path[0]];
        let end = &tree[tree.path[tree.path.len() - 1]];
        let select = match selected {
            0 => message!(
                "textbook_select_untried",
                "One of the first moves has not been tried yet, so the search chooses it."
            ),
            _ => message!(
                "textbook_select",
                "Follow the highest value + bonus for {moves|# move|# moves}. A random piece comes \
                 after each move.",
                selected
            ),
        };
        let expand = match tree.added > 0 {
            true => message!(
                "textbook_expand",
                "Add one node: the best-looking move with the {piece} piece that has not been tried here.",
                end.dealt.to_string()
            ),
            false => message!("textbook_no_expansion", "This path ends here, so there is no node to add."),
        };
        let reward = rounded(playout.reward(self.par));
        let simulate = message!(
            "textbook_simulate",
            "Run a rollout: play {pieces|# piece|# pieces} greedily.",
            rollout.len()
        )
        .then(match playout.is_lost() {
            true => message!("textbook_loss", "The game is lost, for a reward of {reward}.", reward),
            false => message!("textbook_reward", "This rollout earns a reward of {reward}.", reward),
        });
        let back_up = message!(
            "textbook_back_up",
            "Each move on the path adds the reward to its mean. The first move's mean is now \
             {mean}, from {visits|# visit|# visits}.",
            rounded(first.mean()),
            first.visits
        );
        IterationReport { rollout, ..IterationReport::new(selected, [select, expand, simulate, back_up]) }
    }
}
