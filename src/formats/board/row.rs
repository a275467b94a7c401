//! One row: as a run of symbols, as two symbols a cell, or as fields between separators.

use super::emoji;
use crate::{
    Result,
    game::{
        WIDTH,
        notation::{self, Row},
    },
    number, quoted, refuse,
};

const EMPTY: u8 = b'.';
const FILLED: u8 = b'#';
const WALLS: [(&str, &str); 11] = [
    ("|", "|"),
    ("│", "│"),
    ("┃", "┃"),
    ("║", "║"),
    ("<!", "!>"),
    ("!", "!"),
    ("\"", "\""),
    ("'", "'"),
    ("[", "]"),
    ("{", "}"),
    ("(", ")"),
];
const QUOTES: [char; 2] = ['"', '\''];
/// In order of precedence, since a spreadsheet with decimal commas separates by one of the others.
const SEPARATORS: [char; 5] = [';', '|', '│', '\t', ','];
/// Each is an empty cell, unless the row writes those as 0.
const NO_VALUE: [&str; 5] = ["", "null", "none", "nil", "nan"];
/// Programs number the colours of pieces and garbage up to this.
const MAX_COLOUR: f64 = 9.0;
/// How far from ASCII its full-width forms lie, which Chinese and Japanese keyboards type.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;

/// The cell that a symbol stands for, in the plain notation or another.
pub fn cell(symbol: char) -> Option<u8> {
    match symbol {
        '-' | '·' | '∙' | '・' | '□' | '░' => Some(EMPTY),
        'G' | 'g' | '*' | '@' | '█' | '▓' | '■' => Some(FILLED),
        '！'..='～' => cell(char::from_u32(u32::from(symbol) - FULL_WIDTH_OFFSET)?),
        _ => notation::cell(symbol),
    }
}

/// Reads a row in whichever form it has. `background` is the emoji of an empty cell.
pub fn read(line: &str, background: Option<char>) -> Result<Row> {
    if line.contains(emoji::is_square) {
        return read_squares(line, background);
    }
    let inside = between_walls(line);
    let as_symbols = read_symbols(line.trim(), inside);
    let as_fields = fields(line).map(|fields| read_fields(&fields));
    match (as_symbols, as_fields) {
        (Ok(row), _) | (_, Some(Ok(row))) => Ok(row),
        (Err(error), None) | (_, Some(Err(error))) => read_doubled(line.trim(), inside).ok_or(error),
    }
}

/// Whether a line is a row, or a faulty attempt at one.
pub fn is_meant_as_row(line: &str) -> bool {
    let is_cell = |symbol: char| cell(symbol).is_some() || emoji::is_square(symbol);
    let has_cells = line.matches(is_cell).count() >= WIDTH / 2 || fields(line).is_some();
    read(line, None).is_ok() || (has_cells && !is_title(line))
}

/// Whether a line that is not a row is words, which may be dropped. A header of column names is.
pub fn is_title(line: &str) -> bool {
    if line.contains(emoji::is_square) {
        return false;
    }
    let Some(fields) = fields(line) else { return notation::is_title(line.trim()) };
    let is_word = |field: &&&str| {
        field_cell(field).is_none() && field.chars().count() > 1 && field.contains(char::is_alphabetic)
    };
    let words = fields.iter().filter(is_word).count();
    let cells = fields.iter().filter(|field| !field.is_empty() && field_cell(field).is_some()).count();
    words > 0 && 2 * words >= cells
}

/// Whether a row's empty cells are fields with nothing in them.
pub fn has_blank_cells(line: &str) -> bool {
    fields(line)
        .is_some_and(|fields| read_fields(&fields).is_ok() && fields.len() == WIDTH && fields.contains(&""))
}

/// The row after its first column, which numbers the rows.
pub fn unnumbered(line: &str) -> Result<&str> {
    let line = line.trim_start_matches(' ');
    let rest = line.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    if rest.len() == line.len() {
        refuse!("row_without_number", "it has no number");
    }
    Ok(rest.strip_prefix([',', ';', '\t', ':']).unwrap_or(rest))
}

/// What stands between walls, quotes or brackets. A row's number may stand outside them.
fn between_walls(line: &str) -> Option<&str> {
    let line =
        line.trim().trim_matches(|symbol: char| symbol.is_ascii_digit() || matches!(symbol, ' ' | ','));
    WALLS.iter().find_map(|(left, right)| line.strip_prefix(left)?.strip_suffix(right))
}

fn read_squares(line: &str, background: Option<char>) -> Result<Row> {
    let mut cells = Vec::new();
    for symbol in between_walls(line).unwrap_or(line).chars().filter(|symbol| !symbol.is_whitespace()) {
        if !emoji::is_square(symbol) {
            refuse!(
                "not_a_square",
                "{text} is not a square, as the rest of the row is",
                quoted(&symbol.to_string())
            );
        }
        cells.push(if Some(symbol) == background { EMPTY } else { FILLED });
    }
    notation::whole_row(&cells)
}

