//! The rules of a match. Whoever chooses the moves owns the two timelines, and calls these functions between moves.
//!
//! ```
//! use stacklab::{Seed, agents::{Player, SearchStatus}, versus::{MatchOutcome, Side, referee}};
//!
//! let agents = ["greedy".parse()?, "random".parse()?];
//! let [mut first, mut second] = referee::open_sides(&agents, Default::default(), Seed(7), 1)?;
//! let mut players = [&first, &second].map(|side| Player::new(&side.now().agent, Seed(7)));
//! while referee::outcome_after_round([&first, &second]).is_none() {
//!     for (side, player) in [&mut first, &mut second].into_iter().zip(&mut players) {
//!         match side.ask(player, &mut || false) {
//!             SearchStatus::Play(play) => side.play(play),
//!             _ => side.lose(),
//!         }
//!     }
//!     referee::end_round([&mut first, &mut second]);
//! }
//! assert_eq!(referee::outcome([&first, &second]), Some(MatchOutcome::Won(Side::First)));
//! # Ok::<(), stacklab::Error>(())
//! ```

use serde::{Deserialize, Serialize};

use crate::{
    Result, Seed,
    agents::{AgentSpec, Player, SearchStatus},
    game::{Mode, Rules, Ruleset},
    record::{Record, Timeline},
};

/// A match in rounds is a draw after this many.
pub const MAX_ROUNDS: u64 = 2000;

/// One of the two players of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// That of `agent`.
    First,
    /// That of `rival`.
    Second,
}

impl Side {
    /// Both, in the order of every pair that this module takes or gives.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
pub enum MatchOutcome {
    /// The other side lost.
    Won(Side),
    /// Both lost in one round, or neither did in [`MAX_ROUNDS`].
    Draw,
}

/// The rules of a match. Only the rule set can be chosen.
pub fn rules(ruleset: Ruleset) -> Rules {
    Rules { ruleset, ..Rules::new(Mode::Versus) }
}

/// One side's game before any move.
pub fn record(agent: &AgentSpec, ruleset: Ruleset, seed: Seed) -> Record {
    Record::new(rules(ruleset), agent.clone(), seed)
}

/// Opens one side's game. Each side has holes of its own, or two equal agents would mirror each other for ever.
pub fn open_side(record: &Record, side: Side, kept: usize) -> Result<Timeline> {
    Timeline::open(&Record { is_second_side: side == Side::Second, ..record.clone() }, kept)
}

/// Opens both games of a new match. The last `kept` moves of each can be gone back to.
pub fn open_sides(
    [first, second]: &[AgentSpec; 2],
    ruleset: Ruleset,
    seed: Seed,
    kept: usize,
) -> Result<[Timeline; 2]> {
    Ok([
        open_side(&record(first, ruleset, seed), Side::First, kept)?,
        open_side(&record(second, ruleset, seed), Side::Second, kept)?,
    ])
}

/// Asks a player for a move without showing it the waiting garbage, which a bot cannot be told about either.
pub fn ask_without_pending(
    side: &Timeline,
    player: &mut Player,
    pause: &mut impl FnMut() -> bool,
) -> SearchStatus {
    let Some(turn) = side.turn() else { return SearchStatus::OutOfPieces };
    player.begin(&turn.without_pending());
    player.resume(pause)
}

/// Call this after a move. What is left of its attack joins the other side's waiting rows, and a side with no room loses.
pub fn pass_attack(attacker: &mut Timeline, defender: &mut Timeline) {
    attacker.now().game.last_lock().sent_attacks().for_each(|rows| defender.receive(rows));
    if attacker.has_no_room() {
        attacker.lose();
    }
}

/// Call this after a round, in which each side has locked a piece or lost. Its attacks cross without cancelling each other.
pub fn end_round([first, second]: [&mut Timeline; 2]) {
    pass_attack(first, second);
    pass_attack(second, first);
}

/// How the match has ended, if a side has lost.
pub fn outcome(sides: [&Timeline; 2]) -> Option<MatchOutcome> {
    match sides.map(|side| side.ending().is_some()) {
        [false, false] => None,
        [false, true] => Some(MatchOutcome::Won(Side::First)),
        [true, false] => Some(MatchOutcome::Won(Side::Second)),
        [true, true] => Some(MatchOutcome::Draw),
    }
}

/// The outcome after a round. At [`MAX_ROUNDS`] it is a draw.
pub fn outcome_after_round(sides: [&Timeline; 2]) -> Option<MatchOutcome> {
    outcome(sides).or((sides[0].pieces() >= MAX_ROUNDS).then_some(MatchOutcome::Draw))
}

/// The outcome after a move of a match with no rounds. At [`MAX_MATCH_MOVES`](super::MAX_MATCH_MOVES) it is a draw.
pub fn outcome_after_move(sides: [&Timeline; 2]) -> Option<MatchOutcome> {
    let history = sides[0].pieces() + sides[1].pieces();
    outcome(sides).or((history >= super::MAX_MATCH_MOVES as u64).then_some(MatchOutcome::Draw))
}
