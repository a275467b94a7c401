//! Reads fields that bots write in different ways, as long as the meaning is clear.

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, Error as _},
};
use serde_json::Value;

use crate::quoted;

/// Many languages write an empty list as null.
pub fn list<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Value>, D::Error> {
    Ok(Option::deserialize(input)?.unwrap_or_default())
}

/// The strings in a list. Other values are ignored.
pub fn names<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    let list = Value::deserialize(input)?;
    Ok(list.as_array().into_iter().flatten().filter_map(Value::as_str).map(String::from).collect())
}

/// A string, or any other value as it was written.
pub fn text<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    Ok(match Value::deserialize(input)? {
        Value::String(text) => text,
        other => other.to_string(),
    })
}

/// One of the protocol's words, in any case.
pub fn word<'de, D: Deserializer<'de>, T: DeserializeOwned>(input: D) -> Result<T, D::Error> {
    T::deserialize(Value::from(text(input)?.to_lowercase())).map_err(D::Error::custom)
}

/// The same, or none for any other value.
pub fn known_word<'de, D: Deserializer<'de>, T: DeserializeOwned>(input: D) -> Result<Option<T>, D::Error> {
    Ok(word(Value::deserialize(input)?).ok())
}

/// A whole number, which may be written as `4.0`.
pub fn whole<'de, D: Deserializer<'de>>(input: D) -> Result<i32, D::Error> {
    let value = Value::deserialize(input)?;
    let whole = value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i32);
    whole.ok_or_else(|| D::Error::custom(format!("{} is not a whole number", quoted(&value.to_string()))))
}

/// A value, or nothing if it cannot be read.
pub fn optional<'de, D: Deserializer<'de>, T: serde::de::DeserializeOwned>(
    input: D,
) -> Result<Option<T>, D::Error> {
    Ok(T::deserialize(Value::deserialize(input)?).ok())
}
