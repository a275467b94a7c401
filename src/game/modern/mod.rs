//! The game that people play: tucks, spins, attack and garbage. It deals its pieces with [`crate::game`].
//!
//! ```
//! use stacklab::{game::{Grid, Piece}, game::modern::{Field, Spin, placements}};
//!
//! let field = Field::from(&"##........\n#...######\n##.#######".parse::<Grid>()?);
//! assert!(placements(&field, Piece::T).iter().any(|&(_, spin)| spin == Spin::Full));
//! # Ok::<(), stacklab::Error>(())
//! ```

mod bitmap;
mod clear;
mod field;
mod flood;
mod garbage;
mod generator;
mod keys;
mod matrix;
mod position;
mod stack;

pub use self::{
    clear::{Clear, Spin},
    field::{Field, SHOWN_ROWS},
    garbage::Holes,
    generator::{for_each_placement, perft, placements},
    keys::{Key, Route, Steered, can_lock, route},
    matrix::{Matrix, Tally},
    position::{Position, Queue},
    stack::{Cheese, Lock, Stack},
};
