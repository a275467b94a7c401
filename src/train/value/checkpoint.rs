//! What follows the weights in the file of a run that has not ended.

use serde::{Deserialize, Serialize};

use crate::{
    Result, Seed,
    game::{
        MAX_HEIGHT, Mode, Piece, StoredRules, WIDTH,
        modern::{GarbageState, Position, Stack},
    },
    hash::checksum,
    refuse,
    train::MAX_COUNTER,
};

/// The settings that a run was started with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ValueRunSettings {
    pub seed: Seed,
    pub samples: u64,
    pub rate: f32,
    /// The checksum of the model that it started from, unless it started from nothing.
    #[serde(default)]
    pub start: Option<u32>,
}

/// How a run is going. The means are over recent rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// Rounds run.
    pub round: u64,
    /// Samples learnt from.
    pub samples: u64,
    /// The mean error, in reward.
    pub error: f32,
    /// The reward that a move earns.
    pub reward: f32,
    /// The games lost for each move.
    pub losses: f32,
}

/// A game between two rounds.
#[derive(Serialize, Deserialize)]
pub struct StoredGame {
    ruleset: StoredRules,
    columns: [u64; WIDTH],
    streak: (u8, bool),
    /// The length of the back-to-back chain beyond its first clear.
    #[serde(default)]
    longer_chain: u8,
    #[serde(default)]
    garbage_state: GarbageState,
    pending: u16,
    cheese: (u8, u32, Option<u8>),
    garbage: (u64, u64),
    queue: (u32, u8),
    held: Option<Piece>,
}

impl StoredGame {
    fn is_valid(&self, mode: Mode) -> bool {
        let Position { stack, queue, rules, .. } = self.into();
        let Stack { field, cheese, number, .. } = stack;
        let rows = if rules.is_modern() { MAX_HEIGHT } else { rules.rows };
        let has_valid_rules = rules.mode == mode && rules.check().is_ok();
        let has_valid_field = field.height() <= rows && field.full_rows() == 0;
        let has_valid_garbage = cheese.rows <= field.height()
            && cheese.undealt <= rules.garbage
            && cheese.last_hole.is_none_or(|x| usize::from(x) < WIDTH)
            && stack.garbage.fits(stack.pending, field.height())
            && number < MAX_COUNTER;
        let has_valid_queue = queue.len() <= usize::from(rules.preview) + 1
            && (0..queue.len()).all(|index| queue.get(index).is_some());
        has_valid_rules && has_valid_field && has_valid_garbage && has_valid_queue
    }
}

impl From<&Position> for StoredGame {
    fn from(&Position { stack, queue, held, rules, .. }: &Position) -> Self {
        Self {
            ruleset: StoredRules::in_full(rules),
            columns: stack.field.columns,
            streak: (stack.combo, stack.chain > 0),
            longer_chain: stack.chain.saturating_sub(1),
            garbage_state: stack.garbage,
            pending: stack.pending,
            cheese: (stack.cheese.rows, stack.cheese.undealt, stack.cheese.last_hole),
            garbage: (stack.garbage_seed, stack.number),
            queue: (queue.packed, queue.bag),
            held,
        }
    }
}

impl From<&StoredGame> for Position {
    fn from(stored: &StoredGame) -> Self {
        let mut stack = Stack { pending: stored.pending, garbage: stored.garbage_state, ..Stack::default() };
        stack.field.columns = stored.columns;
        stack.combo = stored.streak.0;
        stack.chain = stored.longer_chain.saturating_add(stored.streak.1.into());
        (stack.cheese.rows, stack.cheese.undealt, stack.cheese.last_hole) = stored.cheese;
        (stack.garbage_seed, stack.number) = stored.garbage;
        let mut position = Self { held: stored.held, ..Self::new(stack, stored.ruleset.rules()) };
        (position.queue.packed, position.queue.bag) = stored.queue;
        position
    }
}

/// Everything needed to resume a run. It is stored as a line of JSON, then the state of both learners, then a checksum.
#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    pub plan: ValueRunSettings,
    pub progress: Progress,
    pub games: Vec<StoredGame>,
    #[serde(skip)]
    pub learner: Vec<f32>,
}

impl Checkpoint {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = serde_json::to_vec(self).expect("a checkpoint is plain data");
        bytes.push(b'\n');
        bytes.extend(self.learner.iter().flat_map(|number| number.to_le_bytes()));
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// Reads the checkpoint of a run whose games are in this mode.
    pub fn from_bytes(bytes: &[u8], mode: Mode) -> Result<Self> {
        if bytes.is_empty() {
            refuse!("training_ended", "this model's training has ended, so there is nothing to resume");
        }
        let read = || {
            let (contents, _) =
                bytes.split_last_chunk().filter(|(contents, sum)| **sum == checksum(contents))?;
            let (line, state) = contents.split_at(contents.iter().position(|&byte| byte == b'\n')? + 1);
            let learner = state.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
            Some(Self { learner, ..serde_json::from_slice(line).ok()? })
        };
        match read().filter(|checkpoint| checkpoint.is_valid(mode)) {
            Some(checkpoint) => Ok(checkpoint),
            None => refuse!("checkpoint_damaged", "this checkpoint is damaged or cut off"),
        }
    }

    /// Whether training could have led to this state. A checksum shows only that the file is as it was written.
    fn is_valid(&self, mode: Mode) -> bool {
        let Self { plan, progress, games, .. } = self;
        progress.samples < plan.samples
            && plan.samples.max(progress.round) < MAX_COUNTER
            && [plan.rate, progress.error, progress.reward, progress.losses].into_iter().all(f32::is_finite)
            && games.iter().all(|game| game.is_valid(mode))
    }
}
