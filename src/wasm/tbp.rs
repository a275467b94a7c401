//! One of our agents as a bot, for `stacklab-tbp.js`.

use wasm_bindgen::prelude::*;

use crate::{Seed, tbp::Bot};

/// See [`Bot`]. Messages cross as JSON, so that they are read exactly as the command line reads them.
#[wasm_bindgen]
pub struct TbpBot(Bot);

#[wasm_bindgen]
impl TbpBot {
    /// Seats an agent, or the usual one.
    #[wasm_bindgen(constructor)]
    pub fn new(agent: Option<String>) -> Result<TbpBot, JsError> {
        Ok(Self(Bot::new(&agent.as_deref().unwrap_or(Bot::USUAL_AGENT).parse()?, Seed::default())?))
    }

    /// The message that it begins with.
    pub fn info(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.info())?)
    }

    /// The answer to a message, if it has one.
    pub fn hear(&mut self, message: &str) -> Result<Option<String>, JsError> {
        let message = self.0.read(message.as_bytes())?;
        let answer = self.0.hear(message)?;
        Ok(answer.as_ref().map(serde_json::to_string).transpose()?)
    }
}
