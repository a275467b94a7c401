//! Parameters, each declared once. One validator serves the command line, links and attributes, and the
//! page's forms and the reference in the docs are generated from the same declarations.

use serde::Serialize;

pub use crate::number::whole_number;
use crate::{Argument, Message, Result, ToArgument, error::quoted, message, number, refuse};

/// A setting by the name that attributes, links and flags share, with its text.
pub type Setting = (&'static str, String);

/// The longest spec that is read, in bytes.
pub const MAX_SPEC_LENGTH: usize = 4096;

/// An attribute with no value is on.
const ON_WORDS: [&str; 5] = ["on", "true", "yes", "1", ""];
pub(crate) const OFF_WORDS: [&str; 4] = ["off", "false", "no", "0"];

/// The index of `word` in `words`, whatever its case.
pub(crate) fn position(words: &[&str], word: &str) -> Option<usize> {
    words.iter().position(|known| known.eq_ignore_ascii_case(word))
}

/// The index of `key` in `pairs`, whatever its case.
fn key_position(pairs: &[(&str, &str)], key: &str) -> Option<usize> {
    pairs.iter().position(|(given, _)| given.eq_ignore_ascii_case(key))
}

/// What a parameter may hold.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(tag = "type", rename_all = "lowercase")]
#[allow(missing_docs, reason = "the bounds explain themselves")]
pub enum Kind {
    /// Any number in a closed range.
    Number { min: f64, max: f64 },
    /// A whole number in a closed range.
    Integer { min: f64, max: f64 },
    /// One of a few words.
    Choice { options: &'static [&'static str] },
    /// One or more of some words, joined by `+`.
    Set { options: &'static [&'static str] },
    /// `on` or `off`.
    Switch,
}

/// One setting of an agent, a trainer or the rules.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Param {
    /// Its name in specs.
    pub key: &'static str,
    /// Its name in forms.
    pub label: &'static str,
    /// One line on what it does.
    pub help: &'static str,
    /// The values allowed.
    pub kind: Kind,
    /// Its value when none is given, as it would be typed.
    pub default: &'static str,
}

/// A text that only forms and the reference show. The page takes those from the `lab` build, so the others stay smaller
/// without it.
pub(crate) const fn for_forms(text: &'static str) -> &'static str {
    if cfg!(feature = "lab") { text } else { "" }
}

/// A value that has passed its parameter's check.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(untagged)]
pub enum Value {
    /// A number, whole or not.
    Number(f64),
    /// A choice, or the `on` or `off` of a switch.
    Word(&'static str),
    /// The members of a set: bit n stands for option n.
    Members(u32),
}

impl Value {
    /// The number, or 0 for a word.
    pub fn number(self) -> f64 {
        if let Self::Number(number) = self { number } else { 0.0 }
    }

    /// The word, or nothing for a number.
    pub fn word(self) -> &'static str {
        if let Self::Word(word) = self { word } else { "" }
    }

    /// Whether it is a switch that is on.
    pub fn is_on(self) -> bool {
        self == Self::Word("on")
    }

    /// The choice as a variant of the enum whose names were its options.
    pub fn choice<T: std::str::FromStr>(self) -> T {
        self.word().parse().ok().expect("the options are the enum's names")
    }
}

impl Kind {
    /// Reads `text` as a value of this kind, for the parameter called `key`. Words may be in any case, and
    /// numbers may be written as `−4`, `1,000,000`, `1e3`, `0,5` or `１２`.
    pub fn parse(self, key: &str, text: &str) -> Result<Value> {
        self.parse_named(&key, text)
    }

    /// The same for a value that has no key, and that a message names.
    pub(crate) fn parse_named(self, key: &dyn ToArgument, text: &str) -> Result<Value> {
        let text = text.trim();
        let value = match self {
            Self::Number { .. } if number::is_ambiguous(text) => {
                refuse!(
                    "comma_ambiguous",
                    "{key}: the comma in {text} could mean two things; leave it out, or write a decimal point",
                    key,
                    text
                )
            }
            Self::Number { min, max } => {
                number::parse(text).filter(|number| (min..=max).contains(number)).map(Value::Number)
            }
            Self::Integer { min, max } => number::parse_grouped(text)
                .filter(|number| (min..=max).contains(number) && number.fract() == 0.0)
                .map(Value::Number),
            Self::Choice { options } => position(options, text).map(|index| Value::Word(options[index])),
            Self::Set { options } => text
                .split('+')
                .try_fold(0, |members, member| Some(members | 1 << position(options, member.trim())?))
                .map(Value::Members),
            Self::Switch if position(&ON_WORDS, text).is_some() => Some(Value::Word("on")),
            Self::Switch => position(&OFF_WORDS, text).map(|_| Value::Word("off")),
        };
        match value {
            Some(value) => Ok(value),
            None => refuse!(
                "value_not_allowed",
                "{key} must be {allowed}, not {text}",
                key,
                self.allowed(),
                quoted(text)
            ),
        }
    }

    /// The allowed values, in words.
    pub fn allowed(self) -> Message {
        match self {
            Self::Number { min, max } => message!("a_number", "a number from {min} to {max}", min, max),
            Self::Integer { min, max } => {
                message!("a_whole_number", "a whole number from {min} to {max}", min, max)
            }
            Self::Choice { options } => message!("one_of", "one of {options}", options),
            Self::Set { options } => message!("any_of", "any of {options}, joined by +", options),
            Self::Switch => message!("on_or_off", "on or off"),
        }
    }
}

/// The declaration of an agent or a trainer.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Schema {
    /// Its name in specs.
    pub name: &'static str,
    /// Its name in forms.
    pub title: &'static str,
    /// One line on how it works.
    pub summary: &'static str,
    /// Its parameters.
    pub params: &'static [Param],
    /// The settings that `preset=textbook` stands for, if it has a published form.
    pub textbook: Option<&'static str>,
}

