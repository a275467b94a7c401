//! Trains a value network by self-play: from nothing, or on from a model.
//!
//! Each round, a frozen copy of the network plays a move in each of many games with a small beam. Every position
//! that the beam expanded is then fitted to the value that it found there. Rounds are seeded by their numbers, so the
//! result does not depend on the number of threads or on where a run was resumed.

mod checkpoint;
mod self_play;
mod shortlist;

use std::sync::Arc;

use self::{
    checkpoint::{Checkpoint, Progress, ValueRunSettings},
    self_play::{SelfPlay, ValueSample},
    shortlist::ShortlistLearner,
};
use super::{
    ModelRun,
    learner::{Learner, LearningTarget, Shares},
};
use crate::{
    Purpose, Result, Seed,
    agents::planning::MoveEvaluator,
    eval::{
        network::{HALF, later_weights},
        value::{self, ModelKind, OUTPUT_UNIT, SCORES, VERSION_1_INPUTS, ValueModel, ValueNetwork},
    },
    game::{Mode, modern::Position},
    map_in_order, refuse,
};

const GAMES: usize = 512;
const GAMES_PER_TASK: usize = 32;
const BATCH: usize = 512;
/// The width and depth of the beam. Early in a run the network loses all the time, so it gets a small beam and a mild
/// penalty.
const BEAM: usize = 5;
const FIRST_BEAM: usize = 2;
const FIRST_SHARE: f32 = 0.1;
const FIRST_PENALTY_SHARE: f32 = 1.0 / 3.0;
/// A new shortlist learns for this many rounds before the searches go by it.
const SHORTLIST_ROUNDS: u64 = 100;
/// About how many rounds the reported figures are means of.
const REPORTED_ROUNDS: u64 = 200;

/// The learning target of a value network: the value of a position.
struct ValueTarget;

impl LearningTarget for ValueTarget {
    const INPUTS: usize = value::INPUTS;
    const OFFSET: f32 = 0.0;
    const WEIGHT_DECAY: f32 = 0.1;
    const SQUARE_SHARES: Shares = Shares { old: 0.999, new: 0.001 };
    type Sample = ValueSample;

    fn mirror(input: usize) -> usize {
        value::mirror(input)
    }

    #[inline(always)]
    fn with_inputs(sample: &ValueSample, learn: impl FnOnce(&[u16], f32)) {
        learn(sample.inputs.active(), sample.output);
    }

    /// The squared error. A loss that forgives outliers gives the rare deaths too little weight.
    #[inline(always)]
    fn slope(error: f32) -> f32 {
        error
    }
}

/// A run of value network training.
pub struct ValueRun {
    model_kind: ModelKind,
    plan: ValueRunSettings,
    progress: Progress,
    learner: Learner<ValueTarget>,
    shortlist: ShortlistLearner,
    games: Vec<Position>,
}

impl ValueRun {
    /// Starts a run that learns from this many positions. `rate` is Adam's step at the start, and falls to 0. The
    /// network has at least this many `towers`.
    pub fn new(
        model_kind: ModelKind,
        start: Option<&ValueModel>,
        towers: usize,
        samples: u64,
        rate: f32,
        seed: Seed,
    ) -> Self {
        let mut random = seed.stream();
        let games = (0..GAMES).map(|_| self_play::fresh_game(model_kind, &mut random)).collect();
        let plan =
            ValueRunSettings { seed, samples, rate, start: start.map(|model| model.weights.checksum()) };
        let learner = match start {
            Some(model) => Learner::from_model(&model.weights, towers, &mut random),
            None => Learner::new(towers, &mut random),
        };
        let shortlist = ShortlistLearner::new(start.and_then(|model| model.shortlist.as_ref()));
        Self { model_kind, plan, progress: Progress::default(), learner, shortlist, games }
    }

    /// The kind of network that is trained.
    pub fn model_kind(&self) -> ModelKind {
        self.model_kind
    }

    /// The reward that a move has earned in recent rounds.
    pub fn reward(&self) -> f32 {
        self.progress.reward
    }

    /// The weights so far.
    pub fn model(&self) -> ValueModel {
        let shortlist = (self.progress.round >= SHORTLIST_ROUNDS).then(|| self.shortlist.shortlist());
        ValueModel { model_kind: self.model_kind, weights: self.learner.model(), shortlist }
    }

    /// A run for matches always has a model to start from, though a checkpoint of version 1 does not name it.
    fn is_from_nothing(&self) -> bool {
        self.plan.start.is_none() && self.model_kind.purpose().1 != Mode::Versus
    }

