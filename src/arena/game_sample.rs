//! One player's games, and the mean of each figure with its interval.

use super::{GameResult, Mean, length_ci95};
use crate::{
    agents::AgentSpec,
    game::{Mode, Rules, WIDTH},
};

const CELLS_PER_PIECE: u64 = 4;

/// What is known of a player's games before any is played.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    /// The rules.
    pub rules: Rules,
    /// The pieces after which a game is stopped, if any.
    pub cap: Option<u64>,
    /// Whether every seed gives the same game. Games that merely came out alike do not show that.
    pub is_exact: bool,
}

impl Conditions {
    /// The conditions of an agent's games. A bot has no `agent`, and may play differently each time.
    pub fn new(rules: Rules, cap: Option<u64>, agent: Option<&AgentSpec>) -> Self {
        let has_fixed_pieces = !rules.randomizer.is_random();
        let has_garbage = rules.mode == Mode::Cheese || rules.pressure > 0.0;
        let is_exact = has_fixed_pieces && !has_garbage && agent.is_some_and(|agent| !agent.is_random());
        Self { rules, cap, is_exact }
    }

    /// The most pieces that a game can place.
    pub fn most_pieces(&self) -> f64 {
        self.cap.map_or(f64::INFINITY, |cap| cap as f64)
    }

    /// The most lines that a game can clear. A garbage row takes one cell, and any other row a whole row of them.
    pub fn most_lines(&self) -> f64 {
        if !self.rules.clearing {
            return 0.0;
        }
        let Some(cap) = self.cap else { return f64::INFINITY };
        let cells = cap.saturating_mul(CELLS_PER_PIECE);
        let garbage_rows = match self.rules.mode {
            Mode::Cheese => cells.min(self.rules.garbage.into()),
            _ if self.rules.pressure > 0.0 => cells,
            _ => 0,
        };
        (garbage_rows + (cells - garbage_rows) / WIDTH as u64) as f64
    }

    /// The most points that a game can win. The modern game's spins and combos leave no useful limit.
    pub fn most_points(&self) -> f64 {
        let points_per_line = self.rules.scoring.points(4) as f64 / 4.0;
        if self.rules.is_modern() { f64::INFINITY } else { points_per_line * self.most_lines() }
    }
}

/// One player's games.
#[derive(Clone, Copy, Debug)]
pub struct GameSample<'a> {
    /// The games, in order.
    pub games: &'a [GameResult],
    /// The conditions that they were played under.
    pub conditions: Conditions,
}

/// One figure of each game, with what is needed for the interval of their mean.
#[derive(Clone, Debug)]
pub struct GameValues {
    /// The figure of each game.
    pub each: Vec<f64>,
    /// Their mean.
    pub mean: f64,
    /// Whether the values grow with a game's length, which makes their distribution skewed.
    pub are_lengths: bool,
    /// The most that the true mean can be.
    pub most: f64,
    /// See [`Conditions::is_exact`].
    pub is_exact: bool,
}

impl GameValues {
    /// Values about which nothing more is known.
    pub fn new(each: Vec<f64>) -> Self {
        let mean = Mean::of(each.iter().copied()).value;
        Self { each, mean, are_lengths: false, most: f64::INFINITY, is_exact: false }
    }

    /// The 95% interval of the mean.
    pub fn ci95(&self) -> [f64; 2] {
        let [low, high] = match self {
            Self { is_exact: true, .. } => [self.mean; 2],
            Self { are_lengths: true, .. } => length_ci95(&self.each),
            _ => Mean { value: self.mean, ..Mean::of(self.each.iter().copied()) }.ci95(),
        };
        // A part that was edited by hand may hold more than its cap allows.
        [low, high.min(self.most.max(self.mean))]
    }
}

impl GameSample<'_> {
    /// Any figure of each game, which is at most `most`.
    pub fn values(&self, most: f64, figure: impl Fn(&GameResult) -> f64) -> GameValues {
        self.collect(most, self.games.iter().map(figure))
    }

    /// Pieces a game.
    pub fn pieces(&self) -> GameValues {
        let values = self.values(self.conditions.most_pieces(), |game| game.pieces as f64);
        GameValues { are_lengths: true, ..values }
    }

    /// Lines a game, in which a capped game counts as it stood.
    pub fn lines(&self) -> GameValues {
        let values = self.values(self.conditions.most_lines(), |game| game.lines as f64);
        GameValues { are_lengths: true, ..values }
    }

    /// The 95% interval of the lines of a game that is played out. A capped game might have gone on for ever, so with
    /// any of those there is no upper end.
    pub fn played_out_ci95(&self) -> (f64, Option<f64>) {
        let [low, high] = self.lines().ci95();
        (low, (self.count(|game| game.capped) == 0).then_some(high))
    }

    /// Points per game, lost games included. If every game was lost, the points are skewed like the lengths, unless
    /// they are all 0.
    pub fn points(&self) -> GameValues {
        let values = self.values(self.conditions.most_points(), |game| game.score as f64);
        GameValues { are_lengths: self.games.iter().all(GameResult::is_lost) && values.mean > 0.0, ..values }
    }

    /// Total attack divided by total pieces. Each game's value is that ratio plus the game's influence on it, so the
    /// spread of the values gives the ratio's interval (the delta method).
    pub fn attack_per_piece(&self) -> GameValues {
        let total =
            |count: fn(&GameResult) -> u64| self.games.iter().map(|game| count(game) as f64).sum::<f64>();
        let pieces = total(|game| game.pieces).max(1.0);
        let ratio = total(GameResult::attack) / pieces;
        let mean_pieces = pieces / self.games.len() as f64;
        let pull = |game: &GameResult| (game.attack() as f64 - ratio * game.pieces as f64) / mean_pieces;
        GameValues { mean: ratio, ..self.values(f64::INFINITY, |game| ratio + pull(game)) }
    }

    /// The pieces of a finished dig, if there was one. Counting lost races would reward an early loss.
    pub fn pieces_to_dig(&self) -> Option<GameValues> {
        let finished = self.games.iter().filter(|game| game.is_dug()).map(|game| game.pieces as f64);
        Some(self.collect(self.conditions.most_pieces(), finished)).filter(|values| !values.each.is_empty())
    }

    /// How many games pass a test.
    pub fn count(&self, test: impl Fn(&GameResult) -> bool) -> usize {
        self.games.iter().filter(|game| test(game)).count()
    }

    fn collect(&self, most: f64, figures: impl Iterator<Item = f64>) -> GameValues {
        GameValues { most, is_exact: self.conditions.is_exact, ..GameValues::new(figures.collect()) }
    }
}
