//! The pieces that are still out of sight.

use std::sync::Arc;

use super::{Forecast, Hand, Piece, Rules, Start};
use crate::{Random, Seed, game::Randomizer};

/// The pieces that a start deals before the seed's.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Opening {
    pieces: Arc<[Piece]>,
    dealt: usize,
    is_final: bool,
}

/// Deals a game's pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Dealer {
    pub random: Random,
    opening: Option<Opening>,
    /// A piece that sabotage has put in place of the next one, which is out of sight.
    pub replacement: Option<Piece>,
    /// Whether the piece in hand only stands in for the worst piece, which has yet to be found.
    pub owes_worst: bool,
    /// How many pieces of the last deal the randomizer could not have dealt.
    pub surprises: u8,
}

impl Dealer {
    /// The dealer of a game from `start`, once it has dealt `dealt` pieces.
    pub fn new(seed: Seed, start: &Start, dealt: u64) -> Self {
        let of_opening = dealt.min(start.queue.len() as u64);
        let opening = (start.stop_after_queue || !start.queue.is_empty()).then(|| Opening {
            pieces: start.queue.as_slice().into(),
            dealt: of_opening as usize,
            is_final: start.stop_after_queue,
        });
        Self {
            random: seed.stream_after(dealt - of_opening),
            opening,
            replacement: None,
            owes_worst: false,
            surprises: 0,
        }
    }

    /// Fills the preview, and brings its first piece into the hand. Returns false if no piece is left.
    #[inline]
    pub fn deal(&mut self, hand: &mut Hand, rules: &Rules) -> bool {
        while hand.preview.len() <= rules.preview.min(Rules::MAX_PREVIEW).into() {
            let Some(piece) = self.draw(&hand.forecast) else { break };
            hand.preview.push(self.replacement.unwrap_or(piece));
            self.owes_worst &= self.replacement.take().is_none();
            hand.forecast.observe(piece);
        }
        hand.hold_used = false;
        // When a queue runs out, the held piece is the last one to be played.
        hand.preview.pop().or_else(|| hand.held.take()).map(|piece| hand.piece = piece).is_some()
    }

    #[inline]
    fn draw(&mut self, forecast: &Forecast) -> Option<Piece> {
        if let Some(opening) = &mut self.opening {
            if let Some(&piece) = opening.pieces.get(opening.dealt) {
                opening.dealt += 1;
                self.surprises += u8::from(cfg!(feature = "modern") && forecast.odds()[piece as usize] == 0);
                return Some(piece);
            } else if opening.is_final {
                return None;
            }
        }
        self.owes_worst = forecast.randomizer() == Randomizer::Worst;
        Some(forecast.draw(&mut self.random))
    }

    /// Whether a queue that ends the game has been dealt to its end.
    pub fn is_empty(&self) -> bool {
        self.opening.as_ref().is_some_and(|opening| opening.is_final && opening.dealt == opening.pieces.len())
    }
}
