//! The goal that an agent plays for, and the network that it then goes by.

use std::sync::Arc;

use super::{
    Agent, AgentSpec,
    network::{FIRST_MODEL, MODEL},
    planning::MoveEvaluator,
};
use crate::{
    Result, ToArgument,
    eval::{
        network::own,
        shipped,
        value::{ModelKind, ValueNetwork},
    },
    game::{Goal, Mode, Rules},
    params::{Kind, Param, for_forms},
    refuse,
};

/// What `goal` is when it is left to the mode.
const USUAL_GOAL: &str = "auto";

pub(super) const GOAL: Param = Param {
    key: "goal",
    label: "Goal",
    help: for_forms(
        "What the AI tries to do. By default it survives in the research game, attacks in the \
         modern game, and digs in a cheese race.",
    ),
    kind: Kind::Choice { options: &[USUAL_GOAL, "survive", "score", "attack", "dig"] },
    default: USUAL_GOAL,
};

impl AgentSpec {
    /// The same agent for a game by these rules, unless its goal or its own model is for another mode.
    pub fn in_game(&self, &Rules { mode, ruleset, .. }: &Rules) -> Result<Self> {
        let Self { settings, policy, .. } = Self::read(self.text(), mode)?;
        let spec = Self { mode, ruleset, settings, policy, ..self.clone() };
        let model_kind = spec.model_kind()?;
        let wanted = model_kind.map_or("goal=survive".to_argument(), |kind| kind.in_words().to_argument());
        match spec.value_network.as_ref().map(|network| network.model_kind()) {
            Some(made) if !model_kind.is_some_and(|wanted| made.can_replace(wanted)) => {
                refuse!(
                    "model_for_other_goal",
                    "this model was made for {made}, not for {wanted}",
                    made.in_words(),
                    wanted
                )
            }
            None if model_kind.is_some() && spec.has_own_network() => {
                refuse!(
                    "model_for_survival",
                    "this model was made for goal=survive, not for {wanted}",
                    wanted
                )
            }
            _ => Ok(spec),
        }
    }

    /// The same spec with a value network other than the shipped one.
    #[must_use]
    pub fn with_value_network(self, network: ValueNetwork) -> Self {
        Self { value_network: Some(Arc::new(network)), ..self }
    }

    /// The game that it is to play: the research game, until [`Self::in_game`] says otherwise.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The goal that its spec names, if any.
    pub fn named_goal(&self) -> Option<Goal> {
        self.goal
    }

    /// The goal of its games. Only an agent that [follows](super::Abilities::follows_goal) its goal plays for it.
    pub fn goal(&self) -> Goal {
        self.goal.unwrap_or(Goal::usual(self.mode))
    }

    /// Whether it goes by a value network, as it does when it follows any goal but to survive.
    pub fn has_value_network(&self) -> bool {
        self.abilities().follows_goal && self.goal() != Goal::Survive
    }

    /// Whether it needs code that `stacklab.js` loads on demand.
    pub fn needs_modern_build(&self) -> bool {
        self.mode != Mode::Research
            || self.own_model.is_some()
            || self.has_value_network()
            || self.abilities().needs_modern_build
    }

    /// Refuses a spec whose network has yet to be [installed](shipped::install), as it must be in a browser, and code
    /// with nothing to run it.
    pub fn check_models(&self) -> Result<()> {
        #[cfg(feature = "lab")]
        if self.is_code() {
            super::code::check_host()?;
        }
        if let Some(name) =
            self.own_model.as_ref().filter(|_| cfg!(feature = "modern") && self.network.is_none())
        {
            return Err(own::missing(name));
        }
        if self.needs_risk_network() {
            shipped::check_risk()?;
        }
        match self.model_kind()? {
            Some(model_kind) if self.value_network.is_none() => shipped::value(model_kind).map(drop),
            _ => Ok(()),
        }
    }

    /// The names of the shipped models that its games need.
    pub fn models(&self) -> Vec<&'static str> {
        let value = self.model_kind().ok().flatten().map(ModelKind::name);
        self.needs_risk_network().then_some(shipped::RISK_NAME).into_iter().chain(value).collect()
    }

    /// The danger of a research board comes from the risk network too.
    fn needs_risk_network(&self) -> bool {
        self.mode == Mode::Research || (self.abilities().uses_risk_network && !self.is_first_version())
    }

    fn model_kind(&self) -> Result<Option<ModelKind>> {
        let usual = self.goal().model_kind(self.mode)?.filter(|_| self.abilities().follows_goal);
        Ok(match usual.map(|kind| kind.under(self.ruleset)) {
            Some(ModelKind::Match) if self.is_first_version() => Some(ModelKind::FirstMatch),
            Some(ModelKind::Score) if self.is_first_version() => Some(ModelKind::FirstScore),
            kind => kind,
        })
    }

    /// Whether it plays a match as version 0.3 did.
    pub(super) fn is_first_version(&self) -> bool {
        self.mode == Mode::Versus
            && self.ruleset.is_default()
            && self.settings.get(MODEL.key).is_some_and(|model| model.word() == FIRST_MODEL)
    }

    /// What scores its moves: the goal's value network or, for survival, the risk network.
    pub(super) fn evaluator(&self) -> MoveEvaluator {
        let shipped = || Some(shipped::value(self.model_kind().ok()??).expect("the models were checked"));
        match self.value_network.clone().or_else(shipped).map(MoveEvaluator::new) {
            Some(evaluator) if self.has_safeguards() => evaluator.with_caution(self.network()),
            Some(evaluator) => evaluator,
            None => MoveEvaluator::of_risk(self.network()),
        }
    }

    /// A planner, with the solver beside it if its goal has a use for perfect clears of up to `most_pieces` pieces.
    #[cfg_attr(not(feature = "modern"), allow(unused_variables, reason = "that build has no solver"))]
    pub(super) fn with_perfect_clears(
        &self,
        planner: impl Agent + 'static,
        most_pieces: usize,
    ) -> Box<dyn Agent> {
        #[cfg(feature = "modern")]
        if self.has_safeguards() && self.goal() != Goal::Dig {
            return Box::new(super::planning::WithPerfectClears::new(planner, self.evaluator(), most_pieces));
        }
        Box::new(planner)
    }

    /// Whether the risk network takes over from its value network in danger, and a solver finds its perfect clears.
    pub fn has_safeguards(&self) -> bool {
        cfg!(feature = "modern")
            && self.mode != Mode::Research
            && self.has_value_network()
            && !self.is_first_version()
    }
}
