//! The interval of a mean length of games.
//!
//! Lengths are close to geometric: most games are short, and a few long ones carry the mean. A small sample tends
//! to lack those, so its mean and its spread are too low together, and Student's interval ends too soon.

use libm::log1p;

use super::{Mean, statistics::student_t};

/// The spread is judged as if this many more games had shown that of a geometric distribution.
const PRIOR_GAMES: usize = 4;
/// Enough bisection steps to reach the precision of an `f64`.
const BISECTIONS: u32 = 64;

/// The 95% interval of the mean of some lengths, which cannot be negative. It reaches further up than down.
///
/// It is the likelihood-ratio interval of a geometric distribution, scaled by the spread that the sample shows.
///
/// ```
/// # use stacklab::arena::length_ci95;
/// let [low, high] = length_ci95(&[0.0; 5]);
/// assert!(low == 0.0 && high > 0.5);
/// ```
pub fn length_ci95(lengths: &[f64]) -> [f64; 2] {
    if lengths.is_empty() {
        return [0.0; 2];
    }
    let mean = Mean::of(lengths.iter().copied()).value;
    let freedom = lengths.len() - 1 + PRIOR_GAMES;
    let squares: f64 = lengths.iter().map(|length| (length - mean) * (length - mean)).sum();
    // The variance, as a multiple of a geometric one. Zeros alone say nothing of it.
    let dispersion = match mean > 0.0 {
        true => (squares / (mean * (1.0 + mean)) + PRIOR_GAMES as f64) / freedom as f64,
        false => 1.0,
    };
    let limit = dispersion * student_t(freedom) * student_t(freedom) / (2 * lengths.len()) as f64;
    let is_plausible = |truth| divergence(mean, truth) <= limit;
    let mut too_high = 1.0 + mean;
    while is_plausible(too_high) {
        too_high *= 2.0;
    }
    [0.0, too_high].map(|outside| last_where(is_plausible, mean, outside))
}

/// The log-likelihood that a game loses if the mean is taken to be `truth`, and not the one that was `seen`.
fn divergence(seen: f64, truth: f64) -> f64 {
    let of_lasting = if seen > 0.0 { seen * (log1p(1.0 / truth) - log1p(1.0 / seen)) } else { 0.0 };
    of_lasting + log1p(truth) - log1p(seen)
}

/// The point between `inside` and `outside` at which a condition ceases to hold.
fn last_where(holds: impl Fn(f64) -> bool, mut inside: f64, mut outside: f64) -> f64 {
    for _ in 0..BISECTIONS {
        let middle = inside.midpoint(outside);
        if holds(middle) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    inside
}
