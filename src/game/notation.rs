//! Reads boards in the plain notation. What could mean two things is refused, with its line.
//!
//! The `formats` module reads other programs' notations through the same steps, which are generic for its sake.

use std::str::FromStr;

use super::{Grid, MAX_HEIGHT, Piece, WIDTH};
use crate::{Error, Result, error::quoted, message, refuse};

/// The longest board text that is read.
pub const MAX_BOARD_BYTES: usize = 65_536;

/// A row of a [`Grid`].
pub type Row = [u8; WIDTH];

/// A row with nothing in it.
pub const EMPTY_ROW: Row = [b'.'; WIDTH];

/// Refuses a text that is too long to be a board.
pub fn check_length(text: &str) -> Result<()> {
    if text.len() > MAX_BOARD_BYTES {
        refuse!("board_too_long", "a board may be at most {max} bytes of text", MAX_BOARD_BYTES);
    }
    Ok(())
}

/// The cell that a symbol stands for.
pub fn cell(symbol: char) -> Option<u8> {
    match symbol {
        '.' | '_' | '0' => Some(b'.'),
        '#' | 'X' | 'x' | '1' => Some(b'#'),
        _ => Piece::from_letter(symbol).map(|piece| piece.letter() as u8),
    }
}

/// A border such as `+----------+`, above or below the rows.
pub fn is_border(line: &str) -> bool {
    let dashes = line.chars().filter(|&symbol| "-=─━═‾¯".contains(symbol)).count();
    dashes >= 3 && line.chars().all(|symbol| "-=─━═‾¯+|\\/ └┘┌┐╚╝╔╗".contains(symbol))
}

fn is_underline(line: &str) -> bool {
    line.len() >= WIDTH && line.trim_matches(['|', '+']).chars().all(|symbol| symbol == '_')
}

/// Whether the first letters come in runs, as cells do and words do not: `GGGG0GGGGG`, `rrggbb.yyp`.
fn has_runs(line: &str) -> bool {
    const FEWEST_LETTERS: usize = 3;
    let mut letters = 0;
    let mut runs = 0;
    let mut last = None;
    for letter in line.bytes().filter(u8::is_ascii_alphabetic).take(WIDTH) {
        letters += 1;
        runs += usize::from(last.replace(letter) != Some(letter));
    }
    line.len() >= WIDTH - 1 && letters >= FEWEST_LETTERS && 2 * runs <= letters + 1
}

/// Words above the board. A line that looks like cells is a mistyped row instead, and must not be dropped.
pub fn is_title(line: &str) -> bool {
    let mut symbols = 0;
    let mut foreign = 0;
    let mut marks = 0;
    let mut separators = 0;
    let mut has_word = false;
    for (index, symbol) in line.chars().enumerate().filter(|(_, symbol)| !symbol.is_whitespace()) {
        symbols += 1;
        marks += usize::from(matches!(symbol, '.' | '_' | '#' | 'X'));
        separators += usize::from(matches!(symbol, ',' | ';'));
        if cell(symbol).is_none() {
            foreign += 1;
            has_word |= symbol.is_alphabetic();
        }
        let starts_with_row = index == WIDTH - 1 && symbols == WIDTH && foreign == 0;
        if starts_with_row {
            return false;
        }
    }
    let looks_like_cells =
        line.starts_with('|') || marks >= WIDTH / 2 || separators >= WIDTH - 1 || has_runs(line);
    has_word && !looks_like_cells && foreign * 4 > symbols
}

/// Reads one trimmed line.
pub fn read_row(line: &str) -> Result<Row> {
    let walled = line.strip_prefix('|').and_then(|inside| inside.strip_suffix('|'));
    let spaced = line.split_whitespace().all(|word| word.chars().count() == 1)
        && line.split_whitespace().count() == WIDTH;
    let mut cells = Vec::new();
    for symbol in walled.unwrap_or(line).chars() {
        match cell(symbol) {
            Some(cell) => cells.push(cell),
            None if matches!(symbol, ' ' | '\u{a0}') && walled.is_some() => cells.push(b'.'),
            None if symbol.is_whitespace() && spaced && walled.is_none() => {}
            None if symbol.is_whitespace() => {
                refuse!("space_without_walls", "a space is an empty cell only between | walls; use .")
            }
            None if symbol == '|' => refuse!("one_wall", "a row needs a | wall at both ends, or none"),
            None => refuse!(
                "not_a_cell",
                "{text} is not a cell; use . _ or 0 for empty, and # X 1 or a piece letter for filled",
                quoted(symbol.encode_utf8(&mut [0; 4]))
            ),
        }
    }
    whole_row(&cells)
}

