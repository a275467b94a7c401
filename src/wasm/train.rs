//! A training run. It lives in one worker, and the page hands its jobs to all of them.

use wasm_bindgen::prelude::*;

use super::{Reply, Settings, read, reply, slice};
use crate::{
    arena::{GameResult, Job},
    page::train::{NamedRun, Opened, Stage, TrainingBatch, plan, steps::Chronicler},
    train::{TRAINERS, WeightsFile},
};

/// A job that cannot pass this many pieces is over sooner than a message could hand it out.
const SMALL_BATCH: u64 = 2000;

/// A [`Run`](crate::train::Run).
#[wasm_bindgen]
pub struct Trainer {
    named: NamedRun,
    chronicler: Chronicler,
}

#[wasm_bindgen]
impl Trainer {
    /// Takes up the run in a file.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &str) -> Result<Self, JsError> {
        Ok(Self { named: NamedRun::read(file)?, chronicler: Chronicler::default() })
    }

    /// Takes the games of the last jobs, if there were any, and returns the next jobs: none once the run has taken
    /// `until` steps. Small jobs it plays itself, for a slice of time.
    #[wasm_bindgen(unchecked_return_type = "Rust.TrainingBatch")]
    pub fn next(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Rust.GameResult[]")] games: JsValue,
        until: f64,
    ) -> Reply {
        let run = &mut self.named.run;
        let games: Vec<GameResult> = read(games)?;
        let mut steps = Vec::new();
        if !games.is_empty() {
            steps.extend(self.chronicler.take(run, &games)?);
        }
        let mut pause = slice();
        while run.step() < until as u64 && !pause() {
            let jobs = run.jobs();
            let most_pieces = jobs.iter().map(|job| job.cap.unwrap_or(SMALL_BATCH) * u64::from(job.games));
            if jobs.is_empty() || most_pieces.sum::<u64>() > SMALL_BATCH {
                return reply(&TrainingBatch { jobs, stage: Stage::of(run), steps });
            }
            let games = jobs.iter().map(Job::run).collect::<Result<Vec<_>, _>>()?.concat();
            steps.extend(self.chronicler.take(run, &games)?);
        }
        reply(&TrainingBatch { jobs: Vec::new(), stage: Stage::of(run), steps })
    }

    /// The run as a file.
    #[wasm_bindgen(unchecked_return_type = "Rust.Opened")]
    pub fn save(&self) -> Reply {
        reply(&self.named.opened())
    }
}

/// The file of a run that has not begun. See [`plan::start`].
#[wasm_bindgen(js_name = newRun, unchecked_return_type = "Rust.Opened")]
pub fn new_run(settings: &Settings) -> Reply {
    reply(&Opened::of(&WeightsFile::of_run(&settings.with_pairs(plan::start)?, None)))
}

/// The file of a run that may go on for as long again. See [`Run::double`](crate::train::Run::double).
#[wasm_bindgen(js_name = doubleRun, unchecked_return_type = "Rust.Opened")]
pub fn double_run(file: &str) -> Reply {
    let mut named = NamedRun::read(file)?;
    named.run.double()?;
    reply(&named.opened())
}

/// The file of a run that is to take the steps of a saved one again.
#[wasm_bindgen(js_name = rewindRun, unchecked_return_type = "Rust.Opened")]
pub fn rewind_run(file: &str) -> Reply {
    reply(&Opened::of(&WeightsFile::of_run(&NamedRun::read(file)?.run.rewound()?, None)))
}

/// Checks a file that a user gave.
#[wasm_bindgen(js_name = openFile, unchecked_return_type = "Rust.Opened")]
pub fn open_file(text: &str) -> Reply {
    reply(&Opened::read(text)?)
}

/// See [`Opened::named`].
#[wasm_bindgen(js_name = nameWeights, unchecked_return_type = "Rust.Opened")]
pub fn name_weights(agent: &str, name: &str) -> Reply {
    reply(&Opened::named(&agent.parse()?, name)?)
}

/// The declaration of every trainer of weights.
#[wasm_bindgen(unchecked_return_type = "Rust.Schema[]")]
pub fn trainers() -> Reply {
    reply(&TRAINERS.each_ref().map(|trainer| &trainer.schema))
}

/// See [`plan::PlanParams`].
#[wasm_bindgen(js_name = planParams, unchecked_return_type = "Rust.PlanParams")]
pub fn plan_params() -> Reply {
    reply(&plan::PARAMS)
}

/// See [`plan::understand`].
#[wasm_bindgen(js_name = understandPlan, unchecked_return_type = "Rust.RunPlan")]
pub fn understand_plan(settings: &Settings) -> Reply {
    reply(&settings.with_pairs(plan::understand)?)
}

/// See [`plan::set`].
#[wasm_bindgen(js_name = setInPlan, unchecked_return_type = "Record<string, string>")]
pub fn set_in_plan(settings: &Settings, key: &str, text: &str) -> Reply {
    reply(&settings.with_pairs(|settings| plan::set(settings, key, text))?)
}

/// See [`plan::set_trainer_key`].
#[wasm_bindgen(js_name = setTrainerKey, unchecked_return_type = "Record<string, string>")]
pub fn set_trainer_key(settings: &Settings, key: &str, text: &str) -> Reply {
    reply(&settings.with_pairs(|settings| plan::set_trainer_key(settings, key, text))?)
}

/// See [`plan::on_shorter_board`].
#[wasm_bindgen(js_name = planOnShorterBoard, unchecked_return_type = "Record<string, string>")]
pub fn plan_on_shorter_board(file: &str) -> Reply {
    reply(&plan::on_shorter_board(&NamedRun::read(file)?.run)?)
}
