//! A modern game in progress. A research [`Game`] on an empty board deals its pieces and keeps its totals.

use serde::{Deserialize, Serialize};

use super::{Clear, Field, Lock, Position, Spin, Stack, placements};
use crate::{
    Purpose, Result, Seed,
    game::{Game, Grid, MAX_HEIGHT, Mode, Move, Observation, Piece, Ruleset, Snapshot},
    refuse,
};

/// What a modern game has achieved, beyond its [`Totals`](crate::game::Totals).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[non_exhaustive]
pub struct Tally {
    /// Garbage rows sent, those that cancelled waiting rows included.
    pub attack: u64,
    /// T-spins, full or mini, that cleared a line.
    pub spins: u64,
    /// Clears that left the field empty.
    pub perfect_clears: u64,
    /// In a cheese race, the rows that are still to be dug.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub garbage_left: Option<u32>,
}

/// All of a modern game but its pieces.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Matrix {
    /// The rules.
    pub ruleset: Ruleset,
    /// The field and its garbage.
    pub stack: Stack,
    /// What it has achieved.
    pub tally: Tally,
    /// Whether the last lock lost the game.
    pub is_lost: bool,
    /// What that lock was. A snapshot does not keep it.
    pub last_clear: Clear,
    /// The part of its attack that cancelled no waiting rows.
    pub last_sent: u8,
}

impl Matrix {
    /// Begins a game on the board that `grid` pictures. A race deals its first rows, unless that board has garbage.
    pub fn new(ruleset: Ruleset, seed: Seed, grid: &mut Grid) -> Result<Self> {
        let mut matrix = Self::as_it_stands(ruleset, seed, grid)?;
        if ruleset.mode == Mode::Cheese && matrix.stack.cheese.rows == 0 {
            let dealt = matrix.stack.begin_dig(ruleset.garbage);
            dealt.risen.iter().for_each(|hole| grid.rise(hole));
            matrix.is_lost = dealt.is_lost;
        }
        Ok(matrix)
    }

    /// A game on exactly this board.
    pub fn as_it_stands(ruleset: Ruleset, seed: Seed, grid: &Grid) -> Result<Self> {
        let mut matrix = Self::on(ruleset, seed, grid)?;
        if ruleset.mode == Mode::Cheese {
            // A row with a piece's colour in it was built by the player, even if it has one gap.
            let grey = grid.stack().iter().take_while(|row| !row.iter().any(u8::is_ascii_alphabetic)).count();
            matrix.stack.find_cheese(ruleset.garbage, grey as u8);
        }
        matrix.count_garbage();
        Ok(matrix)
    }

    /// Takes a game up at a snapshot.
    pub fn from_snapshot(ruleset: Ruleset, seed: Seed, snapshot: &Snapshot) -> Result<Self> {
        let mut matrix = Self::on(ruleset, seed, &snapshot.grid)?;
        let [attack, spins, perfect_clears, combo, back_to_back, pending, rows, undealt, lost] =
            snapshot.modern;
        matrix.tally = Tally { attack, spins, perfect_clears, garbage_left: None };
        matrix.is_lost = lost > 0;
        let stack = &mut matrix.stack;
        stack.number = snapshot.totals.pieces;
        stack.combo = combo.try_into().unwrap_or(u8::MAX);
        stack.back_to_back = back_to_back > 0;
        stack.pending = pending.try_into().unwrap_or(u16::MAX);
        if ruleset.mode == Mode::Cheese {
            stack.find_cheese(u32::MAX, rows.min(MAX_HEIGHT.into()) as u8);
            if rows != u64::from(stack.cheese.rows) || undealt > ruleset.garbage.into() {
                refuse!("it has more garbage than its board or its race holds");
            }

            stack.cheese.undealt = undealt as u32;
            stack.cheese.last_hole =
                stack.field.columns.iter().position(|column| column & 1 == 0).map(|x| x as u8);
        }
        matrix.count_garbage();
        Ok(matrix)
    }

