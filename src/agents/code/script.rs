//! A visitor's JavaScript with its name, and the one word that carries both in a spec.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use serde::Serialize;

use crate::{Result, refuse};

/// The most bytes of code. Even code that does not shrink then fits in a link.
pub const MAX_SOURCE_BYTES: usize = 20_000;
/// The most characters in a name.
pub const MAX_NAME_LENGTH: usize = 200;
const MAX_BYTES: usize = MAX_SOURCE_BYTES + char::MAX.len_utf8() * MAX_NAME_LENGTH + 1;
const UNNAMED: &str = "Own code";
const COMPRESSION_LEVEL: u8 = 9;

/// Code that plays. Nothing here reads it: a [`Host`](super::Host) does.
///
/// ```
/// # use stacklab::agents::code::Script;
/// let script = Script::new("Mine", "const score = (move) => -move.features.holes;\r\n")?;
/// assert_eq!(Script::unpack(&script.pack())?.source, "const score = (move) => -move.features.holes;\n");
/// # Ok::<(), stacklab::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Script {
    /// What it is called, on one line.
    pub name: String,
    /// Its text, with one kind of line ending.
    pub source: String,
}

impl Script {
    /// Checks both against their limits.
    pub fn new(name: &str, source: &str) -> Result<Self> {
        let source = source.replace("\r\n", "\n").replace('\r', "\n");
        if source.len() > MAX_SOURCE_BYTES {
            refuse!(
                "code_too_long",
                "code may be at most {max} bytes long, not {length}",
                MAX_SOURCE_BYTES,
                source.len()
            );
        }
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if name.chars().count() > MAX_NAME_LENGTH {
            refuse!("name_too_long", "a name may be at most {max} characters long", MAX_NAME_LENGTH);
        }
        Ok(Self { name: if name.is_empty() { UNNAMED.into() } else { name }, source })
    }

    /// The name, a line break and the source, deflated and in the base64 of addresses.
    pub fn pack(&self) -> String {
        let text = format!("{}\n{}", self.name, self.source);
        URL_SAFE_NO_PAD.encode(compress_to_vec(text.as_bytes(), COMPRESSION_LEVEL))
    }

    /// Undoes [`Self::pack`].
    pub fn unpack(word: &str) -> Result<Self> {
        let bytes = URL_SAFE_NO_PAD.decode(word).ok();
        let inflated = bytes.and_then(|bytes| decompress_to_vec_with_limit(&bytes, MAX_BYTES).ok());
        let text = inflated.and_then(|bytes| String::from_utf8(bytes).ok());
        match text.as_ref().and_then(|text| text.split_once('\n')) {
            Some((name, source)) => Self::new(name, source),
            None => {
                refuse!(
                    "code_damaged",
                    "the code in this spec is cut off, damaged, or over {max} bytes long",
                    MAX_SOURCE_BYTES
                )
            }
        }
    }
}
