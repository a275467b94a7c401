//! A game's sabotage as text. Each change is the number of pieces placed before it, and then a piece's letter, or `g`
//! and the rows of garbage, or `c` and a cell's column and row: `3S.7g2.12c40`.

use std::{fmt, ops::Range, str::FromStr};

use crate::{
    Error, Result,
    error::quoted,
    game::{Piece, Trouble},
    refuse,
};

/// The most changes in one game.
pub const MAX_TROUBLES: usize = 5000;

/// Changes in the order in which they were made, each with the pieces placed before it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sabotage(Vec<(u64, Trouble)>);

impl Sabotage {
    /// Every change.
    pub fn all(&self) -> &[(u64, Trouble)] {
        &self.0
    }

    /// Where in that list the changes of the turn after `pieces` pieces are.
    #[inline]
    pub fn places_at(&self, pieces: u64) -> Range<usize> {
        self.0.partition_point(|&(turn, _)| turn < pieces)
            ..self.0.partition_point(|&(turn, _)| turn <= pieces)
    }

    /// The changes up to and at the turn after `pieces` pieces.
    #[must_use]
    pub fn until(&self, pieces: u64) -> Self {
        Self(self.0[..self.places_at(pieces).end].to_vec())
    }

    /// Adds a change at the end.
    pub fn push(&mut self, pieces: u64, trouble: Trouble) -> Result<()> {
        if self.0.len() == MAX_TROUBLES {
            refuse!("too_much_sabotage", "a game may have at most {max} changes", MAX_TROUBLES);
        }
        if let Some(&(last, _)) = self.0.last().filter(|&&(last, _)| last > pieces) {
            refuse!("sabotage_out_of_order", "turn {pieces} must come before turn {last}", pieces, last);
        }
        self.0.push((pieces, trouble));
        Ok(())
    }
}

impl fmt::Display for Sabotage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, (pieces, trouble))| {
            write!(f, "{}{pieces}", if index > 0 { "." } else { "" })?;
            match trouble {
                Trouble::Deal(piece) => write!(f, "{piece}"),
                Trouble::Garbage(rows) => write!(f, "g{rows}"),
                Trouble::Toggle([x, y]) => write!(f, "c{x}{y}"),
            }
        })
    }
}

impl FromStr for Sabotage {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut sabotage = Self::default();
        for change in text.split('.').map(str::trim).filter(|change| !change.is_empty()) {
            let Some((pieces, trouble)) = parse_change(change) else {
                refuse!("not_a_change", "{text} is not a change, such as 3S, 7g2 or 12c40", quoted(change));
            };
            sabotage.push(pieces, trouble)?;
        }
        Ok(sabotage)
    }
}

fn parse_change(text: &str) -> Option<(u64, Trouble)> {
    let (pieces, rest) = text.split_at(text.find(|symbol: char| !symbol.is_ascii_digit())?);
    let number = |digits: &str| digits.parse::<u64>().ok().map(|number| number.min(u8::MAX.into()) as u8);
    let trouble = match rest.as_bytes() {
        [b'g' | b'G', ..] => Trouble::Garbage(number(&rest[1..])?),
        [b'c' | b'C', x @ b'0'..=b'9', ..] => Trouble::Toggle([x - b'0', number(&rest[2..])?]),
        [letter] => Trouble::Deal(Piece::from_letter(letter.to_ascii_uppercase().into())?),
        _ => return None,
    };
    Some((pieces.parse().ok()?, trouble))
}
