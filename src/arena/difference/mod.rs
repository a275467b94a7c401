//! Whether one player is better than another, judged game by game on the same pieces.

mod paired;
mod wording;

use serde::{Deserialize, Serialize};

pub(crate) use self::paired::PairedValues;
pub use self::wording::Wording;
use super::{GameResult, GameSample, GameValues, Mean, Strength};
use crate::game::Goal;

/// The measure that two players are compared on. Each is stored under its name in an arena's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "snake_case")]
pub enum GoalFigure {
    /// Lines a game.
    MeanLines,
    /// Points a game.
    MeanScore,
    /// Garbage rows sent for each piece.
    AttackPerPiece,
    /// The pieces of a finished race, of which fewer are better.
    PiecesToDig,
}

/// Whether one of two players is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
pub enum DifferenceVerdict {
    /// One is better, by more than luck would explain.
    Settled,
    /// The gap may be luck.
    Unsettled,
    /// Every game ended alike for both, or their exact figures are equal.
    Identical,
    /// It is not settled, and both outlasted the cap in most games, so that more of those would say little.
    Capped,
}

/// What a verdict rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
pub enum DifferenceBasis {
    /// The figure, game by game.
    Games,
    /// Who finished each race. This counts before the pieces do, or else a player would gain by giving up hard races.
    Finishes,
    /// The two players' own intervals, since one or both were estimated and have no games to pair.
    Estimates,
    /// The one game that each player plays whatever the seed.
    Exact,
}

/// How two players differ.
///
/// ```
/// # use stacklab::arena::{Comparison, Difference, GameSample};
/// let study = Comparison::parse(&[("agents", "random; greedy"), ("rows", "5"), ("games", "20")])?;
/// let [random, greedy] = [study.job(&study.agents[0])?, study.job(&study.agents[1])?];
/// let random = GameSample { games: &random.run()?, conditions: random.conditions() };
/// let greedy = GameSample { games: &greedy.run()?, conditions: greedy.conditions() };
/// let differences = Difference::of_each_pair(study.goal, &[random, greedy]);
/// assert_eq!(differences[0].better, Some(1));
/// # Ok::<(), stacklab::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Difference {
    /// The first player's place.
    pub a: usize,
    /// The second player's place.
    pub b: usize,
    /// The figure of `a` less that of `b`, unless no games could be paired. Capped games count as they stood.
    pub mean: Option<f64>,
    /// The 95% interval of `mean`.
    pub ci95: Option<[f64; 2]>,
    /// What `mean` is a difference of.
    pub figure: GoalFigure,
    /// The games behind it. Of races, those are the ones that both finished.
    pub games: usize,
    /// For survival, how many of those each of the two was stopped in.
    pub capped: [usize; 2],
    /// Whether one of the two is better.
    pub verdict: DifferenceVerdict,
    /// What the verdict is based on.
    pub basis: DifferenceBasis,
    /// The better player's place, if that is settled.
    pub better: Option<usize>,
    /// If it is unsettled, about how many more games would probably settle a gap of this size.
    pub more_games: Option<u32>,
}

impl From<Goal> for GoalFigure {
    fn from(goal: Goal) -> Self {
        match goal {
            Goal::Survive => Self::MeanLines,
            Goal::Score => Self::MeanScore,
            Goal::Attack => Self::AttackPerPiece,
            Goal::Dig => Self::PiecesToDig,
        }
    }
}

impl GoalFigure {
    /// The figures of the games that count for both players. They have played equally many.
    fn paired(self, samples: [GameSample; 2]) -> PairedValues {
        match self {
            Self::MeanLines => PairedValues::new(samples.map(|sample| sample.lines())),
            Self::MeanScore => PairedValues::new(samples.map(|sample| sample.points())),
            Self::AttackPerPiece => {
                // A game's value depends on the player's other games, so equal games have unequal values.
                let differs = |[a, b]: &[&GameResult; 2]| {
                    a.attack() as f64 * b.pieces as f64 != b.attack() as f64 * a.pieces as f64
                };
                let mut paired = PairedValues::new(samples.map(|sample| sample.attack_per_piece()));
                paired.differing = pairs(samples).filter(differs).count();
                paired
            }
            Self::PiecesToDig => PairedValues::new([0, 1].map(|side| {
                let finished = pairs(samples).filter(|pair| pair.iter().all(|game| game.is_dug()));
                let games: Vec<GameResult> = finished.map(|pair| *pair[side]).collect();
                GameValues { are_lengths: false, ..GameSample { games: &games, ..samples[side] }.pieces() }
            })),
        }
    }
}

fn pairs<'a>([first, second]: [GameSample<'a>; 2]) -> impl Iterator<Item = [&'a GameResult; 2]> {
    first.games.iter().zip(second.games).map(<[_; 2]>::from)
}

impl Difference {
    /// The difference of each pair of players, in order. All must have played the same series, from the same first
    /// game.
    pub fn of_each_pair(goal: Goal, samples: &[GameSample]) -> Vec<Self> {
        let pairs = (0..samples.len()).flat_map(|a| (a + 1..samples.len()).map(move |b| [a, b]));
        pairs.map(|places| Self::of_games(goal, places, places.map(|place| samples[place]))).collect()
    }

