//! What a series of games says about an agent.

use serde::Serialize;

use super::{GameResult, GameSample, GameValues};
use crate::game::{MAX_ROWS, Mode, WIDTH};

/// One row of `stacklab arena`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Summary {
    /// The agent's spec.
    pub agent: String,
    /// Games played.
    pub games: usize,
    /// Games stopped at the cap. If there are any, the means are too low.
    pub capped: usize,
    /// Pieces placed in all games.
    pub pieces: u64,
    /// Lines a game.
    pub mean_lines: f64,
    /// The 95% interval of `mean_lines`, in which a capped game counts as it stood.
    pub ci95: [f64; 2],
    /// Points a game.
    pub mean_score: f64,
    /// Holes in the last board.
    pub mean_holes: f64,
    /// The 95% interval of `mean_holes`.
    pub holes_ci95: [f64; 2],
    /// Rows with holes in the last board.
    pub mean_rows_with_holes: f64,
    /// The 95% interval of `mean_rows_with_holes`.
    pub rows_with_holes_ci95: [f64; 2],
    /// The 95% interval of the lines of a game that is played out. It has no upper end if any game was capped.
    pub lines_ci95: (f64, Option<f64>),
    /// Pieces a game.
    pub mean_pieces: f64,
    /// The 95% interval of `mean_pieces`.
    pub pieces_ci95: [f64; 2],
    /// The 95% interval of the points a game.
    pub score_ci95: [f64; 2],
    /// Total attack over total pieces. The research game has none.
    pub attack_per_piece: f64,
    /// The 95% interval of `attack_per_piece`.
    pub attack_ci95: [f64; 2],
    /// In a cheese race, the games that were dug to the end.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub finished: Option<usize>,
    /// The pieces that those took, if there were any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub pieces_to_dig: Option<f64>,
    /// The 95% interval of `pieces_to_dig`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub dig_ci95: Option<[f64; 2]>,
    /// Whether every seed gives the same game, so that each interval is a single value.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub exact: bool,
}

impl Summary {
    /// Sums up an agent's games.
    pub fn new(agent: String, sample: GameSample) -> Self {
        let rules = sample.conditions.rules;
        let rows = f64::from(if rules.is_modern() { MAX_ROWS } else { rules.rows });
        let holes = sample.values(rows * WIDTH as f64, |game| game.holes.into());
        let rows_with_holes = sample.values(rows, |game| game.rows_with_holes.into());
        let (lines, pieces, points) = (sample.lines(), sample.pieces(), sample.points());
        let (attack, dig) = (sample.attack_per_piece(), sample.pieces_to_dig());
        Self {
            agent,
            games: sample.games.len(),
            capped: sample.count(|game| game.capped),
            pieces: sample.games.iter().fold(0, |sum, game| game.pieces.saturating_add(sum)),
            mean_lines: lines.mean,
            ci95: lines.ci95(),
            mean_score: points.mean,
            mean_holes: holes.mean,
            holes_ci95: holes.ci95(),
            mean_rows_with_holes: rows_with_holes.mean,
            rows_with_holes_ci95: rows_with_holes.ci95(),
            lines_ci95: sample.played_out_ci95(),
            mean_pieces: pieces.mean,
            pieces_ci95: pieces.ci95(),
            score_ci95: points.ci95(),
            attack_per_piece: attack.mean,
            attack_ci95: attack.ci95(),
            finished: (rules.mode == Mode::Cheese).then(|| sample.count(GameResult::is_dug)),
            pieces_to_dig: dig.as_ref().map(|dig| dig.mean),
            dig_ci95: dig.as_ref().map(GameValues::ci95),
            exact: sample.conditions.is_exact,
        }
    }
}

/// The Kaplan-Meier curve, as `[lines, share of games that get past them]` in at most about 200 points.
/// A capped game counts as alive for as long as it was watched.
pub fn survival(results: &[GameResult]) -> Vec<[f64; 2]> {
    let mut games: Vec<(u64, bool)> = results.iter().map(|game| (game.lines, game.capped)).collect();
    games.sort_unstable();
    let mut curve: Vec<[f64; 2]> = Vec::new();
    let (mut alive, mut left) = (1.0, games.len());
    for equals in games.chunk_by(|a, b| a.0 == b.0) {
        alive *= 1.0 - equals.iter().filter(|(_, capped)| !capped).count() as f64 / left as f64;
        left -= equals.len();
        if left == 0 || curve.last().is_none_or(|&[_, shown]| shown - alive >= 0.005) {
            curve.push([equals[0].0 as f64, alive]);
        }
    }
    curve
}
