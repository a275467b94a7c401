//! Plays the move with the highest weighted sum, looking ahead over the pieces in view.

use strum::{EnumString, VariantNames};

use super::{Agent, AgentSpec, Explanation, Registration, WEIGHTS};
use crate::{
    Seed,
    agents::{Abilities, WeightKeys},
    eval::{Evaluator, Feature, Kernel, ModernScorer, Scored, TUNED, WEIGHT_SETS, first_best},
    game::{Mode, Move, Observation, Rules, Turn, modern::SHOWN_ROWS},
    params::{Kind, Param, Schema, for_forms},
};

pub static AGENT: Registration = Registration {
    abilities: |_| Abilities::STEERS,
    weight_keys: WeightKeys::All,
    default_in: |mode| (mode != Mode::Research).then_some((WEIGHTS.key, TUNED)),
    ..Registration::new(SCHEMA, build)
};

const SCHEMA: Schema = Schema {
    name: "greedy",
    title: "Greedy",
    summary: for_forms(
        "Gives every move a value, and plays the best one. The value is a weighted sum of \
        features, such as the number of holes.",
    ),
    params: &[
        Param {
            help: for_forms(
                "How much each feature counts. Choose a published set, or the set tuned for this game, \
                 which is the default outside the research game. Each weight can also be set by its \
                 feature's name.",
            ),
            kind: Kind::Choice { options: &WEIGHT_SETS },
            ..WEIGHTS
        },
        Param {
            key: "lookahead",
            label: "Look-ahead",
            help: for_forms("How many of the next pieces the AI plans with. The rules must show a preview."),
            kind: Kind::Integer { min: 0.0, max: Rules::MAX_PREVIEW as f64 },
            default: "1",
        },
        Param {
            key: "kernel",
            label: "Code path",
            help: for_forms(
                "SIMD code values many moves at once, and plain code one at a time. Both play the same \
                moves, but SIMD is faster.",
            ),
            kind: Kind::Choice { options: CodePath::VARIANTS },
            default: "simd",
        },
    ],
    textbook: None,
};

fn build(spec: &AgentSpec) -> Box<dyn Agent> {
    if cfg!(feature = "modern") && spec.mode() != Mode::Research {
        return Box::new(ModernGreedy { scorer: ModernScorer::new(spec.policy()), choice: None });
    }
    Box::new(Greedy::new(spec))
}

/// Every move of this turn is tried, but only this many of each later one.
const BEAM: usize = 4;
/// What a move loses for each piece in view that it leaves no room for, in units of [`Evaluator::scale`].
const DEAD_END: f32 = 1e4;

#[derive(EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
enum CodePath {
    Simd,
    Plain,
}

struct Greedy {
    evaluator: Evaluator,
    lookahead: usize,
    choice: Option<Move>,
    plan: Option<Plan>,
}

/// A look-ahead under way: one move is scored in each iteration.
struct Plan {
    turn: Observation,
    depth: usize,
    moves: Vec<Move>,
    scores: Vec<f32>,
}

impl Greedy {
    fn new(spec: &AgentSpec) -> Self {
        let kernel = match spec.settings().choice("kernel") {
            CodePath::Simd => Kernel::default(),
            CodePath::Plain => Kernel::Plain,
        };
        let evaluator = Evaluator::with_kernel(*spec.policy(), kernel);
        Self { evaluator, lookahead: spec.settings().count("lookahead"), choice: None, plan: None }
    }
}

/// The best that `depth` more moves can make of this one: the move terms of each, and the last board's terms.
fn plan_score(evaluator: &mut Evaluator, turn: &Observation, play: Move, depth: usize) -> f32 {
    let (position, _) = turn.after(play);
    let Some(piece) = position.preview.first().filter(|_| depth > 0) else {
        return evaluator.score(turn, play.placement);
    };
    let next = position.deal(piece);
    let future = if depth == 1 {
        evaluator.best(&next).map(|best| best.score)
    } else {
        let mut ranked: Vec<Scored> = Vec::new();
        evaluator.rank(&next, BEAM, &mut ranked);
        ranked.iter().map(|reply| plan_score(evaluator, &next, reply.play, depth - 1)).reduce(f32::max)
    };
    match future {
        Some(future) => evaluator.partial_score(turn, play.placement, Feature::is_about_the_move) + future,
        None => evaluator.score(turn, play.placement) - DEAD_END * evaluator.scale() * depth as f32,
    }
}

impl Agent for Greedy {
    fn begin(&mut self, turn: &Turn, _: Seed) {
        let turn = &turn.observation();
        // Filling an empty hold slot uses up a preview, and plans can be compared only at equal depth.
        let spare = usize::from(turn.position.has_hold && turn.position.held.is_none());
        let depth = self.lookahead.min(turn.position.preview.len().saturating_sub(spare));
        if depth == 0 {
            self.plan = None;
            self.choice = self.evaluator.best(turn).map(|best| best.play);
        } else {
            self.plan = Some(Plan { turn: *turn, depth, moves: turn.moves().collect(), scores: Vec::new() });
        }
    }

    fn iterate(&mut self) -> bool {
        let Some(plan) = &mut self.plan else { return false };
        let Some(&play) = plan.moves.get(plan.scores.len()) else { return false };
        plan.scores.push(plan_score(&mut self.evaluator, &plan.turn, play, plan.depth));
        true
    }

    fn choice(&self) -> Option<Move> {
        match &self.plan {
            Some(plan) => plan.moves.get(first_best(&plan.scores).unwrap_or(0)).copied(),
            None => self.choice,
        }
    }

    fn explain(&mut self, turn: &Turn, explanation: &mut Explanation) {
        let turn = &turn.observation();
        explanation.weigh(turn, &self.evaluator);
        if let Some(plan) = &self.plan {
            for (index, candidate) in explanation.candidates.iter_mut().enumerate() {
                candidate.considered = index < plan.scores.len();
                candidate.score = plan.scores.get(index).copied().unwrap_or(candidate.score);
            }
        }
    }
}

/// It scores tucks and spins too, and looks no further than this turn.
struct ModernGreedy {
    scorer: ModernScorer,
    choice: Option<Move>,
}

impl Agent for ModernGreedy {
    fn begin(&mut self, turn: &Turn, seed: Seed) {
        // A lock above the board loses, whatever the weights make of it.
        let merit = |(play, score): (Move, f32)| (play.placement.y < SHOWN_ROWS, score);
        let position = turn.position(seed);
        let best = self
            .scorer
            .score(&position)
            .reduce(|best, next| if merit(next) > merit(best) { next } else { best });
        self.choice = best.map(|(play, _)| play);
    }

    fn choice(&self) -> Option<Move> {
        self.choice
    }

    fn explain(&mut self, turn: &Turn, explanation: &mut Explanation) {
        let position = turn.position(Seed::default());
        explanation.set_weights(self.scorer.weights(&position));
        for (candidate, (_, score)) in explanation.candidates.iter_mut().zip(self.scorer.score(&position)) {
            candidate.score = score;
        }
    }
}
