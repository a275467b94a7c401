//! Thin bindings for the page. Each call returns within a slice of time, so that a worker can hear the next.
//!
//! wasm-bindgen writes their TypeScript signatures, in which `Rust.Name` is the type that ts-rs made of `Name`.

#[cfg(feature = "lab")]
mod arena;
#[cfg(feature = "formats")]
mod boards;
#[cfg(feature = "lab")]
mod coach;
#[cfg(feature = "lab")]
mod code;
#[cfg(feature = "lab")]
mod code_view;
#[cfg(feature = "lab")]
mod forms;
#[cfg(feature = "lab")]
mod human_match;
#[cfg(any(feature = "lab", not(feature = "formats")))]
mod inspected;
#[cfg(feature = "lab")]
mod positions;
#[cfg(feature = "lab")]
mod practice;
#[cfg(feature = "lab")]
mod tbp;
#[cfg(feature = "lab")]
mod train;
#[cfg(feature = "modern")]
mod versus;
// The part that only reads boards has no use for a game.
#[cfg(any(feature = "lab", not(feature = "formats")))]
mod watch;

use serde::Serialize;
use wasm_bindgen::prelude::*;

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
    fn with_pairs<T>(&self, apply: impl FnOnce(&[(&str, &str)]) -> T) -> T {
        let pairs = self.owned_pairs();
        apply(&crate::record::borrowed(&pairs))
    }

    fn owned_pairs(&self) -> Vec<(String, String)> {
        let text = |entry: &js_sys::Array, index| entry.get(index).as_string().unwrap_or_default();
        let entries = js_sys::Object::entries(self);
        entries.iter().map(JsValue::unchecked_into).map(|entry| (text(&entry, 0), text(&entry, 1))).collect()
    }
}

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

/// A `pause` that turns true after one slice of time. Time picks where a slice ends, never a result.
#[cfg(any(feature = "lab", not(feature = "formats")))]
fn slice() -> impl FnMut() -> bool {
    /// About one frame of a display.
    const SLICE_MS: f64 = 16.0;
    /// Reading the clock costs a good part of a greedy move.
    const CALLS_PER_LOOK: u32 = 32;

    // One move of code may take longer than a slice.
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
        (is_slow || calls.is_multiple_of(CALLS_PER_LOOK)) && clock.now() >= deadline
    }
}

/// A trap carries no message, so a panic's is logged first. The pool then replaces the worker.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}
