//! Flat UCT: a bandit over this turn's moves, each tried by greedy rollouts on imagined pieces.

#[cfg(feature = "modern")]
use super::picture::{Account, Bar, Formula, Story, rounded};
use super::{
    Agent, AgentSpec, Branch, CANDIDATES, EXPLORATION, Explanation, Iteration, Registration, Search, Step,
    WEIGHTS,
};
use crate::{
    Purpose, Seed,
    eval::{Evaluator, Scored, first_best},
    game::{Move, Observation},
    params::{Kind, Param, Schema},
};

pub const AGENT: Registration = Registration {
    schema: Schema {
        name: "uct",
        title: "Flat UCT",
        summary: "Plays each move's future out many times on imagined pieces, most often for the promising ones.",
        params: &[
            Param { default: "1.41", ..EXPLORATION },
            Param {
                key: "simulations",
                label: "Simulations per move",
                help: "The search runs this many rollouts for each candidate, and shares them out as it likes.",
                kind: Kind::Integer { min: 1.0, max: 100_000.0 },
                default: "60",
            },
            Param {
                key: "depth",
                label: "Rollout length",
                help: "How many pieces each rollout plays.",
                kind: Kind::Integer { min: 0.0, max: 200.0 },
                default: "5",
            },
            CANDIDATES,
            Param {
                key: "line_reward",
                label: "Reward for lines",
                help: "Added to each step's score, times the lines cleared squared.",
                kind: Kind::Number { min: 0.0, max: 10_000.0 },
                default: "0",
            },
            WEIGHTS,
        ],
        textbook: Some(
            "c=1.4142135623730951,simulations=200,depth=50,candidates=68,line_reward=100,weights=uct-rollout",
        ),
    },
    effort: |settings| {
        settings.number("simulations") * settings.number("candidates") * (1.0 + settings.number("depth"))
    },
    is_random: false,
    build: |spec| Box::new(Uct::new(spec)),
};

/// How much less than its last step each piece that a loss leaves unplayed scores, in units of
/// [`Evaluator::scale`]. A fixed score would not do: on a tall board, living steps score lower still.
const LOSS_PENALTY: f32 = 300.0;

struct Child {
    first: Scored,
    visits: u32,
    total_reward: f64,
}

impl Child {
    fn mean_reward(&self) -> f64 {
        self.total_reward / f64::from(self.visits.max(1))
    }
}

struct Uct {
    evaluator: Evaluator,
    exploration: f64,
    simulations: u32,
    depth: usize,
    candidates: usize,
    line_reward: f32,
    root: Option<(Observation, Seed)>,
    children: Vec<Child>,
    iterations: u32,
    /// The lowest and highest reward seen.
    range: (f64, f64),
    last_child: usize,
}

impl Uct {
    fn new(spec: &AgentSpec) -> Self {
        let settings = spec.settings();
        Self {
            evaluator: Evaluator::new(*spec.policy()),
            exploration: settings.number("c"),
            simulations: settings.count("simulations") as u32,
            depth: settings.count("depth"),
            candidates: settings.count("candidates"),
            line_reward: settings.number("line_reward") as f32,
            root: None,
            children: Vec::new(),
            iterations: 0,
            range: (0.0, 0.0),
            last_child: 0,
        }
    }

    fn budget(&self) -> u32 {
        self.simulations * self.children.len() as u32
    }

    /// A reward on the scale from 0 to 1 that the UCT formula assumes.
    fn scaled(&self, reward: f64) -> f64 {
        let (low, high) = self.range;
        if high > low { (reward - low) / (high - low) } else { 0.5 }
    }

    fn bonus(&self, log_iterations: f64, child: &Child) -> f64 {
        self.exploration * (log_iterations / f64::from(child.visits)).sqrt()
    }

    fn best_child(&self) -> Option<usize> {
        first_best(self.children.iter().map(|child| (child.visits, child.mean_reward())))
    }

    /// The reward of a child's rollout number `visit`. All children meet the same pieces in theirs, so that
    /// luck cancels. `steps` receives the moves, if given.
    fn rollout(&mut self, child: usize, visit: u32, mut steps: Option<&mut Vec<Step>>) -> f64 {
        let Some((mut turn, seed)) = self.root else { return 0.0 };
        let mut random = seed.derive(Purpose::Rollout, visit.into()).stream();
        let mut scored = self.children[child].first;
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

    /// There must have been one.
    fn last_iteration(&mut self) -> Iteration {
        let mut simulated = Vec::new();
        let visit = self.children[self.last_child].visits - 1;
        let reward = self.rollout(self.last_child, visit, Some(&mut simulated));
        let selected = vec![simulated.remove(0)];
        Iteration {
            selected,
            expanded: usize::from(visit == 0),
            simulated,
            result: self.scaled(reward) as f32,
        }
    }
}

impl Agent for Uct {
    fn begin(&mut self, turn: &Observation, seed: Seed) {
        let mut ranked = Vec::new();
        self.evaluator.rank(turn, self.candidates, &mut ranked);
        self.children =
            ranked.into_iter().map(|first| Child { first, visits: 0, total_reward: 0.0 }).collect();
        self.root = Some((*turn, seed));
        self.iterations = 0;
        self.range = (f64::INFINITY, f64::NEG_INFINITY);
    }

