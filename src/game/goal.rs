//! What a game is played for.

use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

use super::Mode;

/// What an agent plays for, and what games are judged by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Goal {
    /// To last as long as possible.
    Survive,
    /// Points.
    Score,
    /// Garbage rows sent.
    Attack,
    /// Garbage rows dug.
    Dig,
}

impl Goal {
    /// Its name in specs.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The goal of an agent that names none.
    pub fn usual(mode: Mode) -> Self {
        match mode {
            Mode::Research => Self::Survive,
            Mode::Modern | Mode::Versus => Self::Attack,
            Mode::Cheese => Self::Dig,
        }
    }

    /// The modes that it can be played in. The first is its default.
    pub fn modes(self) -> &'static [Mode] {
        match self {
            Self::Survive => &[Mode::Research],
            Self::Score => &[Mode::Research, Mode::Modern],
            Self::Attack => &[Mode::Modern],
            Self::Dig => &[Mode::Cheese],
        }
    }
}
