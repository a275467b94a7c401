//! What there is to say about a spec: its name in words, and which of its keys have no effect.

use super::{AgentSpec, CANDIDATES, EXPLORATION, WEIGHTS, network::MODEL};
use crate::{
    agents::goal::GOAL,
    counted,
    eval::modern::{ModernFeature, Weighting},
    game::{Mode, Rules},
    number,
    params::{Parts, Settings, Value},
};

/// The keys that count only cleared rows.
const NEED_CLEARING: [&str; 5] = ["line_reward", "lines", "eroded_cells", "high_lines", "high_eroded_cells"];
/// The keys that only help to choose among the candidates.
const NEED_CANDIDATES: [&str; 7] =
    [EXPLORATION.key, "iterations", "replies", "simulations", "depth", "line_reward", MODEL.key];

impl AgentSpec {
    /// The player in words, naming only what differs from the defaults.
    ///
    /// ```
    /// # use stacklab::agents::AgentSpec;
    /// assert_eq!("mcts:c=2,iterations=96".parse::<AgentSpec>()?.title(), "MCTS, C = 2");
    /// # Ok::<(), stacklab::Error>(())
    /// ```
    pub fn title(&self) -> String {
        #[cfg(feature = "lab")]
        if let Some(code) = self.code() {
            return format!(
                "{}{}",
                code.script.name,
                if code.weights.is_empty() { "" } else { ", own weights" }
            );
        }
        let settings = self.settings();
        let mut words = vec![self.schema().title.to_owned()];
        let mut preset = Vec::new();
        if settings.is_textbook() {
            words.push("textbook".into());
            preset.push(("preset", "textbook"));
        }
        preset.extend((self.registration.default_in)(self.mode()));
        let usual = Settings::check(self.schema(), &preset, "").expect("defaults pass their own checks");
        let has_own_weights = self.has_own_weights();
        let names_weights = has_own_weights || settings.get(WEIGHTS.key) != usual.get(WEIGHTS.key);
        for &(key, value) in settings.values() {
            match value {
                _ if key == WEIGHTS.key && has_own_weights => words.push("own weights".into()),
                _ if key == MODEL.key && (self.has_own_network() || self.value_network.is_some()) => {
                    words.push("own model".into())
                }
                _ if usual.get(key) == Some(value) => {}
                _ if key == GOAL.key && !self.abilities().follows_goal => {}
                // Weights imply it.
                _ if key == "evaluator" && names_weights => {}
                Value::Number(value) => {
                    let name = if key == EXPLORATION.key { "C" } else { key };
                    words.push(format!("{name} = {}", number::text(value)));
                }
                _ => words.push(format!("{key} {}", value.word())),
            }
        }
        words.join(", ") + if self.is_limited_to_drops() { " (straight drops)" } else { "" }
    }

    /// One message for each key that is spelled out, but has no effect under these rules.
    pub fn warnings(&self, rules: &Rules) -> Vec<String> {
        if self.is_code() {
            return Vec::new();
        }
        let given = Parts::split(self.text()).expect("the spec was checked").pairs;
        let warning = |&(key, value): &(&str, &str)| {
            let key = key.to_ascii_lowercase();
            Some(format!("{key}={value} has no effect{}", self.why_idle(&key, rules)?))
        };
        given.iter().filter_map(warning).collect()
    }

    fn has_own_weights(&self) -> bool {
        let set = self
            .settings()
            .get(WEIGHTS.key)
            .and_then(|name| Weighting::new(name.word(), self.mode(), &[]).ok());
        set.is_some_and(|set| set != *self.weighting())
    }

    /// The end of a warning about `key`, if it needs one.
    fn why_idle(&self, key: &str, rules: &Rules) -> Option<String> {
        if let Some(feature) = ModernFeature::named(key).filter(|feature| !feature.counts_in(self.mode())) {
            return Some(format!(" in mode={}; use mode={}", self.mode().name(), feature.mode().name()));
        }
        let setting = |key| self.settings().get(key);
        let high = self.policy().high;
        let reason = match key {
            "lookahead" | "kernel" if self.mode() != Mode::Research => " outside mode=research",
            "replies" if self.has_value_network() => " unless the goal is survive",
            "candidates" if self.has_value_network() && self.schema().name == "network" => {
                " unless the goal is survive"
            }
            "lookahead" if self.settings().count(key) > rules.preview.into() => match rules.preview {
                0 => " with no preview; set preview to 1 or more",
                shown => return Some(format!(" beyond the preview of {}", counted(shown, "piece"))),
            },
            "model" if setting("evaluator") == Some(Value::Word("linear")) => " with evaluator=linear",
            "high_above" if high?.above >= rules.rows => {
                return Some(format!(" on a board of {}", counted(rules.rows, "row")));
            }
            "high_above" if high?.weights == self.policy().weights => {
                " until a key such as high_holes changes a weight"
            }
            _ if !rules.clearing && NEED_CLEARING.contains(&key) => " with clearing off",
            _ if setting(CANDIDATES.key) == Some(Value::Number(1.0)) && NEED_CANDIDATES.contains(&key) => {
                " with candidates=1, which leaves nothing to choose"
            }
            _ => return None,
        };
        Some(reason.into())
    }
}
