//! A field with all that its locks carry over: the combo, back-to-back and garbage.

use super::{Clear, Field, Holes, SHOWN_ROWS, Spin, garbage};
use crate::{
    Result,
    game::{Grid, Mode, Placement, Rules},
    refuse,
};

/// The garbage rows that a cheese race is topped up to after a lock, and after one that clears.
const CHEESE_ROWS: u8 = 9;
const CHEESE_ROWS_AFTER_CLEAR: u8 = 4;

/// How far a dig has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cheese {
    /// The garbage rows on the field, which are its lowest.
    pub rows: u8,
    /// The rows that are still to come.
    pub undealt: u32,
    /// The hole of the last row that came.
    pub last_hole: Option<u8>,
}

impl Cheese {
    /// The rows that are still to be dug.
    #[inline(always)]
    pub fn left(&self) -> u32 {
        self.undealt + u32::from(self.rows)
    }
}

/// The state of a game, other than its pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stack {
    /// The filled cells.
    pub field: Field,
    /// How many locks in a row have cleared.
    pub combo: u8,
    /// Whether the last clear was a spin or four lines.
    pub back_to_back: bool,
    /// The garbage rows that wait to rise.
    pub pending: u16,
    /// The dig, in a cheese race.
    pub cheese: Cheese,
    /// The pieces locked so far.
    pub number: u64,
    /// The seed of the garbage to come. A game keeps its own to itself, so an agent's is a guess.
    pub garbage_seed: u64,
    /// Whether `pressure` is switched off. It is in an agent's search, which cannot know when garbage will arrive.
    pub has_no_new_garbage: bool,
}

/// All that one lock did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lock {
    /// The lines, the spin and the combo.
    pub clear: Clear,
    /// The rows that it cleared, as a bitmask.
    pub cleared: u64,
    /// How many of them were cheese.
    pub dug: u8,
    /// The garbage that rose after it.
    pub risen: Holes,
    /// Whether it lost the game.
    pub is_lost: bool,
}

impl Lock {
    /// A lock of the research game, which only clears rows. They are given as a bitmask.
    #[inline]
    pub fn of_rows(cleared: u32) -> Self {
        let clear = Clear { lines: cleared.count_ones() as u8, ..Clear::default() };
        Self { clear, cleared: cleared.into(), ..Self::default() }
    }
}

impl Stack {
    /// The stack that a grid pictures, unless a row of it is full.
    pub fn from_grid(grid: &Grid) -> Result<Self> {
        let field = Field::from(grid);
        if let Some(y) = field.full_rows().checked_ilog2() {
            let row = u32::from(field.height()) - y;
            refuse!("full_row", "row {row} from the top of the stack is full; empty one of its cells", row);
        }
        Ok(Self { field, ..Self::default() })
    }

    /// Whether a combo, a back-to-back or waiting rows bear on the next lock. A picture of the board shows none of them.
    pub fn has_hidden_state(&self) -> bool {
        self.combo > 0 || self.back_to_back || self.pending > 0
    }

    /// Locks a piece, clears rows, and moves the garbage. The research game's rules do only the first two.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn lock(&mut self, placement: Placement, spin: Spin, rules: &Rules) -> Lock {
        self.field.add(placement);
        let cleared = if rules.clearing { self.field.full_rows() } else { 0 };
        self.field.remove(cleared);
        let clear =
            Clear { lines: cleared.count_ones() as u8, spin, ruleset: rules.ruleset, ..Clear::default() };
        let mut lock = Lock { clear, cleared, ..Lock::default() };
        if rules.mode == Mode::Research {
            return lock;
        }

