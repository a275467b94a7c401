//! How the next piece is drawn, and what a player can know about it.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::Piece;
use crate::Random;

/// The rule for drawing pieces.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames,
)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
#[derive(strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Randomizer {
    /// Every piece is equally likely, every time.
    #[default]
    Uniform,
    /// Shuffled sevens.
    Bag,
    /// A repeat has chance 1/28, and each other piece 9/56. The console's odds are slightly uneven.
    Nes,
    /// S and Z in turn, which ends every game.
    Sz,
    /// The most dangerous piece for the board; see [`Game::deal_worst`](super::Game::deal_worst). There is no preview.
    Worst,
}

impl Randomizer {
    /// Whether the seed has any part in the pieces.
    pub fn is_random(self) -> bool {
        !matches!(self, Self::Sz | Self::Worst)
    }
}

const FULL_BAG: u8 = 0x7f;

/// The odds of the first unseen piece, given the pieces seen so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    randomizer: Randomizer,
    /// Bit n is set while piece n is still in the bag.
    bag: u8,
    last: Option<Piece>,
}

impl Forecast {
    /// The forecast before any piece is seen.
    pub fn new(randomizer: Randomizer) -> Self {
        Self { randomizer, bag: FULL_BAG, last: None }
    }

    /// The rule that it follows.
    #[inline]
    pub fn randomizer(&self) -> Randomizer {
        self.randomizer
    }

    /// Takes note of a piece that has come into view.
    #[inline]
    pub fn observe(&mut self, piece: Piece) {
        self.last = Some(piece);
        if self.randomizer == Randomizer::Bag {
            self.bag &= !(1 << piece as u8);
            if self.bag == 0 {
                self.bag = FULL_BAG;
            }
        }
    }

    /// The relative odds of each piece.
    pub fn odds(&self) -> [u8; 7] {
        Piece::ALL.map(|piece| match self.randomizer {
            Randomizer::Uniform | Randomizer::Worst => 1,
            Randomizer::Bag => self.bag >> piece as u8 & 1,
            Randomizer::Nes if self.last == Some(piece) => 2,
            Randomizer::Nes => 9,
            Randomizer::Sz if self.last == Some(Piece::S) => u8::from(piece == Piece::Z),
            Randomizer::Sz => u8::from(piece == Piece::S),
        })
    }

    /// The pieces that give a new forecast these odds, once it has observed them.
    pub fn telling_pieces(&self) -> Vec<Piece> {
        let odds = self.odds();
        let is_telling = |piece: &Piece| match self.randomizer {
            Randomizer::Sz => *piece == Piece::S && odds[Piece::S as usize] == 0,
            _ => odds.iter().any(|&other| other > odds[*piece as usize]),
        };
        Piece::ALL.into_iter().filter(is_telling).collect()
    }

    /// Draws a piece at those odds.
    #[inline]
    pub fn draw(&self, random: &mut Random) -> Piece {
        if self.randomizer == Randomizer::Uniform {
            return Piece::ALL[random.below(7)];
        }
        let odds = self.odds().map(usize::from);
        let mut ticket = random.below(odds.iter().sum());
        let mut index = 0;
        while ticket >= odds[index] {
            ticket -= odds[index];
            index += 1;
        }
        Piece::ALL[index]
    }
}
