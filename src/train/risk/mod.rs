//! Trains the risk network from nothing, by fitted value iteration.
//!
//! Each round, a frozen copy of the network looks one piece ahead from a thousand boards, while the
//! learner fits the boards of the round before. Both are seeded by the round's number, so the result does
//! not depend on the number of threads or on where a run was resumed.

mod checkpoint;
pub(super) mod explorer;
mod file;
mod lesson;
mod round;
mod settings;
mod shortlist;
mod tested_run;
mod words;

#[cfg(feature = "parallel")]
use rayon::join;

use self::{
    explorer::{RiskSample, Visit},
    shortlist::Shortlist,
};
pub use self::{
    file::{NetworkFile, packed},
    lesson::Lesson,
    round::Round,
    settings::{RiskSettings, SCHEMA, STARTS, VALUE_RATE},
    tested_run::{RunRecord, TestedRun, player_spec, test_rules},
};
use super::{
    ModelRun,
    learner::{Learner, LearningTarget, Shares},
};
use crate::{
    Result, Seed,
    eval::network::{self, HALF, Inputs, Model},
    game::{Board, Piece},
    map_in_order, refuse,
};

/// The boards in a round. A target looks only one piece ahead, so many small rounds teach more than a few large ones.
const GAMES: usize = 1024;
const GAMES_PER_TASK: usize = 32;
const BATCH: usize = 256;
/// The shortlist learns from one board in so many.
const GAMES_PER_RANKING: usize = 32;
/// The learning rate rises over this many rounds. At its full size, the first steps would switch most units off.
const WARM_UP_ROUNDS: u64 = 50;
/// About how many rounds the reported error is a mean of.
const LOSS_ROUNDS: u64 = 100;
/// A run has diverged if fewer of the first layer's units than this respond to any board.
const MIN_LIVE_UNITS: usize = 3;

#[cfg(not(feature = "parallel"))]
fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
    (first(), second())
}

/// The learning target of the risk network: the log risk of a board.
pub(super) struct RiskTarget;

impl LearningTarget for RiskTarget {
    const INPUTS: usize = network::INPUTS;
    const OFFSET: f32 = network::OFFSET;
    const WEIGHT_DECAY: f32 = 0.02;
    const SQUARE_SHARES: Shares = Shares { old: 0.99, new: 0.01 };
    type Sample = RiskSample;

    fn mirror(input: usize) -> usize {
        network::mirror(input)
    }

    #[inline(always)]
    fn with_inputs(sample: &RiskSample, learn: impl FnOnce(&[u16], f32)) {
        learn(Inputs::of(&sample.board).active(), sample.log_risk);
    }

    #[inline(always)]
    fn slope(error: f32) -> f32 {
        /// The loss is `exp(-SKEW * error) + SKEW * error`. A symmetric loss on the logarithm makes risks too low.
        const SKEW: f32 = 0.7;
        /// The loss grows fast for a risk that is far too low, so its slope is cut off here.
        const MIN_SLOPE: f32 = -3.0;
        ((1.0 - libm::expf(-SKEW * error)) / SKEW).max(MIN_SLOPE)
    }
}

/// A run of network training.
pub struct RiskRun {
    settings: RiskSettings,
    round: u64,
    learner: Learner<RiskTarget>,
    shortlist: Shortlist,
    games: Vec<Board>,
    /// The samples that the last round found, which the next round learns from.
    samples: Vec<RiskSample>,
    loss: f32,
    has_diverged: bool,
}

impl RiskRun {
    /// Starts the run that a `network` spec describes, on one board height or on all.
    pub fn new(spec: &str, rows: Option<u8>, seed: Seed) -> Result<Self> {
        Ok(Self::start(RiskSettings::new(spec, rows, seed)?))
    }

