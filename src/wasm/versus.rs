//! A match that is being watched.

use wasm_bindgen::prelude::*;

use super::{Reply, Settings, inspected::Inspected, reply, slice};
use crate::{
    page::versus,
    versus::{MatchRecord, MatchSession, Side},
};

/// See [`versus::understand`].
#[wasm_bindgen(js_name = understandMatch, unchecked_return_type = "Rust.MatchSettings")]
pub fn understand_match(settings: &Settings) -> Reply {
    reply(&settings.with_pairs(versus::understand)?)
}

/// A [`MatchSession`], and the decision of it that is being looked into. Its sides are numbered from 0.
#[wasm_bindgen]
pub struct WatchedMatch {
    session: MatchSession,
    inspected: Inspected,
}

#[wasm_bindgen]
impl WatchedMatch {
    /// Takes the settings of a [`MatchRecord`].
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &Settings) -> Result<Self, JsError> {
        let session = MatchSession::open(&settings.with_pairs(MatchRecord::parse)?)?;
        Ok(Self { session, inspected: Inspected::default() })
    }

    /// Plays towards a step for a slice of time. Returns the nearest that it has to that step, how many steps it has,
    /// and whether those are all.
    #[wasm_bindgen(unchecked_return_type = "[view: Rust.MatchView, steps: number, isPlayedOut: boolean]")]
    pub fn advance(&mut self, target: f64) -> Reply {
        self.session.advance(target as usize, &mut slice());
        let table = self.session.table();
        reply(&(table.view(target as usize), table.steps(), self.session.is_played_out()))
    }

    /// See [`Match::dangers`](crate::versus::Match::dangers).
    pub fn dangers(&self, side: usize) -> Vec<f32> {
        self.session.table().dangers(Side::BOTH[side % 2])
    }

    /// Starts a side's decision after some pieces.
    pub fn inspect(&mut self, side: usize, pieces: f64) -> Result<(), JsError> {
        self.inspected.begin(self.session.inspect(Side::BOTH[side % 2], pieces as u64)?);
        Ok(())
    }

    /// See [`Inspected::explain`].
    #[wasm_bindgen(unchecked_return_type = "Rust.Insight")]
    pub fn explain(&mut self, limit: f64) -> Reply {
        self.inspected.explain(limit)
    }

    /// See [`Inspected::branches`].
    #[wasm_bindgen(unchecked_return_type = "Rust.Branch[]")]
    pub fn branches(&mut self, #[wasm_bindgen(unchecked_param_type = "number[]")] path: &[usize]) -> Reply {
        self.inspected.branches(path)
    }

    /// See [`Inspected::highlight`].
    #[wasm_bindgen(unchecked_return_type = "Rust.Highlight | null")]
    pub fn highlight(&mut self, candidate: usize, feature: &str) -> Reply {
        self.inspected.highlight(candidate, feature)
    }
}
