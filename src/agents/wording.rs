//! A spec in words: its title, and warnings about keys that have no effect.

use super::{
    AgentSpec, CANDIDATES, EXPLORATION, WEIGHTS,
    network::{FIRST_MODEL, MODEL},
};
use crate::{
    Message,
    agents::goal::GOAL,
    eval::{Feature, Policy},
    game::{Mode, Rules},
    message,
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
    pub fn title(&self) -> Message {
        let own_weights = message!("own_weights", "own weights");
        let mut names = vec![Message::declared(self.schema().title)];
        #[cfg(feature = "lab")]
        if let Some(code) = self.code() {
            if code.script.name != self.schema().title {
                names[0] = Message::untranslated(&code.script.name);
            }
            names.extend((!code.weights.is_empty()).then_some(own_weights));
            return Message::title(&names);
        }
        let settings = self.settings();
        let mut preset = Vec::new();
        if settings.is_textbook() {
            names.push(message!("textbook_preset", "textbook"));
            preset.push(("preset", "textbook"));
        }
        preset.extend((self.registration.default_in)(self.mode()));
        let usual = Settings::check(self.schema(), &preset, None).expect("defaults pass their own checks");
        let has_own_weights = self.has_own_weights();
        let names_weights = has_own_weights || settings.get(WEIGHTS.key) != usual.get(WEIGHTS.key);
        for (param, &(key, value)) in self.schema().params.iter().zip(settings.values()) {
            let name = Message::parameter(if key == EXPLORATION.key { "C" } else { key }, param.label);
            names.push(match value {
                _ if key == WEIGHTS.key && has_own_weights => own_weights.clone(),
                _ if key == MODEL.key && (self.has_own_network() || self.value_network.is_some()) => {
                    message!("own_model", "own model")
                }
                _ if usual.get(key) == Some(value) => continue,
                _ if key == GOAL.key && !self.abilities().follows_goal => continue,
                // Weights imply it.
                _ if key == "evaluator" && names_weights => continue,
                Value::Number(value) => message!("name_equals", "{name} = {value}", name, value),
                _ => message!("name_and_value", "{name} {value}", name, Message::word(value.word())),
            });
        }
        let title = Message::title(&names);
        if self.is_limited_to_drops() {
            message!("limited_to_drops", "{title} (straight drops)", title)
        } else {
            title
        }
    }

    /// One message for each key that is spelled out, but has no effect under these rules.
    pub fn warnings(&self, rules: &Rules) -> Vec<Message> {
        self.warnings_as_typed(self.text(), rules)
    }

    /// The same, with the values as they are in `spec`. On the command line, they may name files.
    pub fn warnings_as_typed(&self, spec: &str, rules: &Rules) -> Vec<Message> {
        if self.is_code() {
            return Vec::new();
        }
        let given = Parts::split(spec).expect("the spec was checked").pairs;
        given
            .iter()
            .filter_map(|(key, value)| self.warning(&key.to_ascii_lowercase(), value, rules))
            .collect()
    }

    fn has_own_weights(&self) -> bool {
        let set =
            self.settings().get(WEIGHTS.key).and_then(|name| Policy::new(name.word(), self.mode(), &[]).ok());
        set.is_some_and(|set| set != *self.policy())
    }

    /// Says why `key` has no effect, if it has none.
    fn warning(&self, key: &str, value: &str, rules: &Rules) -> Option<Message> {
        let given = format!("{key}={value}");
        if let Some(feature) = Feature::named(key).filter(|feature| !feature.counts_in(self.mode())) {
            let (mode, other) = (self.mode().name(), feature.mode().name());
            return Some(message!(
                "idle_feature",
                "{setting} has no effect in mode={mode}; use mode={other}",
                given,
                mode,
                other
            ));
        }
        let setting = |key| self.settings().get(key);
        let high = self.policy().high;
        Some(match key {
            "lookahead" | "kernel" if self.mode() != Mode::Research => {
                message!("idle_outside_research", "{setting} has no effect outside mode=research", given)
            }
            "replies" | "candidates"
                if self.has_value_network() && (key == "replies" || self.schema().name == "network") =>
            {
                message!("idle_with_goal", "{setting} has no effect unless the goal is survive", given)
            }
            "lookahead" if self.settings().count(key) > rules.preview.into() => match rules.preview {
                0 => message!(
                    "idle_without_preview",
                    "{setting} has no effect with no preview; set preview to 1 or more",
                    given
                ),
                shown => message!(
                    "idle_beyond_preview",
                    "{setting} has no effect beyond the preview of {preview|# piece|# pieces}",
                    given,
                    shown
                ),
            },
            "model" if setting("evaluator") == Some(Value::Word("linear")) => {
                message!("idle_model", "{setting} has no effect with evaluator=linear", given)
            }
            "model" if setting(key) == Some(Value::Word(FIRST_MODEL)) && !self.is_first_version() => {
                message!(
                    "idle_first_model",
                    "{setting} has no effect outside a match by the guideline's rules",
                    given
                )
            }
            "high_above" if high?.above >= rules.rows => message!(
                "idle_on_board",
                "{setting} has no effect on a board of {rows|# row|# rows}",
                given,
                rules.rows
            ),
            "high_above" if high?.weights == self.policy().weights => message!(
                "idle_high_above",
                "{setting} has no effect until a key such as high_holes changes a weight",
                given
            ),
            _ if !rules.clearing && NEED_CLEARING.contains(&key) => {
                message!("idle_without_clearing", "{setting} has no effect with clearing off", given)
            }
            _ if setting(CANDIDATES.key) == Some(Value::Number(1.0)) && NEED_CANDIDATES.contains(&key) => {
                message!(
                    "idle_with_one_candidate",
                    "{setting} has no effect with candidates=1, which leaves nothing to choose",
                    given
                )
            }
            _ => return None,
        })
    }
}
