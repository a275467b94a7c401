//! Jobs and trials for the worker pool, the comparisons that ask for them, and the statistics of their results.

use wasm_bindgen::prelude::*;

use super::{Reply, Settings, read, reply, slice};
use crate::{
    agents::code,
    arena::{self, GameResult, Job, JobRun, Sample, Summary, TrialRun},
    page::compare::{self, TaskProgress},
    versus::series::{MatchResult, Series, SeriesRun, Standings},
};

/// A [`JobRun`].
#[wasm_bindgen]
pub struct JobTask(JobRun);

#[wasm_bindgen]
impl JobTask {
    /// Takes a [`Job`].
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "Rust.Job")] job: JsValue) -> Result<Self, JsError> {
        Ok(Self(read::<Job>(job)?.start()?))
    }

    /// Plays for a slice of time.
    #[wasm_bindgen(unchecked_return_type = "Rust.TaskProgress<Rust.GameResult[]>")]
    pub fn advance(&mut self) -> Reply {
        let is_done = self.0.advance(&mut slice());
        reply(&TaskProgress { pieces: self.0.pieces(), result: is_done.then(|| self.0.results()) })
    }
}

/// A [`TrialRun`].
#[wasm_bindgen]
pub struct TrialTask(TrialRun);

#[wasm_bindgen]
impl TrialTask {
    /// Takes a [`Trial`](arena::Trial).
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "Rust.Trial")] trial: JsValue) -> Result<Self, JsError> {
        // A trial is stored as its study is.
        let arena::EstimateJob { agent, rules, .. } = read(trial.clone())?;
        agent.check_models()?;
        code::check_is_memoryless(&agent, rules)?;
        Ok(Self(TrialRun::new(read(trial)?)))
    }

    /// Plays for a slice of time.
    #[wasm_bindgen(unchecked_return_type = "Rust.TaskProgress<Rust.TrialTotals>")]
    pub fn advance(&mut self) -> Reply {
        let result = self.0.advance(&mut slice());
        reply(&TaskProgress { pieces: self.0.moves(), result })
    }
}

/// A [`SeriesRun`].
#[wasm_bindgen]
pub struct SeriesTask(SeriesRun);

#[wasm_bindgen]
impl SeriesTask {
    /// Takes a [`Series`].
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Rust.Series")] series: JsValue,
    ) -> Result<Self, JsError> {
        Ok(Self(read::<Series>(series)?.start()?))
    }

    /// Plays for a slice of time.
    #[wasm_bindgen(unchecked_return_type = "Rust.TaskProgress<Rust.MatchResult[]>")]
    pub fn advance(&mut self) -> Reply {
        let is_done = self.0.advance(&mut slice());
        let results = self.0.results();
        let pieces = results.iter().flat_map(|result| result.pieces).sum();
        reply(&TaskProgress { pieces, result: is_done.then_some(results) })
    }
}

/// See [`Standings::new`].
#[wasm_bindgen(unchecked_return_type = "Rust.Standings")]
pub fn standings(#[wasm_bindgen(unchecked_param_type = "Rust.MatchResult[]")] results: JsValue) -> Reply {
    reply(&Standings::new(&read::<Vec<MatchResult>>(results)?))
}

/// See [`arena::Measurement`].
#[wasm_bindgen]
pub struct Measurement(arena::Measurement);

#[wasm_bindgen]
impl Measurement {
    /// See [`arena::Measurement::new`].
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Rust.Job")] job: JsValue,
        goal: &str,
    ) -> Result<Self, JsError> {
        let goal = goal.parse().map_err(|_| JsError::new("there is no such goal"))?;
        Ok(Self(arena::Measurement::new(read(job)?, goal)?))
    }

    /// See [`arena::Measurement::work`].
    #[wasm_bindgen(unchecked_return_type = "Rust.Work | null")]
    pub fn work(&self) -> Reply {
        reply(&self.0.work())
    }

    /// See [`arena::Measurement::add_games`].
    #[wasm_bindgen(js_name = addGames)]
    pub fn add_games(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Rust.GameResult[]")] results: JsValue,
    ) -> Result<(), JsError> {
        self.0.add_games(&read::<Vec<GameResult>>(results)?);
        Ok(())
    }

    /// See [`arena::Measurement::add_trial`].
    #[wasm_bindgen(js_name = addTrial)]
    pub fn add_trial(
        &mut self,
        index: usize,
        #[wasm_bindgen(unchecked_param_type = "Rust.TrialTotals")] totals: JsValue,
    ) -> Result<(), JsError> {
        self.0.add_trial(index, read(totals)?);
        Ok(())
    }

    /// See [`arena::Measurement::finding`].
    #[wasm_bindgen(unchecked_return_type = "Rust.Finding")]
    pub fn finding(&self) -> Reply {
        reply(&self.0.finding())
    }

    /// See [`arena::Measurement::difference`].
    #[wasm_bindgen(unchecked_return_type = "Rust.Difference | null")]
    pub fn difference(&self, place: usize, rival: &Self, rival_place: usize) -> Reply {
        reply(&match place < rival_place {
            true => arena::Measurement::difference([place, rival_place], [&self.0, &rival.0]),
            false => arena::Measurement::difference([rival_place, place], [&rival.0, &self.0]),
        })
    }
}

/// See [`compare::report`].
#[wasm_bindgen(js_name = reportDifferences, unchecked_return_type = "Rust.DifferenceReport")]
pub fn report_differences(
    #[wasm_bindgen(unchecked_param_type = "Rust.Difference[]")] differences: JsValue,
    names: Vec<String>,
) -> Reply {
    reply(&compare::report(read(differences)?, &names))
}

/// See [`compare::form`].
#[wasm_bindgen(js_name = comparisonForm, unchecked_return_type = "Rust.ComparisonForm")]
pub fn comparison_form(settings: &Settings) -> Reply {
    reply(&settings.with_pairs(compare::form))
}

/// See [`compare::plan`].
#[wasm_bindgen(js_name = planComparison, unchecked_return_type = "Rust.ComparisonPlan")]
pub fn plan_comparison(settings: &Settings) -> Reply {
    reply(&settings.with_pairs(compare::plan)?)
}

/// See [`compare::plan_sweep`].
#[wasm_bindgen(js_name = planSweep, unchecked_return_type = "Rust.SweepPlan")]
pub fn plan_sweep(settings: &Settings, key: &str, values: &str) -> Reply {
    reply(&settings.with_pairs(|settings| compare::plan_sweep(settings, key, values))?)
}

/// The [`Summary`] of some of a job's games.
#[wasm_bindgen(unchecked_return_type = "Rust.Summary")]
pub fn summarize(
    #[wasm_bindgen(unchecked_param_type = "Rust.Job")] job: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Rust.GameResult[]")] games: JsValue,
) -> Reply {
    let (job, games): (Job, Vec<GameResult>) = (read(job)?, read(games)?);
    reply(&Summary::new(job.agent.to_string(), Sample { games: &games, conditions: job.conditions() }))
}

/// See [`arena::workloads`].
#[wasm_bindgen(unchecked_return_type = "Rust.Job[]")]
pub fn workloads() -> Reply {
    reply(&arena::workloads())
}
