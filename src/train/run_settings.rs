//! The settings of a run that are not in its trainer's spec: the rules, the seed and the budget.

use super::fitness::Fitness;
use crate::{
    Result, Seed,
    game::{Mode, Rules},
    params::Kind,
    refuse,
};

const BUDGET: Kind = Kind::Integer { min: 1.0, max: 1e13 };

pub struct RunSettings {
    pub rules: Rules,
    pub seed: Seed,
    pub budget: u64,
    /// Whether the user chose the board's height.
    pub has_own_rows: bool,
}

impl RunSettings {
    /// The mode that some settings name, if any.
    pub fn mode_in(settings: &[(&str, &str)]) -> Result<Option<Mode>> {
        let given = settings.iter().find(|(key, _)| key.eq_ignore_ascii_case("mode"));
        given.map(|(_, text)| Rules::parse_mode(text)).transpose()
    }

    /// Applies settings by name. The goal decides the mode, so a `mode` among them must agree with it.
    pub fn changed_by(mut self, settings: &[(&str, &str)], goal: Fitness) -> Result<Self> {
        if let Some(mode) = Self::mode_in(settings)?.filter(|&mode| mode != goal.mode()) {
            refuse!(
                "goal_of_other_mode",
                "goal={goal} is trained in mode={goal_mode}; leave out mode={mode}, or start a run with goal={other_goal}",
                goal.name(),
                goal.mode().name(),
                mode.name(),
                Fitness::usual(mode).name()
            );
        }
        for &(key, text) in settings {
            let name = key.to_ascii_lowercase();
            match name.as_str() {
                "mode" => {}
                "seed" => self.seed = text.parse()?,
                "budget" => self.budget = BUDGET.parse(key, text)?.number() as u64,
                _ if !self.rules.has(&name) => {
                    refuse!(
                        "rule_of_other_mode",
                        "{name} is not a rule of mode={mode}, which goal={goal} plays",
                        name,
                        goal.mode().name(),
                        goal.name()
                    )
                }
                _ => self.rules.set(key, text)?,
            }
            self.has_own_rows |= name == "rows";
        }
        Ok(self)
    }
}
