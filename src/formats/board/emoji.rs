//! The squares that chats draw boards with.

use crate::{Result, refuse};

const BLACK: char = '⬛';
const WHITE: char = '⬜';

/// Each square with its shortcode. Text that is copied from a chat may hold the shortcode instead of the square.
const SHORTCODES: [(&str, char); 9] = [
    (":black_large_square:", BLACK),
    (":white_large_square:", WHITE),
    (":red_square:", '🟥'),
    (":orange_square:", '🟧'),
    (":yellow_square:", '🟨'),
    (":green_square:", '🟩'),
    (":blue_square:", '🟦'),
    (":purple_square:", '🟪'),
    (":brown_square:", '🟫'),
];
/// Asks for the coloured form of the symbol before it.
const EMOJI_STYLE: char = '\u{fe0f}';

/// The text with one character for each square.
pub fn spelled_out(text: &str) -> String {
    let replace = |text: String, (name, square): &(&str, char)| text.replace(name, &square.to_string());
    SHORTCODES.iter().fold(text.replace(EMOJI_STYLE, ""), replace)
}

pub fn is_square(symbol: char) -> bool {
    SHORTCODES.iter().any(|&(_, square)| square == symbol)
}

/// The square that stands for an empty cell: black on a dark page, and white on a light one.
pub fn background(text: &str) -> Result<Option<char>> {
    if !(text.contains(BLACK) && text.contains(WHITE)) {
        return Ok([BLACK, WHITE].into_iter().find(|&shade| text.contains(shade)));
    }
    let top_row = text.split(['\n', '\r', '/']).find(|line| line.contains(is_square)).unwrap_or_default();
    let fills_top_row = |&shade: &char| top_row.chars().all(|symbol| symbol == shade || !is_square(symbol));
    match [BLACK, WHITE].into_iter().find(fills_top_row) {
        None => refuse!(
            "empty_square_ambiguous",
            "either {black} or {white} could be the empty cell; put an empty row on top to show which",
            BLACK,
            WHITE
        ),
        shade => Ok(shade),
    }
}
