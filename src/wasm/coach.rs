//! An agent's advice on a turn, and the coach's.

use wasm_bindgen::prelude::*;

use super::{Reply, read, reply, slice};
use crate::{
    page::play::Answer,
    practice::{self, TurnRecord},
    session::Inspection,
};

/// An agent at work on a [`TurnRecord`].
#[wasm_bindgen]
pub struct Adviser {
    turn: TurnRecord,
    inspection: Inspection,
}

#[wasm_bindgen]
impl Adviser {
    /// Puts a turn to the agent with this spec.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Rust.TurnRecord")] turn: JsValue,
        agent: &str,
    ) -> Result<Self, JsError> {
        let turn: TurnRecord = read(turn)?;
        Ok(Self { inspection: turn.inspect(&agent.parse()?)?, turn })
    }

    /// Thinks for a slice of time. Returns null until it has an answer.
    #[wasm_bindgen(unchecked_return_type = "Rust.Answer | null")]
    pub fn advance(&mut self) -> Reply {
        if !self.inspection.advance(u64::MAX, &mut slice()) {
            return Ok(JsValue::NULL);
        }
        let explanation = self.inspection.explanation();
        reply(&Answer::new(&self.turn, explanation)?)
    }
}

/// See [`practice::Appraiser`].
#[wasm_bindgen]
pub struct Appraiser(practice::Appraiser);

#[wasm_bindgen]
impl Appraiser {
    /// Puts a turn to the coach.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Rust.TurnRecord")] turn: JsValue,
    ) -> Result<Self, JsError> {
        Ok(Self(practice::Appraiser::new(&read(turn)?)?))
    }

    /// Thinks for a slice of time. Returns null until it has an answer.
    #[wasm_bindgen(unchecked_return_type = "Rust.Appraisal | null")]
    pub fn advance(&mut self) -> Reply {
        reply(&self.0.advance(&mut slice()))
    }
}
