//! Reads boards as people type them. What could mean two things is refused, with its line.

use std::str::FromStr;

use super::{Grid, MAX_ROWS, Piece, WIDTH};
use crate::{Error, Result, error::quoted, refuse};

/// The longest board text that is read.
pub const MAX_BOARD_BYTES: usize = 65_536;

/// The text of a file in UTF-8 or UTF-16, with or without a byte order mark.
pub fn decode_text(bytes: &[u8]) -> Result<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| match bytes.as_chunks() {
        (pairs, []) => {
            char::decode_utf16(pairs.iter().copied().map(unit)).map(|letter| letter.ok()).collect()
        }
        _ => None,
    };
    let text: Option<String> = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).ok(),
    };
    match text {
        Some(text) => Ok(text.trim_start_matches('\u{feff}').to_owned()),
        None => refuse!("this is not UTF-8 or UTF-16 text; save it as UTF-8"),
    }
}

fn cell(symbol: char) -> Option<u8> {
    match symbol {
        '.' | '_' | '0' => Some(b'.'),
        '#' | 'X' | 'x' | '1' => Some(b'#'),
        _ => Piece::from_letter(symbol).map(|piece| piece.letter() as u8),
    }
}

/// A border such as `+----------+`, above or below the rows.
fn is_border(line: &str) -> bool {
    let dashes = line.chars().filter(|&symbol| "-=─━═‾¯".contains(symbol)).count();
    dashes >= 3 && line.chars().all(|symbol| "-=─━═‾¯+|\\/ └┘┌┐╚╝╔╗".contains(symbol))
}

fn is_underline(line: &str) -> bool {
    line.len() >= WIDTH && line.trim_matches(['|', '+']).chars().all(|symbol| symbol == '_')
}

/// Words above the board. A line that is mostly cells is a mistyped row instead, and must not be dropped.
fn is_title(line: &str) -> bool {
    let symbols = || line.chars().filter(|symbol| !symbol.is_whitespace());
    let foreign = symbols().filter(|&symbol| cell(symbol).is_none()).count();
    let marks = symbols().filter(|&symbol| "._#".contains(symbol)).count();
    let has_word = symbols().any(|symbol| symbol.is_alphabetic() && cell(symbol).is_none());
    !line.starts_with('|') && has_word && marks < WIDTH / 2 && foreign * 4 > symbols().count()
}

fn read_row(line: &str) -> Result<[u8; WIDTH]> {
    let walled = line.strip_prefix('|').and_then(|inside| inside.strip_suffix('|'));
    let spaced = line.split_whitespace().all(|word| word.chars().count() == 1)
        && line.split_whitespace().count() == WIDTH;
    let mut cells = Vec::new();
    for symbol in walled.unwrap_or(line).chars() {
        match cell(symbol) {
            Some(cell) => cells.push(cell),
            None if matches!(symbol, ' ' | '\u{a0}') && walled.is_some() => cells.push(b'.'),
            None if symbol.is_whitespace() && spaced && walled.is_none() => {}
            None if symbol.is_whitespace() => refuse!("a space is an empty cell only between | walls; use ."),
            None if symbol == '|' => refuse!("a row needs a | wall at both ends, or none"),
            None => refuse!(
                "{} is not a cell; use . _ or 0 for empty, and # X 1 or a piece letter for filled",
                quoted(symbol.encode_utf8(&mut [0; 4]))
            ),
        }
    }
    match cells.as_slice().try_into() {
        Ok(row) => Ok(row),
        Err(_) => refuse!("it has {} cells, and a row needs {WIDTH}", cells.len()),
    }
}

/// The lines of a text, of a JSON array of strings, or of a one-line board with `/` between its rows.
fn split_lines(text: &str) -> Vec<&str> {
    let trimmed = text.trim();
    if let Some(items) = trimmed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        items.split(',').map(|item| item.trim().trim_matches('"')).collect()
    } else if text.contains('\n') && trimmed.contains(['\n', '\r']) {
        text.lines().collect()
    } else if trimmed.contains('\r') {
        text.split('\r').collect()
    } else {
        trimmed.split('/').collect()
    }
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
        if text.len() > MAX_BOARD_BYTES {
            refuse!("a board may be at most {MAX_BOARD_BYTES} bytes of text");
        }
        let mut rows = Vec::new();
        let (mut title, mut floor, mut underscores_are_cells) = (None, None, false);
        for (number, line) in (1..).zip(split_lines(text.trim_start_matches('\u{feff}'))) {
            let line = line.trim();
            let place = || format!("line {number}, {}", quoted(line));
            if line.is_empty() {
                continue;
            } else if is_border(line) {
                floor = floor.or((!rows.is_empty()).then_some(number));
            } else if let Some(floor) = floor {
                refuse!("{}: this comes after the floor on line {floor}", place());
            } else if rows.is_empty() && is_title(line) {
                title = title.or(read_row(line).err().map(|error| error.within(&place())));
            } else if is_underline(line) && rows.iter().any(|row| row != &[b'.'; WIDTH]) {
                if underscores_are_cells {
                    refuse!("{}: this could be a floor or an empty row; use ---------- for a floor", place());
                }
                floor = Some(number);
            } else {
                let row = read_row(line).map_err(|error| error.within(&format!("row {}", rows.len() + 1)));
                rows.push(row.map_err(|error| error.within(&place()))?);
                underscores_are_cells |= line.contains('_');
            }
        }
        if let Some(error) = title.filter(|_| rows.is_empty()) {
            return Err(error);
        }
        let height = rows.iter().skip_while(|&&row| row == [b'.'; WIDTH]).count();
        if height > MAX_ROWS.into() {
            refuse!("the stack is {height} rows high, and the limit is {MAX_ROWS}");
        }
        Ok(Self::from_rows(rows.into_iter().rev()))
    }
}
