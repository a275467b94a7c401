//! What a player may know of a game in any mode. Agents get a turn and never the game, so they cannot see what is to come.

use super::{
    Afterstate, Board, Falling, Forecast, MAX_ROWS, Mode, Move, Observation, Piece, Placement, Preview,
    Randomizer, Rules, Space,
    modern::{self, Lock, Position, Queue, Route, SHOWN_ROWS, Spin, Stack},
};
use crate::Seed;

/// The filled cells, in the form that the mode's move generator reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The research game's.
    Board(Board),
    /// That of every other mode.
    Stack(Stack),
}

/// The pieces that a player can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hand {
    /// The piece to be played.
    pub piece: Piece,
    /// The upcoming pieces in view.
    pub preview: Preview,
    /// The piece set aside.
    pub held: Option<Piece>,
    /// Whether this turn's one swap is spent.
    pub hold_used: bool,
    /// The odds of the first piece beyond the preview.
    pub forecast: Forecast,
}

/// A turn, as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    /// The rules in force.
    pub rules: Rules,
    /// The pieces placed before it.
    pub number: u64,
    /// The pieces in view.
    pub hand: Hand,
    /// The filled cells.
    pub layout: Layout,
}

impl Turn {
    /// The stack of a modern game.
    #[inline]
    pub fn stack(&self) -> Option<&Stack> {
        match &self.layout {
            // The condition lets a build without the modern game leave its code out.
            Layout::Stack(stack) if cfg!(feature = "modern") => Some(stack),
            _ => None,
        }
    }

    /// The stack of a modern game, for changing.
    #[inline]
    pub fn stack_mut(&mut self) -> Option<&mut Stack> {
        match &mut self.layout {
            Layout::Stack(stack) if cfg!(feature = "modern") => Some(stack),
            _ => None,
        }
    }

    /// The board. Of a modern game it has the rows that show.
    #[inline]
    pub fn board(&self) -> Board {
        match &self.layout {
            Layout::Board(board) => *board,
            Layout::Stack(stack) => stack.field.window(0, SHOWN_ROWS),
        }
    }

    /// The board that features are counted on. Of a modern game it has as many rows as a board can.
    pub fn measured_board(&self) -> Board {
        self.stack().map_or(self.board(), |stack| stack.field.window(0, MAX_ROWS))
    }

    /// The turn in the form that straight drops are searched in.
    #[inline]
    pub fn observation(&self) -> Observation {
        let Hand { piece, preview, held, hold_used, forecast } = self.hand;
        let Rules { hold, clearing, .. } = self.rules;
        let position = Afterstate { board: self.board(), preview, held, forecast, has_hold: hold, clearing };
        Observation { piece, position, hold_used }
    }

    /// The turn in the form that plans are searched in. `guess` seeds the search's own idea of the garbage's holes.
    pub fn position(&self, guess: Seed) -> Position {
        let stack = match self.layout {
            Layout::Board(board) => Stack { field: (&board).into(), ..Stack::default() },
            Layout::Stack(stack) => Stack { garbage_seed: guess.0, has_no_new_garbage: true, ..stack },
        };
        let Hand { piece, preview, held, hold_used, forecast } = self.hand;
        let mut queue = Queue::default();
        [piece].into_iter().chain(preview.pieces()).for_each(|piece| queue.push(piece));
        if self.rules.randomizer == Randomizer::Bag {
            queue.bag = forecast.odds().iter().rev().fold(0, |bag, odds| bag << 1 | odds);
        }
        Position { queue, held, hold_used, ..Position::new(stack, self.rules) }
    }

    /// The research game's turn with the same pieces and the same [board](Self::board).
    #[must_use]
    pub fn as_straight_drops(&self) -> Self {
        Self {
            rules: Rules { mode: Mode::Research, ..self.rules },
            layout: Layout::Board(self.board()),
            ..*self
        }
    }

    /// The same turn without the rows that wait to rise, which the bot protocol cannot tell of.
    #[must_use]
    pub fn without_pending(mut self) -> Self {
        self.stack_mut().into_iter().for_each(|stack| stack.cancel(u16::MAX));
        self
    }

    /// Every legal move, with the best spin that it can arrive with: those of the piece in hand, then those that hold it.
    pub fn moves(&self) -> Vec<(Move, Spin)> {
        match self.stack() {
            Some(_) => self.position(Seed::default()).moves(),
            None => self.observation().moves().map(|play| (play, Spin::None)).collect(),
        }
    }

    /// Where a new piece appears, unless it has no room.
    pub fn spawn(&self, piece: Piece) -> Option<Falling> {
        match self.stack() {
            Some(stack) => stack.field.spawn(piece, self.rules.ruleset, stack.spawn()),
            None => Some(Falling::spawn(piece, self.rules.rows, self.rules.ruleset)),
        }
    }

    /// The best spin that a legal placement can arrive with.
    #[inline]
    pub fn best_spin(&self, placement: Placement) -> Spin {
        let can_spin = placement.piece == Piece::T || self.rules.ruleset.has_all_spins();
        let Some(stack) = self.stack().filter(|_| can_spin) else { return Spin::None };
        let reachable =
            modern::placements_from(&stack.field, placement.piece, self.rules.ruleset, stack.spawn());
        reachable.into_iter().find(|&(other, _)| other == placement).map_or(Spin::None, |(_, spin)| spin)
    }

    /// In a modern game, the fewest keys that lock a piece in a placement with a spin.
    pub fn route(&self, placement: Placement, spin: Spin) -> Option<Route> {
        modern::route(&self.stack()?.field, self.spawn(placement.piece)?, placement, spin)
    }

    /// What a placement would clear.
    pub fn lock_of(&self, placement: Placement, spin: Spin) -> Lock {
        match self.stack().copied() {
            Some(mut stack) => stack.lock(placement, spin, &self.rules),
            None => Lock::of_rows(self.board().place(placement, self.rules.clearing)),
        }
    }

    /// Whether a placement from outside rests in empty cells, and can have this spin. The way there is not looked for.
    pub fn can_lock(&self, placement: Placement, spin: Spin) -> bool {
        if let Some(stack) = self.stack() {
            return modern::can_lock(&stack.field, placement, spin, self.rules.ruleset);
        }
        let fits =
            |placement: Placement| placement.cells().iter().all(|&[x, y]| self.is_free(x as i8, y as i8));
        let is_resting = || placement.y == 0 || !fits(Placement { y: placement.y - 1, ..placement });
        spin == Spin::None
            && usize::from(placement.rotation) < placement.piece.poses().len()
            && usize::from(placement.x) < placement.pose().positions()
            && placement.y <= self.rules.rows
            && fits(placement)
            && is_resting()
    }
}

impl Space for Turn {
    fn is_free(&self, x: i8, y: i8) -> bool {
        match &self.layout {
            Layout::Board(board) => board.is_free(x, y),
            Layout::Stack(stack) => stack.field.is_free(x, y),
        }
    }
}
