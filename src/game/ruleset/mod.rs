//! Rule sets: how pieces kick, what counts as a spin, and what a clear is worth. Each is one file of tables.

mod guideline;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};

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
    VariantNames,
)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Ruleset {
    /// The Super Rotation System, three-corner T-spins, and the guideline's attack and points.
    #[default]
    Guideline,
}

impl Ruleset {
    /// Its tables. They are constants, so the move generator can be compiled for them.
    #[inline(always)]
    pub(crate) const fn tables(self) -> &'static Tables {
        match self {
            Self::Guideline => &guideline::TABLES,
        }
    }
}

/// Where a quarter turn tries to put a piece's pivot, in order.
pub(crate) type Kicks = [Offset; 5];

/// One number for each count of lines, from 0 to 4.
type ByLines<T> = [T; 5];

/// All that a rule set decides.
pub(crate) struct Tables {
    /// By piece, then by the rotation that is left, then clockwise and anticlockwise.
    pub kicks: [[[Kicks; 2]; 4]; 7],
    /// What a half turn tries, in order, from the place where the piece turns about its centre.
    pub half_turn_kicks: &'static [Offset],
    /// A T spins if it turns into a place with three corners blocked. After the kick with this index, the spin is never a mini.
    pub full_spin_kick: Option<usize>,
    /// The garbage rows that a lock sends.
    pub attack: Attack,
    /// The points that a lock wins.
    pub points: Points,
}

pub(crate) struct Attack {
    /// With no spin, a mini and a full spin.
    pub by_spin: [ByLines<u8>; 3],
    pub back_to_back: u8,
    /// By the clears that came straight before. The last entry holds for longer combos.
    pub combo: &'static [u8],
    /// It replaces all the rest.
    pub perfect_clear: u8,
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
