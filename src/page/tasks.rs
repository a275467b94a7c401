//! The tasks of the worker pool. Each plays games for a slice of time, and then reports its progress.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Seed,
    agents::{AgentSpec, code},
    arena::{EstimateJob, Job, JobRun, TrialRun},
    record::borrowed,
    train::TrainingTask,
    versus::series::{Series, SeriesRun},
};

/// How far a task has got, and its result once it is done.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct TaskProgress<T> {
    pieces: u64,
    result: Option<T>,
}

export! {
    class JobTask(JobRun);
    new(job: Json as "Rust.Job") = from_js::<Job>(job)?.start()?;
    fn advance(&mut self) -> Json as "Rust.TaskProgress<Rust.GameResult[]>" = {
        let is_done = self.0.advance(&mut slice());
        TaskProgress { pieces: self.0.pieces(), result: is_done.then(|| self.0.results()) }
    };
}

export! {
    class TrialTask(TrialRun);
    new(trial: Json as "Rust.Trial") = {
        // A trial has the fields of its job.
        let EstimateJob { agent, rules, .. } = from_js(trial.clone())?;
        agent.check_models()?;
        code::check_is_memoryless(&agent, rules)?;
        TrialRun::new(from_js(trial)?)
    };
    fn advance(&mut self) -> Json as "Rust.TaskProgress<Rust.TrialTotals>" =
        TaskProgress { result: self.0.advance(&mut slice()), pieces: self.0.moves() };
}

export! {
    class SeriesTask(SeriesRun);
    new(series: Json as "Rust.Series") = from_js::<Series>(series)?.start()?;
    fn advance(&mut self) -> Json as "Rust.TaskProgress<Rust.MatchResult[]>" = {
        let is_done = self.0.advance(&mut slice());
        let pieces = self.0.results().iter().flat_map(|result| result.pieces).sum();
        TaskProgress { pieces, result: is_done.then_some(self.0.results()) }
    };
}

#[derive(Deserialize)]
struct SeededGames {
    /// The settings of a [`TrainingTask`].
    course: BTreeMap<String, String>,
    agent: AgentSpec,
    seeds: Vec<Seed>,
}

export! {
    /// One agent's games on given seeds, with which the Code view tunes or marks it.
    class SeededGamesTask((TrainingTask, JobRun));
    new(games: Json as "{ course: Record<string, string>; agent: string; seeds: Rust.Seed[] }") = {
        let SeededGames { course, agent, seeds } = from_js(games)?;
        let task = TrainingTask::parse(&borrowed(&Vec::from_iter(course)))?;
        let run = task.start(&agent, seeds)?;
        (task, run)
    };
    fn advance(&mut self) -> Json as "Rust.TaskProgress<Rust.TaskResult>" = {
        let (task, run) = &mut self.0;
        let is_done = run.advance(&mut slice());
        TaskProgress { pieces: run.pieces(), result: is_done.then(|| task.result_of(run.results())) }
    };
}
