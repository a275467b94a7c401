//! What a lock is worth, in attack and in points.

use serde::{Deserialize, Serialize};

/// By lines cleared. A mini attacks as a plain clear does.
const PLAIN_ATTACK: [u8; 5] = [0, 0, 1, 2, 4];
const SPIN_ATTACK: [u8; 5] = [0, 2, 4, 6, 6];
/// By the clears that came straight before.
const COMBO_ATTACK: [u8; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const PERFECT_CLEAR_ATTACK: u8 = 10;

const PLAIN_POINTS: [u32; 5] = [0, 100, 300, 500, 800];
const MINI_POINTS: [u32; 5] = [100, 200, 400, 400, 400];
const SPIN_POINTS: [u32; 5] = [400, 800, 1200, 1600, 1600];
const PERFECT_CLEAR_POINTS: [u32; 5] = [0, 800, 1200, 1800, 2000];
const COMBO_POINTS: u32 = 50;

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
    /// Among them are both that it points at, or it used the fifth kick.
    Full,
}

/// All that decides what a lock is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[non_exhaustive]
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
        if self.perfect {
            return PERFECT_CLEAR_ATTACK;
        }
        let table = if self.spin == Spin::Full { SPIN_ATTACK } else { PLAIN_ATTACK };
        let combo = COMBO_ATTACK[usize::from(self.combo).min(COMBO_ATTACK.len() - 1)];
        table[usize::from(self.lines)] + u8::from(self.back_to_back) + combo
    }

    /// The points that it wins.
    #[inline(always)]
    pub fn points(&self) -> u32 {
        let lines = usize::from(self.lines);
        let base = match self.spin {
            Spin::None => PLAIN_POINTS[lines],
            Spin::Mini => MINI_POINTS[lines],
            Spin::Full => SPIN_POINTS[lines],
        };
        let back_to_back = if self.back_to_back { base / 2 } else { 0 };
        let perfect = if self.perfect { PERFECT_CLEAR_POINTS[lines] } else { 0 };
        base + back_to_back + COMBO_POINTS * u32::from(self.combo) + perfect
    }
}
