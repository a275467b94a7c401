//! A `board` or a queue in another program's format.

use crate::{
    Message, Result,
    formats::{self, ParsedPosition},
    game::Piece,
    params::Kind,
};

const PAGE: Kind = Kind::Integer { min: 1.0, max: 1e6 };

/// Settings that any build of the engine can read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlainSettings {
    /// The settings, with the board as plain rows and the queue as letters.
    pub settings: Vec<(String, String)>,
    /// One warning for each part of the input that was ignored.
    pub warnings: Vec<Message>,
}

/// Spells out a queue that is a fumen quiz, and a board that is a fumen or in a foreign format. The pieces that come
/// with a board are dealt first, unless the settings name others. A `held` setting overrides any other held piece.
pub fn plain_settings(settings: &[(&str, &str)]) -> Result<PlainSettings> {
    let given = |key| super::given(settings, key);
    let page = given("page").map(|text| PAGE.parse("page", text)).transpose()?;
    let queue = ["queue", "opening"].into_iter().find_map(|key| Some((key, given(key)?)));
    let owned = |&(key, text): &(&str, &str)| (key.to_owned(), text.to_owned());
    let mut plain = PlainSettings { settings: settings.iter().map(owned).collect(), warnings: Vec::new() };
    let mut held = None;

    if let Some(board) = given("board").filter(|board| !board.trim().is_empty()) {
        let ParsedPosition { start, warnings, .. } =
            formats::read_position(board, page.map(|page| page.number() as usize))
                .map_err(|error| error.within("board"))?;
        plain.settings.retain(|(key, _)| key != "board" && key != "page");
        plain.add("board", start.grid.compact());
        if queue.is_none() {
            plain.add("opening", Piece::letters(&start.queue));
        }
        plain.warnings = warnings;
        held = start.held;
    }
    if let Some((key, quiz)) = queue.filter(|(_, text)| formats::is_quiz(text)) {
        let ParsedPosition { start, warnings, .. } =
            formats::read_quiz(quiz).map_err(|error| error.within(key))?;
        plain.settings.retain(|setting| setting.0 != key);
        plain.settings.push((key.into(), Piece::letters(&start.queue)));
        plain.warnings.extend(warnings);
        held = start.held;
    }
    if given("held").is_none() {
        plain.add("held", Piece::letters(held.as_slice()));
    }
    Ok(plain)
}

impl PlainSettings {
    /// Adds a setting, unless it is empty.
    fn add(&mut self, key: &str, text: String) {
        if !text.is_empty() {
            self.settings.push((key.into(), text));
        }
    }
}
