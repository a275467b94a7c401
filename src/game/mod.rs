//! The rules of the game: no agents, no I/O.

mod board;
mod dealer;
mod goal;
mod grid;
mod mode;
pub mod modern;
pub(crate) mod notation;
mod observation;
mod piece;
mod placement;
mod randomizer;
mod rules;
mod ruleset;
mod sabotage;
pub(crate) mod snapshot;
pub(crate) mod srs;
mod state;
#[cfg(feature = "lab")]
mod stored_rules;
mod totals;
mod turn;

pub use board::{Board, MAX_ROWS, MIN_ROWS, WIDTH};
pub use goal::Goal;
pub use grid::{Grid, MAX_HEIGHT};
pub use mode::Mode;
pub use notation::MAX_BOARD_BYTES;
pub use observation::{Afterstate, Observation, Preview};
pub use piece::{MAX_QUEUE, Piece, Pose};
pub use placement::{Cell, Move, Placement};
pub use randomizer::{Forecast, Randomizer};
pub use rules::{Rules, Scoring};
pub use ruleset::Ruleset;
pub use sabotage::Trouble;
pub use snapshot::Snapshot;
pub use srs::{Direction, Falling, Kicked, Space};
pub use state::{Ending, Game, Start};
#[cfg(feature = "lab")]
pub use stored_rules::{ModeRules, SharedRules, StoredRules};
pub use totals::{Tally, Totals};
pub use turn::{Hand, Layout, Turn};
