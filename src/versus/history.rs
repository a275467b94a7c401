//! The moves of both sides in a match that has no rounds.
//!
//! They are written [packed](super::packing), and can also be read as plain [`Moves`], with a dash wherever the
//! other side goes on. The first side begins: `T030-hI004O020-L120`.

use std::fmt;

use super::{
    Match, Side,
    packing::{self, PlaceIndex},
};
use crate::{
    Result,
    game::{Move, modern::Spin},
    record::{Moves, Timeline},
    refuse,
};

/// A match with no rounds is a draw after this many moves, which still fit in a link.
pub const MAX_MATCH_MOVES: usize = 4000;
const SIDE_CHANGE: char = '-';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PlayedMove {
    pub side: Side,
    pub play: Move,
    pub spin: Spin,
    /// Kept so that a match can be written after every move without being played again.
    pub place: PlaceIndex,
}

/// Both sides' moves, in the order of play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveHistory {
    pub(super) list: Vec<PlayedMove>,
    /// Whether later moves were taken back, to try a turn again.
    pub is_retry: bool,
}

impl MoveHistory {
    /// Reads the moves of a match, and plays them in `state`, which must be at its start.
    pub fn read(text: &str, state: &mut Match) -> Result<Self> {
        let text = text.trim();
        if text.starts_with(|first: char| first.is_ascii_digit()) {
            return packing::unpack(text, state);
        }
        let mut moves = Vec::new();
        for (run, side) in text.split(SIDE_CHANGE).zip(Side::BOTH.into_iter().cycle()) {
            moves.extend(run.parse::<Moves>()?.0.into_iter().map(|(play, spin)| (side, play, spin)));
            if moves.len() > MAX_MATCH_MOVES {
                refuse!("match_too_long", "a match may list at most {max} moves", MAX_MATCH_MOVES);
            }
        }
        let mut history = Self::default();
        for (side, play, spin) in moves {
            state.play_move(side, play, spin)?;
            history.push_last_move(side, state.side(side));
        }
        Ok(history)
    }

    /// Adds the move that has just been played in a side's game.
    pub fn push_last_move(&mut self, side: Side, game: &Timeline) {
        let (turn, play) = game.played(game.pieces() - 1).expect("a match keeps all of its turns");
        let spin = game.now().game.last_lock().clear.spin;
        let place = PlaceIndex::of(turn.game.state(), play.placement, spin);
        self.list.push(PlayedMove { side, play: *play, spin, place });
    }

    /// Each move, with the side that made it.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = (Side, Move, Spin)> {
        self.list.iter().map(|played| (played.side, played.play, played.spin))
    }

    /// Takes back the move that a side made after `pieces` pieces, if it has made it, and all that followed.
    pub fn take_back(&mut self, side: Side, pieces: usize) {
        let own = self.list.iter().enumerate().filter(|(_, played)| played.side == side);
        if let Some(length) = own.map(|(index, _)| index).nth(pieces) {
            self.list.truncate(length);
            self.is_retry = true;
        }
    }
}

impl fmt::Display for MoveHistory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == Self::default() { Ok(()) } else { f.write_str(&packing::pack(self)) }
    }
}
