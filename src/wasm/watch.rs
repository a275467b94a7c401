//! A game that is being watched.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{Reply, reply, slice, with_pairs};
use crate::{
    agents::Explanation,
    session::{Inspection, Session, Setup},
};

/// Reads the settings of a game from an object of strings.
pub(super) fn setup(settings: &js_sys::Object) -> crate::Result<Setup> {
    with_pairs(settings, |pairs| Setup::parse(pairs.iter().copied()))
}

/// See [`Setup::is_same_game`].
#[wasm_bindgen(js_name = isSameGame)]
pub fn is_same_game(one: &js_sys::Object, other: &js_sys::Object) -> Result<bool, JsError> {
    Ok(setup(one)?.is_same_game(&setup(other)?))
}

/// A [`Session`], and the decision of it that is being looked into.
#[wasm_bindgen]
pub struct Watch {
    session: Session,
    inspection: Option<Inspection>,
}

#[wasm_bindgen]
impl Watch {
    /// See [`Setup::parse`].
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &js_sys::Object) -> Result<Self, JsError> {
        Ok(Self { session: Session::new(&setup(settings)?)?, inspection: None })
    }

    /// See [`Session::set_agent`].
    #[wasm_bindgen(js_name = setAgent)]
    pub fn set_agent(&mut self, spec: &str) -> Result<(), JsError> {
        self.session.set_agent(spec.parse()?);
        Ok(())
    }

    /// Plays from the turn after `from` pieces towards `target` pieces, for a slice of time, and returns the
    /// frame reached.
    pub fn advance(&mut self, from: f64, target: f64, milliseconds: f64) -> Reply {
        if (from as u64) < self.session.game().totals().pieces {
            self.session.rewind(from as u64)?;
        }
        self.session.advance(target as u64, &mut slice(milliseconds));
        self.frame(None)
    }

    /// See [`Session::frame`].
    pub fn frame(&self, pieces: Option<f64>) -> Reply {
        reply(&self.session.frame(pieces.map(|pieces| pieces as u64))?)
    }

    /// See [`Session::dangers`].
    pub fn dangers(&self, count: usize) -> Vec<f32> {
        self.session.dangers(count)
    }

    /// See [`Session::trace`].
    pub fn trace(&mut self, cap: Option<f64>) -> Result<f64, JsError> {
        Ok(self.session.trace(cap.map(|cap| cap as u64))? as f64)
    }

    /// See [`Session::report`].
    pub fn report(&self) -> Reply {
        reply(&self.session.report())
    }

    /// Starts to inspect a turn, or the present one, and returns its frame. See [`Session::inspect`].
    pub fn inspect(&mut self, pieces: Option<f64>, afresh: bool) -> Reply {
        let frame = self.session.frame(pieces.map(|pieces| pieces as u64))?;
        self.inspection = Some(self.session.inspect(frame.state.pieces, afresh)?);
        reply(&frame)
    }

    /// Advances the inspected decision towards `limit` iterations for a slice of time, and explains it.
    pub fn explain(&mut self, limit: f64, milliseconds: f64) -> Reply {
        #[derive(Serialize)]
        struct Progress<'a> {
            finished: bool,
            explanation: Explanation,
            agent: &'a str,
        }
        let inspection = self.inspection()?;
        let finished = inspection.advance(limit as u64, &mut slice(milliseconds));
        reply(&Progress { finished, explanation: inspection.explanation(), agent: inspection.agent() })
    }

    /// See [`Inspection::branches`].
    pub fn branches(&mut self, path: &[usize]) -> Reply {
        reply(&self.inspection()?.branches(path))
    }

    /// See [`Inspection::highlight`].
    pub fn highlight(&mut self, candidate: usize, feature: &str) -> Reply {
        reply(&self.inspection()?.highlight(candidate, feature.parse()?))
    }

    fn inspection(&mut self) -> Result<&mut Inspection, JsError> {
        self.inspection.as_mut().ok_or_else(|| JsError::new("no decision is being inspected"))
    }
}

/// See [`signature`](crate::arena::signature).
#[wasm_bindgen]
pub fn signature() -> u32 {
    crate::arena::signature()
}
