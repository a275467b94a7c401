//! An exact solver of perfect clears.
//!
//! It works in two steps. [`Tilings`] lists every way to fill the empty cells under a height with the pieces, in any
//! order. [`Orders`] then asks whether a queue can build that tiling with moves that the rules allow. One tiling is tried
//! on many queues at once, which is what makes a pattern quick.
//!
//! ```
//! use stacklab::{game::{Grid, Piece, Ruleset, modern::Field}, solver::Search};
//!
//! let field = Field::from(&"XXXXXX..../XXXXXX....".parse::<Grid>()?);
//! let mut search = Search::new(&field, Ruleset::Guideline, true, 4, [Piece::parse_queue("OTO")?.as_slice()]);
//! let solution = std::iter::from_fn(|| search.step()).flatten().next().expect("two O pieces fill it");
//! assert_eq!(solution.len(), 2);
//! # Ok::<(), stacklab::Error>(())
//! ```

mod order;
#[cfg(feature = "lab")]
mod pattern;
#[cfg(feature = "lab")]
mod problem;
mod tiling;

use self::{
    order::{Orders, PackedQueue},
    tiling::{Area, Tilings},
};
#[cfg(feature = "lab")]
pub use self::{
    pattern::{MAX_QUEUES, Pattern},
    problem::{Answer, MAX_SOLUTIONS, Solution, SolveRun},
};
use crate::game::{Piece, Placement, Ruleset, modern::Field};

/// The most lines in a perfect clear.
pub const MAX_LINES: u8 = 8;
/// The most pieces in a perfect clear. They fill an empty board to six lines.
pub const MAX_PIECES: usize = 15;

/// A search for the perfect clears of some queues, which goes in short steps.
pub struct Search {
    ruleset: Ruleset,
    has_hold: bool,
    /// The areas still to be tried, the lowest last.
    areas: Vec<Area>,
    /// How many queues the present area began with.
    tried: usize,
    /// Whether a queue stays in the search once it is solved, so that all of its solutions are found.
    pub finds_all: bool,
    /// The queues that no area has cleared so far, and those that the present area has yet to try.
    failed: Vec<PackedQueue>,
    waiting: Vec<PackedQueue>,
    /// The queues in work, which all have the same pieces for the present area.
    group: Vec<PackedQueue>,
    work: Option<(Tilings, Orders)>,
}

impl Search {
    /// A search for perfect clears of up to `lines` lines. The queues must be equally long, and the hold starts empty.
    pub fn new<'a>(
        field: &Field,
        ruleset: Ruleset,
        has_hold: bool,
        lines: u8,
        queues: impl IntoIterator<Item = &'a [Piece]>,
    ) -> Self {
        let mut length = 0;
        let failed = queues.into_iter().inspect(|queue| length = queue.len()).map(PackedQueue::new).collect();
        let areas = (1..lines.min(MAX_LINES) + 1).rev().filter_map(|height| Area::new(field, height));
        let areas: Vec<Area> = areas.filter(|area| area.pieces() <= length.min(MAX_PIECES)).collect();
        let (waiting, group) = Default::default();
        Self { ruleset, has_hold, areas, tried: 0, finds_all: false, failed, waiting, group, work: None }
    }

    /// Gives up the areas that take more than this many pieces.
    pub fn limit_pieces(&mut self, most: usize) {
        self.areas.retain(|area| area.pieces() <= most);
    }

    /// How many queues have no solution so far.
    pub fn unsolved(&self) -> usize {
        self.failed.len() + self.waiting.len() + self.group.len()
    }

    /// An estimate of how much of the work is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let Some((tilings, _)) = &self.work else { return f64::from(self.areas.is_empty()) };
        let left = self.waiting.len() as f64 + self.group.len() as f64 * (1.0 - tilings.progress());
        // Each area takes many times as long as the one under it, so only the last one counts.
        if self.areas.is_empty() { 1.0 - left / self.tried as f64 } else { 0.0 }
    }

    /// Does a little work. Gives nothing once the search is over, and otherwise the solution that this step found, if any.
    pub fn step(&mut self) -> Option<Option<Vec<Placement>>> {
        let Some((tilings, orders)) = &mut self.work else { return self.begin_area() };
        if self.group.is_empty() || tilings.is_over() {
            self.failed.append(&mut self.group);
            self.begin_group();
            return Some(None);
        }
        let Some(tiles) = tilings.step() else { return Some(None) };
        let solution = orders.try_tiling(tiles, &self.group);
        if solution.is_some() && !self.finds_all {
            orders.remove_solved(&mut self.group);
        }
        Some(solution)
    }

    fn begin_area(&mut self) -> Option<Option<Vec<Placement>>> {
        let area = self.areas.pop().filter(|_| !self.failed.is_empty())?;
        let used = area.pieces() + usize::from(self.has_hold);
        self.waiting = std::mem::take(&mut self.failed);
        // Only a pattern has many queues, so the other builds need no code to sort them.
        if cfg!(feature = "lab") {
            self.waiting.sort_unstable_by_key(|queue| (queue.counts(used), *queue));
        }
        self.tried = self.waiting.len();
        self.work = Some((Tilings::new(area), Orders::new(area, self.ruleset, self.has_hold)));
        Some(None)
    }

    fn begin_group(&mut self) {
        let (Some((tilings, _)), Some(last)) = (&mut self.work, self.waiting.last()) else {
            self.work = None;
            return;
        };
        let used = tilings.pieces() + usize::from(self.has_hold);
        let counts = last.counts(used);
        self.group =
            self.waiting.split_off(self.waiting.partition_point(|queue| queue.counts(used) < counts));
        tilings.restart(counts);
    }
}
