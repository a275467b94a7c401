//! What the page is told, beyond the library's own types. It compiles natively too, where ts-rs derives the
//! page's TypeScript from it; `wasm` only passes it on.

#![allow(dead_code, reason = "only the bindings call these, and not every build has every binding")]

#[cfg(feature = "lab")]
pub mod analysis;
#[cfg(feature = "lab")]
pub mod catalog;
#[cfg(feature = "lab")]
pub mod compare;
#[cfg(all(test, feature = "lab"))]
mod fuzz;
pub mod pairs;
#[cfg(feature = "lab")]
pub mod play;
#[cfg(feature = "lab")]
pub mod positions;
pub mod spec;
#[cfg(feature = "lab")]
pub mod train;
#[cfg(feature = "modern")]
pub mod versus;
pub mod watch;
