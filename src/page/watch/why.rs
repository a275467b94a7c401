//! The decision that the why panel explains, in a game or a match.

use serde::Serialize;

use crate::{
    Result,
    agents::{Explanation, planning::PlannedLine},
    refuse,
    session::{Highlight, Inspection},
};

/// A decision that is being searched again, with its explanation so far.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct ExplainedDecision {
    finished: bool,
    explanation: Explanation,
    /// One for each candidate, if the agent plans.
    planned_lines: Vec<PlannedLine>,
    /// One for each candidate, if the agent weighs the modern features.
    #[cfg(feature = "modern")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    modern_terms: Vec<crate::eval::ModernTerms>,
    /// One for each candidate, if the agent is code: the parts of its score, if the code named them.
    #[cfg(feature = "lab")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    terms: Vec<Vec<(String, f32)>>,
}

/// The decision that is selected in the why panel, if one is.
#[derive(Default)]
pub struct WhyPanel(Option<Inspection>);

impl WhyPanel {
    pub fn select(&mut self, inspection: Inspection) {
        self.0 = Some(inspection);
    }

    pub fn inspection(&mut self) -> Result<&mut Inspection> {
        let Some(inspection) = &mut self.0 else {
            refuse!("no_decision_inspected", "no decision is being inspected")
        };
        Ok(inspection)
    }

    /// Searches until `limit` iterations or until `pause` says so, and explains the decision so far.
    pub fn explain(&mut self, limit: u64, pause: &mut impl FnMut() -> bool) -> Result<ExplainedDecision> {
        let inspection = self.inspection()?;
        Ok(ExplainedDecision {
            finished: inspection.advance(limit, pause),
            explanation: inspection.explanation(),
            planned_lines: inspection.planned_lines(),
            #[cfg(feature = "modern")]
            modern_terms: inspection.modern_terms(),
            #[cfg(feature = "lab")]
            terms: inspection.terms(),
        })
    }

    /// The cells that a feature counts for a candidate.
    pub fn highlight(&mut self, candidate: usize, feature: &str) -> Result<Option<Highlight>> {
        let inspection = self.inspection()?;
        Ok(inspection.highlight(candidate, feature.parse()?))
    }
}
