//! Which value network serves each goal and mode, and what it is rewarded for.

use strum::{EnumCount, EnumString, IntoStaticStr, VariantArray};

use crate::{
    Message, Result,
    game::{Goal, Mode, Scoring, modern::Lock},
    message, refuse,
};

/// Points in one unit of reward, so that all rewards are of about one size.
pub const POINTS_PER_REWARD: f32 = 200.0;

impl Goal {
    /// The value network for this goal in a mode. Survival has none, because it uses the risk network.
    pub fn model_kind(self, mode: Mode) -> Result<Option<ModelKind>> {
        Ok(match (self, mode) {
            (Self::Survive, Mode::Research) => None,
            (Self::Score, Mode::Research) => Some(ModelKind::Classic),
            (Self::Score, Mode::Modern | Mode::Versus) => Some(ModelKind::Score),
            (Self::Attack, Mode::Modern) => Some(ModelKind::Attack),
            (Self::Attack, Mode::Versus) => Some(ModelKind::Match),
            (Self::Dig, Mode::Cheese) => Some(ModelKind::Dig),
            _ => refuse!(
                "no_network_for_mode",
                "goal={goal} has no network for mode={mode}; use it with mode={other_mode}, or use goal={other_goal}",
                self.name(),
                mode.name(),
                self.modes()[0].name(),
                Self::usual(mode).name()
            ),
        })
    }
}

/// A goal in a mode. Each has a value network of its own, and its number is stored in that network's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray, EnumCount)]
#[strum(serialize_all = "lowercase")]
pub enum ModelKind {
    /// Attack, in the modern game.
    Attack,
    /// Rows dug, in a cheese race.
    Dig,
    /// Points, in the modern game.
    Score,
    /// Classic points, in the research game.
    Classic,
    /// Attack, in a match.
    Match,
}

impl ModelKind {
    /// The name of its shipped model.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The goal and the mode that it is for.
    pub fn purpose(self) -> (Goal, Mode) {
        match self {
            Self::Attack => (Goal::Attack, Mode::Modern),
            Self::Dig => (Goal::Dig, Mode::Cheese),
            Self::Score => (Goal::Score, Mode::Modern),
            Self::Classic => (Goal::Score, Mode::Research),
            Self::Match => (Goal::Attack, Mode::Versus),
        }
    }

    /// Those as settings, for a message.
    pub fn in_words(self) -> Message {
        let (goal, mode) = self.purpose();
        message!("goal_in_mode", "goal={goal} in mode={mode}", goal.name(), mode.name())
    }

    /// The shipped model that training starts from. A model of that kind can also be played in place of this kind.
    pub fn basis(self) -> Option<Self> {
        (self == Self::Match).then_some(Self::Attack)
    }

    /// The reward for a move.
    #[inline(always)]
    pub fn reward(self, lock: &Lock) -> f32 {
        match self {
            Self::Attack | Self::Match => lock.clear.attack().into(),
            Self::Dig => lock.dug.into(),
            Self::Score => lock.clear.points() as f32 / POINTS_PER_REWARD,
            Self::Classic => Scoring::Classic.points(lock.clear.lines.into()) as f32 / POINTS_PER_REWARD,
        }
    }

    /// The discount factor: how much a reward counts if it comes one move later.
    #[inline(always)]
    pub fn discount(self) -> f32 {
        if self == Self::Classic { 0.995 } else { 0.97 }
    }

    /// The penalty for losing, on top of the rewards that are missed.
    pub fn penalty(self) -> f32 {
        match self {
            Self::Attack | Self::Dig | Self::Score => 30.0,
            Self::Match => 60.0,
            Self::Classic => 80.0,
        }
    }
}
