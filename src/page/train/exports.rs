//! The Train view's exports. A run stays in one worker, and the page hands its jobs to all workers.

use super::{NamedRun, OpenedFile, RunStage, TrainingBatch, plan, steps::StepRecorder};
use crate::{
    Result,
    arena::{GameResult, Job},
    train::{TRAINERS, WeightsFile},
};

/// Jobs with at most this many pieces in all take less time to play than to send to other workers.
const SMALL_BATCH: u64 = 2000;

struct ActiveRun {
    named: NamedRun,
    recorder: StepRecorder,
}

impl ActiveRun {
    /// Takes the games of the last jobs, and returns the next jobs. There are none once the run has taken `until`
    /// steps. It plays small jobs itself, until `pause` says so.
    fn next(
        &mut self,
        games: &[GameResult],
        until: u64,
        mut pause: impl FnMut() -> bool,
    ) -> Result<TrainingBatch> {
        let run = &mut self.named.run;
        let mut steps = Vec::new();
        if !games.is_empty() {
            steps.extend(self.recorder.take(run, games)?);
        }
        while run.step() < until && !pause() {
            let jobs = run.jobs();
            let most_pieces = jobs.iter().map(|job| job.cap.unwrap_or(SMALL_BATCH) * u64::from(job.games));
            if jobs.is_empty() || most_pieces.sum::<u64>() > SMALL_BATCH {
                return Ok(TrainingBatch { jobs, stage: RunStage::of(run), steps });
            }
            let games = jobs.iter().map(Job::run).collect::<Result<Vec<_>>>()?.concat();
            steps.extend(self.recorder.take(run, &games)?);
        }
        Ok(TrainingBatch { jobs: Vec::new(), stage: RunStage::of(run), steps })
    }
}

export! {
    class Trainer(ActiveRun);
    new(file: &str) = ActiveRun { named: NamedRun::read(file)?, recorder: StepRecorder::default() };
    fn next(&mut self, games: Json as "Rust.GameResult[]", until: f64) -> Json as "Rust.TrainingBatch" =
        self.0.next(&from_js::<Vec<GameResult>>(games)?, until as u64, slice())?;
    fn save(&self) -> Json as "Rust.OpenedFile" = self.0.named.opened();
}

export! {
    fn openFile(text: &str) -> Json as "Rust.OpenedFile" = OpenedFile::read(text)?;
    fn nameWeights(agent: &str, name: &str) -> Json as "Rust.OpenedFile" = OpenedFile::named(&agent.parse()?, name)?;
    fn newRun(settings: &Settings) -> Json as "Rust.OpenedFile" =
        OpenedFile::of(&WeightsFile::of_run(&settings.with(plan::start)?, None));
    /// The file of a saved run, before its first step.
    fn rewindRun(file: &str) -> Json as "Rust.OpenedFile" =
        OpenedFile::of(&WeightsFile::of_run(&NamedRun::read(file)?.run.rewound()?, None));
    /// The file of a saved run, with twice the budget.
    fn doubleRun(file: &str) -> Json as "Rust.OpenedFile" = {
        let mut named = NamedRun::read(file)?;
        named.run.double()?;
        named.opened()
    };

    fn trainers() -> Json as "Rust.Schema[]" = TRAINERS.each_ref().map(|trainer| &trainer.schema);
    fn planParams() -> Json as "Rust.PlanParams" = plan::PARAMS;
    fn understandPlan(settings: &Settings) -> Json as "Rust.RunPlan" = settings.with(plan::understand)?;
    fn setInPlan(settings: &Settings, key: &str, text: &str) -> Json as "Record<string, string>" =
        settings.with(|settings| plan::set(settings, key, text))?;
    fn setTrainerKey(settings: &Settings, key: &str, text: &str) -> Json as "Record<string, string>" =
        settings.with(|settings| plan::set_trainer_key(settings, key, text))?;
    fn planOnShorterBoard(file: &str) -> Json as "Record<string, string>" =
        plan::on_shorter_board(&NamedRun::read(file)?.run)?;
}
