//! The rules of the game: no agents, no I/O.

mod board;
mod grid;
pub mod modern;
pub(crate) mod notation;
mod piece;
mod placement;
mod position;
mod randomizer;
mod rules;
mod ruleset;
pub(crate) mod snapshot;
pub(crate) mod srs;
mod state;
mod text;
mod totals;

pub use board::{Board, MAX_ROWS, MIN_ROWS, WIDTH};
pub use grid::{Grid, MAX_HEIGHT};
pub use notation::MAX_BOARD_BYTES;
pub use piece::{MAX_QUEUE, Piece, Pose};
pub use placement::{Cell, Move, Placement};
pub use position::{Observation, Position, Preview};
pub use randomizer::{Forecast, Randomizer};
pub use rules::{Rules, Scoring};
pub use ruleset::{Mode, Ruleset};
pub use snapshot::Snapshot;
pub use srs::{Direction, Falling, Kicked, Space};
pub use state::{Game, Start};
pub use text::decode_text;
pub use totals::Totals;
