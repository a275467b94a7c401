//! Thin bindings for the page. Each call returns within a slice of time, so that a worker can hear the next.
//! `www/src/engine/types.ts` describes the values that cross.

#[cfg(feature = "lab")]
mod arena;
mod catalog;
#[cfg(feature = "lab")]
mod practice;
#[cfg(feature = "lab")]
mod train;
mod watch;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::Seed;

/// What a binding returns: a plain JavaScript value, or an `Error` with the message for the user.
type Reply = Result<JsValue, JsError>;

fn reply(value: &impl Serialize) -> Reply {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

#[cfg(feature = "lab")]
fn read<T: serde::de::DeserializeOwned>(value: JsValue) -> Result<T, JsError> {
    serde_wasm_bindgen::from_value(value)
        .map_err(|error| JsError::new(error.to_string().trim_start_matches("Error: ")))
}

/// Calls `apply` with the `(name, text)` pairs of an object whose values are strings.
fn with_pairs<T>(settings: &js_sys::Object, apply: impl FnOnce(&[(&str, &str)]) -> T) -> T {
    let text = |entry: &js_sys::Array, index| entry.get(index).as_string().unwrap_or_default();
    let entries = js_sys::Object::entries(settings);
    let pairs: Vec<_> =
        entries.iter().map(JsValue::unchecked_into).map(|entry| (text(&entry, 0), text(&entry, 1))).collect();
    apply(&pairs.iter().map(|(key, text)| (key.as_str(), text.as_str())).collect::<Vec<_>>())
}

/// A `pause` that turns true after some milliseconds. Time picks where a slice ends, never a result.
fn slice(milliseconds: f64) -> impl FnMut() -> bool {
    let performance = js_sys::Reflect::get(&js_sys::global(), &"performance".into());
    let clock: web_sys::Performance = performance.unwrap_throw().unchecked_into();
    let (deadline, mut calls) = (clock.now() + milliseconds, 0u32);
    move || {
        // Reading the clock costs a good part of a greedy move.
        calls = calls.wrapping_add(1);
        calls.is_multiple_of(32) && clock.now() >= deadline
    }
}

/// A trap carries no message, so a panic's is logged first. The pool then replaces the worker.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}

/// A new random seed.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Reply {
    reply(&Seed::fresh()?)
}
