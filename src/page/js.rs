//! What every export needs: values that cross to and from JavaScript, and slices of time.

use serde::Serialize;
pub use wasm_bindgen::prelude::*;

use crate::Error;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as Rust from "../../types";"#;

#[wasm_bindgen]
extern "C" {
    /// An object of strings, by the names that attributes and links share.
    #[wasm_bindgen(typescript_type = "Record<string, string>", extends = js_sys::Object)]
    pub type Settings;
}

impl Settings {
    /// Calls `apply` with the `(name, text)` pairs.
    pub fn with<T>(&self, apply: impl FnOnce(&[(&str, &str)]) -> T) -> T {
        let pairs = self.owned_pairs();
        apply(&crate::record::borrowed(&pairs))
    }

    fn owned_pairs(&self) -> Vec<(String, String)> {
        let text = |entry: &js_sys::Array, index| entry.get(index).as_string().unwrap_or_default();
        let entries = js_sys::Object::entries(self);
        entries.iter().map(JsValue::unchecked_into).map(|entry| (text(&entry, 0), text(&entry, 1))).collect()
    }
}

/// A plain JavaScript value.
pub type Json = JsValue;

/// What an export returns. JavaScript gets the error as an exception.
pub type Reply<T> = crate::Result<T>;

/// A refusal is thrown as an `Error` whose `detail` has its code and arguments.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = Self::from(JsError::new(&error.to_string()));
        _ = js_sys::Reflect::set(&thrown, &"detail".into(), &to_js(error.message()).unwrap_or_default());
        thrown
    }
}

/// Another library's error has no code.
impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        Self::new(error.to_string())
    }
}

pub fn to_js(value: &impl Serialize) -> Reply<Json> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

#[cfg(feature = "lab")]
pub fn from_js<T: serde::de::DeserializeOwned>(value: Json) -> Reply<T> {
    serde_wasm_bindgen::from_value(value)
        .map_err(|error| Error::new(JsValue::from(error).unchecked_into::<js_sys::Error>().message()))
}

/// A `pause` that turns true after one slice of time, so that a worker soon gets to its next message. The clock decides
/// only where the work pauses, and never changes a result.
pub fn slice() -> impl FnMut() -> bool {
    /// About one frame of a display.
    const SLICE_MS: f64 = 16.0;
    /// Reading the clock costs a good part of a greedy move.
    const CALLS_PER_CLOCK_READ: u32 = 32;

    // One move of an agent in JavaScript may take longer than a slice.
    #[cfg(feature = "lab")]
    let is_slow = crate::agents::code::has_host();
    #[cfg(not(feature = "lab"))]
    let is_slow = false;

    let performance = js_sys::Reflect::get(&js_sys::global(), &"performance".into());
    let clock: web_sys::Performance = performance.unwrap_throw().unchecked_into();
    let deadline = clock.now() + SLICE_MS;
    let mut calls = 0u32;
    move || {
        calls = calls.wrapping_add(1);
        (is_slow || calls.is_multiple_of(CALLS_PER_CLOCK_READ)) && clock.now() >= deadline
    }
}

/// A trap carries no message, so a panic's is logged first. The pool then replaces the worker.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}
