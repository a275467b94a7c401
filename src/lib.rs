//! Tetris AIs that can be watched, explained, tuned and trained.
//!
//! ```
//! use stacklab::{Seed, agents::Player, game::{Game, Rules}};
//!
//! let mut game = Game::new(Rules::with_rows(10), Seed(7));
//! let mut player = Player::new(&"greedy:weights=dt10".parse()?, Seed(7));
//! while game.totals().pieces < 100 {
//!     let Some(play) = player.decide(&mut game) else { break };
//!     game.play(play);
//! }
//! assert!(game.totals().lines >= 30);
//! # Ok::<(), stacklab::Error>(())
//! ```
//!
//! Imports point one way: [`game`], [`eval`], [`agents`], [`record`], [`arena`] and [`session`], then
//! `train`, `versus`, `practice` and `tbp`.

pub mod agents;
pub mod arena;
mod error;
pub mod eval;
#[cfg(feature = "formats")]
pub mod formats;
pub mod game;
mod hash;
mod message;
mod number;
#[cfg(any(test, target_arch = "wasm32"))]
mod page;
mod parallel;
pub mod params;
#[cfg(feature = "lab")]
pub mod practice;
mod random;
pub mod record;
mod seed;
pub mod session;
#[cfg(feature = "modern")]
pub mod solver;
#[cfg(feature = "lab")]
pub mod tbp;
#[cfg(feature = "lab")]
pub mod train;
#[cfg(feature = "modern")]
pub mod versus;

pub use error::{Error, Result, abridged, counted, quoted};
pub use message::{Argument, Message, Template, ToArgument};
pub use parallel::map_in_order;
pub use random::Random;
pub use seed::{Purpose, Seed};
