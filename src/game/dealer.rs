//! The pieces that are still out of sight.

use std::sync::Arc;

use super::{Forecast, Hand, Piece, Rules, Start};
use crate::{Random, Seed};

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
        Self { random: seed.stream_after(dealt - of_opening), opening }
    }

    /// Fills the preview, and brings its first piece into the hand. Returns false if no piece is left.
    #[inline]
    pub fn deal(&mut self, hand: &mut Hand, rules: &Rules) -> bool {
        while hand.preview.len() <= rules.preview.min(Rules::MAX_PREVIEW).into() {
            let Some(piece) = self.draw(&hand.forecast) else { break };
            hand.preview.push(piece);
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
                return Some(piece);
            } else if opening.is_final {
                return None;
            }
        }
        Some(forecast.draw(&mut self.random))
    }
}
