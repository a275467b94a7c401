//! What a planner expects of a move.

use serde::Serialize;

use super::Child;
use crate::{
    agents::Step,
    game::{
        Cell, MAX_HEIGHT, Mode, Move, Piece,
        modern::{Position, Spin},
    },
};

/// A piece of a plan, where it would lie on the present board if no row were cleared on the way.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct PlannedPiece {
    /// The piece.
    pub piece: Piece,
    /// Its cells.
    pub cells: [Cell; 4],
}

impl PlannedPiece {
    /// The pieces of a line of moves. One that lies in garbage which has yet to rise is left out.
    pub fn of_line(position: &Position, moves: impl Iterator<Item = (Move, Spin)>) -> Vec<Self> {
        let mut stack = position.stack;
        let mut pieces = Vec::new();
        // The row of the present board that each row has come from.
        let mut origins: Vec<Option<u8>> = (0..2 * MAX_HEIGHT).map(Some).collect();
        for (Move { placement, .. }, spin) in moves {
            let cells = placement.cells().map(|[x, y]| Some([x, origins[usize::from(y)]?]));
            if let [Some(a), Some(b), Some(c), Some(d)] = cells {
                pieces.push(Self { piece: placement.piece, cells: [a, b, c, d] });
            }
            let lock = stack.lock(placement, spin, &position.rules);
            (0..MAX_HEIGHT)
                .rev()
                .filter(|y| lock.cleared >> y & 1 == 1)
                .for_each(|y| _ = origins.remove(y.into()));
            lock.risen.iter().for_each(|_| origins.insert(0, None));
        }
        pieces
    }
}

/// The best line that was found after one move. The move's value is the sum of the four numbers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct PlannedLine {
    /// What the move itself earns.
    pub reward: f32,
    /// What the rest of the line earns, discounted.
    pub planned: f32,
    /// The network's value of the line's end, discounted. It includes each move's [adjustment](Child::adjustment).
    /// In a race, at most the rows that are left there.
    pub beyond: f32,
    /// In a race, the part of the value that is not rows. The search gives it so that a sooner finish is better.
    pub finish_bonus: f32,
    /// The pieces that follow the move.
    pub plan: Vec<PlannedPiece>,
}

impl PlannedLine {
    /// Sums up a line of moves from a position.
    pub(crate) fn new(position: &Position, line: &[Child], discount: f32) -> Self {
        let plan = PlannedPiece::of_line(position, line.iter().map(|child| (child.play, child.spin)))
            .into_iter()
            .skip(1)
            .collect();
        let mut planned_line = Self { reward: 0.0, planned: 0.0, beyond: 0.0, finish_bonus: 0.0, plan };
        let mut position = *position;
        let mut weight = 1.0;
        let mut adjustments = 0.0;
        for (index, child) in line.iter().enumerate() {
            if index == 0 {
                planned_line.reward = child.reward;
            } else {
                planned_line.planned += weight * child.reward;
            }
            adjustments += weight * child.adjustment;
            weight *= discount;
            planned_line.beyond = weight * child.value + adjustments;
            position.play(child.play, child.spin);
        }
        if position.rules.mode == Mode::Cheese {
            let rows = planned_line.beyond.min(weight * position.stack.cheese.left() as f32);
            planned_line.finish_bonus = planned_line.beyond - rows;
            planned_line.beyond = rows;
        }
        planned_line
    }

    /// The value of the move.
    pub fn value(&self) -> f32 {
        self.reward + self.planned + (self.beyond + self.finish_bonus)
    }
}

pub(super) fn step(position: &Position, play: Move) -> Step {
    Step { board: position.stack.field.grid(), piece: play.placement.piece, cells: play.placement.cells() }
}

/// Each move of a line, on the board that it is played on.
pub(super) fn steps(position: &Position, line: &[Child]) -> Vec<Step> {
    let play = |position: &mut Position, child: &Child| {
        let step = step(position, child.play);
        position.play(child.play, child.spin);
        Some(step)
    };
    line.iter().scan(*position, play).collect()
}
