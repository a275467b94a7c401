//! A game played by hand, the coach, and the exchange of positions.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{Reply, read, reply, slice, watch::setup, with_pairs};
use crate::{
    agents::Explanation,
    game::{Grid, Piece, decode_text},
    practice::{Advice, Handling, Practice, Question, fumen},
    session::Inspection,
};

/// A [`Practice`]. It lives on the page's own thread, so that no key waits for a worker.
#[wasm_bindgen]
pub struct Hands(Practice);

#[wasm_bindgen]
impl Hands {
    /// Takes the settings of a game.
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &js_sys::Object) -> Result<Self, JsError> {
        Ok(Self(Practice::new(&setup(settings)?, Handling::parse(&[])?)?))
    }

    /// See [`Handling::parse`].
    #[wasm_bindgen(js_name = setHandling)]
    pub fn set_handling(&mut self, settings: &js_sys::Object) -> Result<(), JsError> {
        self.0.set_handling(with_pairs(settings, Handling::parse)?);
        Ok(())
    }

    /// A key goes down or comes up.
    pub fn key(&mut self, action: JsValue, is_down: bool) -> Result<(), JsError> {
        (if is_down { Practice::press } else { Practice::release })(&mut self.0, read(action)?);
        Ok(())
    }

    /// See [`Practice::tick`].
    pub fn tick(&mut self, milliseconds: f64) {
        self.0.tick(milliseconds);
    }

    /// See [`Practice::play_for`].
    #[wasm_bindgen(js_name = playFor)]
    pub fn play_for(&mut self, index: Option<usize>) {
        self.0.play_for(index);
    }

    /// See [`Practice::rewind`].
    pub fn rewind(&mut self, pieces: f64) -> Result<(), JsError> {
        Ok(self.0.rewind(pieces as u64)?)
    }

    /// See [`Practice::question`].
    pub fn question(&self) -> Reply {
        reply(&self.0.question())
    }

    /// See [`Practice::take_unjudged`].
    #[wasm_bindgen(js_name = takeUnjudged)]
    pub fn take_unjudged(&mut self) -> Reply {
        reply(&self.0.take_unjudged())
    }

    /// See [`Practice::frame`].
    pub fn frame(&self) -> Reply {
        reply(&self.0.frame())
    }
}

/// The declaration of the player's own settings.
#[wasm_bindgen]
pub fn handling() -> Reply {
    reply(&Handling::SCHEMA.params)
}

/// An agent at work on a [`Question`].
#[wasm_bindgen]
pub struct Adviser {
    question: Question,
    inspection: Inspection,
}

#[wasm_bindgen]
impl Adviser {
    /// Puts a question to the agent with this spec.
    #[wasm_bindgen(constructor)]
    pub fn new(question: JsValue, agent: &str) -> Result<Self, JsError> {
        let question: Question = read(question)?;
        Ok(Self { inspection: question.put_to(&agent.parse()?)?, question })
    }

    /// Thinks for a slice of time. Returns null until it has an answer.
    pub fn advance(&mut self, milliseconds: f64) -> Reply {
        #[derive(Serialize)]
        struct Answer {
            advice: Advice,
            explanation: Explanation,
        }
        if !self.inspection.advance(u64::MAX, &mut slice(milliseconds)) {
            return Ok(JsValue::NULL);
        }
        let explanation = self.inspection.explanation();
        reply(&Answer { advice: self.question.advise(&explanation)?, explanation })
    }
}

/// The position in a text board or a fumen.
#[wasm_bindgen(js_name = readPosition)]
pub fn read_position(bytes: &[u8]) -> Reply {
    #[derive(Serialize)]
    struct Position {
        board: Grid,
        queue: Vec<Piece>,
        held: Option<Piece>,
    }
    let start = fumen::read_position(&decode_text(bytes)?)?;
    reply(&Position { board: start.grid, queue: start.queue, held: start.held })
}

/// The fumen of the starting position in some settings.
#[wasm_bindgen(js_name = writeFumen)]
pub fn write_fumen(settings: &js_sys::Object) -> Result<String, JsError> {
    Ok(fumen::encode(&setup(settings)?.start)?)
}
