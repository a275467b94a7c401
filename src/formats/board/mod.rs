//! Boards as programs, spreadsheets and chats write them.
//!
//! The text is cut into numbered lines ([`list`], [`decoration`]). The plain notation's parser then reads those lines,
//! with a row parser that accepts more forms ([`row`]).

mod decoration;
mod emoji;
mod list;
mod row;

pub use decoration::is_comment;

use super::ParsedPosition;
use crate::{
    Message, Result,
    game::{
        Grid, Start,
        notation::{self, EMPTY_ROW, Row},
    },
    message, refuse,
};

/// A part of the text, with the number of its line.
type Line<'a> = (usize, &'a str);

/// Reads a text board. The plain notation goes first, so that a text never has two meanings.
pub fn read(text: &str) -> Result<ParsedPosition> {
    let mut warnings = Vec::new();
    if text.trim().is_empty() {
        warnings.push(message!("no_rows", "there are no rows here, so the board is empty"));
    }
    let grid = match text.parse::<Grid>() {
        Ok(grid) => grid,
        Err(plain_error) => match read_foreign(&emoji::spelled_out(text), &mut warnings)? {
            rows if rows.is_empty() => return Err(plain_error),
            rows => notation::stack(rows)?,
        },
    };
    Ok(ParsedPosition { start: Start { grid, ..Start::default() }, pages: 1, warnings })
}

/// Whether any line is a row, whatever is wrong with the others.
pub fn has_row(text: &str) -> bool {
    let is_row = |line: &str| !notation::is_border(line.trim()) && row::read(line, None).is_ok();
    list::find(text).is_some() || text.split(['\n', '\r']).any(is_row)
}

fn read_foreign(text: &str, warnings: &mut Vec<Message>) -> Result<Vec<Row>> {
    let background = emoji::background(text)?;
    let read_row = |line: &str| row::read(line, background);
    let Some(list) = list::find(text) else { return read_lines(text, read_row) };
    if has_row(list.before) || has_row(list.after) {
        refuse!(
            "rows_outside_list",
            "line {line}: there are more rows outside this list; give one board",
            list.items[0].0
        );
    }
    if list.is_field() {
        warnings.push(message!("only_board_read", "only the board is read, and not the fields beside it"));
    }
    let mut rows = notation::read_rows(list.items, |_| false, read_row)?;
    // No stack floats, so such a list starts at the floor, as the Tetris Bot Protocol's do.
    if rows.first() != Some(&EMPTY_ROW) && rows.last() == Some(&EMPTY_ROW) {
        rows.reverse();
        warnings.push(message!(
            "rows_reversed",
            "the empty rows come last, so the list is read from the floor up"
        ));
    }
    Ok(rows)
}

fn read_lines(text: &str, read_row: impl Fn(&str) -> Result<Row>) -> Result<Vec<Row>> {
    let lines = decoration::strip(text);
    // Under a header, a first column may number the rows. Then every row has one.
    if text.split(['\n', '\r']).any(decoration::is_ruler)
        && let Ok(rows) =
            notation::read_rows(lines.clone(), row::is_title, |line| read_row(row::unnumbered(line)?))
    {
        return Ok(rows);
    }
    notation::read_rows(lines, row::is_title, read_row)
}
