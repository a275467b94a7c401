//! The features of attacking and digging, by name.

use std::ops::{Index, IndexMut};

use serde::{Serialize, Serializer};
use strum::{VariantArray, VariantNames};

use crate::game::Mode;

/// Something countable about a move of the modern game. The board is the one that it leaves, before garbage rises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs, reason = "`help` says what each counts")]
pub enum ModernFeature {
    Attack,
    BurntLines,
    WastedT,
    BackToBack,
    TSlot,
    SlotLines,
    ReadyRows,
    ExcessHeight,
    Dug,
    GarbageCover,
    NextCover,
    CoverGaps,
}

impl ModernFeature {
    /// Every one, in the order in which a score is summed. Those of digging come last.
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;
    /// Their names, in the same order.
    pub const NAMES: &[&str] = <Self as VariantNames>::VARIANTS;

    /// The name used in specs and JSON.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The feature of that name, whatever its case.
    pub fn named(name: &str) -> Option<Self> {
        crate::params::position(Self::NAMES, name).map(|index| Self::ALL[index])
    }

    /// One line on what it counts.
    pub fn help(self) -> &'static str {
        match self {
            Self::Attack => "Garbage rows sent.",
            Self::BurntLines => "Rows cleared by neither a tetris nor a T-spin.",
            Self::WastedT => "1 for a T that does not clear a row with a spin.",
            Self::BackToBack => "1 while the last clear was a tetris or a T-spin.",
            Self::TSlot => "1 if a T could spin into a slot, pointing down.",
            Self::SlotLines => "Rows that a T would clear in that slot.",
            Self::ReadyRows => "Rows that lack only one uncovered cell, up to 4.",
            Self::ExcessHeight => "How far the stack and the waiting garbage reach over 10 rows.",
            Self::Dug => "Garbage rows cleared.",
            Self::GarbageCover => "Filled cells over the top garbage hole.",
            Self::NextCover => "Filled cells over the two holes after it, not counting garbage.",
            Self::CoverGaps => "Empty cells in the rows that cover the top garbage hole.",
        }
    }

    /// Whether it describes the move rather than the board.
    pub fn is_about_the_move(self) -> bool {
        self <= Self::BackToBack || self == Self::Dug
    }

    /// The first mode in which it counts anything.
    pub fn mode(self) -> Mode {
        if self >= Self::Dug { Mode::Cheese } else { Mode::Modern }
    }

    /// Whether it counts anything in a mode.
    pub fn counts_in(self, mode: Mode) -> bool {
        mode == Mode::Cheese || (mode != Mode::Research && self.mode() == Mode::Modern)
    }

    /// Those that count anything in a mode.
    pub fn of_mode(mode: Mode) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |feature| feature.counts_in(mode))
    }
}

/// One number for each modern feature. JSON holds it as `{name: number}`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, type = "Record<string, T>", bound = "T: ts_rs::TS"))]
pub struct PerModernFeature<T>([T; ModernFeature::ALL.len()]);

/// How much each modern feature counts.
pub type ModernWeights = PerModernFeature<f64>;

impl<T> PerModernFeature<T> {
    /// The numbers that a function gives.
    pub fn from_fn(number: impl Fn(ModernFeature) -> T) -> Self {
        Self(std::array::from_fn(|index| number(ModernFeature::ALL[index])))
    }
}

impl ModernWeights {
    /// The features whose weight is not zero, with their weights.
    pub fn terms(&self) -> impl Iterator<Item = (ModernFeature, f64)> + use<> {
        ModernFeature::ALL.iter().copied().zip(self.0).filter(|&(_, weight)| weight != 0.0)
    }
}

impl<T> Index<ModernFeature> for PerModernFeature<T> {
    type Output = T;

    fn index(&self, feature: ModernFeature) -> &T {
        &self.0[feature as usize]
    }
}

impl<T> IndexMut<ModernFeature> for PerModernFeature<T> {
    fn index_mut(&mut self, feature: ModernFeature) -> &mut T {
        &mut self.0[feature as usize]
    }
}

impl<T: Serialize> Serialize for PerModernFeature<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(ModernFeature::NAMES.iter().zip(&self.0))
    }
}
