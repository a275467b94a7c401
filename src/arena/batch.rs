//! Some games of one agent, in any mode. The released [`Job`] and [`Outcome`] have only the research game's
//! fields, so these wrap them, and in that game are stored exactly as they are.

use serde::{Deserialize, Serialize};

use super::{Conditions, Job, JobRun, Outcome};
use crate::{
    Result,
    eval::plain,
    game::{
        Game, MAX_ROWS, Mode, Ruleset, Totals,
        modern::{Matrix, Tally},
    },
};

/// Games to be played, in any mode.
///
/// ```
/// # use stacklab::{Seed, arena::{Batch, Job}, game::{Mode, Ruleset}};
/// let ruleset = Ruleset::new(Mode::Cheese);
/// let agent = "random".parse()?;
/// let job = Job { rules: ruleset.rules, agent, seed: Seed(1), first: 0, games: 2, cap: Some(5) };
/// let games = Batch::new(job, ruleset).run()?;
/// assert!(games.iter().all(|game| game.outcome.capped && !game.is_dug()));
/// # Ok::<(), stacklab::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[non_exhaustive]
pub struct Batch {
    /// The agent, the games, and the rules that all modes share.
    #[serde(flatten)]
    pub job: Job,
    /// The rest of the rules.
    #[serde(flatten)]
    pub variant: Variant,
}

/// A mode with its own rules, as they are stored beside the shared ones. The research game stores nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, optional_fields))]
pub struct Variant {
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<Mode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pressure: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    garbage: Option<u32>,
}

/// How one game of any mode ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, optional_fields))]
#[non_exhaustive]
pub struct GameResult {
    /// What all games have.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// What a modern game adds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tally: Option<Tally>,
}

impl Batch {
    /// A job's games in the mode of `ruleset`. The shared rules are the job's own.
    pub fn new(job: Job, ruleset: Ruleset) -> Self {
        Self { job, variant: ruleset.into() }
    }

    /// All of its rules.
    pub fn ruleset(&self) -> Ruleset {
        self.variant.ruleset().with_rules(self.job.rules)
    }

    /// What is known of its games before they are played.
    pub fn conditions(&self) -> Conditions {
        Conditions::new(self.ruleset(), self.job.cap, Some(&self.job.agent))
    }

    /// Its job with the agent in its mode, unless that is out of range or a game that the agent cannot play.
    /// This needs no model.
    pub fn checked_job(&self) -> Result<Job> {
        let ruleset = self.ruleset();
        ruleset.check()?;
        let job = Job { agent: self.job.agent.in_mode(ruleset.mode)?, ..self.job.clone() };
        job.check()?;
        Ok(job)
    }

    /// The same games as batches of at most `size` games each, in order.
    pub fn split(&self, size: u32) -> impl Iterator<Item = Self> {
        self.job.split(size).map(|job| Self { job, variant: self.variant })
    }

    /// Sets it up without playing anything.
    pub fn start(&self) -> Result<JobRun> {
        let job = self.checked_job()?;
        job.agent.check_models()?;
        Ok(JobRun::in_mode(job, self.ruleset()))
    }

    /// Plays every game on this thread.
    pub fn run(&self) -> Result<Vec<GameResult>> {
        let mut run = self.start()?;
        run.advance(&mut || false);
        Ok(run.results())
    }
}

impl From<Job> for Batch {
    fn from(job: Job) -> Self {
        Self { job, variant: Variant::default() }
    }
}

impl Variant {
    /// Its rules, with the shared ones that are usual in its mode.
    pub fn ruleset(self) -> Ruleset {
        let usual = Ruleset::new(self.mode.unwrap_or_default());
        Ruleset {
            pressure: self.pressure.unwrap_or(usual.pressure),
            garbage: self.garbage.unwrap_or(usual.garbage),
            ..usual
        }
    }
}

impl From<Ruleset> for Variant {
    fn from(ruleset: Ruleset) -> Self {
        Self {
            mode: (ruleset.mode != Mode::Research).then_some(ruleset.mode),
            pressure: ruleset.has("pressure").then_some(ruleset.pressure),
            garbage: ruleset.has("garbage").then_some(ruleset.garbage),
        }
    }
}

impl GameResult {
    /// That of a game as it stands. A modern one has its `matrix`.
    pub fn new(game: &Game, matrix: Option<&Matrix>, capped: bool) -> Self {
        let Totals { pieces, lines, score } = game.totals();
        let board = &matrix.map_or(game.position().board, |matrix| matrix.stack.field.window(0, MAX_ROWS));
        let holes = plain::count(plain::holes(board)) as u8;
        let rows_with_holes = plain::hole_rows(board).count_ones() as u8;
        let outcome = Outcome { pieces, lines, score, capped, holes, rows_with_holes };
        Self { outcome, tally: matrix.map(|matrix| matrix.tally) }
    }

    /// Garbage rows sent. The research game has none.
    pub fn attack(&self) -> u64 {
        self.tally.map_or(0, |tally| tally.attack)
    }

    /// Whether it was a cheese race, and was dug to the end.
    pub fn is_dug(&self) -> bool {
        self.tally.is_some_and(|tally| tally.garbage_left == Some(0))
    }

    /// Whether it ended neither at the cap nor with a finished dig.
    pub fn is_lost(&self) -> bool {
        !self.outcome.capped && !self.is_dug()
    }

    /// What all modes have of some games.
    pub fn outcomes(games: &[Self]) -> Vec<Outcome> {
        games.iter().map(|game| game.outcome).collect()
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        Self { outcome, tally: None }
    }
}
