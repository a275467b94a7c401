//! What a lock is worth, in attack and in points.

use serde::{Deserialize, Serialize};

use crate::game::Ruleset;

/// Whether a T locked as it turned into a tight place. A later variant is worth more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
pub enum Spin {
    /// It did not.
    #[default]
    None,
    /// Three corners of its box are blocked.
    Mini,
    /// Among them are both that it points at, or it used the rule set's kick for a full spin.
    Full,
}

/// All that decides what a lock is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Clear {
    /// Rows cleared, which may be none.
    pub lines: u8,
    /// How the piece arrived.
    pub spin: Spin,
    /// Whether this clear and the last are each a spin or four lines.
    pub back_to_back: bool,
    /// If it clears, how many clears came straight before.
    pub combo: u8,
    /// Whether it leaves the field empty.
    pub perfect: bool,
    /// The tables that price it.
    #[serde(skip)]
    pub ruleset: Ruleset,
}

impl Clear {
    /// Whether it starts or continues a back-to-back.
    #[inline(always)]
    pub fn is_difficult(&self) -> bool {
        self.lines == 4 || (self.lines > 0 && self.spin != Spin::None)
    }

    /// The garbage rows that it sends.
    #[inline(always)]
    pub fn attack(&self) -> u8 {
        let table = &self.ruleset.tables().attack;
        if self.perfect {
            return table.perfect_clear;
        }
        let back_to_back = if self.back_to_back { table.back_to_back } else { 0 };
        let combo = table.combo[usize::from(self.combo).min(table.combo.len() - 1)];
        table.by_spin[self.spin as usize][usize::from(self.lines)] + back_to_back + combo
    }

    /// The points that it wins.
    #[inline(always)]
    pub fn points(&self) -> u32 {
        let (table, lines) = (&self.ruleset.tables().points, usize::from(self.lines));
        let base = table.by_spin[self.spin as usize][lines];
        let back_to_back = if self.back_to_back { base * table.back_to_back_percent / 100 } else { 0 };
        let perfect = if self.perfect { table.perfect_clear[lines] } else { 0 };
        base + back_to_back + table.combo * u32::from(self.combo) + perfect
    }
}