    fn start(settings: RiskSettings) -> Self {
        let mut random = settings.seed.stream();
        let mut learner = Learner::new(1, &mut random);
        settings.hidden_inputs().for_each(|inputs| learner.hide(inputs));
        Self {
            settings,
            round: 0,
            learner,
            shortlist: Shortlist::default(),
            games: (0..GAMES).map(|_| explorer::fresh_board(settings.rows, &mut random)).collect(),
            samples: Vec::new(),
            loss: 0.0,
            has_diverged: false,
        }
    }

    /// The one board height that it trains on, if it does not train on all.
    pub fn rows(&self) -> Option<u8> {
        self.settings.rows
    }

    /// The weights so far.
    pub fn model(&self) -> Model {
        self.learner.model()
    }

    fn begin_round(&self) -> Round {
        Round::new(self.model(), self.shortlist, self.settings, self.round, self.games.clone())
    }

    /// Fits the network and the shortlist to the last round's boards. `round` can be explored meanwhile.
    fn learn(&mut self, round: &Round) {
        let done = self.round as f32 / self.settings.rounds as f32;
        let warmth = (self.round as f32 / WARM_UP_ROUNDS as f32).min(1.0);
        let rate = self.settings.rate * warmth * (1.0 - done);
        let mut error = 0.0;
        for batch in self.samples.chunks(BATCH) {
            error += self.learner.learn(batch, rate, done);
            self.settings.hidden_inputs().for_each(|inputs| self.learner.hide(inputs));
        }
        let error = error / self.samples.len().max(1) as f32;
        self.loss += (error - self.loss) / self.round.clamp(1, LOSS_ROUNDS) as f32;
        let boards = round.boards.iter().copied().step_by(GAMES_PER_RANKING);
        self.shortlist.learn(&round.network, boards.zip(Piece::ALL.into_iter().cycle()), done);
        self.has_diverged = !self.loss.is_finite() || !has_live_units(round);
    }

    fn finish_round(&mut self, visits: &[Visit]) {
        let sample = |(&board, visit): (&Board, &Visit)| RiskSample { board, log_risk: visit.log_risk };
        self.samples = self.games.iter().zip(visits).map(sample).collect();
        self.games = visits.iter().map(|visit| visit.next).collect();
        self.round += 1;
    }
}

/// A unit that responds to no board gets no gradient, and so never recovers.
fn has_live_units(round: &Round) -> bool {
    let inputs: Vec<Inputs> = round.boards.iter().step_by(8).map(Inputs::of).collect();
    let is_live = |&unit: &usize| inputs.iter().any(|inputs| round.model.is_active(unit, inputs.active()));
    (0..HALF).filter(is_live).nth(MIN_LIVE_UNITS - 1).is_some()
}

impl ModelRun for RiskRun {
    fn step(&mut self) {
        let round = self.begin_round();
        let part = |task: usize| round.explore(task * GAMES_PER_TASK..(task + 1) * GAMES_PER_TASK);
        let ((), visits) = join(|| self.learn(&round), || map_in_order(GAMES / GAMES_PER_TASK, part));
        self.finish_round(&visits.concat());
    }

    fn progress(&self) -> (u64, u64) {
        (self.round * GAMES as u64, self.settings.boards())
    }

    fn error(&self) -> f32 {
        self.loss
    }

    fn has_settings_of(&self, other: &Self) -> bool {
        [other.settings, other.settings.in_version_1()].contains(&self.settings)
    }

    fn check(&self) -> Result<()> {
        if self.has_diverged {
            refuse!(
                "run_diverged",
                "the run diverged after {boards} boards: its steps were so large that the network's units stopped responding to any board; choose a lower learning rate",
                self.progress().0
            );
        }
        Ok(())
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.model().to_bytes();
        if !self.is_finished() {
            bytes.extend(checkpoint::write(self));
        }
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Model::from_bytes(bytes)?;
        if bytes.len() == Model::BYTES {
            refuse!("training_ended", "this model's training has ended, so there is nothing to resume");
        }
        checkpoint::read(&bytes[Model::BYTES..])
    }
}