/// Translates the symbols, and leaves the rest, with its messages, to the plain notation.
fn read_symbols(line: &str, inside: Option<&str>) -> Result<Row> {
    let symbols = inside.unwrap_or(line);
    let has_colours = symbols.bytes().all(|symbol| symbol.is_ascii_digit());
    let plain = |symbol: char| match cell(symbol) {
        None if has_colours => FILLED.into(),
        cell => cell.map_or(symbol, char::from),
    };
    let plain: String = symbols.chars().map(plain).collect();
    notation::read_row(&if inside.is_some() { format!("|{plain}|") } else { plain })
}

/// A row of a terminal game, where a cell is two symbols wide: `[]`, `██`, ` .` or `X `.
fn read_doubled(line: &str, inside: Option<&str>) -> Option<Row> {
    if line.contains("[]") || line.chars().all(|symbol| matches!(symbol, '.' | ' ')) {
        let spaceless = |text: &str| text.replace("[]", "#").replace(' ', "");
        if let Ok(row) = read_symbols(&spaceless(line), None) {
            return Some(row);
        }
    }
    // Twenty plain symbols with no walls are more likely two rows that ran together.
    let symbols = inside.or((!line.is_ascii()).then_some(line))?;
    let mut symbols: Vec<char> =
        symbols.chars().map(|symbol| if symbol.is_whitespace() { ' ' } else { symbol }).collect();
    // Cells with spaces between them have one at both ends, or at neither.
    match symbols.len() {
        length if length == 2 * WIDTH - 1 && symbols.iter().skip(1).step_by(2).all(|&gap| gap == ' ') => {
            symbols.push(' ')
        }
        length if length == 2 * WIDTH + 1 => _ = symbols.pop_if(|last| *last == ' '),
        _ => {}
    }
    let pair_cell = |pair: &[char]| match *pair {
        ['[', ']'] => Some(FILLED),
        [' ', ' '] => Some(EMPTY),
        [' ', symbol] | [symbol, ' '] => cell(symbol),
        [left, right] if left == right => cell(left),
        _ => None,
    };
    notation::whole_row(&symbols.chunks(2).map(pair_cell).collect::<Option<Vec<_>>>()?).ok()
}

/// The fields of a list, a spreadsheet's line or a table's, if there are enough to be meant as a row.
fn fields(line: &str) -> Option<Vec<&str>> {
    let is_quoted = line.trim_start().starts_with(QUOTES);
    let line = between_walls(line).filter(|_| !is_quoted).unwrap_or(line);
    let separator = SEPARATORS.into_iter().find(|&separator| line.matches(separator).count() >= WIDTH / 2);
    let fields: Vec<&str> = match separator {
        Some(separator) => {
            line.split(separator).map(|field| field.trim().trim_matches(QUOTES).trim()).collect()
        }
        None => line.split_whitespace().map(|field| field.trim_matches(QUOTES)).collect(),
    };
    (fields.len() > WIDTH / 2).then_some(fields)
}

fn read_fields(fields: &[&str]) -> Result<Row> {
    // A spreadsheet may have blank columns on either side, which are told from cells only if no cell is blank.
    let written: Vec<&str> = fields.iter().copied().filter(|field| !field.is_empty()).collect();
    let has_margins = written.len() == WIDTH && fields.windows(WIDTH).any(|window| window == written);
    let fields = if has_margins { &written } else { fields };
    if let Some(index) = fields.iter().position(|field| has_no_value(field))
        && fields.iter().any(|field| number::parse(field) == Some(0.0))
    {
        refuse!(
            "cell_without_value",
            "cell {cell} has no value, and the other empty cells are 0; write 0 or 1",
            index + 1
        );
    }
    let mut cells = Vec::new();
    for field in fields {
        match field_cell(field) {
            Some(cell) => cells.push(cell),
            None => refuse!(
                "not_a_number_cell",
                "{text} is not a cell; use 0 for empty, and 1 or a piece letter for filled",
                quoted(field)
            ),
        }
    }
    notation::whole_row(&cells)
}

fn has_no_value(field: &str) -> bool {
    NO_VALUE.iter().any(|word| word.eq_ignore_ascii_case(field))
}

fn field_cell(field: &str) -> Option<u8> {
    if has_no_value(field) || field.eq_ignore_ascii_case("false") {
        return Some(EMPTY);
    }
    if field.eq_ignore_ascii_case("true") {
        return Some(FILLED);
    }
    match number::parse(field) {
        Some(0.0) => Some(EMPTY),
        Some(colour) => (colour.fract() == 0.0 && (1.0..=MAX_COLOUR).contains(&colour)).then_some(FILLED),
        None => field.parse().ok().and_then(cell),
    }
}
