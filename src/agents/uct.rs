//! Flat UCT: a bandit over this turn's moves, each tried by greedy rollouts on imagined pieces.

#[cfg(feature = "modern")]
use super::tree::{Bar, Formula, IterationReport, rounded};
use super::{
    Agent, AgentSpec, CANDIDATES, EXPLORATION, Explanation, Iteration, Registration, Step, WEIGHTS,
    tree::{MeanReward, Node, NodeId, ROOT, SearchTree, Tree, TreePolicy, ucb1},
};
#[cfg(feature = "modern")]
use crate::message;
use crate::{
    Purpose, Seed,
    agents::{Abilities, Drawing, WeightKeys},
    eval::{Evaluator, Scored},
    game::{Move, Observation, Turn},
    params::{Kind, Param, Schema, for_forms},
};

pub static AGENT: Registration = Registration {
    abilities: |_| Abilities { drawing: Drawing::Uct, ..Abilities::NONE },
    weight_keys: WeightKeys::Research,
    effort: |settings| {
        settings.number("simulations") * settings.number("candidates") * (1.0 + settings.number("depth"))
    },
    ..Registration::new(SCHEMA, |spec| Box::new(FlatUct::new(spec)))
};

const SCHEMA: Schema = Schema {
    name: "uct",
    title: "Flat UCT",
    summary: for_forms(
        "Tests each move with many rollouts, which are short games with random pieces. Moves \
         that do well get more rollouts.",
    ),
    params: &[
        Param { default: "1.41", ..EXPLORATION },
        Param {
            key: "simulations",
            label: "Simulations per move",
            help: for_forms(
                "The average number of rollouts for each candidate move. Better moves get more, and \
                 worse moves get fewer.",
            ),
            kind: Kind::Integer { min: 1.0, max: 100_000.0 },
            default: "60",
        },
        Param {
            key: "depth",
            label: "Rollout length",
            help: for_forms("How many pieces each rollout plays."),
            kind: Kind::Integer { min: 0.0, max: 200.0 },
            default: "5",
        },
        CANDIDATES,
        Param {
            key: "line_reward",
            label: "Reward for lines",
            help: for_forms(
                "A move in a rollout earns this reward times the square of the lines that it clears.",
            ),
            kind: Kind::Number { min: 0.0, max: 10_000.0 },
            default: "0",
        },
        WEIGHTS,
    ],
    textbook: Some(
        "c=1.4142135623730951,simulations=200,depth=50,candidates=68,line_reward=100,weights=uct-rollout",
    ),
};

/// After a loss, each unplayed piece of a rollout scores this much less than the last move did, in units of
/// [`Evaluator::scale`]. A fixed score would fail on a tall board, where moves that survive score even lower.
const LOSS_PENALTY: f32 = 300.0;

struct FlatUct {
    evaluator: Evaluator,
    exploration: f64,
    simulations: u32,
    depth: usize,
    candidates: usize,
    line_reward: f32,
    seed: Seed,
    /// The root's moves, best first. They get their nodes in this order.
    shortlist: Vec<Scored>,
    tree: Tree<Observation, MeanReward>,
    /// The lowest and highest reward seen.
    range: (f64, f64),
}

impl FlatUct {
    fn new(spec: &AgentSpec) -> Self {
        let settings = spec.settings();
        Self {
            evaluator: Evaluator::new(*spec.policy()),
            exploration: settings.number("c"),
            simulations: settings.count("simulations") as u32,
            depth: settings.count("depth"),
            candidates: settings.count("candidates"),
            line_reward: settings.number("line_reward") as f32,
            seed: Seed(0),
            shortlist: Vec::new(),
            tree: Tree::new(MeanReward::default()),
            range: (0.0, 0.0),
        }
    }

    fn budget(&self) -> u32 {
        self.simulations * self.shortlist.len() as u32
    }

    /// A reward on the scale from 0 to 1 that the UCT formula assumes.
    fn scaled(&self, reward: f64) -> f64 {
        let (low, high) = self.range;
        if high > low { (reward - low) / (high - low) } else { 0.5 }
    }

