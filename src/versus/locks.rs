//! The order of the locks in a match that has no rounds.
//!
//! They are written [packed](super::packing), and can also be read as plain [`Moves`], with a dash wherever the
//! other side goes on. The first side begins: `T030-hI004O020-L120`.

use std::fmt;

use super::{
    Match, Side,
    packing::{self, Choice},
};
use crate::{
    Result,
    game::{Move, modern::Spin},
    record::{Moves, Timeline},
    refuse,
};

/// A match with no rounds is a draw after this many locks, which still fit in a link.
pub const MAX_LOCKS: usize = 4000;
const TURNOVER: char = '-';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lock {
    pub side: Side,
    pub play: Move,
    pub spin: Spin,
    /// Kept so that a match can be written after every lock without being played again.
    pub choice: Choice,
}

/// Both sides' moves, in the order of play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Locks {
    pub(super) list: Vec<Lock>,
    /// Whether later moves were taken back, to try a turn again.
    pub is_retry: bool,
}

impl Locks {
    /// Reads the moves of a match, and plays them on its `table`, which has had none.
    pub fn read(text: &str, table: &mut Match) -> Result<Self> {
        let text = text.trim();
        if text.starts_with(|first: char| first.is_ascii_digit()) {
            return packing::unpack(text, table);
        }
        let mut moves = Vec::new();
        for (run, side) in text.split(TURNOVER).zip(Side::BOTH.into_iter().cycle()) {
            moves.extend(run.parse::<Moves>()?.0.into_iter().map(|(play, spin)| (side, play, spin)));
            if moves.len() > MAX_LOCKS {
                refuse!("match_too_long", "a match may list at most {max} moves", MAX_LOCKS);
            }
        }
        let mut locks = Self::default();
        for (side, play, spin) in moves {
            table.lock(side, play, spin)?;
            locks.push_last_move(side, table.side(side));
        }
        Ok(locks)
    }

    /// Adds the move that has just been played in a side's game.
    pub fn push_last_move(&mut self, side: Side, game: &Timeline) {
        let (turn, play) = game.played(game.pieces() - 1).expect("a match keeps all of its turns");
        let spin = game.now().game.last_lock().clear.spin;
        let choice = Choice::of(turn.game.state(), play.placement, spin);
        self.list.push(Lock { side, play: *play, spin, choice });
    }

    /// Each move, with the side that made it.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = (Side, Move, Spin)> {
        self.list.iter().map(|lock| (lock.side, lock.play, lock.spin))
    }

    /// Takes back the move that a side made after `pieces` pieces, if it has made it, and all that followed.
    pub fn take_back(&mut self, side: Side, pieces: usize) {
        let own = self.list.iter().enumerate().filter(|(_, lock)| lock.side == side);
        if let Some(length) = own.map(|(index, _)| index).nth(pieces) {
            self.list.truncate(length);
            self.is_retry = true;
        }
    }
}

impl fmt::Display for Locks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == Self::default() { Ok(()) } else { f.write_str(&packing::pack(self)) }
    }
}
