//! A line of play that a search has found, with all that each of its moves does.

use serde::Serialize;

use super::{shape::Shape, wording};
use crate::{
    Message,
    agents::{
        Step,
        planning::{Beam, Child, PlannedLine, PlannedPiece},
    },
    game::{
        Mode, Move,
        modern::{Lock, Position, Spin},
    },
};

/// A move of a line, as it is drawn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct LineMove {
    /// The piece, its cells and the board before it.
    #[serde(flatten)]
    pub step: Step,
    /// Whether the dealt piece is held first.
    pub hold: bool,
    /// The name of its clear, if it clears.
    pub clear: Option<Message>,
}

/// A move, with the position before it and its result.
pub struct Ply {
    pub before: Position,
    pub child: Child,
    pub lock: Lock,
}

impl Ply {
    /// The stack that it leaves, before any garbage rises.
    pub fn shape_after(&self) -> Shape {
        let mut stack = self.before.stack;
        stack.field.add(self.child.play.placement);
        stack.field.remove(self.lock.cleared);
        stack.cheese.rows -= self.lock.dug;
        Shape::of(&stack, self.before.rules.ruleset)
    }

    /// Whether the game is lost by it, or because the next piece has no room.
    pub fn loses(&self) -> bool {
        let mut after = self.before;
        after.play(self.child.play, self.child.spin);
        let is_stuck = !after.queue.is_empty() && !after.is_dug() && after.moves().is_empty();
        self.lock.is_lost || is_stuck || sticks_out(&self.before, self.child.play)
    }
}

/// Whether a move locks above the top of a research board, as only a person's can.
pub fn sticks_out(position: &Position, play: Move) -> bool {
    position.rules.mode == Mode::Research && play.placement.top() > position.rules.rows
}

pub struct Line {
    /// There is at least one.
    pub plies: Vec<Ply>,
    /// Its discounted rewards, and the network's value of its end.
    pub worth: f32,
}

impl Line {
    /// Some moves from a position.
    pub fn new(mut position: Position, moves: &[Child], worth: f32) -> Self {
        let ply =
            |&child: &Child| Ply { before: position, child, lock: position.play(child.play, child.spin) };
        Self { plies: moves.iter().map(ply).collect(), worth }
    }

    /// How many of its pieces lead to a perfect clear, if any do.
    pub fn pieces_to_perfect_clear(&self) -> Option<usize> {
        self.plies.iter().position(|ply| ply.lock.clear.perfect).map(|index| index + 1)
    }

    /// The best line of a search that is over, and whose first move was given.
    pub fn best_of(beam: &Beam) -> Self {
        let nodes = beam.nodes();
        let last = beam.layer()[0];
        let moves: Vec<Child> =
            beam.line(last).into_iter().filter_map(|index| Some(nodes[index].origin?.1)).collect();
        Self::new(nodes[0].position, &moves, nodes[last].outlook())
    }

    pub fn first(&self) -> &Ply {
        &self.plies[0]
    }

    /// The first move, with its spin.
    pub fn first_move(&self) -> (Move, Spin) {
        (self.first().child.play, self.first().child.spin)
    }

    /// Whether it ends with the game lost.
    pub fn is_doomed(&self) -> bool {
        self.plies.last().is_some_and(Ply::loses)
    }

    pub fn plan(&self) -> Vec<PlannedPiece> {
        let children: Vec<Child> = self.plies.iter().map(|ply| ply.child).collect();
        // What follows a perfect clear would hide it.
        let children = &children[..self.pieces_to_perfect_clear().unwrap_or(children.len())];
        PlannedLine::new(&self.first().before, children, 1.0).plan
    }

    pub fn shown(&self) -> Vec<LineMove> {
        let show = |Ply { before, child: Child { play, .. }, lock }: &Ply| LineMove {
            step: Step {
                board: before.stack.field.grid(),
                piece: play.placement.piece,
                cells: play.placement.cells(),
            },
            hold: play.hold,
            clear: wording::clear_name(&lock.clear),
        };
        self.plies.iter().map(show).collect()
    }
}
