//! What the engine says to a person: a code and named arguments, so that a front end can use any language.

use std::fmt;

use serde::{Serialize, Serializer, ser::SerializeStruct};

/// Makes a [`Message`] from a code, its English template, and one value for each placeholder, in order.
///
/// `{name}` stands for a value. `{name|one|other}` picks a form by a count, and `#` in the form is the count.
/// A template is a whole sentence or a whole name, and each code has one template.
///
/// ```
/// let message = stacklab::message!("example", "{agent} cleared {lines|# line|# lines}", "mcts", 4);
/// assert_eq!(message.code(), "example");
/// assert_eq!(message, "mcts cleared 4 lines");
/// ```
#[macro_export]
macro_rules! message {
    ($code:literal, $english:literal $(, $value:expr)* $(,)?) => {{
        const TEMPLATE: $crate::Template =
            $crate::Template::new($code, $english, <[&str]>::len(&[$(stringify!($value)),*]));
        $crate::Message::new(&TEMPLATE, &[$(&$value),*])
    }};
}

/// Sets the key of a feature or an option apart from the page's own texts. It is never shown.
const WORD: &str = "word::";

/// A code and its English wording. Each build holds only those that its code can reach.
#[derive(Debug, PartialEq, Eq)]
pub struct Template {
    code: &'static str,
    english: &'static str,
}

impl Template {
    /// Stops the build unless `english` has a placeholder for each of the `values`.
    pub const fn new(code: &'static str, english: &'static str, values: usize) -> Self {
        let (mut rest, mut placeholders) = (english.as_bytes(), 0);
        while let [first, after @ ..] = rest {
            placeholders += (*first == b'{') as usize;
            rest = after;
        }
        assert!(placeholders == values, "a message needs one value for each placeholder");
        Self { code, english }
    }
}

/// A sentence as data; see [`message!`]. It displays in English.
#[derive(Clone, PartialEq)]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(export, type = "{ code: string, args: Record<string, unknown>, text: string }")
)]
pub struct Message {
    template: &'static Template,
    values: Vec<Argument>,
}

impl Message {
    /// Use [`message!`], which counts the values.
    #[inline(never)] // One copy keeps the embed small.
    pub fn new(template: &'static Template, values: &[&dyn ToArgument]) -> Self {
        Self { template, values: values.iter().map(|value| value.to_argument()).collect() }
    }

    /// A label or a title that the engine declares. A translation is found by the text itself.
    pub fn declared(text: &str) -> Self {
        message!("declared", "{text}", text)
    }

    /// A feature or an option, with spaces for its underscores.
    pub fn word(name: &str) -> Self {
        let mut key = String::from(WORD);
        name.chars().for_each(|symbol| key.push(if symbol == '_' { ' ' } else { symbol }));
        Self::declared(&key)
    }

    /// A parameter in a title. English has a short name for it, and other languages show its label.
    pub fn parameter(short_name: &str, label: &str) -> Self {
        message!("parameter_name", "{short}{label||}", short_name, Self::declared(label))
    }

    /// A title, which is a list of whole names.
    pub fn title(names: &[Self]) -> Self {
        message!("title_names", "{names}", names)
    }

    /// A user's own text, or another library's.
    pub fn untranslated(text: &str) -> Self {
        message!("untranslated", "{text}", text)
    }

    /// What a program may test, and what a translation is found by.
    pub fn code(&self) -> &'static str {
        self.template.code
    }

    /// This sentence, followed by another. A language may put no space between them.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        message!("two_sentences", "{first} {second}", self, next)
    }

    /// The arguments, by name.
    pub fn arguments(&self) -> impl Iterator<Item = (&'static str, &Argument)> {
        self.template
            .english
            .split(['{'])
            .skip(1)
            .filter_map(|rest| rest.split(['|', '}']).next())
            .zip(&self.values)
    }
}

impl Eq for Message {}

/// A message equals its English text.
impl PartialEq<&str> for Message {
    fn eq(&self, english: &&str) -> bool {
        self.to_string().as_str() == *english
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // Words and placeholders take turns.
        let mut parts = self.template.english.split(['{', '}']);
        let mut text = String::from(parts.next().unwrap_or_default());
        for value in &self.values {
            let (placeholder, value) = (parts.next().unwrap_or_default(), value.to_string());
            let form = placeholder.split(['|', '}']).nth(if value == "1" { 1 } else { 2 }).unwrap_or("#");
            for symbol in form.chars() {
                if symbol == '#' { text.push_str(&value) } else { text.push(symbol) }
            }
            text.push_str(parts.next().unwrap_or_default());
        }
        out.pad(text.strip_prefix(WORD).filter(|_| self.code() == "declared").unwrap_or(&text))
    }
}

/// A derived one would put Rust's formatting of floats into the embed, for the sake of one `expect`.
impl fmt::Debug for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {self}", self.code())
    }
}

/// The page gets `{code, args, text}`. The command line is in English, so its JSON has only the text.
impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Arguments<'a>(&'a Message);
        impl Serialize for Arguments<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.arguments())
            }
        }

        if cfg!(not(target_arch = "wasm32")) {
            return serializer.collect_str(self);
        }
        let mut fields = serializer.serialize_struct("Message", 3)?;
        fields.serialize_field("code", self.code())?;
        fields.serialize_field("args", &Arguments(self))?;
        fields.serialize_field("text", &self.to_string())?;
        fields.end()
    }
}

/// The value of a placeholder.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Argument {
    /// A count or a measure.
    Number(f64),
    /// What no language changes: a user's text, a key, or a number with its decimals chosen.
    Text(String),
    /// Several values. English puts commas between them.
    List(Vec<Argument>),
    /// A cause, a place or a name, which is itself translated.
    Message(Message),
}

impl fmt::Display for Argument {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => out.write_str(&crate::number::text(*number)),
            Self::Text(text) => out.write_str(text),
            Self::Message(message) => fmt::Display::fmt(message, out),
            Self::List(items) => (items.iter().enumerate())
                .try_for_each(|(index, item)| write!(out, "{}{item}", if index > 0 { ", " } else { "" })),
        }
    }
}

/// What can fill a placeholder.
pub trait ToArgument {
    /// The value as a message holds it.
    fn to_argument(&self) -> Argument;
}

macro_rules! arguments {
    ($($($kind:ty),+ => |$value:ident| $argument:expr;)*) => {$($(
        impl ToArgument for $kind {
            fn to_argument(&self) -> Argument {
                let $value = self;
                $argument
            }
        }
    )+)*};
}

arguments! {
    u8, i8, u16, u32, i32, f32 => |number| Argument::Number(f64::from(*number));
    f64 => |number| Argument::Number(*number);
    usize => |number| (*number as u64).to_argument();
    // A float would round the largest.
    u64 => |number| if *number < 1 << 53 { Argument::Number(*number as f64) } else { Argument::Text(number.to_string()) };
    char, str, String => |text| Argument::Text(text.to_string());
    Message => |message| Argument::Message(message.clone());
    Argument => |argument| argument.clone();
}

impl<T: ToArgument + ?Sized> ToArgument for &T {
    fn to_argument(&self) -> Argument {
        (**self).to_argument()
    }
}

impl<T: ToArgument> ToArgument for [T] {
    fn to_argument(&self) -> Argument {
        Argument::List(self.iter().map(T::to_argument).collect())
    }
}

impl<T: ToArgument> ToArgument for Vec<T> {
    fn to_argument(&self) -> Argument {
        self[..].to_argument()
    }
}
