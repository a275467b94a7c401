//! The features of a move, by name.

use std::{
    fmt,
    ops::{Index, IndexMut},
    str::FromStr,
};

use serde::{Serialize, Serializer};
use serde_with::SerializeDisplay;

use crate::{Error, Result, error::quoted, game::Mode, refuse};

macro_rules! features {
    ($($variant:ident $name:literal $help:literal,)*) => {
        /// Something countable about a move, or about the board that it leaves: after full rows are removed, and before
        /// garbage rises. The research features count in every mode, and the modern ones only in [some](Self::counts_in).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, SerializeDisplay)]
        pub enum Feature {
            $(#[doc = $help] $variant,)*
        }

        impl Feature {
            /// Every feature, in the order in which a score is summed.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];
            /// The name of every feature, in the same order.
            pub const NAMES: [&'static str; [$($name),*].len()] = [$($name),*];

            /// One line on what it counts.
            pub fn help(self) -> &'static str {
                [$($help),*][self as usize]
            }
        }
    };
}

features! {
    LandingHeight "landing_height" "The height of the placed piece's middle.",
    PieceTop "piece_top" "The height of the placed piece's top.",
    Lines "lines" "Rows cleared.",
    ErodedCells "eroded_cells" "Rows cleared, times the piece's own cells in them.",
    RowTransitions "row_transitions" "Changes between filled and empty along the rows. Walls count as filled.",
    ColumnTransitions "column_transitions"
        "Changes between filled and empty up the columns. The floor counts as filled.",
    Holes "holes" "Empty cells with a filled cell anywhere above.",
    CumulativeWells "cumulative_wells"
        "Each empty cell between two filled cells counts 1, plus the empty cells right under it.",
    HoleDepth "hole_depth" "Filled cells with a hole anywhere below.",
    RowsWithHoles "rows_with_holes" "Rows that have a hole.",
    Diversity "diversity" "How many of the steps -2, -1, 0, 1 and 2 occur between neighbouring columns.",
    AggregateHeight "aggregate_height" "The sum of the column heights.",
    MaxHeight "max_height" "The height of the tallest column.",
    Bumpiness "bumpiness" "The sum of the height differences between neighbouring columns.",
    WellDepth "well_depth" "How far each column lies below its lower neighbour, summed. Walls reach the top.",
    SealedCells "sealed_cells" "Empty cells with no path of empty cells to the top.",
    SealedCover "sealed_cover" "Filled cells with a sealed cell anywhere below.",

    // The modern features: first those of attacking, then those of digging.
    Attack "attack" "Garbage rows sent.",
    BurntLines "burnt_lines" "Rows cleared by neither a tetris nor a T-spin.",
    WastedT "wasted_t" "1 for a T that does not clear a row with a spin.",
    BackToBack "back_to_back" "1 while the last clear was a tetris or a T-spin.",
    TSlot "t_slot" "1 if a T could spin into a slot, pointing down.",
    SlotLines "slot_lines" "Rows that a T would clear in that slot.",
    ReadyRows "ready_rows" "Rows that lack only one uncovered cell, up to 4.",
    ExcessHeight "excess_height" "Rows of stack and waiting garbage above row 10.",
    Dug "dug" "Garbage rows cleared.",
    GarbageCover "garbage_cover" "Filled cells over the top garbage hole.",
    NextCover "next_cover" "Filled cells, except garbage, over the second and third garbage holes.",
    CoverGaps "cover_gaps" "Empty cells in the rows that cover the top garbage hole.",
}

impl Feature {
    /// The number of research features.
    pub const RESEARCH_COUNT: usize = Self::Attack as usize;
    /// The number of modern features.
    pub const MODERN_COUNT: usize = Self::ALL.len() - Self::RESEARCH_COUNT;
    /// The research features, which come first.
    pub const RESEARCH: [Self; Self::RESEARCH_COUNT] = *Self::ALL.first_chunk().unwrap();
    /// The modern features, which come last.
    pub const MODERN: [Self; Self::MODERN_COUNT] = *Self::ALL.last_chunk().unwrap();

    /// The name used in specs and JSON.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The feature of that name, whatever its case.
    pub fn named(name: &str) -> Option<Self> {
        crate::params::position(&Self::NAMES, name).map(|index| Self::ALL[index])
    }

    /// Whether it describes the move rather than the board.
    pub fn is_about_the_move(self) -> bool {
        self <= Self::ErodedCells || (Self::Attack..=Self::BackToBack).contains(&self) || self == Self::Dug
    }

    /// Whether it counts nothing in the research game.
    pub fn is_modern(self) -> bool {
        self >= Self::Attack
    }

    /// The simplest mode in which it counts anything.
    pub fn mode(self) -> Mode {
        match self.is_modern() {
            false => Mode::Research,
            true if self < Self::Dug => Mode::Modern,
            true => Mode::Cheese,
        }
    }

    /// Whether it counts anything in a mode.
    pub fn counts_in(self, mode: Mode) -> bool {
        !self.is_modern() || mode == Mode::Cheese || (mode != Mode::Research && self < Self::Dug)
    }
}

impl FromStr for Feature {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match Self::named(name.trim()) {
            Some(feature) => Ok(feature),
            None => refuse!(
                "unknown_feature",
                "unknown feature {name}; the features are {features}",
                quoted(name),
                &Self::NAMES[..]
            ),
        }
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One number for each research feature. JSON holds it as `{name: number}`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, type = "Record<string, T>", bound = "T: ts_rs::TS"))]
pub struct PerFeature<T>(pub [T; Feature::RESEARCH_COUNT]);

/// The unweighted value of every research feature.
pub type Features = PerFeature<f32>;

impl<T> Index<Feature> for PerFeature<T> {
    type Output = T;

    #[inline]
    fn index(&self, feature: Feature) -> &T {
        &self.0[feature as usize]
    }
}

impl<T> IndexMut<Feature> for PerFeature<T> {
    #[inline]
    fn index_mut(&mut self, feature: Feature) -> &mut T {
        &mut self.0[feature as usize]
    }
}

impl<T: Serialize> Serialize for PerFeature<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(Feature::NAMES.iter().zip(&self.0))
    }
}