    /// The reward of a move's rollout number `visit`. All moves meet the same pieces in the rollout with that number,
    /// so that luck cancels. `steps` receives the moves, if given.
    fn rollout(&mut self, id: NodeId, visit: u32, mut steps: Option<&mut Vec<Step>>) -> f64 {
        let Some(mut turn) = self.tree.root_turn else { return 0.0 };
        let mut random = self.seed.derive(Purpose::Rollout, visit.into()).stream();
        let mut scored = Scored { play: self.tree[id].play, score: self.tree[id].stats.estimate };
        let mut reward = 0.0;
        for left in (0..=self.depth).rev() {
            if let Some(steps) = &mut steps {
                steps.push(Step::new(&turn, scored.play));
            }
            let (position, cleared) = turn.after(scored.play);
            reward += f64::from(scored.score + self.line_reward * cleared.count_ones().pow(2) as f32);
            if left == 0 {
                break;
            }
            turn = position.deal_random(&mut random);
            let Some(next) = self.evaluator.best(&turn) else {
                return reward
                    + left as f64 * f64::from(scored.score - LOSS_PENALTY * self.evaluator.scale());
            };
            scored = next;
        }
        reward
    }
}

impl Agent for FlatUct {
    fn begin(&mut self, turn: &Turn, seed: Seed) {
        let turn = &turn.observation();
        self.evaluator.rank(turn, self.candidates, &mut self.shortlist);
        self.tree.restart(turn);
        self.seed = seed;
        self.range = (f64::INFINITY, f64::NEG_INFINITY);
    }

    fn iterate(&mut self) -> bool {
        let iterations = self.tree.iterations();
        if iterations >= self.budget() {
            return false;
        }
        self.tree.start_iteration();
        let id = match (self.untried().first(), &self.tree.root_turn) {
            (Some(&Scored { play, score }), Some(turn)) => {
                self.tree.add_child(ROOT, Node::new(play, turn.piece, MeanReward::new(score)))
            }
            _ => self
                .tree
                .best(self.tree[ROOT].children(), self.priority(iterations))
                .expect("a budget implies moves"),
        };
        self.tree.path.push(id);
        let reward = self.rollout(id, self.tree[id].visits, None);
        self.range = (self.range.0.min(reward), self.range.1.max(reward));
        self.tree.back_up(reward);
        true
    }

    fn choice(&self) -> Option<Move> {
        self.best_move()
    }

    fn explain(&mut self, turn: &Turn, explanation: &mut Explanation) {
        let turn = &turn.observation();
        explanation.weigh(turn, &self.evaluator);
        let search = self.explain_search(self.budget(), explanation);
        // The tree is only one move deep, so the line to show is the best move's first rollout.
        if let Some(best) = self.best_child(ROOT) {
            search.line.clear();
            self.rollout(best, 0, Some(&mut search.line));
        }
    }

    fn tree(&mut self) -> Option<&mut dyn SearchTree> {
        Some(self)
    }
}

impl TreePolicy for FlatUct {
    type Root = Observation;
    type Stats = MeanReward;
    type Value = f64;

    const PLAYS_MOST_VISITED: bool = true;

    fn store(&self) -> &Tree<Observation, MeanReward> {
        &self.tree
    }

    fn value(&self, node: &Node<MeanReward>) -> f64 {
        self.scaled(node.mean())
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

    /// Rollouts are seeded, so the last one is played again instead of being kept.
    fn last_iteration(&mut self) -> Iteration {
        let id = self.tree.path[0];
        let mut simulated = Vec::new();
        let reward = self.rollout(id, self.tree[id].visits - 1, Some(&mut simulated));
        let selected = vec![simulated.remove(0)];
        Iteration { selected, expanded: self.tree.added, simulated, result: self.scaled(reward) as f32 }
    }

    #[cfg(feature = "modern")]
    fn describe_formula(&self, bars: Vec<Bar>) -> Formula {
        let value_is = message!(
            "flat_value",
            "the mean result of the move's rollouts, from 0 (worst so far) to 1 (best)"
        );
        Formula::new(self.exploration, self.tree.iterations(), value_is, bars)
    }

    #[cfg(feature = "modern")]
    fn describe_iteration(&mut self) -> IterationReport {
        let Iteration { expanded, simulated, result, .. } = self.last_iteration();
        let [select, expand] = match expanded {
            0 => [
                message!("flat_select", "Choose the move with the highest value + bonus."),
                message!("flat_no_expansion", "A flat search adds nothing under a move."),
            ],
            _ => [
                message!("flat_select_untried", "Choose a move that has not been tried yet."),
                message!("flat_expand", "The move gets a node. A flat search adds nothing under it."),
            ],
        };
        let sentences = [
            select,
            expand,
            message!(
                "flat_simulate",
                "Run a rollout: play {moves|# greedy move|# greedy moves} with random pieces.",
                simulated.len()
            ),
            message!(
                "flat_back_up",
                "The rollout's result is {value} out of 1. The move's mean is updated, and the move \
                 gains a visit.",
                rounded(result)
            ),
        ];
        IterationReport { rollout: simulated, ..IterationReport::new(1, sentences) }
    }
}
