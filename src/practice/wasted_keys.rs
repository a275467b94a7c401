//! Which of a person's moves took more key presses than they needed.

use std::{collections::BTreeMap, ops::Range};

use crate::{Result, quoted, refuse};

/// The extra presses of each move that had any, by the pieces placed before it. As text the pieces count from 1:
/// `3:2,15:1`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WastedKeys(BTreeMap<u64, u32>);

impl WastedKeys {
    /// Reads a list, which may name only moves that were `played`.
    pub(super) fn parse(text: &str, played: Range<u64>) -> Result<Self> {
        let mut moves = BTreeMap::new();
        for entry in text.split(',').filter(|entry| !entry.trim().is_empty()) {
            let read = || {
                let (piece, presses) = entry.split_once(':')?;
                Some((piece.trim().parse::<u64>().ok()?.checked_sub(1)?, presses.trim().parse().ok()?))
            };
            let Some((pieces, presses)) = read() else {
                refuse!(
                    "not_wasted_keys",
                    "{text} is not a piece's number and a count, such as 3:2",
                    quoted(entry)
                );
            };
            if !played.contains(&pieces) {
                refuse!(
                    "piece_not_in_game",
                    "{text} names a piece that is not among the game's moves",
                    quoted(entry)
                );
            }
            moves.insert(pieces, presses);
        }
        Ok(Self(moves))
    }

    /// The text of those from the move after `pieces` pieces on.
    pub fn text_from(&self, pieces: u64) -> String {
        let entries = self.0.range(pieces..).map(|(pieces, presses)| format!("{}:{presses}", pieces + 1));
        entries.collect::<Vec<_>>().join(",")
    }

    /// The extra presses of the move after `pieces` pieces.
    pub fn of_move(&self, pieces: u64) -> u32 {
        self.0.get(&pieces).copied().unwrap_or(0)
    }

    pub(super) fn insert(&mut self, pieces: u64, presses: u32) {
        self.0.extend((presses > 0).then_some((pieces, presses)));
    }

    /// Forgets the move after `pieces` pieces, and those that followed.
    pub(super) fn forget_from(&mut self, pieces: u64) {
        self.0.split_off(&pieces);
    }
}
