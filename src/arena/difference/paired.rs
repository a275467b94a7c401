//! The statistics of two series of figures, taken game by game.

use crate::arena::{GameValues, MAX_GAMES, Mean};

/// Two equal players split five games five to none once in 16 times, so it takes six that differ to settle anything.
const FEWEST_DIFFERING: usize = 6;
/// A gap of this many standard errors is settled in four studies of five.
const ERRORS_TO_SETTLE: f64 = 2.8;
/// The smallest growth of a study that is advised, because a near miss may be luck too.
const LEAST_GROWTH: f64 = 1.5;

/// The figures of two players, for the same games.
pub struct PairedValues {
    sides: [GameValues; 2],
    /// The games in which the two did not do equally well.
    pub differing: usize,
}

impl PairedValues {
    pub fn new(sides: [GameValues; 2]) -> Self {
        let differing =
            sides[0].each.iter().zip(&sides[1].each).filter(|(first, second)| first != second).count();
        Self { sides, differing }
    }

    pub fn games(&self) -> usize {
        self.sides[0].each.len()
    }

    /// Whether neither player's games have any luck in them.
    pub fn is_exact(&self) -> bool {
        self.sides.iter().all(|side| side.is_exact)
    }

    /// The first player's mean less the second's.
    pub fn mean(&self) -> f64 {
        Mean::of(self.gaps()).value
    }

    /// The 95% interval of [`Self::mean`].
    ///
    /// For lengths, each player's own skewed interval is joined to the other's by their correlation, which is Zou
    /// and Donner's MOVER. Anything else gets Student's interval of the gaps.
    pub fn ci95(&self) -> [f64; 2] {
        let Mean { value, margin } = Mean::of(self.gaps());
        let [below, above] = if self.is_exact() {
            [0.0; 2]
        } else if self.sides.iter().any(|side| side.are_lengths) {
            let [first, second] = self.sides.each_ref().map(Side::new);
            let correlation = first.correlation(&second);
            let joined = |x: f64, y: f64| (x * x + y * y - 2.0 * correlation * x * y).max(0.0).sqrt();
            [joined(first.below, second.above), joined(first.above, second.below)]
        } else {
            [margin; 2]
        };
        let [first, second] = self.sides.each_ref().map(|side| side.most.max(side.mean));
        [(value - below).max(0.0 - second), (value + above).min(first)]
    }

    /// Whether luck is ruled out as the cause of the gap.
    pub fn is_settled(&self) -> bool {
        let [low, high] = self.ci95();
        (self.is_exact() || self.differing >= FEWEST_DIFFERING) && (low > 0.0 || high < 0.0)
    }

    /// How many times larger a study would probably settle the gap, if it is as large as it looks.
    /// There is none if there is no gap.
    fn growth_to_settle(&self) -> Option<f64> {
        let (mean, games) = (self.mean(), self.games() as f64);
        let variance =
            self.gaps().map(|gap| (gap - mean) * (gap - mean)).sum::<f64>() / (games - 1.0).max(1.0);
        let by_noise = ERRORS_TO_SETTLE * ERRORS_TO_SETTLE * variance / (mean * mean) / games;
        let by_count = FEWEST_DIFFERING as f64 / self.differing as f64;
        (mean != 0.0).then(|| by_noise.max(by_count).max(LEAST_GROWTH))
    }

    /// About how many games to add to the `played` ones, unless no study could hold them.
    pub fn more_games(&self, played: usize) -> Option<u32> {
        let needed = self.growth_to_settle()? * played as f64;
        (needed <= f64::from(MAX_GAMES)).then(|| rounded_up(needed.ceil() as u32 - played as u32))
    }

    fn gaps(&self) -> impl Iterator<Item = f64> {
        self.sides[0].each.iter().zip(&self.sides[1].each).map(|(first, second)| first - second)
    }
}

/// One player's lengths.
struct Side {
    /// Each length less their mean.
    deviations: Vec<f64>,
    /// How far the interval reaches from the mean.
    below: f64,
    above: f64,
}

impl Side {
    fn new(values: &GameValues) -> Self {
        let mean = values.mean;
        let [low, high] = GameValues { are_lengths: true, ..values.clone() }.ci95();
        let deviations = values.each.iter().map(|length| length - mean).collect();
        Self { deviations, below: mean - low, above: high - mean }
    }

    /// Pearson's, or 0 if either side has no spread.
    fn correlation(&self, other: &Self) -> f64 {
        let dot =
            |a: &Self, b: &Self| a.deviations.iter().zip(&b.deviations).map(|(x, y)| x * y).sum::<f64>();
        let scale = (dot(self, self) * dot(other, other)).sqrt();
        if scale > 0.0 { dot(self, other) / scale } else { 0.0 }
    }
}

/// Rounds up to one significant digit, because the count is only a guess.
fn rounded_up(count: u32) -> u32 {
    count.next_multiple_of(10u32.pow(count.max(1).ilog10()))
}