        lock.is_lost = placement.y >= SHOWN_ROWS;
        if cleared == 0 {
            self.combo = 0;
            self.raise_pending(&mut lock);
        } else {
            self.count_clear(&mut lock);
        }
        if rules.mode == Mode::Cheese {
            self.top_up(if cleared == 0 { CHEESE_ROWS } else { CHEESE_ROWS_AFTER_CLEAR }, &mut lock);
        } else if rules.pressure > 0.0 && !self.has_no_new_garbage {
            let arrived = garbage::arrival(self.garbage_seed, self.number, rules.pressure);
            self.pending = self.pending.saturating_add(arrived.into());
        }
        self.number += 1;
        lock
    }

    /// Takes an attack as if it had been waiting at the last lock: it rises, unless that lock cleared.
    #[inline(always)]
    pub fn take_unseen(&mut self, rows: u8) -> Lock {
        let mut lock = Lock::default();
        self.pending = self.pending.saturating_add(rows.into());
        // Each size gets holes of its own, so that no one guess counts for much.
        self.garbage_seed ^= u64::from(rows);
        if self.combo == 0 {
            self.raise_pending(&mut lock);
        }
        lock
    }

    /// Begins a race of `rows` rows, and deals the first.
    pub fn begin_dig(&mut self, rows: u32) -> Lock {
        self.cheese = Cheese { undealt: rows, ..Cheese::default() };
        let mut dealt = Lock::default();
        self.top_up(CHEESE_ROWS, &mut dealt);
        dealt
    }

    /// Begins a race of `rows` rows, of which those under `height` that have one hole each, from the floor up, are
    /// the first.
    pub fn find_cheese(&mut self, rows: u32, height: u8) {
        let holes_in = |y: u8| (0..).zip(self.field.columns).filter(move |(_, column)| column >> y & 1 == 0);
        let present = (0..height).take_while(|&y| holes_in(y).count() == 1).take(rows as usize).count();
        let last_hole = holes_in(0).next().map(|(x, _)| x).filter(|_| present > 0);
        self.cheese = Cheese { rows: present as u8, undealt: rows - present as u32, last_hole };
    }

    /// Says how many of the lowest rows are the garbage of a race.
    pub fn set_cheese_rows(&mut self, rows: u8) {
        self.cheese.rows = rows.min(self.field.height());
        self.cheese.last_hole = self.field.columns.iter().position(|column| column & 1 == 0).map(|x| x as u8);
    }

    #[inline(always)]
    fn count_clear(&mut self, lock: &mut Lock) {
        lock.dug = (lock.cleared & ((1 << self.cheese.rows) - 1)).count_ones() as u8;
        self.cheese.rows -= lock.dug;
        let clear = &mut lock.clear;
        clear.back_to_back = self.back_to_back && clear.is_difficult();
        clear.combo = self.combo;
        clear.perfect = self.field.height() == 0;
        self.back_to_back = clear.is_difficult();
        self.combo = self.combo.saturating_add(1);
        self.pending = self.pending.saturating_sub(clear.attack().into());
    }

    #[inline(always)]
    fn raise_pending(&mut self, lock: &mut Lock) {
        let rows = self.pending.min(garbage::MAX_RISE);
        self.pending -= rows;
        for hole in garbage::rise(self.garbage_seed, self.number, rows) {
            self.raise(hole, lock);
        }
    }

    #[inline(always)]
    fn top_up(&mut self, rows: u8, lock: &mut Lock) {
        // Only a turn that was set up by hand can have more rows due than one lock reports.
        while self.cheese.rows < rows && self.cheese.undealt > 0 && lock.risen.has_room() {
            let hole = garbage::cheese_hole(self.garbage_seed, self.cheese.undealt, self.cheese.last_hole);
            self.cheese = Cheese {
                rows: self.cheese.rows + 1,
                undealt: self.cheese.undealt - 1,
                last_hole: Some(hole),
            };
            self.raise(hole, lock);
        }
    }

    #[inline(always)]
    fn raise(&mut self, hole: u8, lock: &mut Lock) {
        lock.is_lost |= !self.field.rise(hole);
        lock.risen.push(hole);
    }
}