    /// What a [`Snapshot`] keeps of it, beyond the board.
    pub fn counts(&self) -> [u64; Snapshot::MODERN_KEYS.len()] {
        let Stack { combo, back_to_back, pending, cheese, .. } = self.stack;
        let Tally { attack, spins, perfect_clears, .. } = self.tally;
        let (rows, undealt) = (cheese.rows.into(), cheese.undealt.into());
        [
            attack,
            spins,
            perfect_clears,
            combo.into(),
            back_to_back.into(),
            pending.into(),
            rows,
            undealt,
            self.is_lost.into(),
        ]
    }

    /// What an agent is shown: the rows that wait, but neither their holes nor those still to arrive.
    /// `guess` seeds its own idea of the holes.
    pub fn position(&self, turn: &Observation, guess: Seed) -> Position {
        let stack = Stack { garbage_seed: guess.0, has_no_new_garbage: true, ..self.stack };
        Position::of(turn, stack, self.ruleset)
    }

    /// Whether a combo, a back-to-back or waiting rows bear on the next lock, none of which a board shows.
    pub fn has_momentum(&self) -> bool {
        self.stack.combo > 0 || self.stack.back_to_back || self.stack.pending > 0
    }

    /// Whether the last garbage row of a race is gone.
    pub fn is_dug(&self) -> bool {
        self.tally.garbage_left == Some(0)
    }

    /// The best spin that a legal move can arrive with.
    pub fn best_spin(&self, play: Move) -> Spin {
        if play.placement.piece != Piece::T {
            return Spin::None;
        }
        let reachable = placements(&self.stack.field, play.placement.piece).into_iter();
        reachable
            .filter(|&(placement, _)| placement == play.placement)
            .map(|(_, spin)| spin)
            .max()
            .unwrap_or_default()
    }

    /// Plays a legal move with the best spin that it can arrive with, and has the next piece dealt.
    pub fn play(&mut self, dealer: &mut Game, play: Move) -> Lock {
        self.play_with(dealer, play, self.best_spin(play))
    }

    /// The same with the spin that a person gave it.
    pub fn play_with(&mut self, dealer: &mut Game, play: Move, spin: Spin) -> Lock {
        let waiting = u8::try_from(self.stack.pending).unwrap_or(u8::MAX);
        let lock = self.stack.lock(play.placement, spin, &self.ruleset);
        if play.hold {
            dealer.hold();
        }
        dealer.pass(lock.clear.lines, lock.clear.points());
        self.tally.attack += u64::from(lock.clear.attack());
        self.tally.spins += u64::from(lock.clear.spin != Spin::None && lock.clear.lines > 0);
        self.tally.perfect_clears += u64::from(lock.clear.perfect);
        self.is_lost = lock.is_lost;
        self.last_clear = lock.clear;
        self.last_sent = lock.clear.attack().saturating_sub(waiting);
        self.count_garbage();
        lock
    }

    fn on(ruleset: Ruleset, seed: Seed, grid: &Grid) -> Result<Self> {
        let field = Field::from(grid);
        if let Some(y) = field.full_rows().checked_ilog2() {
            refuse!(
                "row {} from the top of the stack is full; empty one of its cells",
                u32::from(field.height()) - y
            );
        }
        // No series of games is long enough to reach this number, so the garbage has a stream of its own.
        let garbage_seed = seed.derive(Purpose::Game, u64::MAX).0;
        Ok(Self {
            ruleset,
            stack: Stack { field, garbage_seed, ..Stack::default() },
            tally: Tally::default(),
            is_lost: false,
            last_clear: Clear::default(),
            last_sent: 0,
        })
    }

    fn count_garbage(&mut self) {
        self.tally.garbage_left = (self.ruleset.mode == Mode::Cheese).then(|| self.stack.cheese.left());
    }
}
