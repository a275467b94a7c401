//! Positions as other programs write them: fumens, TETR.IO maps, and boards from code, spreadsheets and chats.

mod board;
mod fumen;
mod tetrio;

pub use fumen::{is_quiz, read_quiz, write_fumen};

use crate::{
    Message, Result,
    game::{Start, notation},
    message, refuse,
};

/// A position that was read from text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsedPosition {
    /// The board, with any pieces that came with it.
    pub start: Start,
    /// How many pages the text holds. Only a fumen has more than one.
    pub pages: usize,
    /// What the text holds that was left out, or that had to be interpreted.
    pub warnings: Vec<Message>,
}

/// Reads a text board, a TETR.IO map, or a page of a fumen that is bare or in a link. Pages count from 1. With none chosen,
/// the first is read, and a warning says if there are more.
///
/// ```
/// # use stacklab::formats::read_position;
/// let reading = read_position("[[1, 1, 0, 0, 0, 0, 0, 0, 0, 0]]", None)?;
/// assert_eq!(reading.start.grid.lines(), ["##........"]);
/// # Ok::<(), stacklab::Error>(())
/// ```
pub fn read_position(text: &str, page: Option<usize>) -> Result<ParsedPosition> {
    notation::check_length(text)?;
    let text = text.trim_start_matches('\u{feff}');
    let mut position = read_page(text, page.unwrap_or(1))?;
    let pages = position.pages;
    match page {
        Some(page) if !(1..=position.pages).contains(&page) => {
            refuse!(
                "no_such_page",
                "there is no page {page}: this has {pages|# page|# pages}, counted from 1",
                page,
                pages
            )
        }
        None if position.pages > 1 => position.warnings.push(message!(
            "first_page_used",
            "this fumen has {pages} pages, and the first is used",
            pages
        )),
        _ => {}
    }
    Ok(position)
}

/// Whether a text is meant as a TETR.IO map.
pub fn is_tetrio_map(text: &str) -> bool {
    tetrio::find(text).is_some()
}

/// Decides between a board and a fumen. A fumen above a board is a comment on it, even if the board is faulty.
fn read_page(text: &str, page: usize) -> Result<ParsedPosition> {
    let board = board::read(text).or_else(|error| tetrio::read(&tetrio::find(text).ok_or(error)?));
    let Some(fumen) = fumen::EmbeddedFumen::find(text) else { return board };
    if board.is_ok() || board::has_row(fumen.lines_below()) {
        let mut position = board?;
        if !board::is_comment(fumen.line()) {
            position
                .warnings
                .push(message!("board_used", "this holds a fumen and a board, and the board is used"));
        }
        return Ok(position);
    }
    let mut position = fumen.read(page)?;
    if board::has_row(text) {
        position
            .warnings
            .push(message!("fumen_used", "this holds a board and a fumen, and the fumen is used"));
    }
    Ok(position)
}
