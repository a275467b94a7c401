//! Trains the risk network from nothing, by fitted value iteration.
//!
//! Each round, a frozen copy of the network looks one piece ahead from thousands of boards, while the
//! learner fits the boards of the round before. Both are seeded by the round's number, so the result does
//! not depend on the number of threads or on where a run was resumed.

pub(super) mod explorer;

#[cfg(feature = "parallel")]
use rayon::join;
use strum::VariantNames;

use self::explorer::{Explorer, RiskSample};
use super::{
    MAX_COUNTER, ModelRun,
    learner::{Learner, LearningTarget},
};
use crate::{
    Purpose, Result, Seed,
    eval::network::{self, Inputs, Model, Network},
    game::{Board, Goal, MAX_ROWS, MIN_ROWS, WIDTH},
    hash::fnv,
    map_in_order, message,
    params::{Kind, Param, Parts, Schema, Settings},
    refuse,
};

/// What a value network's training can start from, other than a file.
pub const STARTS: [&str; 3] = ["auto", "nothing", "shipped"];

/// The declaration of the `network` trainer.
pub const SCHEMA: Schema = Schema {
    name: "network",
    title: "Risk network",
    summary: "Learns how likely each board is to lose, by looking one piece ahead of its own guesses.",
    params: &[
        Param {
            key: "boards",
            label: "Boards",
            help: "How many boards to learn from.",
            kind: Kind::Integer { min: 1.0, max: 1e11 },
            default: "20000000",
        },
        Param {
            key: "rate",
            label: "Learning rate",
            help: "Adam's step at the start. It falls to 0 by the end.",
            kind: Kind::Number { min: 0.00001, max: 0.01 },
            default: "0.0006",
        },
        Param {
            key: "goal",
            label: "Goal",
            help: "Any but survive makes a value network, by self-play. For score and attack, --mode chooses the game.",
            kind: Kind::Choice { options: Goal::VARIANTS },
            default: "survive",
        },
        Param {
            key: "start",
            label: "Start",
            help: "With a goal: nothing, the shipped network, or a model's file. By default a network for matches starts from the shipped attack network, and any other from nothing.",
            kind: Kind::Choice { options: &STARTS },
            default: "auto",
        },
        Param {
            key: "towers",
            label: "Towers",
            help: "With a goal: the width of the first layer, in sets of 96 units. A wider start keeps its width.",
            kind: Kind::Integer { min: 1.0, max: network::MAX_TOWERS as f64 },
            default: "1",
        },
    ],
    textbook: None,
};

const GAMES: usize = 4096;
const GAMES_PER_TASK: usize = 128;
const BATCH: usize = 256;
/// An untrained network plays too badly to find useful boards. So `dt10` chooses the moves in the first tenth of the
/// rounds.
const ROUNDS_PER_STEERED: u64 = 10;
const MAX_STEERED_ROUNDS: u64 = 256;
/// About how many rounds the reported error is a mean of.
const LOSS_ROUNDS: u64 = 100;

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
    seed: Seed,
    /// The one board height to train on, or 0 for all.
    rows: u8,
    rate: f32,
    rounds: u64,
    round: u64,
    learner: Learner<RiskTarget>,
    games: Vec<Board>,
    /// The samples that the last round found, which the next round learns from.
    samples: Vec<RiskSample>,
    loss: f32,
}

impl RiskRun {
    /// Starts the run that a `network` spec describes, on one board height or on all.
    pub fn new(spec: &str, rows: Option<u8>, seed: Seed) -> Result<Self> {
        let parts = Parts::split(spec)?;
        parts.find(message!("trainer", "trainer"), &[SCHEMA.name])?;
        let settings = Settings::check(&SCHEMA, &parts.pairs, None)?;
        let mut random = seed.stream();
        let games = (0..GAMES).map(|_| explorer::fresh_board(rows, &mut random)).collect();
        Ok(Self {
            seed,
            rows: rows.unwrap_or(0),
            rate: settings.number("rate") as f32,
            rounds: (settings.number("boards") as u64).div_ceil(GAMES as u64),
            round: 0,
            learner: Learner::new(1, &mut random),
            games,
            samples: Vec::new(),
            loss: 0.0,
        })
    }

    /// The one board height that it trains on, if it does not train on all.
    pub fn rows(&self) -> Option<u8> {
        Some(self.rows).filter(|&rows| rows > 0)
    }

    /// The weights so far.
    pub fn model(&self) -> Model {
        self.learner.model()
    }

