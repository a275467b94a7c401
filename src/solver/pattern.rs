//! Many queues in one line, in the notation of knewjade/solution-finder: `I,*p4`.

use std::{iter::Peekable, str::FromStr};

use super::MAX_PIECES;
use crate::{Error, Result, game::Piece, number, quoted, refuse};

/// The most queues that a pattern may stand for.
pub const MAX_QUEUES: usize = 250_000;
/// The most pieces in a queue: three bags. Only the first [`MAX_PIECES`] and one to hold can be in a perfect clear.
const MAX_LENGTH: usize = 3 * Piece::ALL.len();
const _: () = assert!(MAX_LENGTH > MAX_PIECES);

/// Some different pieces of a set, in any order.
#[derive(Clone, Debug)]
struct Draw {
    set: Vec<Piece>,
    count: usize,
}

/// A checked pattern.
///
/// ```
/// # use stacklab::solver::Pattern;
/// assert_eq!("I, [^T], *p2".parse::<Pattern>()?.queues().len(), 6 * 42);
/// # Ok::<(), stacklab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pattern(Vec<Draw>);

impl Pattern {
    /// Every queue that it stands for.
    pub fn queues(&self) -> Vec<Vec<Piece>> {
        let mut queues = vec![Vec::new()];
        for Draw { set, count } in &self.0 {
            for drawn in 0..*count {
                let extended = |queue: &Vec<Piece>| -> Vec<Vec<Piece>> {
                    let left = set.iter().filter(|piece| !queue[queue.len() - drawn..].contains(piece));
                    left.map(|&piece| [queue.as_slice(), &[piece]].concat()).collect()
                };
                queues = queues.iter().flat_map(extended).collect();
            }
        }
        queues
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut symbols =
            text.chars().map(number::ascii_symbol).filter(|symbol| !symbol.is_whitespace()).peekable();
        let mut draws = Vec::new();
        let (mut length, mut queues) = (0, 1);
        while let Some(symbol) = symbols.next() {
            let draw = match symbol {
                ',' => continue,
                '*' => read_count(Piece::ALL.into(), &mut symbols)?,
                '[' => read_count(read_set(&mut symbols)?, &mut symbols)?,
                _ => Draw { set: vec![read_piece(symbol)?], count: 1 },
            };
            length += draw.count;
            queues *= (0..draw.count).map(|drawn| draw.set.len() - drawn).product::<usize>();
            if length > MAX_LENGTH {
                refuse!("pattern_too_long", "a queue to solve may have at most {max} pieces", MAX_LENGTH);
            }
            if queues > MAX_QUEUES {
                refuse!(
                    "pattern_too_wide",
                    "a pattern may stand for at most {max} queues; name more of its pieces",
                    MAX_QUEUES
                );
            }
            draws.push(draw);
        }
        if draws.is_empty() {
            refuse!(
                "pattern_empty",
                "there are no pieces; give a queue such as TOIL, or a pattern such as I,*p4"
            );
        }
        Ok(Self(draws))
    }
}

fn read_piece(symbol: char) -> Result<Piece> {
    match Piece::from_letter(symbol) {
        Some(piece) => Ok(piece),
        None => refuse!(
            "not_in_pattern",
            "{text} is not a piece; a pattern has the pieces I, O, T, S, Z, J and L, and parts such as *, [SZ], [^T], *p4 and *!",
            quoted(&symbol.to_string())
        ),
    }
}

/// Reads what follows a `[`.
fn read_set(symbols: &mut Peekable<impl Iterator<Item = char>>) -> Result<Vec<Piece>> {
    let is_inverted = symbols.next_if_eq(&'^').is_some();
    let mut named = Vec::new();
    loop {
        let piece = match symbols.next() {
            None => refuse!("pattern_set_open", "a [ in the pattern has no ]"),
            Some(']') => break,
            Some(',') => continue,
            Some(symbol) => read_piece(symbol)?,
        };
        if named.contains(&piece) {
            refuse!("pattern_set_repeats", "a set in the pattern names {piece} twice", piece.to_string());
        }
        named.push(piece);
    }
    let set: Vec<Piece> =
        Piece::ALL.into_iter().filter(|piece| named.contains(piece) != is_inverted).collect();
    if set.is_empty() {
        refuse!("pattern_set_empty", "a set in the pattern has no pieces");
    }
    Ok(set)
}

/// Reads the `p4` or `!` that may follow a set.
fn read_count(set: Vec<Piece>, symbols: &mut Peekable<impl Iterator<Item = char>>) -> Result<Draw> {
    let count = match symbols.next_if(|symbol| matches!(symbol, '!' | 'p' | 'P')) {
        None => 1,
        Some('!') => set.len(),
        Some(_) => {
            let digits: String = std::iter::from_fn(|| symbols.next_if(char::is_ascii_digit)).collect();
            digits.parse().unwrap_or(0)
        }
    };
    if !(1..=set.len()).contains(&count) {
        refuse!(
            "pattern_count",
            "after a set of {size|# piece|# pieces}, p must be followed by a number from 1 to {max}",
            set.len(),
            set.len()
        );
    }
    Ok(Draw { set, count })
}
