//! Writes a position as a fumen of one page.

use super::layout::*;
use crate::{
    Result,
    game::{Piece, Start, WIDTH},
    refuse,
};

/// The fumen of a position.
pub fn write_fumen(start: &Start) -> Result<String> {
    let stack = start.grid.stack();
    if stack.len() > ROWS {
        refuse!(
            "fumen_too_high",
            "a fumen holds {max} rows, and this stack is {height} high",
            ROWS,
            stack.len()
        );
    }
    let mut cells = vec![b'.'; (ROWS - stack.len()) * WIDTH];
    cells.extend(stack.iter().rev().flatten().chain(&[b'.'; WIDTH]));

    let mut text = String::from("v115@");
    let mut write = |number: usize, digits: usize| {
        text.extend(
            (0..digits).map(|place| char::from(DIGITS[(number >> (DIGIT_BITS * place)) % DIGITS.len()])),
        );
    };
    for run in cells.chunk_by(|a, b| a == b) {
        let value = SYMBOLS.iter().position(|&symbol| symbol == run[0]).unwrap_or(0);
        write((UNCHANGED + value) * CELLS + run.len() - 1, RUN_DIGITS);
    }
    if stack.is_empty() {
        // An unchanged field is followed by the number of later pages that share it.
        write(0, REPEAT_DIGITS);
    }
    let comment = quiz(start);
    if comment.len() > MAX_COMMENT {
        refuse!(
            "fumen_queue_too_long",
            "a fumen's comment holds about 4,000 pieces, and this queue has {length}",
            start.queue.len()
        );
    }
    write((COLOUR_FLAG + if comment.is_empty() { 0 } else { COMMENT_FLAG }) * FLAGS_UNIT, ACTION_DIGITS);
    if !comment.is_empty() {
        write(comment.len(), LENGTH_DIGITS);
        for letters in comment.as_bytes().chunks(LETTERS_PER_WORD) {
            let word =
                letters.iter().rev().fold(0, |word, &letter| word * LETTERS + usize::from(letter - b' '));
            write(word, WORD_DIGITS);
        }
    }
    Ok(text)
}

/// The comment, already escaped.
fn quiz(start: &Start) -> String {
    if start.queue.is_empty() && start.held.is_none() {
        return String::new();
    }
    let (piece, next) = start.queue.split_at(start.queue.len().min(1));
    let [held, piece, next] = [start.held.as_slice(), piece, next].map(Piece::letters);
    format!("%23Q%3D%5B{held}%5D%28{piece}%29{next}")
}
