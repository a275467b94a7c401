//! The queue that travels in a comment of the form `#Q=[held](piece)next`.

use std::collections::VecDeque;

use crate::{
    Result,
    formats::ParsedPosition,
    game::{Piece, Start},
    message, quoted, refuse,
};

/// What a comment starts with if it is meant as a quiz.
pub const PREFIX: &str = "#Q=";

/// Whether the text of a queue is meant as a quiz.
pub fn is_quiz(text: &str) -> bool {
    text.trim_start().get(..PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(PREFIX))
}

/// Reads a quiz that stands alone, as pieces on an empty board.
pub fn read_quiz(text: &str) -> Result<ParsedPosition> {
    let Some(Quiz { held, queue, .. }) = Quiz::parse(&text.trim().to_ascii_uppercase()) else {
        refuse!("quiz_without_pieces", "{text} gives no pieces; a quiz looks like #Q=[L](T)SZ", quoted(text));
    };
    let has_more = text.split_once(')').is_some_and(|(_, next)| Piece::parse_queue(next).is_err());
    let warnings = Vec::from_iter(
        has_more.then(|| message!("text_after_quiz", "the text after the quiz's pieces is left out")),
    );
    Ok(ParsedPosition { start: Start { held, queue: queue.into(), ..Start::default() }, pages: 1, warnings })
}

/// The pieces that are left to play.
#[derive(Default)]
pub struct Quiz {
    pub held: Option<Piece>,
    /// The piece in hand, then the next ones.
    pub queue: VecDeque<Piece>,
    /// What stands after a `;`, which may be another quiz.
    next_quiz: String,
}

impl Quiz {
    /// The quiz in a comment. A remark may follow it after a space.
    pub fn parse(comment: &str) -> Option<Self> {
        let (quiz, next_quiz) = comment.split_once(';').unwrap_or((comment, ""));
        let (held, queue) = quiz.strip_prefix(PREFIX)?.strip_prefix('[')?.split_once("](")?;
        let queue = queue.replacen(')', "", 1);
        let without_remark = queue.split(' ').next()?;
        Some(Self {
            held: if held.is_empty() { None } else { Some(held.parse().ok()?) },
            queue: Piece::parse_queue(&queue).or_else(|_| Piece::parse_queue(without_remark)).ok()?.into(),
            next_quiz: next_quiz.to_owned(),
        })
    }

    /// Uses up a piece that was locked, by holding if need be. One that was not on offer changes nothing.
    pub fn play(&mut self, piece: Piece) {
        if self.queue.front() == Some(&piece) {
            self.queue.pop_front();
        } else if self.held == Some(piece) {
            self.held = self.queue.pop_front();
        } else if self.held.is_none() && self.queue.get(1) == Some(&piece) {
            self.held = self.queue.pop_front();
            self.queue.pop_front();
        }
        if self.queue.is_empty() {
            match self.held.take() {
                Some(last) => self.queue.push_back(last),
                None => *self = Self::parse(&self.next_quiz).unwrap_or_default(),
            }
        }
    }
}
