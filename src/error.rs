//! The one error type: bad input, described for the person who gave it.

use crate::{Argument, Message, ToArgument, message};

/// Input that was refused. The message names the cause and what is allowed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Message>);

impl std::fmt::Display for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(out)
    }
}

// In wasm, `?` must tell a refusal, which keeps its code, from another library's error.
#[cfg(not(target_arch = "wasm32"))]
impl std::error::Error for Error {}

/// A result whose failure is refused input.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// An error that is never translated: the command line's own, or another library's.
    pub fn new(text: impl Into<String>) -> Self {
        Message::untranslated(&text.into()).into()
    }

    /// The code and the arguments.
    pub fn message(&self) -> &Message {
        &self.0
    }

    /// The same error, saying where it arose: in a setting, a file, or a place that a message names.
    #[must_use]
    pub fn within(self, place: impl ToArgument) -> Self {
        message!("within", "{place}: {cause}", place, self).into()
    }
}

impl From<Message> for Error {
    #[inline(never)] // One copy keeps the embed small.
    fn from(message: Message) -> Self {
        Self(Box::new(message))
    }
}

impl From<Error> for Message {
    fn from(error: Error) -> Self {
        *error.0
    }
}

impl ToArgument for Error {
    fn to_argument(&self) -> Argument {
        self.0.to_argument()
    }
}

/// Returns early with an [`Error`], from the arguments of [`message!`].
///
/// The command line stays in English, so it may give the arguments of `format!` instead.
#[macro_export]
macro_rules! refuse {
    ($code:literal, $english:literal $($values:tt)*) => {
        return Err($crate::Error::from($crate::message!($code, $english $($values)*)))
    };
    ($($text:tt)*) => { return Err($crate::Error::new(format!($($text)*))) };
}

/// A user's text in quotes, short and free of control characters, for use in a message.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let shown: String =
        text.chars().take(SHOWN).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    let ellipsis = if text.chars().nth(SHOWN).is_some() { "…" } else { "" };
    format!("\"{shown}{ellipsis}\"")
}

/// Another library's message, short and free of control characters. serde quotes the whole of a value that it refuses,
/// and says where that is at the end.
pub fn abridged(message: impl std::fmt::Display) -> String {
    const HEAD: usize = 600;
    const TAIL: usize = 100;
    let mut shown: Vec<char> = message.to_string().chars().filter(|c| !c.is_control()).collect();
    if shown.len() > HEAD + TAIL {
        shown.splice(HEAD..shown.len() - TAIL, ['…']);
    }
    shown.into_iter().collect()
}

/// A count with its noun, which takes an `s` unless the count prints as 1.
///
/// ```
/// assert_eq!(stacklab::counted(1, "line"), "1 line");
/// assert_eq!(stacklab::counted("1,000", "line"), "1,000 lines");
/// ```
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    let count = format!("{count}");
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
