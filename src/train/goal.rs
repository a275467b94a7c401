//! What a trainer of weights plays for, and what that makes a game worth.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantNames};

use crate::{
    arena::{GameResult, Sample, Values},
    game::{Mode, Rules},
};

/// What a game is played for.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Goal {
    Lines,
    Score,
    LinesAndPieces,
    Attack,
    Dig,
}

impl Goal {
    /// The pieces that one line is worth in `LinesAndPieces`.
    const PIECES_PER_LINE: f64 = 100.0;
    /// The rows that lasting to the cap is worth. It is under one, so it only parts players that earn the same.
    const ROWS_FOR_LASTING: f64 = 0.5;

    /// The goal of a run that names a mode and no goal.
    pub fn usual(mode: Mode) -> Self {
        match mode {
            Mode::Research => Self::Lines,
            Mode::Modern | Mode::Versus => Self::Attack,
            Mode::Cheese => Self::Dig,
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The game that it is trained in.
    pub fn mode(self) -> Mode {
        match self {
            Self::Attack => Mode::Modern,
            Self::Dig => Mode::Cheese,
            _ => Mode::Research,
        }
    }

    /// The keys whose defaults it changes.
    pub fn defaults(self) -> &'static [(&'static str, &'static str)] {
        const FOR_ATTACK: &str = "landing_height+row_transitions+column_transitions+holes+cumulative_wells+\
            rows_with_holes+bumpiness+attack+burnt_lines+wasted_t+back_to_back+t_slot+slot_lines+ready_rows+excess_height";
        const FOR_DIGGING: &str = "landing_height+lines+row_transitions+column_transitions+holes+cumulative_wells+\
            hole_depth+rows_with_holes+bumpiness+dug+garbage_cover+next_cover+cover_gaps";
        match self {
            Self::Attack => &[("features", FOR_ATTACK), ("cap", "300"), ("test_cap", "500")],
            Self::Dig => &[("features", FOR_DIGGING), ("cap", "1000"), ("test_cap", "1000")],
            _ => &[],
        }
    }

    /// What a game of at most `cap` pieces achieved. Attack and digging count rows for each piece, and a lost game
    /// is charged every piece up to the cap. So any finished dig beats any other, and a shorter one a longer.
    pub fn measure(self, game: &GameResult, rules: &Rules, cap: u64) -> f64 {
        let tally = game.tally.unwrap_or_default();
        let charged = if game.is_dug() { game.pieces.max(1) } else { cap } as f64;
        match self {
            Self::Lines => game.lines as f64,
            Self::Score => game.score as f64,
            Self::LinesAndPieces => Self::PIECES_PER_LINE * game.lines as f64 + game.pieces as f64,
            Self::Attack => tally.attack as f64 / charged,
            Self::Dig => {
                tally.garbage_left.map_or(0.0, |left| rules.garbage.saturating_sub(left).into()) / charged
            }
        }
    }

    /// The [measure](Self::measure) of each of some games of at most `cap` pieces.
    pub fn measures(self, sample: Sample, cap: u64) -> Values {
        let conditions = sample.conditions;
        let most = match self {
            Self::Lines => return sample.lines(),
            Self::Score => conditions.most_points(),
            Self::LinesAndPieces => {
                Self::PIECES_PER_LINE * conditions.most_lines() + conditions.most_pieces()
            }
            Self::Attack | Self::Dig => f64::INFINITY,
        };
        sample.values(most, |game| self.measure(game, &conditions.rules, cap))
    }

    /// What a training game is worth. The first players of a modern run earn nothing, so lasting counts a little.
    pub fn fitness(self, game: &GameResult, rules: &Rules, cap: u64) -> f64 {
        let measure = self.measure(game, rules, cap);
        if self.mode() == Mode::Research || game.is_dug() {
            return measure;
        }
        let share_lasted = game.pieces as f64 / cap as f64;
        measure + Self::ROWS_FOR_LASTING * share_lasted / cap as f64
    }
}

/// How the games of a modern run's final test ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Endings {
    /// Games lost.
    pub lost: usize,
    /// Races dug to the end.
    pub finished: usize,
    /// The mean pieces of those races, or 0 if there are none.
    pub pieces_to_dig: f64,
    /// Its 95% interval.
    pub pieces_ci95: [f64; 2],
}

impl Endings {
    pub(super) fn of(sample: Sample) -> Self {
        let pieces = sample.pieces_to_dig();
        Self {
            lost: sample.count(GameResult::is_lost),
            finished: sample.count(GameResult::is_dug),
            pieces_to_dig: pieces.as_ref().map_or(0.0, |pieces| pieces.mean),
            pieces_ci95: pieces.as_ref().map_or([0.0; 2], Values::ci95),
        }
    }
}
