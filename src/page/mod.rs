//! The engine as the page sees it. Each file holds the logic of one view or task, and ends with the [`export!`] that
//! offers it to JavaScript.
//!
//! The logic also compiles natively, for its tests and for ts-rs, which writes the TypeScript of its types.

#![allow(dead_code, reason = "not every build has every export")]
#![cfg_attr(not(target_arch = "wasm32"), allow(unused_imports, reason = "only wasm has the exports"))]

#[macro_use]
mod export;

#[cfg(feature = "lab")]
mod analysis;
#[cfg(feature = "formats")]
mod boards;
#[cfg(feature = "lab")]
mod catalog;
#[cfg(feature = "lab")]
mod code;
#[cfg(feature = "lab")]
mod compare;
#[cfg(all(test, feature = "lab"))]
mod fuzz;
#[cfg(feature = "lab")]
mod human_match;
#[cfg(target_arch = "wasm32")]
mod js;
mod pairs;
#[cfg(feature = "lab")]
mod play;
#[cfg(feature = "lab")]
mod positions;
#[cfg(all(feature = "lab", target_arch = "wasm32"))]
mod sandbox;
#[cfg(feature = "lab")]
mod solve;
mod spec;
#[cfg(feature = "lab")]
mod tasks;
#[cfg(feature = "lab")]
mod tbp;
#[cfg(feature = "lab")]
mod train;
#[cfg(feature = "modern")]
mod versus;
// The build that only reads boards plays no game.
#[cfg(any(feature = "lab", not(feature = "formats")))]
mod watch;
