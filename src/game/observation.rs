//! A turn of straight drops, in the small form that the SIMD kernel and the searches over it copy.

use super::{Board, Forecast, Move, Piece, Rules};
use crate::Random;

/// The upcoming pieces that are in view, four bits each, with the next one lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Preview(u32);

impl Preview {
    /// How many pieces are in view.
    #[inline]
    pub fn len(self) -> usize {
        (u32::BITS - self.0.leading_zeros()).div_ceil(4) as usize
    }

    /// Whether the next piece is unknown.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The next piece.
    #[inline]
    pub fn first(self) -> Option<Piece> {
        (self.0 as usize & 7).checked_sub(1).map(|index| Piece::ALL[index])
    }

    /// The pieces, next first.
    pub fn pieces(mut self) -> impl Iterator<Item = Piece> {
        std::iter::from_fn(move || self.pop())
    }

    /// Adds a piece at the end. There is room for seven.
    #[inline]
    pub fn push(&mut self, piece: Piece) {
        self.0 |= (piece as u32 + 1) << (4 * self.len().min(6));
    }

    /// Puts a piece in place of the next one. Returns false, having done nothing, if none is in view.
    pub(super) fn replace_first(&mut self, piece: Piece) -> bool {
        if !self.is_empty() {
            self.0 = self.0 & !15 | (piece as u32 + 1);
        }
        !self.is_empty()
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Piece> {
        let first = self.first();
        self.0 >>= 4;
        first
    }
}

/// The state after a move, before the next piece is in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Afterstate {
    /// The board.
    pub board: Board,
    /// The upcoming pieces in view.
    pub preview: Preview,
    /// The piece set aside.
    pub held: Option<Piece>,
    /// The odds of the first piece beyond the preview.
    pub forecast: Forecast,
    /// See [`Rules::hold`].
    pub has_hold: bool,
    /// See [`Rules::clearing`].
    pub clearing: bool,
}

impl Afterstate {
    /// A position with no piece seen yet.
    pub fn new(rules: Rules, board: Board) -> Self {
        Self {
            board,
            preview: Preview::default(),
            held: None,
            forecast: Forecast::new(rules.randomizer),
            has_hold: rules.hold,
            clearing: rules.clearing,
        }
    }

    /// Adds a piece to the end of the preview, which has room for seven.
    #[inline]
    pub fn reveal(&mut self, piece: Piece) {
        self.preview.push(piece);
        self.forecast.observe(piece);
    }

    /// The pieces that can come next, each with its chance.
    pub fn chances(&self) -> impl Iterator<Item = (Piece, f32)> + use<> {
        let odds = match self.preview.first() {
            Some(next) => Piece::ALL.map(|piece| u8::from(piece == next)),
            None => self.forecast.odds(),
        };
        let total = f32::from(odds.iter().sum::<u8>());
        let possible = Piece::ALL.into_iter().zip(odds).filter(|&(_, odds)| odds > 0);
        possible.map(move |(piece, odds)| (piece, f32::from(odds) / total))
    }

    /// Plays a legal move with a piece in hand. Returns the cleared rows as a bitmask.
    #[inline]
    fn play(&mut self, in_hand: Piece, play: Move) -> u32 {
        if play.hold && self.held.replace(in_hand).is_none() {
            self.preview.pop();
        }
        self.board.place(play.placement, self.clearing)
    }

    /// The turn that follows if `piece`, one of [`Self::chances`], comes next.
    #[inline]
    pub fn deal(mut self, piece: Piece) -> Observation {
        if self.preview.pop().is_none() {
            self.forecast.observe(piece);
        }
        Observation { piece, position: self, hold_used: false }
    }

    /// The turn that follows: with the next piece if it is in view, and otherwise with a guess.
    #[inline]
    pub fn deal_random(self, random: &mut Random) -> Observation {
        self.deal(self.preview.first().unwrap_or_else(|| self.forecast.draw(random)))
    }
}

/// A turn, as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Observation {
    /// The piece in hand.
    pub piece: Piece,
    /// Everything else.
    pub position: Afterstate,
    /// Whether this turn's one swap is spent.
    pub hold_used: bool,
}

impl Observation {
    /// The piece that holding would bring, if holding is allowed, changes something and its result is in view.
    #[inline]
    pub fn swap_piece(&self) -> Option<Piece> {
        let Afterstate { held, preview, has_hold, .. } = &self.position;
        if !has_hold || self.hold_used || *held == Some(self.piece) {
            return None;
        }
        held.or(preview.first())
    }

    /// Every legal move: those of the piece in hand, then those that hold it.
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        let board = self.position.board;
        let pieces = [Some((self.piece, false)), self.swap_piece().map(|piece| (piece, true))];
        pieces.into_iter().flatten().flat_map(move |(piece, hold)| {
            board.placements(piece).map(move |placement| Move { placement, hold })
        })
    }

    /// The position that a legal move leaves, and the rows that it clears as a bitmask.
    #[inline]
    pub fn after(&self, play: Move) -> (Afterstate, u32) {
        let mut position = self.position;
        let cleared = position.play(self.piece, play);
        (position, cleared)
    }
}
