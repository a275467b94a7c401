//! Rule sets: how pieces kick, what counts as a spin, and what a clear is worth. Each is one file of tables.

mod guideline;
mod tetrio;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

use super::srs::Offset;

/// A rule set, by its name in settings.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
    VariantNames,
)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Ruleset {
    /// The Super Rotation System, three-corner T-spins, and the guideline's attack and points.
    #[default]
    Guideline,
    /// TETR.IO's league game, without the parts that depend on a clock.
    Tetrio,
}

impl Ruleset {
    /// Its name in settings.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether it is the one that a game has when none is named.
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// Whether pieces other than the T can spin.
    #[inline(always)]
    pub fn has_all_spins(self) -> bool {
        self.tables().has_all_spins
    }

    /// The rows that a back-to-back chain of this length sends when it is broken.
    #[inline(always)]
    pub fn surge(self, chain: u8) -> u8 {
        if self.tables().attack.surge_from.is_some_and(|least| chain >= least) { chain - 1 } else { 0 }
    }

    /// The longest back-to-back chain that is counted. Without a surge, a longer chain is worth no more than 1.
    #[inline(always)]
    pub fn longest_chain(self) -> u8 {
        if self.tables().attack.surge_from.is_some() { u8::MAX } else { 1 }
    }

    /// Its tables. They are constants, so the move generator can be compiled for them.
    #[inline(always)]
    pub(crate) const fn tables(self) -> &'static Tables {
        match self {
            // The condition lets a build without the modern game leave these tables out.
            Self::Tetrio if cfg!(feature = "modern") => &tetrio::TABLES,
            _ => &guideline::TABLES,
        }
    }
}

/// Where a quarter turn tries to put a piece's pivot, in order.
pub(crate) type Kicks = [Offset; 5];
/// The same for a half turn. A shorter list repeats a kick.
pub(crate) type HalfKicks = [Offset; 6];

/// One number for each count of lines, from 0 to 4.
type ByLines<T> = [T; 5];

/// All that a rule set decides.
pub(crate) struct Tables {
    /// By piece, then by the rotation that is left, then clockwise and anticlockwise.
    pub kicks: [[[Kicks; 2]; 4]; 7],
    /// By piece, then by the rotation that is left.
    pub half_kicks: [[HalfKicks; 4]; 7],
    /// Whether agents can turn a piece by half. A person always can.
    pub agents_turn_by_half: bool,
    /// A T spins if it turns into a place with three corners blocked. After the last kick of a quarter turn from one of
    /// these rotations, the spin is never a mini.
    pub last_kick_is_full_spin: [bool; 4],
    /// Whether any piece that cannot move after a turn has made a mini spin.
    pub has_all_spins: bool,
    /// The lowest and the highest row in which a new piece's pivot is tried.
    pub spawn_rows: [u8; 2],
    /// The highest such row when the last lock cleared a line.
    pub highest_spawn_after_clear: u8,
    /// Whether a piece that locks wholly above the rows that show loses the game.
    pub has_lock_out: bool,
    /// Whether all rows of an attack have one hole. Otherwise the hole moves at random.
    pub has_clean_garbage: bool,
    /// For this many pieces an attack can cancel twice its size.
    pub opener_pieces: u64,
    /// The garbage rows that a lock sends.
    pub attack: Attack,
    /// The points that a lock wins.
    pub points: Points,
}

pub(crate) struct Attack {
    /// With no spin, a mini and a full spin.
    pub by_spin: [ByLines<u8>; 3],
    pub back_to_back: u8,
    pub combo: Combo,
    pub perfect_clear: PerfectClear,
    /// What a spin or four lines adds if it clears garbage.
    pub garbage_bonus: u8,
    /// A back-to-back chain of n clears, with n at least this, sends n - 1 rows when it is broken.
    pub surge_from: Option<u8>,
}

/// What the clears that came straight before do to an attack.
pub(crate) enum Combo {
    /// By their number, rows are added. The last entry holds for longer combos.
    Adds(&'static [u8]),
    /// Each adds a quarter of the attack. The attack is at least 1 from the first of these numbers, 2 from the second,
    /// and so on.
    Multiplies(&'static [u8]),
}

pub(crate) enum PerfectClear {
    /// It sends this many rows in all.
    Replaces(u8),
    /// It adds this many rows, and keeps a back-to-back.
    Adds(u8),
}

pub(crate) struct Points {
    /// With no spin, a mini and a full spin.
    pub by_spin: [ByLines<u32>; 3],
    /// What a back-to-back adds to that, in per cent.
    pub back_to_back_percent: u32,
    /// For each clear that came straight before.
    pub combo: u32,
    pub perfect_clear: ByLines<u32>,
}
