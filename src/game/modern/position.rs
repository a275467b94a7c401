//! What a player may know of a game in any mode, in a form that a search can copy cheaply.

use super::{Lock, SHOWN_ROWS, Spawn, Spin, Stack, generator::for_each_placement};
use crate::game::{Mode, Move, Piece, Randomizer, Rules};

const FULL_BAG: u8 = 0x7f;

/// The pieces in view, with the one in hand first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Queue {
    /// Four bits each, counted from 1, with the first lowest.
    pub(crate) packed: u32,
    /// Bit n is set while piece n is in the bag behind these. It is 0 if pieces do not come from a bag.
    pub bag: u8,
}

impl Queue {
    /// A queue with no piece in view yet.
    pub fn new(randomizer: Randomizer) -> Self {
        Self { packed: 0, bag: if randomizer == Randomizer::Bag { FULL_BAG } else { 0 } }
    }

    /// How many pieces are in view.
    #[inline(always)]
    pub fn len(self) -> usize {
        (u32::BITS - self.packed.leading_zeros()).div_ceil(4) as usize
    }

    /// Whether no piece is.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.packed == 0
    }

    /// The piece at this place, if it is in view.
    #[inline(always)]
    pub fn get(self, index: usize) -> Option<Piece> {
        (self.packed as usize >> (4 * index) & 7).checked_sub(1).map(|piece| Piece::ALL[piece])
    }

    /// The pieces in view, in order.
    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        (0..self.len()).filter_map(move |index| self.get(index))
    }

    /// Brings one more piece into view, out of the bag.
    pub fn push(&mut self, piece: Piece) {
        self.packed |= (piece as u32 + 1) << (4 * self.len());
        if self.bag != 0 {
            self.bag = Some(self.bag & !(1 << piece as u8)).filter(|&bag| bag != 0).unwrap_or(FULL_BAG);
        }
    }

    /// Puts all but the first `length` pieces back out of sight.
    pub fn truncate(&mut self, length: usize) {
        for index in (length..self.len()).rev() {
            let piece = self.get(index).map_or(0, |piece| 1 << piece as u8);
            self.packed &= !(15 << (4 * index));
            if self.bag != 0 {
                self.bag = if self.bag == FULL_BAG { piece } else { self.bag | piece };
            }
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Piece> {
        let first = self.get(0);
        self.packed >>= 4;
        first
    }
}

/// A turn, or a later one that a search imagines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    /// The field and its garbage.
    pub stack: Stack,
    /// The pieces in view.
    pub queue: Queue,
    /// The piece set aside.
    pub held: Option<Piece>,
    /// Whether this turn's one swap is spent.
    pub hold_used: bool,
    /// The rules in force.
    pub rules: Rules,
    /// Whether a person plays, who can tuck and spin in the research game too.
    pub is_by_hand: bool,
}

impl Position {
    /// The position of a stack, with no piece seen yet.
    pub fn new(stack: Stack, rules: Rules) -> Self {
        let queue = Queue::new(rules.randomizer);
        Self { stack, queue, held: None, hold_used: false, rules, is_by_hand: false }
    }

    /// Whether there is a piece to play. After the queue has run out, the held piece can still be played.
    #[inline(always)]
    pub fn has_piece(&self) -> bool {
        !self.queue.is_empty() || self.held.is_some()
    }

    /// Whether the last garbage row of a race is gone.
    #[inline(always)]
    pub fn is_dug(&self) -> bool {
        self.rules.mode == Mode::Cheese && self.stack.cheese.left() == 0
    }

    /// Whether the piece in hand has no room to spawn, which loses a modern game.
    #[inline(always)]
    pub fn is_blocked(&self) -> bool {
        self.rules.mode != Mode::Research
            && self.stack.field.height() >= SHOWN_ROWS
            && self.queue.get(0).is_some_and(|piece| {
                self.stack.field.spawn(piece, self.rules.ruleset, self.stack.spawn()).is_none()
            })
    }

    /// Calls `visit` for every legal move: those of the piece in hand, then those that hold it.
    #[inline(always)]
    pub fn for_each_move(&self, mut visit: impl FnMut(Move, Spin)) {
        if self.is_blocked() {
            return;
        }
        let in_hand = self.queue.get(0);
        let can_hold = self.rules.hold && !self.hold_used && self.held != in_hand;
        let swapped = self.held.or(self.queue.get(1)).filter(|_| can_hold);
        let ceiling = (self.rules.mode == Mode::Research).then_some(self.rules.rows);
        for (piece, hold) in [(in_hand, false), (swapped, true)] {
            let Some(piece) = piece else { continue };
            if let Some(rows) = ceiling.filter(|_| !self.is_by_hand) {
                let board = self.stack.field.window(0, rows);
                board.placements(piece).for_each(|placement| visit(Move { placement, hold }, Spin::None));
            } else {
                for_each_placement(
                    &self.stack.field,
                    piece,
                    self.rules.ruleset,
                    ceiling.map_or(self.stack.spawn(), Spawn::Above),
                    |placement, spin| {
                        if ceiling.is_none_or(|rows| placement.top() <= rows) {
                            visit(
                                Move { placement, hold },
                                if ceiling.is_none() { spin } else { Spin::None },
                            );
                        }
                    },
                );
            }
        }
    }

    /// Every legal move, with the best spin that it can arrive with.
    pub fn moves(&self) -> Vec<(Move, Spin)> {
        let mut moves = Vec::new();
        self.for_each_move(|play, spin| moves.push((play, spin)));
        moves
    }

    /// Plays a legal move.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn play(&mut self, play: Move, spin: Spin) -> Lock {
        let in_hand = self.queue.pop();
        if play.hold && std::mem::replace(&mut self.held, in_hand).is_none() {
            self.queue.pop();
        }
        self.hold_used = false;
        self.stack.lock(play.placement, spin, &self.rules)
    }

    /// A hash that tells apart the positions of one search.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let Stack { field, combo, chain, pending, cheese, .. } = self.stack;
        let held = self.held.map_or(0, |piece| piece as u64 + 1);
        let counts = u64::from(combo) | held << 9 | u64::from(pending) << 12;
        let rest =
            [counts | u64::from(self.queue.packed) << 32, u64::from(cheese.left()) | u64::from(chain) << 32];
        let mix = |hash: u64, word: &u64| (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        field.columns.iter().chain(&rest).fold(0, mix)
    }
}
