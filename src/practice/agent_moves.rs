//! The moves of a person's game that an agent played, so that the person is not judged by them.

use std::{collections::BTreeSet, ops::Range};

use crate::{Result, quoted, refuse};

/// Each move is known by the pieces placed before it. As text the pieces count from 1: `3-10,15`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AgentMoves(BTreeSet<u64>);

impl AgentMoves {
    /// Reads a list, which may name only moves that were `played`.
    pub(super) fn parse(text: &str, played: Range<u64>) -> Result<Self> {
        let number = |piece: &str| piece.trim().parse::<u64>().ok()?.checked_sub(1);
        let mut moves = BTreeSet::new();
        for run in text.split(',').filter(|run| !run.trim().is_empty()) {
            let (first, last) = run.split_once('-').unwrap_or((run, run));
            let Some((first, last)) = number(first).zip(number(last)).filter(|(first, last)| first <= last)
            else {
                refuse!(
                    "not_a_piece_range",
                    "{text} is not a piece's number or a range of them, such as 3-10",
                    quoted(run)
                );
            };
            if !played.contains(&first) || !played.contains(&last) {
                refuse!(
                    "piece_not_in_game",
                    "{text} names a piece that is not among the game's moves",
                    quoted(run)
                );
            }
            moves.extend(first..=last);
        }
        Ok(Self(moves))
    }

    /// The text of those from the move after `pieces` pieces on.
    pub fn text_from(&self, pieces: u64) -> String {
        let numbers: Vec<u64> = self.0.range(pieces..).map(|number| number + 1).collect();
        let runs = numbers.chunk_by(|one, next| one + 1 == *next).map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
        runs.collect::<Vec<_>>().join(",")
    }

    /// Whether an agent played the move after `pieces` pieces.
    pub fn contains(&self, pieces: u64) -> bool {
        self.0.contains(&pieces)
    }

    pub(super) fn insert(&mut self, pieces: u64) {
        self.0.insert(pieces);
    }

    /// Forgets the move after `pieces` pieces, and those that followed.
    pub(super) fn forget_from(&mut self, pieces: u64) {
        self.0.split_off(&pieces);
    }
}
