//! The position in a `start` message, written strictly and read as loosely as front ends write it.

use serde::{Deserialize, Deserializer, Serialize, de::Error as _};
use serde_json::Value;

use crate::{
    game::{Grid, MAX_HEIGHT, Piece, WIDTH},
    quoted,
};

/// A position to think about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StartPosition {
    /// The piece set aside.
    pub hold: Option<Piece>,
    /// The piece in hand, then those in view.
    pub queue: Vec<Piece>,
    /// How many locks in a row have cleared.
    #[serde(default, deserialize_with = "count")]
    pub combo: u8,
    /// Whether the last clear was a spin or four lines.
    #[serde(default, deserialize_with = "flag")]
    pub back_to_back: bool,
    /// How many such clears came in a row. It is our own field, for rule sets that count them.
    #[serde(default, deserialize_with = "count", skip_serializing_if = "is_implied")]
    pub back_to_back_chain: u8,
    /// The board.
    #[serde(with = "rows")]
    pub board: Grid,
    /// What is known of the pieces behind the queue.
    #[serde(default, deserialize_with = "randomizer_state")]
    pub randomizer: RandomizerState,
}

/// The state of a randomizer at the end of the queue.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum RandomizerState {
    /// Every piece is equally likely.
    Uniform,
    /// Shuffled sevens.
    SevenBag {
        /// The pieces left in the bag. Drafts of the protocol call it `bag`.
        #[serde(alias = "bag")]
        bag_state: Vec<Piece>,
    },
    /// Any other.
    #[default]
    Unknown,
}

impl RandomizerState {
    /// Its name in the `rules` message.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Uniform => "uniform",
            Self::SevenBag { .. } => "seven_bag",
            Self::Unknown => "unknown",
        }
    }
}

/// Front ends give a count for a flag, and -1 or null for none.
fn count<'de, D: Deserializer<'de>>(input: D) -> Result<u8, D::Error> {
    match Value::deserialize(input)? {
        Value::Null => Ok(0),
        Value::Bool(flag) => Ok(flag.into()),
        Value::Number(number) => Ok(number.as_f64().unwrap_or_default() as u8),
        other => Err(D::Error::custom(format!("{} is no count", quoted(&other.to_string())))),
    }
}

/// `back_to_back` alone says this much.
fn is_implied(chain: &u8) -> bool {
    *chain <= 1
}

fn flag<'de, D: Deserializer<'de>>(input: D) -> Result<bool, D::Error> {
    count(input).map(|count| count > 0)
}

/// The protocol has a bot take whatever it does not recognise for an unknown randomizer.
fn randomizer_state<'de, D: Deserializer<'de>>(input: D) -> Result<RandomizerState, D::Error> {
    Ok(RandomizerState::deserialize(Value::deserialize(input)?).unwrap_or_default())
}

/// A board as its rows from the floor up, in which a cell is null, a piece's letter or `G`.
mod rows {
    use serde::{Deserialize, Deserializer, Serializer, de::Error as _};

    use super::{Grid, MAX_HEIGHT, Piece, WIDTH};

    pub fn serialize<S: Serializer>(grid: &Grid, output: S) -> Result<S::Ok, S::Error> {
        let cell = |cell| match cell {
            b'.' => None,
            b'#' => Some('G'),
            letter => Some(char::from(letter)),
        };
        let stack = grid.stack();
        output.collect_seq(
            (0..MAX_HEIGHT.into())
                .map(|y| stack.get(y).map_or([None; WIDTH], |row: &[u8; WIDTH]| row.map(cell))),
        )
    }

    /// A cell that is no piece's letter is grey, and rows that are left out at the top are empty.
    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Grid, D::Error> {
        let rows = Vec::<[Option<String>; WIDTH]>::deserialize(input)?;
        if rows.iter().skip(MAX_HEIGHT.into()).flatten().any(Option::is_some) {
            return Err(D::Error::custom(format!("the board has a cell above its {MAX_HEIGHT} rows")));
        }
        let colour = |text: String| text.parse::<Piece>().map_or(b'#', |piece| piece.letter() as u8);
        Ok(Grid::from_rows(rows.into_iter().map(|row| row.map(|cell| cell.map_or(b'.', colour)))))
    }
}
