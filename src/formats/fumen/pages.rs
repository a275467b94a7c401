//! Reads a fumen page by page. Each page is stored as its difference from the result of the page before.

use std::str::Chars;

use percent_encoding::percent_decode;

use super::{
    field::{Action, Field},
    layout::*,
    quiz::{self, Quiz},
};
use crate::{Result, formats::ParsedPosition, game::Start, message, quoted, refuse};

/// Editors break long fumens with question marks, and mail with new lines.
fn is_break(symbol: char) -> bool {
    symbol == '?' || symbol.is_whitespace()
}

fn digit(symbol: char) -> Option<usize> {
    DIGITS.iter().position(|&digit| char::from(digit) == symbol)
}

/// A page as it is shown, before its piece locks.
#[derive(Default)]
pub struct Page {
    field: Field,
    action: Action,
    quiz: Quiz,
    /// A comment that only looks like a quiz.
    false_quiz: Option<String>,
}

impl Page {
    pub fn position(&self) -> ParsedPosition {
        let mut queue = Vec::from_iter(self.quiz.queue.iter().copied());
        if queue.is_empty() && self.quiz.held.is_none() {
            queue.extend(self.action.piece());
        }
        let mut warnings = Vec::new();
        if let Some(comment) = &self.false_quiz {
            warnings.push(message!(
                "comment_without_pieces",
                "the comment {text} gives no pieces; a quiz looks like #Q=[L](T)SZ",
                quoted(comment)
            ));
        }
        if self.field.has_garbage() {
            warnings.push(message!(
                "garbage_row_left_out",
                "the fumen's garbage row, under its floor, is left out"
            ));
        }
        let start = Start { grid: self.field.grid(), held: self.quiz.held, queue, ..Start::default() };
        ParsedPosition { start, pages: 1, warnings }
    }

    fn lock(&mut self) {
        self.field.lock(self.action);
        if let Some(piece) = self.action.piece() {
            self.quiz.play(piece);
        }
    }
}

/// A reader of pages.
pub struct Pages<'a> {
    symbols: Chars<'a>,
    /// How many of the coming pages leave out their field.
    repeats: usize,
    page: Page,
}

impl<'a> Pages<'a> {
    pub fn new(digits: &'a str) -> Self {
        Self { symbols: digits.chars(), repeats: 0, page: Page::default() }
    }

    pub fn is_finished(&self) -> bool {
        self.repeats == 0 && self.symbols.clone().all(is_break)
    }

    /// Whether what follows could be the text around the fumen, and not a page.
    pub fn may_end_here(&self) -> bool {
        self.repeats == 0 && self.symbols.clone().next().and_then(digit).is_none()
    }

    /// Reads the next page.
    pub fn next_page(&mut self) -> Result<&Page> {
        if !self.page.action.has(NO_LOCK_FLAG) {
            self.page.lock();
        }
        self.read_field()?;
        self.page.action = Action(self.read_number(ACTION_DIGITS)?);
        if self.page.action.has(COMMENT_FLAG) {
            let comment = self.read_comment()?;
            let quiz = Quiz::parse(&comment);
            self.page.false_quiz = (quiz.is_none() && comment.starts_with(quiz::PREFIX)).then_some(comment);
            self.page.quiz = quiz.unwrap_or_default();
        }
        Ok(&self.page)
    }

    fn read_field(&mut self) -> Result<()> {
        const WHOLE_FIELD_UNCHANGED: usize = UNCHANGED * CELLS + CELLS - 1;
        if self.repeats > 0 {
            self.repeats -= 1;
            return Ok(());
        }
        let mut done = 0;
        while done < CELLS {
            let run = self.read_number(RUN_DIGITS)?;
            done += self.page.field.change(done, run)?;
            if run == WHOLE_FIELD_UNCHANGED {
                self.repeats = self.read_number(REPEAT_DIGITS)?;
            }
        }
        Ok(())
    }

    fn read_comment(&mut self) -> Result<String> {
        let length = self.read_number(LENGTH_DIGITS)?;
        let mut escaped = Vec::new();
        while escaped.len() < length {
            let mut word = self.read_number(WORD_DIGITS)?;
            for _ in 0..LETTERS_PER_WORD {
                escaped.push(b' ' + (word % LETTERS) as u8);
                word /= LETTERS;
            }
        }
        Ok(percent_decode(&escaped[..length]).decode_utf8_lossy().into_owned())
    }

    fn read_number(&mut self, digits: usize) -> Result<usize> {
        let mut number = 0;
        for place in 0..digits {
            let Some(symbol) = self.symbols.find(|&symbol| !is_break(symbol)) else {
                refuse!("fumen_cut_off", "this fumen is cut off")
            };
            let Some(digit) = digit(symbol) else {
                refuse!(
                    "fumen_character",
                    "this fumen is damaged: it holds the character {symbol}",
                    format!("{symbol:?}")
                )
            };
            number |= digit << (DIGIT_BITS * place);
        }
        Ok(number)
    }
}
