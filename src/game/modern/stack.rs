//! A field with all that its locks carry over: the combo, back-to-back and garbage.

use super::{Clear, Field, GarbageState, Holes, SHOWN_ROWS, Spawn, Spin, garbage};
use crate::{
    Result,
    game::{Grid, Mode, Placement, Rules, Ruleset},
    refuse,
};

/// The garbage rows that a cheese race is topped up to after a lock, and after one that clears.
const CHEESE_ROWS: u8 = 9;
const CHEESE_ROWS_AFTER_CLEAR: u8 = 4;

/// The most that [`Stack::surprise`] can be, and what one unexpected piece adds to it.
pub const MAX_SURPRISE: u8 = 24;
const SURPRISE_PER_PIECE: u8 = 4;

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
    /// How many clears in a row were [difficult](Clear::is_difficult), up to the [most](Ruleset::longest_chain) that count.
    pub chain: u8,
    /// The garbage rows that wait to rise.
    pub pending: u16,
    /// What else is known of garbage.
    pub garbage: GarbageState,
    /// The dig, in a cheese race.
    pub cheese: Cheese,
    /// How unfair the recent pieces were. It rises with each that the randomizer could not have dealt, and falls by 1 with
    /// each other piece.
    pub surprise: u8,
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
    /// The part of its attack which cancelled no waiting rows.
    pub sent: u8,
    /// The garbage that rose after it.
    pub risen: Holes,
    /// Whether it lost the game.
    pub is_lost: bool,
}

