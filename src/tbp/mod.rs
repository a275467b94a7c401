//! The [Tetris Bot Protocol](https://github.com/tetris-bot-protocol/tbp-spec), from both ends, with no I/O.
//!
//! A [`Bot`] is one of our agents in somebody's front end. A [`Frontend`] lets somebody's bot play one of our games.
//!
//! ```
//! use stacklab::{Seed, tbp::{Bot, FromBot, Frontend, ToBot}, versus::referee};
//!
//! let agent = "greedy".parse()?;
//! let game = referee::open_side(&referee::record(&agent, Default::default(), Seed(7)), stacklab::versus::Side::First, 0)?;
//! let (mut bot, mut frontend) = (Bot::new(&agent, Default::default(), Seed(7))?, Frontend::default());
//! for message in frontend.catch_up(&game) {
//!     bot.handle(message)?;
//! }
//! let Some(FromBot::Suggestion { moves }) = bot.handle(ToBot::Suggest { candidates: None })? else { panic!() };
//! let (play, spin) = frontend.choose(&game, &moves)?;
//! assert!(game.allows(play, spin));
//! # Ok::<(), stacklab::Error>(())
//! ```

mod bot;
mod candidates;
#[cfg(feature = "cli")]
mod command;
mod frontend;
mod lenient;
mod message;
mod moves;
mod start;

#[cfg(feature = "cli")]
pub use self::command::Quoting;
pub use self::{
    bot::Bot,
    candidates::{BotCandidate, CANDIDATES_FEATURE, candidates},
    frontend::Frontend,
    message::{FromBot, MAX_MESSAGE_BYTES, ToBot},
    moves::{BotMove, Location, Orientation},
    start::{RandomizerState, StartPosition},
};
