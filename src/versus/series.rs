//! Many matches between two players, and what they say of which is stronger.

use serde::{Deserialize, Serialize};

use super::{MatchOutcome, MatchRecord, MatchSession, Players, Side, referee};
use crate::{
    Purpose, Result, Seed,
    agents::AgentSpec,
    arena::{MAX_GAMES, share_ci95},
    game::Ruleset,
    record::Timeline,
    refuse,
};

/// Matches to be played. Match n of a seed has the same pieces in every series, whoever plays it.
///
/// ```
/// # use stacklab::{Seed, versus::series::{Series, Standings}};
/// let agents = ["greedy".parse()?, "random".parse()?];
/// let series = Series { agents, ruleset: Default::default(), seed: Seed(1), first: 0, games: 5 };
/// let mut run = series.start()?;
/// run.advance(&mut || false);
/// assert_eq!(Standings::new(run.results()).wins, [5, 0]);
/// # Ok::<(), stacklab::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Series {
    /// The first side, then the second.
    pub agents: [AgentSpec; 2],
    /// The rules that they play by.
    #[serde(default)]
    pub ruleset: Ruleset,
    /// The seed of the whole series.
    pub seed: Seed,
    /// The number, within the whole, of this part's first match.
    pub first: u32,
    /// How many matches.
    pub games: u32,
}

/// The seed of a series' match, with which it can be watched. They are counted from 0.
pub fn match_seed(series: Seed, number: u64) -> Seed {
    series.derive(Purpose::Game, number)
}

impl Series {
    /// Sets it up without playing anything, unless an agent has a goal that matches lack, or lacks its model.
    pub fn start(&self) -> Result<SeriesRun> {
        if self.games > MAX_GAMES {
            refuse!("too_many_games", "games must be at most {max}, not {games}", MAX_GAMES, self.games);
        }
        Ok(SeriesRun { series: self.clone(), session: self.open(0)?, results: Vec::new() })
    }

    fn open(&self, index: usize) -> Result<MatchSession> {
        let seed = match_seed(self.seed, u64::from(self.first) + index as u64);
        let [first, second] =
            self.agents.each_ref().map(|agent| agent.in_game(&referee::rules(self.ruleset)));
        let players = Players::Agents([first?, second?].into());
        MatchSession::open(&MatchRecord { players, ruleset: self.ruleset, seed, at: 0, warnings: Vec::new() })
    }
}

/// A series under way, which can be paused.
pub struct SeriesRun {
    series: Series,
    session: MatchSession,
    results: Vec<MatchResult>,
}

impl SeriesRun {
    /// Plays until `pause`, asked after each move and iteration, says so. Returns whether the series is done.
    pub fn advance(&mut self, pause: &mut impl FnMut() -> bool) -> bool {
        while self.results.len() < self.series.games as usize {
            if !self.session.advance(usize::MAX, pause) {
                return false;
            }
            self.results.extend(MatchResult::of(Side::BOTH.map(|side| self.session.state().side(side))));
            self.session = self.series.open(self.results.len()).expect("the first match opened");
        }
        true
    }

    /// The matches that have ended, in order.
    pub fn results(&self) -> &[MatchResult] {
        &self.results
    }
}

/// How one match went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct MatchResult {
    /// Its own seed.
    pub seed: Seed,
    /// How it ended.
    pub outcome: MatchOutcome,
    /// The pieces that each side placed.
    pub pieces: [u64; 2],
    /// The garbage rows that each side sent, those that cancelled its own included.
    pub attack: [u64; 2],
}

impl MatchResult {
    /// The result of a match after a round, if the match has ended.
    pub fn of(sides: [&Timeline; 2]) -> Option<Self> {
        Some(Self {
            outcome: referee::outcome_after_round(sides)?,
            seed: sides[0].setup().seed,
            pieces: sides.map(Timeline::pieces),
            attack: sides.map(|side| side.now().game.tally().map_or(0, |tally| tally.attack)),
        })
    }
}

/// The statistics of some matches between two players.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Standings {
    /// Matches played.
    pub games: usize,
    /// Those that each side won.
    pub wins: [usize; 2],
    /// Those that neither did.
    pub draws: usize,
    /// The share of all matches that the first side won.
    pub share: f64,
    /// Its 95% interval.
    pub ci95: [f64; 2],
    /// The side that wins more often than it loses, if that is beyond chance.
    pub stronger: Option<Side>,
    /// Each side's garbage rows for each piece, over all matches.
    pub attack_per_piece: [f64; 2],
    /// Rounds a match.
    pub mean_rounds: f64,
}

impl Standings {
    /// Sums up some matches.
    pub fn new(results: &[MatchResult]) -> Self {
        let games = results.len();
        let total = |count: &dyn Fn(&MatchResult) -> u64| results.iter().map(count).sum::<u64>() as f64;
        let wins = Side::BOTH
            .map(|side| results.iter().filter(|game| game.outcome == MatchOutcome::Won(side)).count());
        let decided = wins[0] + wins[1];
        Self {
            games,
            wins,
            draws: games - decided,
            share: wins[0] as f64 / games.max(1) as f64,
            ci95: share_ci95(wins[0], games),
            stronger: Side::BOTH.into_iter().find(|&side| share_ci95(wins[side as usize], decided)[0] > 0.5),
            attack_per_piece: [0, 1]
                .map(|side| total(&|game| game.attack[side]) / total(&|game| game.pieces[side]).max(1.0)),
            mean_rounds: total(&|game| game.pieces[0].max(game.pieces[1])) / games.max(1) as f64,
        }
    }
}
