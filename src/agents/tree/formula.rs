//! The UCT formula with its present numbers, which the page draws as a bar for each of the root's moves.

use serde::Serialize;

use crate::{Message, game::Move};

/// `value + scale × C × √(ln(N + head_start) / (n + head_start))`, where N is the root's visits and n a move's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Formula {
    /// The exploration constant C, as it was set.
    pub c: f64,
    /// How much value one unit of C stands for.
    pub scale: f64,
    /// The visits that every move is taken to have had already: 1, or 0 if untried moves go first.
    pub head_start: u32,
    /// The root's visits, N.
    pub visits: u32,
    /// What a value is, as a noun phrase.
    pub value_is: Message,
    /// One for each move that can be selected, in the order that breaks ties.
    pub bars: Vec<Bar>,
}

impl Formula {
    /// The textbook's form, with a scale of 1 and no head start.
    pub fn new(c: f64, visits: u32, value_is: Message, bars: Vec<Bar>) -> Self {
        Self { c, scale: 1.0, head_start: 0, visits, value_is, bars }
    }
}

/// One of the root's moves in a [`Formula`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Bar {
    /// The move.
    #[serde(skip)]
    pub play: Move,
    /// Its [`Branch::index`](crate::agents::Branch::index), if it has a node yet.
    #[serde(skip)]
    pub branch: Option<usize>,
    /// Its visits, n.
    pub visits: u32,
    /// Its value.
    pub value: f64,
    /// Its exploration bonus. None stands for infinity: the move is untried, so it goes first.
    pub bonus: Option<f64>,
    /// Value plus bonus, rounded as the search rounds it.
    #[serde(skip)]
    pub total: f64,
}

impl Bar {
    /// A move that has no node yet.
    pub(super) fn untried(play: Move) -> Self {
        Self { play, branch: None, visits: 0, value: 0.0, bonus: None, total: f64::INFINITY }
    }
}
