//! Perfect clears in the Positions view.

use serde::Serialize;

use super::positions;
use crate::{
    Result,
    game::Rules,
    params::{Kind, Param},
    solver::{Answer, MAX_LINES, SolveRun},
};

const LINES: Param = Param {
    key: "lines",
    label: "Within lines",
    help: "The most lines that a perfect clear may take.",
    kind: Kind::Integer { min: 1.0, max: MAX_LINES as f64 },
    default: "4",
};

/// How far a search for perfect clears has got.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct SolveProgress {
    is_done: bool,
    /// An estimate, from 0 to 1.
    share_done: f64,
    /// What has been found so far.
    answer: Answer,
    /// For each of its solutions, the pieces in the order of play.
    orders: Vec<String>,
}

/// Takes the settings of [`positions::read`]. An empty pattern stands for the position's own pieces.
pub fn start(settings: &[(&str, &str)], pattern: &str, lines: &str) -> Result<SolveRun> {
    let setup = positions::read(settings)?.0.setup;
    let own_pieces = setup.start.letters();
    let pattern = if pattern.trim().is_empty() { &own_pieces } else { pattern };
    let rules = Rules { hold: setup.rules.hold || setup.start.held.is_some(), ..setup.rules };
    SolveRun::new(
        &setup.start.grid,
        &pattern.parse()?,
        LINES.kind.parse(LINES.key, lines)?.number() as u8,
        &rules,
    )
}

pub fn advance(run: &mut SolveRun, pause: &mut impl FnMut() -> bool) -> SolveProgress {
    let is_done = run.advance(pause);
    let orders = run.solutions().iter().map(|solution| solution.order()).collect();
    SolveProgress {
        is_done,
        share_done: if is_done { 1.0 } else { run.progress() },
        answer: run.answer(),
        orders,
    }
}

export! {
    fn solveLinesParam() -> Json as "Rust.Param" = LINES;
}

export! {
    class PendingSolve(SolveRun);
    new(position: &Settings, pattern: &str, lines: &str) = position.with(|settings| start(settings, pattern, lines))?;
    fn advance(&mut self) -> Json as "Rust.SolveProgress" = advance(&mut self.0, &mut slice());
}
