//! Differences in words, which the command line and the page share.

use serde::Serialize;

use super::{Difference, DifferenceBasis, DifferenceVerdict, GoalFigure};
use crate::{Message, message};

/// All the pairs of four players.
const MOST_SHOWN: usize = 6;

/// A [`Difference`], as people read it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, rename = "DifferenceWording"))]
pub struct Wording {
    /// Who is compared.
    pub pair: Message,
    /// The first one's figure less the second's, if there is one.
    pub mean: Option<String>,
    /// Its 95% interval.
    pub interval: Option<Message>,
    /// Whether it is settled, and what to do if not.
    pub verdict: Message,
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
        let compared = all.iter().flat_map(|pair| [pair.a, pair.b]);
        let leader = compared.rev().max_by_key(|&place| leads[place]);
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
            pair: message!("compared_pair", "{first} against {second}", name(self.a), name(self.b)),
            mean: self.mean.map(|mean| self.signed(mean)),
            interval: self.interval(),
            verdict: match (self.verdict, self.better) {
                (_, Some(better)) => self.advantage(better, name(better)),
                (DifferenceVerdict::Identical, _) if self.basis == DifferenceBasis::Exact => message!(
                    "one_tied_game",
                    "No difference: each plays one game whatever the seed, and they tie."
                ),
                (DifferenceVerdict::Identical, _) => {
                    message!("all_games_tied", "No difference: every game ended alike for both.")
                }
                _ => self.doubt(),
            },
        }
    }

    fn interval(&self) -> Option<Message> {
        let is_within_cap = !self.capped.contains(&0);
        match self.ends().map(|end| end.map(|end| self.signed(end))) {
            [Some(low), Some(high)] if low == high => None,
            [Some(low), Some(high)] if is_within_cap => {
                Some(message!("interval_within_cap", "{low} to {high} within the cap", low, high))
            }
            [Some(low), Some(high)] => Some(message!("interval_between", "{low} to {high}", low, high)),
            [Some(low), None] => Some(message!("interval_from", "{low} or more", low)),
            [None, Some(high)] => Some(message!("interval_up_to", "{high} or less", high)),
            [None, None] => None,
        }
    }

    /// What the better player does better.
    fn advantage(&self, better: usize, name: &str) -> Message {
        let is_rival_capped = self.capped[usize::from(better == self.a)] > 0;
        match (self.basis, self.figure) {
            (DifferenceBasis::Estimates, _) => message!(
                "lasts_longer_by_estimate",
                "Settled: {name} lasts longer, by an estimate and not game by game.",
                name
            ),
            (DifferenceBasis::Finishes, _) => {
                message!("finishes_more", "Settled: {name} finishes more races.", name)
            }
            (_, GoalFigure::MeanLines) if is_rival_capped => {
                message!("lasts_longer_within_cap", "Settled: {name} lasts longer within the cap.", name)
            }
            (_, GoalFigure::MeanLines) => message!("lasts_longer", "Settled: {name} lasts longer.", name),
            (_, GoalFigure::MeanScore) => message!("scores_more", "Settled: {name} scores more.", name),
            (_, GoalFigure::AttackPerPiece) => {
                message!("attacks_harder", "Settled: {name} attacks harder.", name)
            }
            (_, GoalFigure::PiecesToDig) => {
                message!("digs_faster", "Settled: {name} digs in fewer pieces.", name)
            }
        }
    }

    /// Why it is not settled, or what would settle it.
    fn doubt(&self) -> Message {
        match (self.verdict, self.basis, self.more_games) {
            (_, _, Some(more)) => {
                let looks_settled = self.ci95.is_some_and(|[low, high]| low > 0.0 || high < 0.0);
                let more = grouped(more.into());
                match looks_settled {
                    true => message!(
                        "too_few_games_differ",
                        "Not settled: too few games differ, so it needs about {games|# more game|# more games}.",
                        more
                    ),
                    false => message!(
                        "needs_more_games",
                        "Not settled: if the gap is real, it needs about {games|# more game|# more games}.",
                        more
                    ),
                }
            }
            (DifferenceVerdict::Capped, ..) => {
                message!(
                    "both_capped",
                    "Not settled: both reach the piece cap in most games. Raise the cap, or lower the board."
                )
            }
            (_, DifferenceBasis::Estimates, _) => {
                message!(
                    "estimates_too_close",
                    "Not settled: an estimate cannot be compared game by game, and these results are too \
                     close or too uncertain. On a lower board, both can play their games to the end."
                )
            }
            (_, DifferenceBasis::Finishes, _) => {
                message!("no_race_shared", "Not settled: there is no race that both finished.")
            }
            _ => message!("no_gap", "Not settled: these games show almost no difference."),
        }
    }

    fn signed(&self, value: f64) -> String {
        let size = match (self.figure, value.abs()) {
            (_, 0.0) => return "0".into(),
            (GoalFigure::AttackPerPiece, size) => format!("{size:.3}"),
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
