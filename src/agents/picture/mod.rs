//! A search as data for a picture. This is what `stacklab analyze --tree` prints and the page draws.

mod row_map;
mod summary;

use serde::Serialize;

pub(crate) use self::summary::summarise;
use super::{
    Step,
    tree::{Formula, IterationReport},
};
use crate::game::{Cell, Piece};

/// A picture lists at most this many nodes, unless its chosen line and last iteration alone need more.
pub const MAX_NODES: usize = 600;

/// A move in the tree, and the position that it leads to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct TreeNode {
    /// Its parent's place in [`Picture::nodes`]. The root's moves have none.
    pub parent: Option<usize>,
    /// Its number among its siblings, which stays the same as the search goes on.
    pub index: usize,
    /// The piece that must be dealt to reach it.
    pub dealt: Piece,
    /// The chance of that piece.
    pub chance: f32,
    /// The piece that lands.
    pub piece: Piece,
    /// Its cells on the present board, as if no row were cleared on the way. None if its line does not fit there.
    pub ghost: Option<[Cell; 4]>,
    /// The move, with the board that it is played on. Only the most visited nodes and those with no `ghost` have it.
    pub step: Option<Step>,
    /// The iterations that went through it or, in a beam, the kept positions that it leads to.
    pub visits: u32,
    /// Its value now.
    pub value: f32,
    /// How much less its line is worth than the best tried move, summed over each turn of the line.
    pub shortfall: f32,
    /// Whether the last iteration added it.
    pub is_new: bool,
    /// How many of its children were visited, but are not listed.
    pub left_out: u32,
}

/// A search at one moment.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Picture {
    /// Iterations so far.
    pub iterations: u32,
    /// Iterations when the search ends.
    pub budget: u32,
    /// Nodes in the whole tree, with the root and those that were never visited.
    pub size: usize,
    /// The root's moves, in the order of the formula's bars; then the most visited nodes, each after its parent.
    pub nodes: Vec<TreeNode>,
    /// How many visited branches are left out, with all that is under them.
    pub left_out: u32,
    /// The nodes of the moves that the search expects to play.
    pub chosen: Vec<usize>,
    /// The nodes that the last iteration passed.
    pub trail: Vec<usize>,
    /// The deepest listed node that each iteration passed. A long search gives only evenly spaced iterations.
    pub growth: Vec<usize>,
    /// How the search selects among the root's moves, if it uses UCT.
    pub formula: Option<Formula>,
    /// The longest of the formula's bars, which is the move that another iteration would try.
    pub next: Option<usize>,
    /// The last iteration, if there has been one.
    pub story: Option<IterationReport>,
}
