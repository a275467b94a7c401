//! What a lock is worth, in attack and in points.

use serde::{Deserialize, Serialize};

use crate::game::{
    Piece, Ruleset,
    ruleset::{Combo, PerfectClear},
};

/// Whether a piece locked as it turned into a tight place. A later variant is worth more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
pub enum Spin {
    /// It did not.
    #[default]
    None,
    /// It is a T, and three corners of its box are blocked. Or the rule set has spins of every piece, and it cannot move.
    Mini,
    /// It is a T, and among those corners are both that it points at, or it used the rule set's kick for a full spin.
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
    /// The piece, if it spun.
    pub spun: Option<Piece>,
    /// Whether this clear and the last are both [difficult](Self::is_difficult).
    pub back_to_back: bool,
    /// If it clears, how many clears came straight before.
    pub combo: u8,
    /// Whether it leaves the field empty.
    pub perfect: bool,
    /// The rows that it sends by breaking a back-to-back chain.
    pub surge: u8,
    /// Whether it clears garbage, if the rule set has a bonus for that.
    #[serde(skip)]
    pub clears_garbage: bool,
    /// The tables that price it.
    #[serde(skip)]
    pub ruleset: Ruleset,
}

impl Clear {
    /// Whether it starts or continues a back-to-back.
    #[inline(always)]
    pub fn is_difficult(&self) -> bool {
        let perfect_counts = matches!(self.ruleset.tables().attack.perfect_clear, PerfectClear::Adds(_));
        self.is_spin_or_tetris() || (self.perfect && perfect_counts)
    }

    #[inline(always)]
    fn is_spin_or_tetris(&self) -> bool {
        self.lines == 4 || (self.lines > 0 && self.spin != Spin::None)
    }

    /// The garbage rows that it sends.
    #[inline(always)]
    pub fn attack(&self) -> u8 {
        if self.lines == 0 { 0 } else { self.attacks().into_iter().fold(0, u8::saturating_add) }
    }

    /// Those rows as the attacks that they are sent in: a surge in three parts, the clear, and a perfect clear.
    pub fn attacks(&self) -> [u8; 5] {
        let table = &self.ruleset.tables().attack;
        let perfect = match table.perfect_clear {
            _ if !self.perfect => 0,
            PerfectClear::Replaces(rows) => return [0, 0, 0, 0, rows],
            PerfectClear::Adds(rows) => rows,
        };
        let back_to_back = if self.back_to_back { table.back_to_back } else { 0 };
        let base = table.by_spin[self.spin as usize][usize::from(self.lines)] + back_to_back;
        let rows = match table.combo {
            Combo::Adds(rows) => base + rows[usize::from(self.combo).min(rows.len() - 1)],
            Combo::Multiplies(steps) => {
                let least = steps.iter().filter(|&&step| self.combo >= step).count();
                (usize::from(base) * (4 + usize::from(self.combo)) / 4).clamp(least, u8::MAX.into()) as u8
            }
        };
        let bonus = if self.clears_garbage && self.is_spin_or_tetris() { table.garbage_bonus } else { 0 };
        let third = ((u16::from(self.surge) + 1) / 3) as u8;
        [third, third, self.surge - 2 * third, rows.saturating_add(bonus), perfect]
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