impl Lock {
    /// The attacks that it sent across, after those that cancelled waiting rows.
    pub fn sent_attacks(&self) -> impl Iterator<Item = u8> {
        let mut cancelled = self.clear.attack() - self.sent;
        let uncancelled = move |rows: u8| {
            let left = rows.saturating_sub(cancelled);
            cancelled -= rows - left;
            (left > 0).then_some(left)
        };
        self.clear.attacks().into_iter().filter_map(uncancelled)
    }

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
        self.combo > 0 || self.chain > 0 || self.pending > 0
    }

    /// Takes note of pieces that the randomizer could not have dealt.
    pub fn add_surprises(&mut self, pieces: u8) {
        self.surprise = (self.surprise + SURPRISE_PER_PIECE * pieces).min(MAX_SURPRISE);
    }

    /// What decides where its next piece appears.
    #[inline(always)]
    pub fn spawn(&self) -> Spawn {
        if self.combo > 0 { Spawn::AfterClear } else { Spawn::Usual }
    }

    /// Adds an attack to the rows that wait.
    #[inline(always)]
    pub fn receive(&mut self, rows: u8, ruleset: Ruleset) {
        if rows > 0 && ruleset.tables().has_clean_garbage {
            self.garbage.end_attack(self.pending);
        }
        self.pending = self.pending.saturating_add(rows.into());
    }

    /// Takes away up to this many waiting rows, from the first.
    #[inline(always)]
    pub fn cancel(&mut self, rows: u16) {
        self.pending = self.pending.saturating_sub(rows);
        self.garbage.forget(rows, self.pending);
    }

    /// Says how many of the lowest rows are garbage, outside a race.
    pub fn set_garbage_rows(&mut self, rows: u8, ruleset: Ruleset) {
        if ruleset.tables().attack.garbage_bonus > 0 {
            self.garbage.rows = rows.min(self.field.height());
        }
    }

    /// Locks a piece, clears rows, and moves the garbage. The research game's rules do only the first two.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn lock(&mut self, placement: Placement, spin: Spin, rules: &Rules) -> Lock {
        self.field.add(placement);
        let cleared = if rules.clearing { self.field.full_rows() } else { 0 };
        self.field.remove(cleared);
        let (lines, spun) = (cleared.count_ones() as u8, (spin != Spin::None).then_some(placement.piece));
        let clear = Clear { lines, spin, spun, ruleset: rules.ruleset, ..Clear::default() };
        let mut lock = Lock { clear, cleared, ..Lock::default() };
        if rules.mode == Mode::Research {
            return lock;
        }

        lock.is_lost = placement.y >= SHOWN_ROWS && rules.ruleset.tables().has_lock_out;
        if cleared == 0 {
            self.combo = 0;
            self.raise_pending(&mut lock, rules.ruleset);
        } else {
            self.count_clear(&mut lock);
            self.cancel_with(&mut lock);
        }
        if rules.mode == Mode::Cheese {
            self.top_up(if cleared == 0 { CHEESE_ROWS } else { CHEESE_ROWS_AFTER_CLEAR }, &mut lock);
        } else if rules.pressure > 0.0 && !self.has_no_new_garbage {
            self.receive(garbage::arrival(self.garbage_seed, self.number, rules.pressure), rules.ruleset);
        }
        self.number += 1;
        if self.number >= rules.ruleset.tables().opener_pieces {
            self.garbage.sent = 0;
        }
        lock
    }

    /// Takes an attack as if it had been waiting at the last lock: it rises, unless that lock cleared.
    #[inline(always)]
    pub fn take_unseen(&mut self, rows: u8, ruleset: Ruleset) -> Lock {
        let mut lock = Lock::default();
        self.receive(rows, ruleset);
        // Each size gets holes of its own, so that no one guess counts for much.
        self.garbage_seed ^= u64::from(rows);
        if self.combo == 0 {
            self.raise_pending(&mut lock, ruleset);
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

    /// Begins a race of `rows` rows, of which up to `present` are already on the field.
    pub fn find_cheese(&mut self, rows: u32, present: u8) {
        let present = rows.min(present.into());
        self.cheese = Cheese { undealt: rows - present, ..Cheese::default() };
        if present > 0 {
            self.set_cheese_rows(present as u8);
        }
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
        let garbage = (lock.cleared & ((1 << self.garbage.rows) - 1)).count_ones() as u8;
        self.garbage.rows -= garbage;
        let clear = &mut lock.clear;
        clear.clears_garbage = garbage + lock.dug > 0;
        clear.combo = self.combo;
        clear.perfect = self.field.height() == 0;
        self.combo = self.combo.saturating_add(1);
        if clear.is_difficult() {
            clear.back_to_back = self.chain > 0;
            self.chain = self.chain.saturating_add(1).min(clear.ruleset.longest_chain());
        } else {
            clear.surge = clear.ruleset.surge(std::mem::take(&mut self.chain));
        }
    }

    /// Cancels waiting rows with a lock's attack.
    #[inline(always)]
    fn cancel_with(&mut self, lock: &mut Lock) {
        lock.sent = lock.clear.attack();
        let is_opener = self.number < lock.clear.ruleset.tables().opener_pieces;
        if self.pending == 0 && !is_opener {
            return;
        }
        for rows in lock.clear.attacks() {
            let used = u16::from(rows).min(self.pending) as u8;
            // The opener helps only a player who is behind.
            let is_doubled = is_opener && self.pending >= self.garbage.sent.into();
            self.cancel(u16::from(rows) << u8::from(is_doubled));
            lock.sent = lock.sent.saturating_sub(used);
            if used < rows {
                self.garbage.sent = self.garbage.sent.saturating_add(rows - used);
                break;
            }
        }
    }

    #[inline(always)]
    fn raise_pending(&mut self, lock: &mut Lock, ruleset: Ruleset) {
        let rows = self.pending.min(garbage::MAX_RISE);
        if rows == 0 {
            return;
        }
        for (row, moving_hole) in (0..).zip(garbage::rise(self.garbage_seed, self.number, rows)) {
            let hole = match ruleset.tables().has_clean_garbage {
                true => *self.garbage.hole.get_or_insert(garbage::attack_hole(
                    self.garbage_seed,
                    self.number,
                    row,
                )),
                false => moving_hole,
            };
            self.cancel(1);
            self.raise(hole, lock);
        }
        self.set_garbage_rows(self.garbage.rows + rows as u8, ruleset);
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
