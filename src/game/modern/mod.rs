//! The game that people play: tucks, spins, attack and garbage.
//!
//! ```
//! use stacklab::game::{Grid, Piece, Ruleset, modern::{Field, Spin, placements}};
//!
//! let field = Field::from(&"##........\n#...######\n##.#######".parse::<Grid>()?);
//! assert!(placements(&field, Piece::T, Ruleset::Guideline).iter().any(|&(_, spin)| spin == Spin::Full));
//! # Ok::<(), stacklab::Error>(())
//! ```

mod bitmap;
mod clear;
mod field;
mod flood;
mod garbage;
mod generator;
mod keys;
mod position;
mod stack;

pub(super) use self::garbage::sabotage_holes;
pub use self::{
    clear::{Clear, Spin},
    field::{Field, SHOWN_ROWS, Spawn},
    garbage::{GarbageState, Holes},
    generator::{perft, placements, placements_from},
    keys::{Key, Route, Steered, can_lock, route},
    position::{Position, Queue},
    stack::{Cheese, Lock, MAX_SURPRISE, Stack},
};
