//! A game between two moves, short enough for a link. The generator is not in it: the seed and the number of
//! pieces dealt give its state.

use std::{fmt, str::FromStr};

use super::{Grid, Piece, Totals};
use crate::{Error, Result, error::quoted, params::Kind, refuse};

/// A count of pieces, lines or points, up to where JavaScript's numbers are still exact.
pub(crate) const COUNT: Kind = Kind::Integer { min: 0.0, max: 1e15 };

/// A turn, from which [`Game::from_snapshot`](super::Game::from_snapshot) goes on.
///
/// ```
/// # use stacklab::game::Snapshot;
/// let text = "pieces=3,lines=1,score=100,queue=TS,board=........LL";
/// assert_eq!(text.parse::<Snapshot>().unwrap().to_string(), text);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    /// Pieces, lines and score. The pieces are also the number of the move.
    pub totals: Totals,
    /// The board.
    pub grid: Grid,
    /// The piece in hand, then the preview.
    pub queue: Vec<Piece>,
    /// The piece set aside.
    pub held: Option<Piece>,
    /// Whether the turn's hold is spent.
    pub hold_used: bool,
    /// The pieces that bear on the next draw: those gone from the bag, or the last one.
    pub seen: Vec<Piece>,
    /// What a modern game adds, in the order of [`Self::MODERN_KEYS`].
    pub modern: [u64; Self::MODERN_KEYS.len()],
}

impl Snapshot {
    /// The names of a modern game's counts.
    pub const MODERN_KEYS: [&str; 14] = [
        "attack", "spins", "perfect", "combo", "b2b", "pending", "cheese", "undealt", "lost", "surprise",
        "garbage", "sent", "ends", "hole",
    ];
}

impl fmt::Display for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Totals { pieces, lines, score } = self.totals;
        write!(f, "pieces={pieces},lines={lines},score={score}")?;
        for (key, count) in Self::MODERN_KEYS.into_iter().zip(self.modern).filter(|&(_, count)| count > 0) {
            write!(f, ",{key}={count}")?;
        }
        let fields = [
            ("queue", Piece::letters(&self.queue)),
            ("held", Piece::letters(self.held.as_slice())),
            ("swapped", if self.hold_used { "on" } else { "" }.to_owned()),
            ("seen", Piece::letters(&self.seen)),
            ("board", self.grid.compact()),
        ];
        fields
            .iter()
            .filter(|(_, text)| !text.is_empty())
            .try_for_each(|(key, text)| write!(f, ",{key}={text}"))
    }
}

impl FromStr for Snapshot {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut snapshot = Self::default();
        for field in text.split(',') {
            let (key, text) = field.split_once('=').unwrap_or((field, ""));
            let count = || COUNT.parse(key, text).map(|n| n.number() as u64);
            match key.trim() {
                "pieces" => snapshot.totals.pieces = count()?,
                "lines" => snapshot.totals.lines = count()?,
                "score" => snapshot.totals.score = count()?,
                "queue" => snapshot.queue = Piece::parse_queue(text)?,
                "held" => snapshot.held = Some(text.parse()?),
                "swapped" => snapshot.hold_used = Kind::Switch.parse(key, text)?.word() == "on",
                "seen" => snapshot.seen = Piece::parse_queue(text)?,
                "board" => snapshot.grid = text.parse()?,
                key => match Self::MODERN_KEYS.iter().position(|&known| known == key) {
                    Some(index) => snapshot.modern[index] = count()?,
                    None => {
                        refuse!(
                            "not_in_snapshot",
                            "{key} is no part of a snapshot; copy the whole of it from a link",
                            quoted(key)
                        )
                    }
                },
            }
        }
        Ok(snapshot)
    }
}
