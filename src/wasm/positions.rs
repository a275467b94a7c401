//! Positions that are set up by hand or imported.

use wasm_bindgen::prelude::*;

use super::{Reply, Settings, reply, slice};
use crate::page::{analysis, positions};

/// See [`positions::pose`].
#[wasm_bindgen(js_name = posePosition, unchecked_return_type = "Rust.PosedPosition")]
pub fn pose_position(settings: &Settings) -> Reply {
    reply(&settings.with_pairs(positions::pose)?)
}

/// See [`positions::at_end_of`].
#[wasm_bindgen(js_name = positionOf, unchecked_return_type = "Record<string, string>")]
pub fn position_of(record: &Settings) -> Reply {
    reply(&record.with_pairs(positions::at_end_of)?)
}

/// See [`analysis::PendingAnalysis`].
#[wasm_bindgen]
pub struct PendingAnalysis(analysis::PendingAnalysis);

#[wasm_bindgen]
impl PendingAnalysis {
    /// Puts a position to the agent with this spec.
    #[wasm_bindgen(constructor)]
    pub fn new(position: &Settings, agent: &str) -> Result<Self, JsError> {
        Ok(Self(position.with_pairs(|settings| analysis::PendingAnalysis::new(settings, agent))?))
    }

    /// Thinks for a slice of time. Returns null until it has an opinion.
    #[wasm_bindgen(unchecked_return_type = "Rust.PositionAnalysis | null")]
    pub fn advance(&mut self) -> Reply {
        reply(&self.0.advance(&mut slice()))
    }
}

/// See [`positions::import`].
#[wasm_bindgen(js_name = importPosition, unchecked_return_type = "Rust.Import")]
pub fn import_position(text: &str, rows: Option<u8>, page: Option<usize>) -> Reply {
    reply(&positions::import(text, page, rows)?)
}