impl Schema {
    /// The parameter with this key, whatever its case.
    pub fn param(&self, key: &str) -> Option<&'static Param> {
        self.params.iter().find(|param| param.key.eq_ignore_ascii_case(key))
    }
}

/// A spec taken apart: `name` or `name:key=value,key=value`.
///
/// The fields keep the case that was typed, so match them through the methods, which ignore it.
///
/// ```
/// # use stacklab::params::Parts;
/// let mut parts = Parts::split("MCTS:Iterations=1,000,C=2")?;
/// assert!(parts.is("mcts"));
/// assert_eq!(parts.get("iterations"), Some("1,000"));
/// parts.set("c", "3");
/// assert_eq!(parts.to_string(), "MCTS:Iterations=1,000,C=3");
/// # Ok::<(), stacklab::Error>(())
/// ```
#[derive(Debug)]
pub struct Parts<'a> {
    /// What stands before the colon.
    pub name: &'a str,
    /// The keys and their unchecked values, in order.
    pub pairs: Vec<(&'a str, &'a str)>,
}

impl<'a> Parts<'a> {
    /// Splits a spec, refusing a key that has no value or is given twice.
    pub fn split(spec: &'a str) -> Result<Self> {
        if spec.len() > MAX_SPEC_LENGTH {
            refuse!(
                "spec_too_long",
                "a spec may be at most {max} bytes long, not {length}",
                MAX_SPEC_LENGTH,
                spec.len()
            );
        }
        let (name, settings) = spec.split_once(':').unwrap_or((spec, ""));
        Ok(Self { name: name.trim(), pairs: split_pairs(settings)? })
    }

    /// Whether the spec has this name.
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// The value that the spec gives a key.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        key_position(&self.pairs, key).map(|index| self.pairs[index].1)
    }

    /// Gives a key a value, in place of any that it has.
    pub fn set(&mut self, key: &'a str, value: &'a str) {
        match key_position(&self.pairs, key) {
            Some(index) => self.pairs[index].1 = value,
            None => self.pairs.push((key, value)),
        }
    }

    /// Takes a key out, and returns its value.
    pub fn remove(&mut self, key: &str) -> Option<&'a str> {
        key_position(&self.pairs, key).map(|index| self.pairs.remove(index).1)
    }

    /// The position of this spec's name among `names`, which are those of every agent or every trainer.
    pub fn find(&self, noun: Message, names: &[&str]) -> Result<usize> {
        match position(names, self.name) {
            Some(index) => Ok(index),
            None => refuse!(
                "unknown_name",
                "unknown {noun} {name}; choose one of {names}",
                noun,
                quoted(self.name),
                names
            ),
        }
    }
}

impl std::fmt::Display for Parts<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name)?;
        let separators = std::iter::once(':').chain(std::iter::repeat(','));
        separators
            .zip(&self.pairs)
            .try_for_each(|(separator, (key, value))| write!(f, "{separator}{key}={value}"))
    }
}