    fn play(&mut self, is_early: bool, seed: Seed) -> Vec<SelfPlay> {
        let mut evaluator = MoveEvaluator::new(Arc::new(ValueNetwork::new(&self.model())));
        if is_early {
            evaluator.loss *= FIRST_PENALTY_SHARE;
        }
        let size = if is_early { FIRST_BEAM } else { BEAM };
        let (plays, games): (Vec<_>, Vec<Vec<_>>) = map_in_order(GAMES / GAMES_PER_TASK, |task| {
            let mut play = SelfPlay::new(
                self.model_kind,
                evaluator.clone(),
                size,
                seed.derive(Purpose::Game, task as u64),
            );
            let games = play.visit_all(&self.games[task * GAMES_PER_TASK..][..GAMES_PER_TASK]);
            (play, games)
        })
        .into_iter()
        .unzip();
        self.games = games.concat();
        plays
    }

    fn report(&mut self, plays: &[SelfPlay], samples: usize, error: f32) {
        let progress = &mut self.progress;
        progress.round += 1;
        progress.samples += samples as u64;
        let share = 1.0 / progress.round.min(REPORTED_ROUNDS) as f32;
        let moves = plays.iter().map(|play| play.moves).sum::<u32>().max(1) as f32;
        let per_move = |count: fn(&SelfPlay) -> f32| plays.iter().map(count).sum::<f32>() / moves;
        progress.error += share * (OUTPUT_UNIT * error / samples as f32 - progress.error);
        progress.reward += share * (per_move(|play| play.reward) - progress.reward);
        progress.losses += share * (per_move(|play| play.losses as f32) - progress.losses);
    }
}

impl ModelRun for ValueRun {
    fn step(&mut self) {
        let done = self.progress.samples as f32 / self.plan.samples as f32;
        let seed = self.plan.seed.derive(Purpose::Training, self.progress.round);
        let mut plays = self.play(done < FIRST_SHARE && self.is_from_nothing(), seed);
        plays.iter().flat_map(|play| &play.rankings).for_each(|ranking| self.shortlist.learn(ranking, done));
        let mut samples: Vec<ValueSample> =
            plays.iter_mut().flat_map(|play| play.samples.drain(..)).collect();
        let mut random = seed.stream();
        for last in (1..samples.len()).rev() {
            samples.swap(last, random.below(last + 1));
        }
        let rate = self.plan.rate * (1.0 - done);
        let error: f32 = samples.chunks(BATCH).map(|batch| self.learner.learn(batch, rate, done)).sum();
        self.report(&plays, samples.len(), error);
    }

    fn progress(&self) -> (u64, u64) {
        (self.progress.samples, self.plan.samples)
    }

    fn error(&self) -> f32 {
        self.progress.error
    }

    fn has_settings_of(&self, other: &Self) -> bool {
        // A checkpoint of version 1 does not name its start.
        let start = self.plan.start.or(other.plan.start.filter(|_| !self.is_from_nothing()));
        let towers = |run: &Self| run.learner.model().towers();
        (self.model_kind, ValueRunSettings { start, ..self.plan }, towers(self))
            == (other.model_kind, other.plan, towers(other))
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.model().to_bytes();
        if !self.is_finished() {
            let games = self.games.iter().map(Into::into).collect();
            let learner = self.learner.state().chain(self.shortlist.scores.iter().copied()).collect();
            bytes.extend(Checkpoint { plan: self.plan, progress: self.progress, games, learner }.to_bytes());
        }
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (ValueModel { model_kind, weights, .. }, rest) = ValueModel::split_file(bytes)?;
        let Checkpoint { plan, progress, games, learner } =
            Checkpoint::from_bytes(rest, model_kind.purpose().1)?;
        let mut state = migrated(learner);
        let scores = state.split_off(state.len().saturating_sub(SCORES));
        let is_whole = games.len() == GAMES && scores.iter().all(|score| score.is_finite());
        match Learner::from_state(weights.towers(), &state).filter(|_| is_whole) {
            Some(learner) => Ok(Self {
                model_kind,
                plan,
                progress,
                learner,
                shortlist: ShortlistLearner { scores },
                games: games.iter().map(Into::into).collect(),
            }),
            None => refuse!("checkpoint_damaged", "this checkpoint is damaged or cut off"),
        }
    }
}

/// The learners' state, with zeros for the inputs and the shortlist that a checkpoint of version 1 lacks.
fn migrated(state: Vec<f32>) -> Vec<f32> {
    let first = VERSION_1_INPUTS * HALF;
    if state.len() != 3 * (first + later_weights(1)) {
        return state;
    }
    let added = &[0.0; (value::INPUTS - VERSION_1_INPUTS) * HALF];
    let parts = state.chunks(state.len() / 3).map(|part| [&part[..first], added, &part[first..]].concat());
    parts.flatten().chain(std::iter::repeat_n(0.0, SCORES)).collect()
}
