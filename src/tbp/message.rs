//! The messages of the protocol. Each is one line of JSON.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{BotCandidate, BotMove, StartPosition, lenient};
use crate::{
    Error, Result, abridged,
    game::{Piece, StoredRules},
    quoted, refuse,
};

/// The longest message that is read.
pub const MAX_MESSAGE_BYTES: usize = 1 << 20;

/// What a front end says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToBot {
    /// Asks whether the bot can play.
    Rules {
        /// The name of the randomizer.
        #[serde(skip_deserializing)]
        randomizer: String,
        /// All of the rules, which the protocol itself has no words for.
        #[serde(default, deserialize_with = "lenient::optional")]
        stacklab: Option<StoredRules>,
    },
    /// Gives it a position.
    Start(Box<StartPosition>),
    /// Asks for its moves.
    Suggest {
        /// Every legal move, for a bot that has the feature.
        #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
        candidates: Option<Vec<BotCandidate>>,
    },
    /// Plays a move in its position.
    Play {
        /// The move that was played.
        #[serde(rename = "move")]
        play: BotMove,
    },
    /// Adds to its queue.
    NewPiece {
        /// The piece that has come into view.
        piece: Piece,
    },
    /// Ends its game.
    Stop,
    /// Ends the bot.
    Quit,
    /// Any other message, which is to be ignored.
    #[serde(other)]
    Unknown,
}

/// What a bot says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromBot {
    /// Its first message.
    Info {
        /// What it is called.
        #[serde(skip_deserializing)]
        name: String,
        /// Its version.
        #[serde(skip_deserializing)]
        version: String,
        /// Who made it.
        #[serde(skip_deserializing)]
        author: String,
        /// The extensions that it knows.
        #[serde(default, deserialize_with = "lenient::names")]
        features: Vec<String>,
    },
    /// It can play by the rules.
    Ready,
    /// It cannot.
    Error {
        /// Why.
        #[serde(default, deserialize_with = "lenient::text")]
        reason: String,
    },
    /// Its answer to `suggest`.
    Suggestion {
        /// Each should be a [`BotMove`], the best first. One that is not must not spoil the others.
        #[serde(deserialize_with = "lenient::list")]
        moves: Vec<Value>,
    },
    /// Any other message, which is to be ignored.
    #[serde(other)]
    Unknown,
}

impl ToBot {
    /// Reads a line.
    pub fn parse(line: &[u8]) -> Result<Self> {
        parse(line)
    }
}

impl FromBot {
    /// Reads a line.
    pub fn parse(line: &[u8]) -> Result<Self> {
        parse(line)
    }
}

fn parse<Message: DeserializeOwned>(line: &[u8]) -> Result<Message> {
    if line.len() > MAX_MESSAGE_BYTES {
        refuse!("tbp_message_too_long", "a message may have at most {max} bytes", MAX_MESSAGE_BYTES);
    }
    // Some shells on Windows begin what they pipe with a byte order mark.
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    let message: Value = serde_json::from_slice(line).unwrap_or_default();
    let Some(kind) = message["type"].as_str() else {
        refuse!(
            "tbp_not_a_message",
            "{text} is not a JSON object with a type",
            quoted(&String::from_utf8_lossy(line))
        );
    };
    Message::deserialize(&message).map_err(|cause| {
        Error::from(crate::message!(
            "tbp_message_malformed",
            "a {kind} message is malformed: {cause}",
            quoted(kind),
            abridged(cause)
        ))
    })
}
