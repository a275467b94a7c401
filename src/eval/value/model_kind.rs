//! Which value network serves each goal and mode, and what it is rewarded for.

use strum::{EnumCount, EnumString, IntoStaticStr, VariantArray};

use crate::{
    Message, Result,
    game::{Goal, Mode, Rules, Ruleset, Scoring, modern::Lock},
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
#[strum(serialize_all = "kebab-case")]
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
    /// Attack, in the modern game under TETR.IO's rules.
    TetrioAttack,
    /// Attack, in a match under TETR.IO's rules.
    TetrioMatch,
    /// The network for matches of version 0.3. The links of its matches need it to reach their positions.
    FirstMatch,
    /// That version's network for points, for the same links.
    FirstScore,
}

impl ModelKind {
    /// The name of its shipped model.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The kind that does the same work under a rule set. Digging and points are much the same under all of them.
    pub fn under(self, ruleset: Ruleset) -> Self {
        match (self.purpose(), ruleset) {
            ((Goal::Attack, Mode::Versus), Ruleset::Guideline) => Self::Match,
            ((Goal::Attack, Mode::Versus), Ruleset::Tetrio) => Self::TetrioMatch,
            ((Goal::Attack, _), Ruleset::Guideline) => Self::Attack,
            ((Goal::Attack, _), Ruleset::Tetrio) => Self::TetrioAttack,
            _ => self,
        }
    }

    /// The goal and the mode that it is for.
    pub fn purpose(self) -> (Goal, Mode) {
        match self {
            Self::Attack | Self::TetrioAttack => (Goal::Attack, Mode::Modern),
            Self::Dig => (Goal::Dig, Mode::Cheese),
            Self::Score | Self::FirstScore => (Goal::Score, Mode::Modern),
            Self::Classic => (Goal::Score, Mode::Research),
            Self::Match | Self::TetrioMatch | Self::FirstMatch => (Goal::Attack, Mode::Versus),
        }
    }

    /// The usual rules of the games that it is trained on.
    pub fn rules(self) -> Rules {
        let is_tetrio = matches!(self, Self::TetrioAttack | Self::TetrioMatch);
        let ruleset = if is_tetrio { Ruleset::Tetrio } else { Ruleset::Guideline };
        Rules { ruleset, ..Rules::new(self.purpose().1) }
    }

    /// Its goal and mode as settings, for a message.
    pub fn in_words(self) -> Message {
        let (goal, mode) = self.purpose();
        message!("goal_in_mode", "goal={goal} in mode={mode}", goal.name(), mode.name())
    }

    /// Whether a model of this kind can be played where another kind is wanted. The rule set may differ, and a model for
    /// attack alone can play matches.
    pub fn can_replace(self, wanted: Self) -> bool {
        let (goal, mode) = self.purpose();
        wanted.purpose() == (goal, mode) || (wanted.purpose() == (goal, Mode::Versus) && mode == Mode::Modern)
    }

    /// The reward for a move.
    #[inline(always)]
    pub fn reward(self, lock: &Lock) -> f32 {
        match self {
            Self::Dig => lock.dug.into(),
            Self::Score | Self::FirstScore => lock.clear.points() as f32 / POINTS_PER_REWARD,
            Self::Classic => Scoring::Classic.points(lock.clear.lines.into()) as f32 / POINTS_PER_REWARD,
            _ => lock.clear.attack().into(),
        }
    }

    /// The discount factor: how much a reward counts if it comes one move later.
    #[inline(always)]
    pub fn discount(self) -> f32 {
        match self {
            Self::Classic => 0.995,
            Self::Attack | Self::TetrioAttack => 0.98,
            _ => 0.97,
        }
    }

    /// The share of a surge that is credited as it charges, and taken back when it is sent. Without that, the discount
    /// would make a search break every chain as soon as it could.
    #[inline(always)]
    pub fn surge_advance(self) -> f32 {
        match self {
            Self::TetrioAttack => 0.9,
            Self::TetrioMatch => 0.6,
            _ => 0.0,
        }
    }

    /// The penalty for losing, on top of the rewards that are missed.
    pub fn penalty(self) -> f32 {
        match self {
            Self::Dig | Self::Score | Self::FirstScore => 30.0,
            Self::Attack | Self::TetrioAttack | Self::Match | Self::TetrioMatch | Self::FirstMatch => 60.0,
            Self::Classic => 80.0,
        }
    }
}
