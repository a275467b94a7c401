//! Differences in words, which the command line and the page share.

use serde::Serialize;

use super::{Basis, Difference, Figure, Verdict};
use crate::counted;

/// All the pairs of four players.
const MOST_SHOWN: usize = 6;

/// A [`Difference`], as people read it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "DifferenceWording"))]
pub struct Wording {
    /// Who is compared.
    pub pair: String,
    /// The first one's figure less the second's, if there is one.
    pub mean: Option<String>,
    /// Its 95% interval.
    pub interval: Option<String>,
    /// Whether it is settled, and what to do if not.
    pub verdict: String,
}

impl Difference {
    /// The few that are worth showing first: all of a small field, or else the leader against its closest rivals.
    pub fn foremost(all: &[Self]) -> Vec<&Self> {
        if all.len() <= MOST_SHOWN {
            return all.iter().collect();
        }
        let places = all.iter().map(|pair| pair.a.max(pair.b) + 1).max().unwrap_or(0);
        let mut leads = vec![0; places];
        for place in all.iter().filter_map(Self::ahead) {
            leads[place] += 1;
        }
        let seated = all.iter().flat_map(|pair| [pair.a, pair.b]);
        let leader = seated.rev().max_by_key(|&place| leads[place]);
        let mut shown: Vec<&Self> =
            all.iter().filter(|pair| [Some(pair.a), Some(pair.b)].contains(&leader)).collect();
        shown.sort_by_key(|pair| std::cmp::Reverse(leads[pair.a] + leads[pair.b]));
        shown.truncate(MOST_SHOWN);
        shown
    }

    /// Puts it in words. `names` has one for each place.
    pub fn wording(&self, names: &[impl AsRef<str>]) -> Wording {
        let name = |place: usize| names.get(place).map_or("?", AsRef::as_ref);
        Wording {
            pair: format!("{} against {}", name(self.a), name(self.b)),
            mean: self.mean.map(|mean| self.signed(mean)),
            interval: self.interval(),
            verdict: match (self.verdict, self.better) {
                (_, Some(better)) => format!("Settled: {} {}.", name(better), self.merit(better)),
                (Verdict::Identical, _) if self.basis == Basis::Exact => {
                    "No difference: each plays one game whatever the seed, and they tie.".into()
                }
                (Verdict::Identical, _) => "No difference: every game ended alike for both.".into(),
                _ => format!("Not settled: {}.", self.doubt()),
            },
        }
    }

    fn interval(&self) -> Option<String> {
        let is_within_cap = !self.capped.contains(&0);
        match self.ends().map(|end| end.map(|end| self.signed(end))) {
            [Some(low), Some(high)] if low == high => None,
            [Some(low), Some(high)] if is_within_cap => Some(format!("{low} to {high} within the cap")),
            [Some(low), Some(high)] => Some(format!("{low} to {high}")),
            [Some(low), None] => Some(format!("{low} or more")),
            [None, Some(high)] => Some(format!("{high} or less")),
            [None, None] => None,
        }
    }

    /// What the better player does better.
    fn merit(&self, better: usize) -> &'static str {
        let is_rival_capped = self.capped[usize::from(better == self.a)] > 0;
        match (self.basis, self.figure) {
            (Basis::Estimates, _) => "lasts longer, by an estimate and not game by game",
            (Basis::Finishes, _) => "finishes more races",
            (_, Figure::MeanLines) if is_rival_capped => "lasts longer within the cap",
            (_, Figure::MeanLines) => "lasts longer",
            (_, Figure::MeanScore) => "scores more",
            (_, Figure::AttackPerPiece) => "attacks harder",
            (_, Figure::PiecesToDig) => "digs in fewer pieces",
        }
    }

    /// Why it is not settled, or what would settle it.
    fn doubt(&self) -> String {
        match (self.verdict, self.basis, self.more_games) {
            (_, _, Some(more)) => {
                let looks_settled = self.ci95.is_some_and(|[low, high]| low > 0.0 || high < 0.0);
                let reason = if looks_settled { "too few games differ, so" } else { "if the gap is real," };
                format!("{reason} it needs about {}", counted(grouped(more.into()), "more game"))
            }
            (Verdict::Capped, ..) => {
                "both outlast the cap in most games. Raise it, or lower the board".into()
            }
            (_, Basis::Estimates, _) => {
                "an estimate has no games to pair, and these figures are too close or too unsure. \
                 On a lower board, both can be played out"
                    .into()
            }
            (_, Basis::Finishes, _) => "there is no race that both finished".into(),
            _ => "these games show no gap to speak of".into(),
        }
    }

    fn signed(&self, value: f64) -> String {
        let size = match (self.figure, value.abs()) {
            (_, 0.0) => return "0".into(),
            (Figure::AttackPerPiece, size) => format!("{size:.3}"),
            (_, size @ ..100.0) => format!("{size:.2}"),
            (_, size) => grouped(size.round() as u64),
        };
        format!("{}{size}", if value < 0.0 { '-' } else { '+' })
    }
}

fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