    /// Whether training could have led to this state. A checksum shows only that the file is as it was written.
    fn is_valid(&self) -> bool {
        let mut boards = self.games.iter().chain(self.samples.iter().map(|sample| &sample.board));
        let mut numbers = self.samples.iter().map(|sample| sample.log_risk).chain([self.rate, self.loss]);
        self.round < self.rounds
            && self.rounds < MAX_COUNTER
            && boards.all(|board| board.full_rows() == 0)
            && numbers.all(f32::is_finite)
    }

    fn read(words: &mut impl Iterator<Item = u32>) -> Option<Self> {
        let mut counter = || Some(u64::from(words.next()?) | u64::from(words.next()?) << 32);
        let seed = Seed(counter()?);
        let rounds = counter()?;
        let round = counter()?;
        let pending = counter()?;
        let rows = words.next()?;
        let rate = f32::from_bits(words.next()?);
        let loss = f32::from_bits(words.next()?);
        let rows =
            u8::try_from(rows).ok().filter(|rows| *rows == 0 || (MIN_ROWS..=MAX_ROWS).contains(rows))?;
        let mut board = |_| {
            let rows = words.next()? as u8;
            Some(Board::from_columns(rows, words.take(WIDTH).collect::<Vec<_>>().try_into().ok()?))
        };
        let games = (0..GAMES as u64).map(&mut board).collect::<Option<_>>()?;
        let boards: Vec<Board> = (0..pending).map(&mut board).collect::<Option<_>>()?;
        let sample = |board| Some(RiskSample { board, log_risk: f32::from_bits(words.next()?) });
        let samples = boards.into_iter().map(sample).collect::<Option<_>>()?;
        let learner = Learner::from_state(1, &words.map(f32::from_bits).collect::<Vec<_>>())?;
        Some(Self { seed, rows, rate, rounds, round, learner, games, samples, loss })
    }
}

impl ModelRun for RiskRun {
    fn step(&mut self) {
        let network = Network::new(&self.model());
        let seed = self.seed.derive(Purpose::Training, self.round);
        let steered = self.round < (self.rounds / ROUNDS_PER_STEERED).min(MAX_STEERED_ROUNDS);
        let rows = self.rows();
        let explore = || {
            map_in_order(GAMES / GAMES_PER_TASK, |task| {
                let mut explorer =
                    Explorer::new(&network, steered, rows, seed.derive(Purpose::Game, task as u64));
                let games = &self.games[task * GAMES_PER_TASK..][..GAMES_PER_TASK];
                games.iter().map(|board| explorer.visit(board)).collect::<Vec<_>>()
            })
        };
        let done = self.round as f32 / self.rounds as f32;
        let rate = self.rate * (1.0 - done);
        let learn =
            || self.samples.chunks(BATCH).map(|batch| self.learner.learn(batch, rate, done)).sum::<f32>();
        let (error, visits) = join(learn, explore);
        self.loss += (error / GAMES as f32 - self.loss) / self.round.clamp(1, LOSS_ROUNDS) as f32;
        let (samples, games) = visits.into_iter().flatten().unzip();
        self.samples = samples;
        self.games = games;
        self.round += 1;
    }

    fn progress(&self) -> (u64, u64) {
        (self.round * GAMES as u64, self.rounds * GAMES as u64)
    }

    fn error(&self) -> f32 {
        self.loss
    }

    fn has_settings_of(&self, other: &Self) -> bool {
        (self.seed, self.rows, self.rate, self.rounds) == (other.seed, other.rows, other.rate, other.rounds)
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.model().to_bytes();
        if !self.is_finished() {
            let counters = [self.seed.0, self.rounds, self.round, self.samples.len() as u64];
            let mut words: Vec<u32> = counters.iter().flat_map(|&n| [n as u32, (n >> 32) as u32]).collect();
            words.extend([self.rows.into(), self.rate.to_bits(), self.loss.to_bits()]);
            for board in self.games.iter().chain(self.samples.iter().map(|sample| &sample.board)) {
                words.push(board.rows().into());
                words.extend(board.columns());
            }
            words.extend(self.samples.iter().map(|sample| sample.log_risk.to_bits()));
            words.extend(self.learner.state().map(f32::to_bits));
            words.push(fnv(words.iter().copied()));
            bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        }
        bytes
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Model::from_bytes(bytes)?;
        if bytes.len() == Model::BYTES {
            refuse!("training_ended", "this model's training has ended, so there is nothing to resume");
        }
        let mut contents = bytes[Model::BYTES..].as_chunks().0.iter().copied().map(u32::from_le_bytes);
        let is_whole = contents.next_back() == Some(fnv(contents.clone()));
        match is_whole.then(|| Self::read(&mut contents)).flatten().filter(Self::is_valid) {
            Some(run) => Ok(run),
            None => refuse!("checkpoint_damaged", "this checkpoint is damaged or cut off"),
        }
    }
}
