//! The flags that give a position.

use std::path::{Path, PathBuf};

use clap::Args;
use stacklab::{
    Result,
    formats::{ParsedPosition, is_tetrio_map, read_position},
    game::{MAX_BOARD_BYTES, Start},
};

use crate::{files, output, values};

#[derive(Args)]
pub struct BoardOptions {
    /// A file with a board, a fumen or a TETR.IO map; the fumen or map itself; or - for standard input [default: an empty board]
    #[arg(long, value_name = "FILE", value_parser = values::path())]
    board: Option<PathBuf>,
    /// Which page of a fumen to read [default: 1]
    #[arg(long, value_name = "N", requires = "board", allow_negative_numbers = true)]
    #[arg(value_parser = values::whole::<usize>(1..=MAX_BOARD_BYTES as u64))]
    page: Option<usize>,
}

impl BoardOptions {
    pub fn read(&self) -> Result<Start> {
        self.board.as_ref().map_or(Ok(Start::default()), |path| read_board(path, self.page))
    }
}

/// Reads a position from a file, or from the flag's own text if that is a fumen or a map.
fn read_board(path: &Path, page: Option<usize>) -> Result<Start> {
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
