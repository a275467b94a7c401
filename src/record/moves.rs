//! A person's moves as text. Each is its piece, rotation, column and row, after an `h` if it held first:
//! `T130hI004`. In a modern game, `s` follows a full spin and `m` a mini.

use std::{fmt, str::FromStr};

use crate::{
    Error, Result,
    error::quoted,
    game::{Move, Piece, Placement, modern::Spin},
    refuse,
};

/// The most moves that a record may list.
pub const MAX_MOVES: usize = 5000;

/// Moves in the order of play, each with the spin that it really had. Whether they are legal shows when they are played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves(pub Vec<(Move, Spin)>);

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(
            |&(Move { placement: Placement { piece, rotation, x, y }, hold }, spin)| {
                let spin = match spin {
                    Spin::None => "",
                    Spin::Mini => "m",
                    Spin::Full => "s",
                };
                write!(f, "{}{piece}{rotation}{x}{y}{spin}", if hold { "h" } else { "" })
            },
        )
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut moves = Vec::new();
        let mut rest = text.as_bytes();
        while !rest.is_empty() {
            if moves.len() == MAX_MOVES {
                refuse!("record_too_long", "a record may list at most {max} moves", MAX_MOVES);
            }
            let Some((play, spin, after)) = split_first_move(rest) else {
                refuse!(
                    "not_a_move",
                    "{text} is not a move, such as T130",
                    quoted(&text[text.len() - rest.len()..])
                );
            };
            moves.push((play, spin));
            rest = after;
        }
        Ok(Self(moves))
    }
}

fn split_first_move(text: &[u8]) -> Option<(Move, Spin, &[u8])> {
    let hold = text[0] == b'h';
    let (&letter, text) = text[usize::from(hold)..].split_first()?;
    let (digits, rest) = text.split_at(text.iter().take_while(|symbol| symbol.is_ascii_digit()).count());
    let digit = |index: usize| digits[index] - b'0';
    let y = match digits.len() {
        3 => digit(2),
        4 => 10 * digit(2) + digit(3),
        _ => return None,
    };
    let placement =
        Placement { piece: Piece::from_letter(letter.into())?, rotation: digit(0), x: digit(1), y };
    let (spin, rest) = match rest {
        [b'm', rest @ ..] => (Spin::Mini, rest),
        [b's', rest @ ..] => (Spin::Full, rest),
        _ => (Spin::None, rest),
    };
    Some((Move { placement, hold }, spin, rest))
}