    /// The difference of two players, over the games that both have played. `places` are their indices.
    pub fn of_games(goal: Goal, places: [usize; 2], samples: [GameSample; 2]) -> Self {
        let played = pairs(samples).count();
        let samples = samples.map(|sample| GameSample { games: &sample.games[..played], ..sample });
        let figures = GoalFigure::from(goal).paired(samples);
        let basis = if figures.is_exact() { DifferenceBasis::Exact } else { DifferenceBasis::Games };
        let mut difference = Self::unsettled(places, goal.into(), basis);
        let is_identical = played > 0 && samples[0].games == samples[1].games;
        difference.games = figures.games();
        if difference.games > 0 {
            difference.mean = Some(figures.mean());
            difference.ci95 = Some(if is_identical { [0.0; 2] } else { figures.ci95() });
        }
        if goal == Goal::Survive {
            difference.capped = samples.map(|sample| sample.count(|game| game.capped));
        }
        match goal {
            _ if is_identical => difference.verdict = DifferenceVerdict::Identical,
            Goal::Survive => difference.judge_survival(samples),
            Goal::Dig => difference.judge_races(&figures, samples),
            Goal::Score | Goal::Attack => difference.judge(&figures, played),
        }
        difference
    }

    /// The difference of two players when one or both were estimated. It is settled only if their intervals do not
    /// overlap.
    pub fn of_estimates(places: [usize; 2], strengths: [&Strength; 2]) -> Self {
        let outlasts =
            |ours: &Strength, theirs: &Strength| theirs.ci95.1.is_some_and(|high| ours.ci95.0 > high);
        let better =
            (0..2).find(|&side| outlasts(strengths[side], strengths[1 - side])).map(|side| places[side]);
        let verdict =
            if better.is_some() { DifferenceVerdict::Settled } else { DifferenceVerdict::Unsettled };
        Self { verdict, better, ..Self::unsettled(places, GoalFigure::MeanLines, DifferenceBasis::Estimates) }
    }

    /// The ends of the interval. Where one player alone was capped, it may be better by any amount, and that end
    /// is open. Where both were, the interval holds only within the cap.
    pub fn ends(&self) -> [Option<f64>; 2] {
        let [is_a_capped, is_b_capped] = self.capped.map(|games| games > 0);
        let low = self.ci95.filter(|_| is_a_capped || !is_b_capped).map(|[low, _]| low);
        let high = self.ci95.filter(|_| is_b_capped || !is_a_capped).map(|[_, high]| high);
        [low, high]
    }

    /// The index of the better player or, if that is not settled, of the one that leads.
    pub fn ahead(&self) -> Option<usize> {
        let mean = self.mean.filter(|&mean| mean != 0.0 && self.verdict == DifferenceVerdict::Unsettled);
        self.better.or(mean.map(|mean| self.favoured_by(mean)))
    }

    fn unsettled([a, b]: [usize; 2], figure: GoalFigure, basis: DifferenceBasis) -> Self {
        Self {
            a,
            b,
            mean: None,
            ci95: None,
            figure,
            games: 0,
            capped: [0; 2],
            verdict: DifferenceVerdict::Unsettled,
            basis,
            better: None,
            more_games: None,
        }
    }

    fn favoured_by(&self, gap: f64) -> usize {
        let is_fewer_better = self.figure == GoalFigure::PiecesToDig && self.basis == DifferenceBasis::Games;
        if (gap > 0.0) != is_fewer_better { self.a } else { self.b }
    }

    fn judge(&mut self, figures: &PairedValues, played: usize) {
        if figures.is_settled() {
            self.verdict = DifferenceVerdict::Settled;
            self.better = Some(self.favoured_by(figures.mean()));
        } else if figures.is_exact() && played > 0 {
            self.verdict = DifferenceVerdict::Identical;
        } else {
            self.more_games = figures.more_games(played);
        }
    }

    /// A game that both outlast is a tie. Their lines at the cap differ only by the heights of their stacks.
    fn judge_survival(&mut self, samples: [GameSample; 2]) {
        let [mut first, mut second] = samples.map(|sample| sample.lines());
        let mut ties = 0;
        for (index, _) in pairs(samples).enumerate().filter(|(_, [a, b])| a.capped && b.capped) {
            first.each[index] = first.each[index].midpoint(second.each[index]);
            second.each[index] = first.each[index];
            ties += 1;
        }
        let played = first.each.len();
        let recount =
            |lines: GameValues| GameValues { mean: Mean::of(lines.each.iter().copied()).value, ..lines };
        self.judge(&PairedValues::new([first, second].map(recount)), played);
        if self.better.is_none() && 2 * ties > played {
            self.verdict = DifferenceVerdict::Capped;
            self.more_games = None;
        }
    }

    fn judge_races(&mut self, pieces: &PairedValues, samples: [GameSample; 2]) {
        let finishes =
            PairedValues::new(samples.map(|sample| sample.values(1.0, |game| game.is_dug().into())));
        if finishes.is_settled() || pieces.games() == 0 {
            self.basis = DifferenceBasis::Finishes;
            self.judge(&finishes, finishes.games());
        } else {
            self.judge(pieces, finishes.games());
        }
    }
}
