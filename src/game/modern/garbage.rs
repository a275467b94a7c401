//! Where garbage comes from. Each draw is a hash of the seed and a count, so a game needs no state for it, and a
//! search that is given another seed guesses the holes to come.

use serde::{Deserialize, Serialize};

use crate::{game::WIDTH, seed::split_mix};

/// The most waiting rows that rise after one lock.
pub(super) const MAX_RISE: u16 = 8;
/// The attacks of `pressure`, all equally likely.
const ATTACKS: [u8; 10] = [1, 1, 1, 2, 4, 5, 5, 5, 7, 10];
const MEAN_ATTACK: f64 = 4.1;
/// In a rise, the hole is drawn again before this many rows in ten.
const REDRAWS_IN_TEN: usize = 3;

/// The purpose of a random draw. Each purpose has its own stream of numbers.
#[derive(Clone, Copy)]
enum Draw {
    Arrival,
    Size,
    Redraw,
    Hole,
    Cheese,
    Sabotage,
}

/// The ends of attacks are kept for this many waiting rows, which a snapshot can hold as one number.
const MARKED_ROWS: u16 = 48;

/// What only some rule sets remember about garbage. Under the others it keeps its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GarbageState {
    /// The garbage rows on the field, which are its lowest. Those of a race are not counted here.
    pub rows: u8,
    /// During the opener, the rows sent so far.
    pub sent: u8,
    /// Bit n is set if waiting row n is the last of its attack, and another attack follows.
    pub attack_ends: u64,
    /// The hole of the first waiting attack, if some of its rows have risen.
    pub hole: Option<u8>,
}

impl GarbageState {
    /// Whether a game with this many waiting rows and this height could be in this state.
    pub fn fits(&self, pending: u16, height: u8) -> bool {
        self.rows <= height
            && self.attack_ends >> pending.saturating_sub(1).min(MARKED_ROWS) == 0
            && self.hole.is_none_or(|x| pending > 0 && usize::from(x) < WIDTH)
    }

    /// Notes that another attack follows the `pending` rows that wait.
    #[inline(always)]
    pub(super) fn end_attack(&mut self, pending: u16) {
        if (1..=MARKED_ROWS).contains(&pending) {
            self.attack_ends |= 1 << (pending - 1);
        }
    }

    /// Forgets the first `rows` waiting rows. `left` rows still wait.
    #[inline(always)]
    pub(super) fn forget(&mut self, rows: u16, left: u16) {
        if left == 0 || self.attack_ends.trailing_zeros() < rows.into() {
            self.hole = None;
        }
        self.attack_ends >>= rows.min(MARKED_ROWS);
    }
}

/// The holes of the rows that rose after one lock, in the order in which they rose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Holes {
    /// Four bits each, the first lowest.
    packed: u64,
    count: u8,
}

impl Holes {
    #[inline(always)]
    pub(super) fn push(&mut self, hole: u8) {
        self.packed |= u64::from(hole) << (4 * self.count);
        self.count += 1;
    }

    #[inline(always)]
    pub(super) fn has_room(self) -> bool {
        u32::from(self.count) < u64::BITS / 4
    }

    /// The column of each.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..self.count).map(move |index| (self.packed >> (4 * index) & 15) as u8)
    }
}

#[inline(always)]
fn below(garbage_seed: u64, draw: Draw, index: u64, bound: usize) -> usize {
    (((split_mix(split_mix(garbage_seed, draw as u64), index) >> 32) * bound as u64) >> 32) as usize
}

/// The rows that arrive after piece `number`.
#[inline(always)]
pub(super) fn arrival(garbage_seed: u64, number: u64, pressure: f64) -> u8 {
    const STEPS: usize = 1 << 24;
    let arrives =
        (below(garbage_seed, Draw::Arrival, number, STEPS) as f64) < pressure / MEAN_ATTACK * STEPS as f64;
    if arrives { ATTACKS[below(garbage_seed, Draw::Size, number, ATTACKS.len())] } else { 0 }
}

/// The holes of a rise of `rows` rows after piece `number`.
pub(super) fn rise(garbage_seed: u64, number: u64, rows: u16) -> impl Iterator<Item = u8> {
    let first = number * u64::from(MAX_RISE);
    let mut hole = 0;
    (first..first + u64::from(rows)).map(move |index| {
        if index == first || below(garbage_seed, Draw::Redraw, index, 10) < REDRAWS_IN_TEN {
            hole = below(garbage_seed, Draw::Hole, index, WIDTH) as u8;
        }
        hole
    })
}

/// The hole of an attack whose first row is number `row` of the rise after piece `number`.
#[inline(always)]
pub(super) fn attack_hole(garbage_seed: u64, number: u64, row: u16) -> u8 {
    below(garbage_seed, Draw::Hole, number * u64::from(MAX_RISE) + u64::from(row), WIDTH) as u8
}

/// The holes of the rows that change number `index` of a game's sabotage raises.
pub(in crate::game) fn sabotage_holes(garbage_seed: u64, index: u64, rows: u8) -> impl Iterator<Item = u8> {
    rise(split_mix(split_mix(garbage_seed, Draw::Sabotage as u64), index), 0, rows.into())
}

/// The hole of the cheese row that is dealt when `undealt` are still to come: any column but that of the one above.
#[inline(always)]
pub(super) fn cheese_hole(garbage_seed: u64, undealt: u32, above: Option<u8>) -> u8 {
    let draw = |bound| below(garbage_seed, Draw::Cheese, undealt.into(), bound) as u8;
    above.map_or_else(|| draw(WIDTH), |above| (above + 1 + draw(WIDTH - 1)) % WIDTH as u8)
}
