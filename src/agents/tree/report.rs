//! One iteration of a search, in the words that the page shows while it steps through the phases.

use serde::Serialize;

use crate::{Message, agents::Step, message};

/// What one iteration did in each of its four phases.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct IterationReport {
    /// The name of each phase.
    pub phases: [Message; 4],
    /// A short sentence for each phase, with this iteration's numbers.
    pub sentences: [Message; 4],
    /// How many nodes of the iteration's path were selected in the first phase. The nodes after them are new.
    pub selected: usize,
    /// Whether the last selected node, and each new node on the path, got all of its children at once.
    #[serde(skip)]
    pub adds_all_children: bool,
    /// The moves that were played after the end of the path. The tree does not keep them.
    pub rollout: Vec<Step>,
}

impl IterationReport {
    /// The usual four phases, with no rollout and no new nodes beside the path.
    pub fn new(selected: usize, sentences: [Message; 4]) -> Self {
        let phases = [
            message!("phase_select", "Select"),
            message!("phase_expand", "Expand"),
            message!("phase_simulate", "Simulate"),
            message!("phase_back_up", "Back up"),
        ];
        Self { phases, sentences, selected, adds_all_children: false, rollout: Vec::new() }
    }
}

/// A value for a sentence, to two decimals.
pub fn rounded(value: impl Into<f64>) -> f64 {
    // Adding zero turns -0 into 0.
    (100.0 * value.into()).round() / 100.0 + 0.0
}
