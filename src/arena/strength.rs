//! How well an agent meets a goal, from played games or from an estimate.

use serde::Serialize;

use super::{Estimate, GameResult, GameSample, survival};
use crate::game::Goal;

/// The curve of an estimate runs between these multiples of the mean, evenly on a log scale.
const CURVE_START: f64 = 0.01;
const CURVE_END: f64 = 5.0;
const CURVE_STEPS: u32 = 30;

/// Where a figure comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Evidence {
    /// Games that were played out.
    Played {
        /// How many.
        games: usize,
        /// How many were stopped at the cap. If any were, the figure is a lower bound.
        capped: usize,
    },
    /// Games that are meant to end at the cap.
    Limited {
        /// How many.
        games: usize,
        /// How many were lost before it. They count with what they had won by then.
        lost: usize,
    },
    /// Cheese races.
    Raced {
        /// How many.
        games: usize,
        /// How many were dug to the end. Only these count.
        finished: usize,
    },
    /// An [`Estimate`].
    Estimated {
        /// Whether it may be far too high, so that only its lower bound holds.
        rough: bool,
    },
}

/// An agent's result on the measure of a goal.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Strength {
    /// Lines a game, points a game, attack a piece, or pieces a finished dig.
    pub mean: f64,
    /// The 95% interval of `mean`. That of survival has no upper end if any game was capped, or if it is
    /// a rough estimate.
    pub ci95: (f64, Option<f64>),
    /// Where the figures come from.
    pub evidence: Evidence,
    /// Whether every seed gives the same game, so that there is no luck in the figure.
    pub is_exact: bool,
    /// For survival, `[lines, share of games that get past them]`, with the lines rising.
    pub survival: Vec<[f64; 2]>,
}

impl Strength {
    /// The strength that some games show, unless none of them counts.
    pub fn of(goal: Goal, sample: GameSample) -> Option<Self> {
        let (games, is_exact) = (sample.games.len(), sample.conditions.is_exact);
        let limited = Evidence::Limited { games, lost: sample.count(GameResult::is_lost) };
        let (values, evidence) = match goal {
            _ if games == 0 => return None,
            Goal::Survive => {
                return Some(Self {
                    mean: sample.lines().mean,
                    ci95: sample.played_out_ci95(),
                    evidence: Evidence::Played { games, capped: sample.count(|game| game.capped) },
                    is_exact,
                    survival: survival(sample.games),
                });
            }
            Goal::Score => (sample.points(), limited),
            Goal::Attack => (sample.attack_per_piece(), limited),
            Goal::Dig => (
                sample.pieces_to_dig()?,
                Evidence::Raced { games, finished: sample.count(GameResult::is_dug) },
            ),
        };
        let [low, high] = values.ci95();
        Some(Self { mean: values.mean, ci95: (low, Some(high)), evidence, is_exact, survival: Vec::new() })
    }
}

impl From<Estimate> for Strength {
    /// A long game is as likely to be lost at one time as at another, so its length is exponential.
    fn from(Estimate { mean_lines, ci95: [low, high], rough }: Estimate) -> Self {
        let point = |step| {
            let progress = f64::from(step) / f64::from(CURVE_STEPS);
            let multiple = CURVE_START * libm::pow(CURVE_END / CURVE_START, progress);
            [multiple * mean_lines, libm::exp(-multiple)]
        };
        let survival = (0..=CURVE_STEPS).map(point).collect();
        let ci95 = (low, high.is_finite().then_some(high));
        Self { mean: mean_lines, ci95, evidence: Evidence::Estimated { rough }, is_exact: false, survival }
    }
}
