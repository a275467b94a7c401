//! The fitness of a game, for each goal of a trainer of weights.

use crate::{
    arena::{GameResult, GameSample, GameValues},
    game::{Goal, Mode, Rules},
};

/// How a trainer turns a game into a number, where higher is better. It is the `goal` of a trainer's spec.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fitness {
    pub goal: Goal,
    /// Whether the pieces of a game count too, as in `lines_and_pieces`. Only survival has this form.
    pub counts_pieces: bool,
}

impl Fitness {
    /// The values of a spec's `goal`.
    pub const NAMES: [&str; 5] = ["lines", "score", "lines_and_pieces", "attack", "dig"];
    /// The pieces that one line is worth in `lines_and_pieces`.
    const PIECES_PER_LINE: f64 = 100.0;
    /// The bonus, in rows, for lasting to the cap. It is under one row, so it only breaks ties.
    const ROWS_FOR_LASTING: f64 = 0.5;

    /// The fitness with one of [`Self::NAMES`].
    pub fn named(name: &str) -> Self {
        Self { goal: name.parse().unwrap_or(Goal::Survive), counts_pieces: name == "lines_and_pieces" }
    }

    /// The fitness of a run that names a mode and no goal.
    pub fn usual(mode: Mode) -> Self {
        Self { goal: Goal::usual(mode), counts_pieces: false }
    }

    pub fn name(self) -> &'static str {
        match self.goal {
            Goal::Survive if self.counts_pieces => "lines_and_pieces",
            Goal::Survive => "lines",
            goal => goal.name(),
        }
    }

    /// The mode of the training games.
    pub fn mode(self) -> Mode {
        self.goal.modes()[0]
    }

    /// The parameters that have other defaults for this goal, with those defaults.
    pub fn defaults(self) -> &'static [(&'static str, &'static str)] {
        const FOR_ATTACK: &str = "landing_height+row_transitions+column_transitions+holes+cumulative_wells+\
            rows_with_holes+bumpiness+attack+burnt_lines+wasted_t+back_to_back+t_slot+slot_lines+ready_rows+excess_height";
        const FOR_DIGGING: &str = "landing_height+lines+row_transitions+column_transitions+holes+cumulative_wells+\
            hole_depth+rows_with_holes+bumpiness+dug+garbage_cover+next_cover+cover_gaps";
        match self.goal {
            Goal::Attack => &[("features", FOR_ATTACK), ("cap", "300"), ("test_cap", "500")],
            Goal::Dig => &[("features", FOR_DIGGING), ("cap", "1000"), ("test_cap", "1000")],
            _ => &[],
        }
    }

    /// The result of a game of at most `cap` pieces. Attack and digging count rows per piece, and a lost game counts as
    /// `cap` pieces. So any finished race beats any unfinished one, and a shorter race beats a longer one.
    pub fn measure(self, game: &GameResult, rules: &Rules, cap: u64) -> f64 {
        let tally = game.tally.unwrap_or_default();
        let charged = if game.is_dug() { game.pieces.max(1) } else { cap } as f64;
        match self.goal {
            Goal::Survive if self.counts_pieces => {
                Self::PIECES_PER_LINE * game.lines as f64 + game.pieces as f64
            }
            Goal::Survive => game.lines as f64,
            Goal::Score => game.score as f64,
            Goal::Attack => tally.attack as f64 / charged,
            Goal::Dig => {
                tally.garbage_left.map_or(0.0, |left| rules.garbage.saturating_sub(left).into()) / charged
            }
        }
    }

    /// The [measure](Self::measure) of each of some games of at most `cap` pieces.
    pub fn measures(self, sample: GameSample, cap: u64) -> GameValues {
        let conditions = sample.conditions;
        let most = match self.goal {
            Goal::Survive if self.counts_pieces => {
                Self::PIECES_PER_LINE * conditions.most_lines() + conditions.most_pieces()
            }
            Goal::Survive => return sample.lines(),
            Goal::Score => conditions.most_points(),
            Goal::Attack | Goal::Dig => f64::INFINITY,
        };
        sample.values(most, |game| self.measure(game, &conditions.rules, cap))
    }

    /// The fitness of a training game. The first players of a modern run earn nothing, so lasting gets a small bonus.
    pub fn of_game(self, game: &GameResult, rules: &Rules, cap: u64) -> f64 {
        let measure = self.measure(game, rules, cap);
        if self.mode() == Mode::Research || game.is_dug() {
            return measure;
        }
        let share_lasted = game.pieces as f64 / cap as f64;
        measure + Self::ROWS_FOR_LASTING * share_lasted / cap as f64
    }
}