/// The settings between commas. A comma between digits that no key follows is part of a number.
fn split_settings(settings: &str) -> Vec<&str> {
    let is_digit = |symbol: char| number::ascii_symbol(symbol).is_ascii_digit();
    let mut found = Vec::new();
    let mut start = 0;
    for (comma, _) in settings.match_indices(',') {
        let next = settings[comma + 1..].split(',').next().unwrap_or_default();
        if !(settings[..comma].ends_with(is_digit) && next.starts_with(is_digit) && !next.contains('=')) {
            found.push(&settings[start..comma]);
            start = comma + 1;
        }
    }
    found.push(&settings[start..]);
    found
}

fn split_pairs(settings: &str) -> Result<Vec<(&str, &str)>> {
    let mut pairs: Vec<(&str, &str)> = Vec::new();
    for setting in split_settings(settings).into_iter().filter(|setting| !setting.trim().is_empty()) {
        let Some((key, value)) = setting.split_once('=').filter(|(_, value)| !value.trim().is_empty()) else {
            refuse!("setting_malformed", "{text} needs the form key=value", quoted(setting));
        };
        let key = key.trim();
        if key_position(&pairs, key).is_some() {
            refuse!("key_given_twice", "{key} is given twice", quoted(key));
        }
        pairs.push((key, value.trim()));
    }
    Ok(pairs)
}

/// A checked value for every parameter of a schema.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    values: Vec<(&'static str, Value)>,
    textbook: bool,
}

impl Settings {
    /// Checks `pairs` against `schema`. They override the preset, which overrides the defaults.
    /// `other_keys` describes keys that the caller has already taken out, for the message on an unknown one.
    pub fn check(schema: &Schema, pairs: &[(&str, &str)], other_keys: Option<Message>) -> Result<Self> {
        let mut settings = Self { values: Vec::new(), textbook: false };
        let mut given = pairs.to_vec();
        if let Some(preset) = schema.textbook
            && let Some(index) = key_position(&given, "preset")
        {
            Kind::Choice { options: &["textbook"] }.parse("preset", given.remove(index).1)?;
            given.extend(split_pairs(preset)?);
            settings.textbook = true;
        }
        if let Some((key, _)) = given.iter().find(|(key, _)| schema.param(key).is_none()) {
            let own = schema.params.iter().map(|param| param.key).chain(schema.textbook.map(|_| "preset"));
            let mut keys: Vec<_> = own.map(ToArgument::to_argument).collect();
            keys.extend(other_keys.map(Argument::Message));
            if keys.is_empty() {
                refuse!("takes_no_key", "{name} has no key {key}; it takes none", schema.name, quoted(key));
            }
            refuse!(
                "unknown_key",
                "{name} has no key {key}; it takes {keys}",
                schema.name,
                quoted(key),
                keys
            );
        }
        for param in schema.params {
            let text = key_position(&given, param.key).map_or(param.default, |index| given[index].1);
            settings.values.push((param.key, param.kind.parse(param.key, text)?));
        }
        Ok(settings)
    }

    /// Every key with its value, in the order of declaration.
    pub fn values(&self) -> &[(&'static str, Value)] {
        &self.values
    }

    /// Whether the `textbook` preset was asked for.
    pub fn is_textbook(&self) -> bool {
        self.textbook
    }

    /// The value of a key, if the schema declares it.
    pub fn get(&self, key: &str) -> Option<Value> {
        self.values.iter().find(|(declared, _)| *declared == key).map(|&(_, value)| value)
    }

    /// The value of a declared number.
    pub fn number(&self, key: &str) -> f64 {
        self.get(key).expect("the key is declared").number()
    }

    /// The value of a declared whole number.
    pub fn count(&self, key: &str) -> usize {
        self.number(key) as usize
    }

    /// The value of a declared choice.
    pub fn word(&self, key: &str) -> &'static str {
        self.get(key).expect("the key is declared").word()
    }

    /// The value of a declared choice, as a variant of the enum whose names are its options.
    pub fn choice<T: std::str::FromStr>(&self, key: &str) -> T {
        self.get(key).expect("the key is declared").choice()
    }

    /// The members of a declared set, in the order of its `options`.
    pub fn members<'a, T>(&self, key: &str, options: &'a [T]) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let members = if let Some(Value::Members(members)) = self.get(key) { members } else { 0 };
        options
            .iter()
            .enumerate()
            .filter(move |(index, _)| members >> index & 1 == 1)
            .map(|(_, option)| option)
    }

    /// Whether a declared switch is on.
    pub fn is_on(&self, key: &str) -> bool {
        self.word(key) == "on"
    }
}
