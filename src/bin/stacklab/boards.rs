//! The `--board` flag.

use std::path::Path;

use stacklab::{
    Result,
    formats::{ParsedPosition, is_tetrio_map, read_position},
    game::{MAX_BOARD_BYTES, Start},
};

use crate::{files, output};

/// Reads a position from a file, or from the flag's own text if that is a fumen or a map.
pub fn read(path: &Path, page: Option<usize>) -> Result<Start> {
    let read = |text: &str| read_position(text, page);
    let ParsedPosition { start, pages, warnings, .. } =
        match path.to_str().filter(|text| (is_fumen(text) || is_tetrio_map(text)) && !path.exists()) {
            Some(text) => read(text)?,
            None => files::parse(path, MAX_BOARD_BYTES, read)?,
        };
    warnings.into_iter().for_each(output::warn);
    if page.is_none() && pages > 1 {
        eprintln!("note: --page 1 to {pages} chooses a page");
    }
    Ok(start)
}

/// Whether text has the end of a fumen's version, as in `v115@`, bare or as a link escapes it.
fn is_fumen(text: &str) -> bool {
    let mut marks = text.match_indices('@').chain(text.match_indices("%40"));
    marks.any(|(at, _)| text[..at].ends_with(|symbol: char| symbol.is_ascii_digit()))
}
