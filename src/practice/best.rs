//! Personal bests: which games are compared, and by what.

use serde::Serialize;

use super::Practice;
use crate::{
    game::{Ending, Mode, Rules},
    number,
};

/// What the games of one kind are compared by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    /// The time of a sprint.
    FewestSeconds,
    /// The pieces of a dig.
    FewestPieces,
    /// The pieces survived under pressure.
    MostPieces,
    /// The points of free play.
    MostPoints,
}

/// A game, as a try for a personal best.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Attempt {
    /// Games with the same key are compared. Browsers store it, so its spelling is fixed.
    pub key: String,
    /// What they are compared by.
    pub measure: Measure,
    /// Whether all of it was played in one sitting from an empty board, with no hint, undo or agent.
    pub is_unaided: bool,
    /// The result, if it counts. A sprint and a dig must be finished.
    pub value: Option<f64>,
}

impl Practice {
    /// The game as a try for a personal best, if it is a modern one with the usual pieces, preview and hold.
    pub fn attempt(&self) -> Option<Attempt> {
        let rules = Some(self.timeline.rules()).filter(Rules::is_modern)?;
        let Rules { mode, ruleset, pressure, garbage, .. } = rules;
        let totals = self.game.totals();
        let level = self.steering.handling.level_after(0);
        let rate = number::text(pressure);
        let (key, measure, value) = if mode == Mode::Cheese {
            let pieces = (self.game.ending() == Some(Ending::Dug)).then_some(totals.pieces as f64);
            (format!("cheese,garbage={garbage}"), Measure::FewestPieces, pieces)
        } else if self.is_sprint {
            let seconds = self.has_sprinted().then(|| self.effort.rates().seconds);
            (format!("sprint,pressure={rate}"), Measure::FewestSeconds, seconds)
        } else if pressure > 0.0 {
            (
                format!("survival,pressure={rate},level={level}"),
                Measure::MostPieces,
                Some(totals.pieces as f64),
            )
        } else {
            (format!("free,level={level}"), Measure::MostPoints, Some(totals.score as f64))
        };
        let value = value.filter(|&value| self.is_unaided && value > 0.0);
        let key = if ruleset.is_default() { key } else { format!("{key},ruleset={}", ruleset.name()) };
        (rules == Rules { ruleset, pressure, garbage, ..Rules::new(mode) }).then_some(Attempt {
            key,
            measure,
            is_unaided: self.is_unaided,
            value,
        })
    }
}
