//! The decision that a why panel is looking into, in a game or a match.

use wasm_bindgen::prelude::*;

use super::{Reply, reply, slice};
use crate::{eval::modern::ModernFeature, page::watch::Insight, session::Inspection};

#[derive(Default)]
pub struct Inspected(Option<Inspection>);

impl Inspected {
    pub fn begin(&mut self, inspection: Inspection) {
        self.0 = Some(inspection);
    }

    /// Advances it towards `limit` iterations for a slice of time, and explains it.
    pub fn explain(&mut self, limit: f64) -> Reply {
        let inspection = self.inspection()?;
        let finished = inspection.advance(limit as u64, &mut slice());
        reply(&Insight {
            finished,
            explanation: inspection.explanation(),
            planned_lines: inspection.planned_lines(),
            #[cfg(feature = "modern")]
            modern_terms: inspection.modern_terms(),
            #[cfg(feature = "lab")]
            terms: inspection.terms(),
        })
    }

    /// See [`Inspection::branches`].
    pub fn branches(&mut self, path: &[usize]) -> Reply {
        reply(&self.inspection()?.branches(path))
    }

    /// See [`Inspection::highlight`].
    pub fn highlight(&mut self, candidate: usize, feature: &str) -> Reply {
        let inspection = self.inspection()?;
        reply(&match ModernFeature::named(feature).filter(|_| cfg!(feature = "modern")) {
            Some(feature) => inspection.highlight_modern(candidate, feature),
            None => inspection.highlight(candidate, feature.parse()?),
        })
    }

    fn inspection(&mut self) -> Result<&mut Inspection, JsError> {
        self.0.as_mut().ok_or_else(|| JsError::new("no decision is being inspected"))
    }
}
