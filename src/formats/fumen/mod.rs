//! Fumen (v115), the format in which players exchange boards. A position is one of its pages.
//!
//! The `fumen` crate panics on damaged input, which a page cannot survive, so this reads the format itself.

mod field;
mod layout;
mod pages;
mod quiz;
mod write;

use percent_encoding::percent_decode_str;
pub use quiz::{is_quiz, read_quiz};
pub use write::write_fumen;

use self::pages::Pages;
use super::ParsedPosition;
use crate::{Result, message, refuse};

const VERSION: &str = "115";
const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// A fumen within a text, such as a link or a message.
pub struct EmbeddedFumen {
    /// The whole text, with its escapes undone.
    text: String,
    /// Where the `@` after the version stands.
    at: usize,
}

/// The version that ends at an `@`, if a fumen starts there.
fn version(text: &str, at: usize) -> Option<&str> {
    let prefix = text.get(at.checked_sub(VERSION.len() + 1)?..at)?;
    prefix
        .strip_prefix(['v', 'm', 'd', 'V', 'M', 'D'])
        .filter(|rest| rest.bytes().all(|digit| digit.is_ascii_digit()))
}

/// Where the `@` of each fumen stands.
fn markers(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices('@').map(|(at, _)| at).filter(|&at| version(text, at).is_some())
}

impl EmbeddedFumen {
    /// The first fumen that can be read or, failing that, the first of any version.
    pub fn find(text: &str) -> Option<Self> {
        let text = percent_decode_str(text).decode_utf8_lossy().into_owned();
        let at = markers(&text).min_by_key(|&at| version(&text, at) != Some(VERSION))?;
        Some(Self { text, at })
    }

    /// The line on which the fumen starts, up to its digits.
    pub fn line(&self) -> &str {
        self.text[..self.at].rsplit(LINE_ENDS).next().unwrap_or_default()
    }

    /// The lines under that one.
    pub fn lines_below(&self) -> &str {
        self.text[self.at..].split_once(LINE_ENDS).map_or("", |(_, below)| below)
    }

    /// Counts the pages, and reads the one with this number, or the first if none has it.
    pub fn read(&self, number: usize) -> Result<ParsedPosition> {
        if let Some(version) = version(&self.text, self.at).filter(|&version| version != VERSION) {
            refuse!(
                "fumen_version",
                "this fumen has version {version}, and v{version} is unsupported; \
                 open it in a fumen editor and copy it from there as v{supported}",
                version,
                version,
                VERSION
            );
        }
        let digits = self.text[self.at + 1..].split(['&', '#']).next().unwrap_or_default();
        let mut pages = Pages::new(digits);
        let mut position = pages.next_page()?.position();
        let mut count = 1;
        while !pages.is_finished() {
            let may_be_prose = pages.may_end_here();
            match pages.next_page() {
                Ok(page) if count + 1 == number => position = page.position(),
                Ok(_) => {}
                Err(_) if may_be_prose => break,
                Err(error) if count + 1 == number => {
                    return Err(error.within(message!("page_number", "page {number}", number)));
                }
                Err(error) => {
                    position.warnings.push(message!(
                        "later_pages_unreadable",
                        "nothing after page {count} can be read: {error}",
                        count,
                        error
                    ));
                    break;
                }
            }
            count += 1;
        }
        if markers(&self.text).filter(|&at| version(&self.text, at) == Some(VERSION)).count() > 1 {
            position
                .warnings
                .push(message!("first_fumen_used", "this holds several fumens, and the first is used"));
        }
        position.pages = count;
        Ok(position)
    }
}
