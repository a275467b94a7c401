//! Measures one agent by playing its games. If the goal is survival and the agent outlasts the cap, it is estimated
//! instead.
//!
//! A measurement only decides. Its host does the [`MeasurementWork`] that it asks for, on threads or workers.

use serde::Serialize;

use super::{Difference, Estimate, EstimateJob, GameResult, GameSample, Job, Strength, Trial, TrialTotals};
use crate::{Error, Message, Result, game::Goal, message};

const PILOT_GAMES: u32 = 2;
/// A pilot game is stopped once it has cost this share of an estimate.
const PILOT_SHARE: f64 = 0.05;
/// With more than this share of games capped, their mean says little.
const TOLERABLE_CAPPED: f64 = 0.05;

/// How far a measurement has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
pub enum MeasurementStage {
    /// A few games show whether playing them all out is worth the wait.
    Piloting,
    /// The games are being played.
    Playing,
    /// The agent outlasted them, and is being estimated.
    Estimating,
    /// Nothing is left to do.
    Done,
}

/// The work that a stage needs.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
pub enum MeasurementWork {
    /// Games, for [`Measurement::add_games`].
    Games(Box<Job>),
    /// Trials, for [`Measurement::add_trial`].
    Trials(Vec<Trial>),
}

/// What is known so far.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct MeasurementStatus {
    /// How far the measurement has got.
    pub stage: MeasurementStage,
    /// The estimate if there is one, or else the games so far.
    pub strength: Option<Strength>,
    /// Why the result is missing or incomplete, if it is.
    pub obstacle: Option<Message>,
}

/// A measurement under way.
#[derive(Clone, Debug)]
pub struct Measurement {
    job: Job,
    goal: Goal,
    pilot: Job,
    /// The parts of an estimate, or why these rules allow none.
    trials: Result<Vec<Trial>>,
    stage: MeasurementStage,
    /// The games of the pilot while it lasts, and then those of the job.
    results: Vec<GameResult>,
    totals: Vec<Option<TrialTotals>>,
    obstacle: Option<Error>,
}

impl Measurement {
    /// Plans the measurement of a job's agent by a goal, unless the job or the goal cannot be played.
    pub fn new(job: Job, goal: Goal) -> Result<Self> {
        let job = job.checked()?;
        goal.model_kind(job.rules.mode)?;
        let moves = EstimateJob::default_moves(&job.agent);
        let trials = match goal {
            Goal::Survive => {
                EstimateJob { rules: job.rules, agent: job.agent.clone(), seed: job.seed, moves }.trials()
            }
            _ => Err(Error::from(message!("only_survival_estimated", "only survival can be estimated"))),
        };
        let pilot_cap = ((moves as f64 * PILOT_SHARE).round() as u64).min(job.cap.unwrap_or(u64::MAX));
        let stage = match &trials {
            _ if job.games == 0 => MeasurementStage::Done,
            Ok(_) => MeasurementStage::Piloting,
            Err(_) => MeasurementStage::Playing,
        };
        Ok(Self {
            pilot: Job { games: PILOT_GAMES, cap: Some(pilot_cap), ..job.clone() },
            totals: vec![None; trials.as_ref().map_or(0, Vec::len)],
            results: Vec::new(),
            obstacle: None,
            job,
            goal,
            trials,
            stage,
        })
    }

    /// All the work of the present stage, which ends when the last of it has been added.
    pub fn work(&self) -> Option<MeasurementWork> {
        match self.stage {
            MeasurementStage::Piloting => Some(MeasurementWork::Games(self.pilot.clone().into())),
            MeasurementStage::Playing => Some(MeasurementWork::Games(self.job.clone().into())),
            MeasurementStage::Estimating => self.trials.clone().ok().map(MeasurementWork::Trials),
            MeasurementStage::Done => None,
        }
    }

    /// Takes the next games, in their order. Short games end first, so any other order would mislead.
    pub fn add_games(&mut self, results: &[GameResult]) {
        self.results.extend_from_slice(results);
        let games = self.results.len();
        let capped = self.results.iter().filter(|game| game.capped).count();
        match self.stage {
            MeasurementStage::Piloting if games >= self.pilot.games as usize => {
                self.results.clear();
                self.stage =
                    if capped < games { MeasurementStage::Playing } else { MeasurementStage::Estimating };
            }
            MeasurementStage::Playing if games < self.job.games as usize => {}
            MeasurementStage::Playing if self.goal != Goal::Survive => {
                self.stage = MeasurementStage::Done;
                let has_figure = Strength::of(self.goal, self.sample()).is_some();
                self.obstacle = (!has_figure).then(|| {
                    Error::from(message!("no_race_finished", "it finished none of {games} races", games))
                });
            }
            MeasurementStage::Playing => {
                let needs_estimate = capped as f64 > TOLERABLE_CAPPED * games as f64;
                self.stage = if needs_estimate && self.trials.is_ok() {
                    MeasurementStage::Estimating
                } else {
                    MeasurementStage::Done
                };
                self.obstacle = self.trials.as_ref().err().filter(|_| needs_estimate).cloned();
            }
            _ => {}
        }
    }

    /// Takes the totals of the trial with this index. Trials may end in any order.
    pub fn add_trial(&mut self, index: usize, totals: TrialTotals) {
        if let Some(slot) = self.totals.get_mut(index) {
            *slot = Some(totals);
        }
        if self.stage == MeasurementStage::Estimating && self.totals.iter().all(Option::is_some) {
            self.stage = MeasurementStage::Done;
            self.obstacle = match self.estimate() {
                None => Some(Error::from(message!(
                    "lost_too_seldom",
                    "it lost too seldom for an estimate; try a lower board"
                ))),
                Some(_) => Estimate::moves_needed(&self.ended_trials()).map(|moves| {
                    Error::from(message!(
                        "no_upper_end",
                        "for an upper end, try a lower board, or stacklab estimate --moves {moves}",
                        moves
                    ))
                }),
            };
        }
    }

    /// What is known so far.
    pub fn finding(&self) -> MeasurementStatus {
        let played =
            || Strength::of(self.goal, self.sample()).filter(|_| self.stage != MeasurementStage::Piloting);
        MeasurementStatus {
            stage: self.stage,
            strength: self.estimate().map(Strength::from).or_else(played),
            obstacle: self.obstacle.clone().map(Message::from),
        }
    }

    /// How the agents at two places differ, if both have been measured on the same series of games.
    /// There is nothing to say of one that outlasted its pilot games and then gave no estimate.
    pub fn difference(places: [usize; 2], pair: [&Self; 2]) -> Option<Difference> {
        if pair.iter().any(|one| one.stage != MeasurementStage::Done) {
            return None;
        }
        if pair.iter().all(|one| !one.results.is_empty() && one.estimate().is_none()) {
            return Some(Difference::of_games(pair[0].goal, places, pair.map(Self::sample)));
        }
        let [first, second] = pair.map(|one| one.finding().strength);
        Some(Difference::of_estimates(places, [&first?, &second?]))
    }

    fn sample(&self) -> GameSample<'_> {
        GameSample { games: &self.results, conditions: self.job.conditions() }
    }

    fn estimate(&self) -> Option<Estimate> {
        Estimate::new(&self.ended_trials()).ok()
    }

    fn ended_trials(&self) -> Vec<TrialTotals> {
        self.totals.iter().flatten().copied().collect()
    }
}
