//! TETR.IO's custom maps, which zztetris writes too: 400 cells from the top left, then `?queue` and `?hold`.

use super::{ParsedPosition, board};
use crate::{
    Result,
    game::{Piece, Start, WIDTH, notation},
    message, quoted, refuse,
};

const CELLS: usize = 400;
/// A text with so many cells in a run is meant as a map, whatever else is wrong with it.
const FEWEST_CELLS: usize = 100;

/// `@` is dark garbage.
fn cell(symbol: char) -> Option<u8> {
    match symbol {
        '_' => Some(b'.'),
        '#' | '@' => Some(b'#'),
        _ => Piece::from_letter(symbol).map(|piece| piece.letter() as u8),
    }
}

/// The map in a text, without the title, quotes, code fence and line breaks that a message may give it.
pub fn find(text: &str) -> Option<String> {
    let is_wrapping = |symbol: char| symbol.is_whitespace() || "`\"'>".contains(symbol);
    let is_cells = |line: &str| line.chars().take_while(|&symbol| cell(symbol).is_some()).count() >= WIDTH;
    let lines = text.split(['\n', '\r']).map(|line| line.trim_matches(is_wrapping));
    let is_title = |line: &&str| line.is_empty() || board::is_comment(line) || notation::is_title(line);
    let lines: Vec<&str> = lines.skip_while(|line| !is_cells(line) && is_title(line)).collect();
    let map = lines.concat();
    let run = map.chars().take_while(|&symbol| cell(symbol).is_some()).count();
    // Short lines with no queue after them are the rows of a text board.
    let is_one_run = lines.first()?.len() > 3 * WIDTH || map[run..].starts_with('?');
    (run >= FEWEST_CELLS && is_one_run).then_some(map)
}

/// Reads what [`find`] found.
pub fn read(map: &str) -> Result<ParsedPosition> {
    let (symbols, pieces) = map.split_once('?').unwrap_or((map, ""));
    let (queue, held) = pieces.split_once('?').unwrap_or((pieces, ""));
    let mut cells = Vec::new();
    for symbol in symbols.chars() {
        let Some(cell) = cell(symbol) else {
            refuse!(
                "not_a_map_cell",
                "{text} is not a cell of a TETR.IO map; use _ for empty, and # @ or a piece letter for filled",
                quoted(&symbol.to_string())
            );
        };
        cells.push(cell);
    }
    // Chats take underscores for formatting, so a map of another length has most likely lost some.
    if cells.len() != CELLS {
        refuse!(
            "map_size",
            "this TETR.IO map has {cells} cells, and it needs {needed}: 40 rows of {width}",
            cells.len(),
            CELLS,
            WIDTH
        );
    }
    let held = (!held.is_empty()).then(|| held.parse::<Piece>()).transpose();
    let start = Start {
        grid: notation::stack(cells.as_chunks().0.to_vec())?,
        queue: Piece::parse_queue(queue)
            .map_err(|error| error.within(message!("map_queue", "the map's queue")))?,
        held: held.map_err(|error| error.within(message!("map_held", "the map's held piece")))?,
        ..Start::default()
    };
    Ok(ParsedPosition { start, pages: 1, warnings: Vec::new() })
}