/// The row that these cells make, if they are as many as it needs.
pub fn whole_row(cells: &[u8]) -> Result<Row> {
    match cells.try_into() {
        Ok(row) => Ok(row),
        Err(_) => {
            refuse!("row_width", "it has {cells|# cell|# cells}, and a row needs {width}", cells.len(), WIDTH)
        }
    }
}

/// The lines of a text, or the parts of a one-line board with `/` between its rows.
pub fn split_lines(text: &str) -> Vec<&str> {
    let trimmed = text.trim();
    if text.contains('\n') && trimmed.contains(['\n', '\r']) {
        text.lines().collect()
    } else if trimmed.contains('\r') {
        text.split('\r').collect()
    } else {
        trimmed.split('/').collect()
    }
}

/// The rows among numbered lines, from the top down, without the titles and borders around them.
pub fn read_rows<'a>(
    lines: impl IntoIterator<Item = (usize, &'a str)>,
    is_title: impl Fn(&str) -> bool,
    read_row: impl Fn(&str) -> Result<Row>,
) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    let mut title = None;
    let mut floor = None;
    let mut underscores_are_cells = false;
    for (number, untrimmed) in lines {
        let line = untrimmed.trim();
        let place = || message!("line_with_text", "line {number}, {text}", number, quoted(line));
        if line.is_empty() {
            continue;
        } else if is_border(line) {
            floor = floor.or((!rows.is_empty()).then_some(number));
        } else if let Some(floor) = floor {
            refuse!("row_after_floor", "{place}: this comes after the floor on line {floor}", place(), floor);
        } else if is_underline(line) && rows.iter().any(|row| *row != EMPTY_ROW) {
            if underscores_are_cells {
                refuse!(
                    "floor_ambiguous",
                    "{place}: this could be a floor or an empty row; use ---------- for a floor",
                    place()
                );
            }
            floor = Some(number);
        } else {
            match read_row(untrimmed) {
                Ok(row) => {
                    rows.push(row);
                    underscores_are_cells |= line.contains('_');
                }
                Err(error) if rows.is_empty() && is_title(untrimmed) => {
                    title = title.or(Some(error.within(place())))
                }
                Err(error) => {
                    return Err(error.within(message!(
                        "row_at",
                        "{place}: row {row}",
                        place(),
                        rows.len() + 1
                    )));
                }
            }
        }
    }
    title.filter(|_| rows.is_empty()).map_or(Ok(rows), Err)
}

/// The grid of rows that are listed from the top down.
pub fn stack(rows: Vec<Row>) -> Result<Grid> {
    let height = rows.iter().skip_while(|&&row| row == EMPTY_ROW).count();
    if height > MAX_HEIGHT.into() {
        refuse!(
            "stack_too_high",
            "the stack is {height} rows high, and the limit is {max}",
            height,
            MAX_HEIGHT
        );
    }
    Ok(Grid::from_rows(rows.into_iter().rev()))
}

impl FromStr for Grid {
    type Err = Error;

    /// Reads rows from the top down.
    ///
    /// ```
    /// # use stacklab::game::Grid;
    /// let grid: Grid = "My board\n|   t      |\n|XXttt    X|\n+----------+".parse().unwrap();
    /// assert_eq!(grid.lines(), ["...T......", "##TTT....#"]);
    /// ```
    fn from_str(text: &str) -> Result<Self> {
        check_length(text)?;
        let text = text.trim_start_matches('\u{feff}');
        let lines = match text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(items) => items.split(',').map(|item| item.trim().trim_matches('"')).collect(),
            None => split_lines(text),
        };
        stack(read_rows((1..).zip(lines), |line| is_title(line.trim()), |line| read_row(line.trim()))?)
    }
}