    fn iterate(&mut self) -> bool {
        if self.iterations >= self.budget() {
            return false;
        }
        let log_iterations = libm::log(self.iterations.into());
        let priority = |child: &Child| match child.visits {
            0 => f64::INFINITY,
            _ => self.scaled(child.mean_reward()) + self.bonus(log_iterations, child),
        };
        let index = first_best(self.children.iter().map(priority)).expect("a budget implies children");
        let reward = self.rollout(index, self.children[index].visits, None);
        self.range = (self.range.0.min(reward), self.range.1.max(reward));
        self.children[index].visits += 1;
        self.children[index].total_reward += reward;
        self.iterations += 1;
        self.last_child = index;
        true
    }

    fn choice(&self) -> Option<Move> {
        self.best_child().map(|index| self.children[index].first.play)
    }

    fn explain(&mut self, turn: &Observation, explanation: &mut Explanation) {
        explanation.weigh(turn, &self.evaluator);
        explanation.mark_unsearched();
        for child in &self.children {
            let candidate = explanation.consider(child.first.play);
            candidate.visits = Some(child.visits);
            if child.visits > 0 {
                let value = self.scaled(child.mean_reward()) as f32;
                candidate.value = Some(value);
                candidate.bonus = Some(self.bonus(libm::log(self.iterations.into()), child) as f32);
                candidate.preference = [child.visits as f32, value];
            }
        }
        // Rollouts are seeded, so the ones to show are played again instead of being kept.
        let mut line = Vec::new();
        let mut last = Iteration::default();
        if let Some(best) = self.best_child().filter(|_| self.iterations > 0) {
            self.rollout(best, 0, Some(&mut line));
            last = self.last_iteration();
        }
        let nodes = 1 + self.children.iter().filter(|child| child.visits > 0).count();
        explanation.search =
            Some(Search { iterations: self.iterations, budget: self.budget(), nodes, line, last });
    }

    fn branches(&self, path: &[usize]) -> Vec<Branch> {
        let Some((turn, _)) = self.root.filter(|_| path.is_empty()) else { return Vec::new() };
        let branch = |(index, child): (usize, &Child)| Branch {
            index,
            dealt: turn.piece,
            chance: 1.0,
            step: Step::new(&turn, child.first.play),
            visits: child.visits,
            value: self.scaled(child.mean_reward()) as f32,
            expanded: false,
        };
        self.children.iter().enumerate().filter(|(_, child)| child.visits > 0).map(branch).collect()
    }

    #[cfg(feature = "modern")]
    fn account(&mut self) -> Option<&mut dyn Account> {
        Some(self)
    }
}

#[cfg(feature = "modern")]
impl Account for Uct {
    fn trail(&self) -> Vec<usize> {
        vec![self.last_child]
    }

    fn chosen(&self) -> Vec<usize> {
        self.best_child().into_iter().collect()
    }

    fn formula(&self) -> Option<Formula> {
        let log_iterations = libm::log(self.iterations.into());
        let bar = |(index, child): (usize, &Child)| match child.visits {
            0 => Bar::untried(child.first.play, None),
            visits => {
                let value = self.scaled(child.mean_reward());
                Bar::new(child.first.play, index, visits, value, self.bonus(log_iterations, child))
            }
        };
        let bars = self.children.iter().enumerate().map(bar).collect();
        let value_is = "the mean of the move's rollouts, from 0 for the worst seen to 1 for the best";
        Some(Formula::new(self.exploration, self.iterations, value_is, bars))
    }

    fn story(&mut self) -> Story {
        let Iteration { expanded, simulated, result, .. } = self.last_iteration();
        let [select, expand] = match expanded {
            0 => ["Take the move with the most value + bonus.", "A flat search adds nothing under a move."],
            _ => [
                "Take a move that has not been tried yet.",
                "It gets a node. A flat search adds nothing under it.",
            ],
        };
        let sentences = [
            select.into(),
            expand.into(),
            format!("Play on greedily with imagined pieces: {}.", crate::counted(simulated.len(), "move")),
            format!(
                "That scored {} out of 1. It joins the move's mean, and the move gains a visit.",
                rounded(result)
            ),
        ];
        Story { rollout: simulated, ..Story::new(1, sentences) }
    }
}
