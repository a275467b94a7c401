//! Lines a game for players that almost never lose, estimated by splitting.
//!
//! Many weighted copies of the game advance together. After each piece they are sorted into bins by danger,
//! and each bin is resampled to a few copies that share its weight, so rare dangerous boards get many light
//! copies. The weight that loses in a step is the hazard, and a game lasts one over the hazard.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Purpose, Random, Result, Seed,
    agents::{AgentSpec, Player, SearchStatus},
    eval::{network::Network, plain},
    game::{Board, Game, Rules},
    refuse,
};

/// The width of a bin, in log risk.
const BIN_WIDTH: f32 = 1.0;
/// A step between two columns that is higher than this is a cliff.
const HARMLESS_STEP: i32 = 2;
/// The log risk that each row of a cliff adds to the network's.
const RISK_OF_A_CLIFF: f32 = 0.3;

/// An estimate to be made.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct EstimateJob {
    /// The rules.
    pub rules: Rules,
    /// The player.
    pub agent: AgentSpec,
    /// The seed.
    pub seed: Seed,
    /// The pieces to play, over all copies.
    pub moves: u64,
}

impl EstimateJob {
    /// The most moves in a study.
    pub const MAX_MOVES: u64 = 1_000_000_000_000;
    /// The fewest moves in a study.
    const MIN_MOVES: u64 = 10_000;

    /// The moves that make a fair estimate of an agent without too long a wait.
    pub fn default_moves(agent: &AgentSpec) -> u64 {
        (2e7 / agent.effort()).max(2e5) as u64
    }

    /// The study's independent parts, unless the formula does not hold under its rules.
    pub fn trials(&self) -> Result<Vec<Trial>> {
        self.rules.check()?;
        if !self.rules.clearing {
            refuse!(
                "estimate_needs_clearing",
                "the estimate needs clearing on, since it turns pieces into lines; play the games out instead"
            );
        }
        if !self.rules.randomizer.is_random() {
            refuse!(
                "estimate_needs_random_pieces",
                "the estimate needs random pieces, and the {name} randomizer has none; play the game out instead",
                <&str>::from(self.rules.randomizer)
            );
        }
        if !(Self::MIN_MOVES..=Self::MAX_MOVES).contains(&self.moves) {
            refuse!(
                "moves_out_of_range",
                "moves must be from {min} to {max}, not {moves}",
                Self::MIN_MOVES,
                Self::MAX_MOVES,
                self.moves
            );
        }
        // The spread of the trials gives the interval. A small study has fewer, so that each lasts long enough.
        let count: u64 = if self.moves < 8_000_000 { 8 } else { 16 };
        let trial = |index| {
            let seed = self.seed.derive(Purpose::Splitting, index);
            Trial(Self { seed, moves: self.moves / count, ..self.clone() })
        };
        Ok((0..count).map(trial).collect())
    }
}

/// One independent part of a study.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Trial(EstimateJob);

/// What a trial played, and what it saw after its burn-in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct TrialTotals {
    /// The pieces played, burn-in included.
    pub moves: u64,
    /// Steps, in each of which every copy played one piece.
    pub steps: u64,
    /// The weight that lost, summed over those steps.
    pub lost: f64,
    /// The same, with each loss times the cells on its last board.
    pub cells_left: f64,
}

/// One copy of the game, with the share of all games that it stands for.
#[derive(Clone)]
struct WeightedGame {
    game: Game,
    weight: f64,
    bin: usize,
}

/// A trial under way, which can be paused.
pub struct TrialRun {
    study: EstimateJob,
    network: Arc<Network>,
    player: Player,
    random: Random,
    copies_per_bin: usize,
    waiting: Vec<WeightedGame>,
    played: Vec<WeightedGame>,
    /// The weight that lost in this step, and its weighted cells.
    losses: (f64, f64),
    totals: TrialTotals,
}

impl TrialRun {
    /// Sets a trial up without playing anything.
    pub fn new(Trial(study): Trial) -> Self {
        let mut random = study.seed.stream();
        let first = WeightedGame { game: Game::new(study.rules, random.seed()), weight: 1.0, bin: 0 };
        // More copies miss fewer ways to lose, but only if they leave the moves for enough steps.
        let copies_per_bin = (study.moves / (3000 * u64::from(study.rules.rows))).clamp(2, 64) as usize;
        Self {
            network: Network::shipped(),
            // Code is not started again for each copy; see `check_is_memoryless`.
            player: Player::new(&study.agent.for_one_game(0), random.seed()),
            random,
            copies_per_bin,
            waiting: vec![first],
            played: Vec::new(),
            losses: (0.0, 0.0),
            totals: TrialTotals::default(),
            study,
        }
    }

    /// Plays until `pause` says so. Returns the totals once the trial is done.
    pub fn advance(&mut self, pause: &mut impl FnMut() -> bool) -> Option<TrialTotals> {
        loop {
            if self.waiting.is_empty() {
                self.end_step();
                if self.totals.moves >= self.study.moves {
                    return Some(self.totals);
                }
            }
            let WeightedGame { game, weight, bin } = self.waiting.last_mut()?;
            match self.player.think(game, pause) {
                SearchStatus::Paused => return None,
                SearchStatus::Play(play) => _ = game.play(play),
                SearchStatus::Lost | SearchStatus::OutOfPieces => {
                    self.losses.0 += *weight;
                    self.losses.1 += *weight * f64::from(game.state().board().filled_cells());
                    *game = Game::new(self.study.rules, self.random.seed());
                }
            }
            *bin = bin_of(&self.network, &game.state().board());
            self.played.extend(self.waiting.pop());
            self.player.reset(self.random.seed());
            self.totals.moves += 1;
            if pause() {
                return None;
            }
        }
    }

    /// The pieces played so far.
    pub fn moves(&self) -> u64 {
        self.totals.moves
    }

    fn end_step(&mut self) {
        let (lost, cells_left) = std::mem::take(&mut self.losses);
        // The weight needs time to spread from the empty board to the dangerous ones.
        if self.totals.moves > (self.study.moves / 5).min(1000 * self.played.len() as u64) {
            self.totals.steps += 1;
            self.totals.lost += lost;
            self.totals.cells_left += cells_left;
        }
        let mut order: Vec<(usize, usize)> = self.played.iter().map(|copy| copy.bin).zip(0..).collect();
        order.sort_unstable();
        for bin in order.chunk_by(|a, b| a.0 == b.0) {
            // Systematic resampling: evenly spaced marks along the bin's weight, each making one copy.
            let members = bin.iter().map(|&(_, index)| &self.played[index]);
            let weight = members.clone().map(|copy| copy.weight).sum::<f64>() / self.copies_per_bin as f64;
            let mut to_next_mark = self.random.unit() * weight;
            for copy in members {
                to_next_mark -= copy.weight;
                while to_next_mark < 0.0 && weight > 0.0 {
                    to_next_mark += weight;
                    let mut game = copy.game.clone();
                    game.redeal(self.random.seed());
                    self.waiting.push(WeightedGame { game, weight, bin: 0 });
                }
            }
        }
        self.played.clear();
    }
}

/// A board's level of safety, from 0. A strong player loses mostly by building towers beside a well while it waits
/// for a piece. The network thinks those safe until it is too late to follow them, so cliffs count too.
fn bin_of(network: &Network, board: &Board) -> usize {
    let cliffs: i32 = plain::steps(board).iter().map(|step| (step.abs() - HARMLESS_STEP).max(0)).sum();
    (-(network.log_risk(board) + RISK_OF_A_CLIFF * cliffs as f32) / BIN_WIDTH) as usize
}
