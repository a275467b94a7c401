//! Splits the command that starts a bot into its program and arguments.

use crate::{Error, Result, refuse};

/// The rules by which a command is split into words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    /// A POSIX shell's, in which a backslash escapes the next character.
    Posix,
    /// Quotes keep spaces in a word, and a backslash is a part of a path.
    Windows,
}

impl Quoting {
    /// The rules of the system that this program was built for.
    pub const NATIVE: Self = if cfg!(windows) { Self::Windows } else { Self::Posix };

    /// The words of a command, unless a quote is left open.
    pub fn split(self, command: &str) -> Result<Vec<String>> {
        match self {
            Self::Posix => shell_words::split(command).map_err(|cause| Error::new(cause.to_string())),
            Self::Windows => split_for_windows(command),
        }
    }
}

fn split_for_windows(command: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    let mut word = None::<String>;
    let mut open_quote = None;
    for symbol in command.chars() {
        match open_quote {
            Some(quote) if symbol == quote => open_quote = None,
            None if symbol.is_ascii_whitespace() => words.extend(word.take()),
            // Within a word, an apostrophe belongs to a name, as in C:\Users\O'Neil.
            None if symbol == '"' || (symbol == '\'' && word.is_none()) => {
                open_quote = Some(symbol);
                word.get_or_insert_default();
            }
            _ => word.get_or_insert_default().push(symbol),
        }
    }
    if open_quote.is_some() {
        refuse!("missing_quote", "missing closing quote");
    }
    words.extend(word);
    Ok(words)
}
