//! What the Train view is told of saved files, and of a run that is under way.

mod exports;
mod naming;
mod network;
pub mod plan;
pub mod steps;

use serde::Serialize;

use self::{network::NetworkRunView, steps::TrainingStep};
use super::{pairs::Pairs, spec::Description};
use crate::{
    Message, Result, Seed,
    arena::Job,
    game::{Mode, Rules},
    refuse,
    train::{GameEndings, HeldOutResult, History, Run, TrainerSpec, WeightsFile, greedy, risk::NetworkFile},
};

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "lowercase")]
pub enum RunStage {
    Training,
    /// The champion is playing its final test.
    Testing,
    Finished,
}

impl RunStage {
    pub fn of(run: &Run) -> Self {
        match run.verdict() {
            Some(_) => Self::Finished,
            None if run.is_testing() => Self::Testing,
            None => Self::Training,
        }
    }
}

/// The games that a run needs from the workers. The list may be empty even if the run has not finished.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct TrainingBatch {
    pub jobs: Vec<Job>,
    /// Whether a network's next step is due, for which the workers explore rounds instead of playing games.
    pub explores: bool,
    pub stage: RunStage,
    /// The steps that it has taken since it last asked.
    pub steps: Vec<TrainingStep>,
}

/// A run of any method, as the page shows it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct RunView {
    spec: String,
    seed: Seed,
    /// The pieces that it may spend on training. Here and in `pieces`, a network counts boards.
    budget: u64,
    /// The steps taken.
    step: u64,
    pieces: u64,
    history: History,
    /// The final test.
    verdict: Option<HeldOutResult>,
    endings: Option<GameEndings>,
    trainer: Description,
    training_rules: Rules,
    held_out_rules: Rules,
    stage: RunStage,
    /// From 0 to 1.
    progress: f64,
    /// The key of each weight in the history's points.
    weight_names: Vec<String>,
    /// The rules of the held-out games, as an element's attributes.
    test_settings: Pairs<String>,
    /// The rules of the training games, as an element's attributes.
    training_settings: Pairs<String>,
    /// The spec of the player that it started from.
    starting_agent: String,
    /// Warnings about settings that have no effect, or that keep the run from learning.
    warnings: Vec<Message>,
    network: Option<NetworkRunView>,
}

impl RunView {
    fn of(run: &Run) -> Self {
        Self {
            spec: run.spec().to_string(),
            seed: run.seed(),
            budget: run.budget(),
            step: run.step(),
            pieces: run.pieces(),
            history: run.history().clone(),
            verdict: run.verdict(),
            endings: run.endings(),
            trainer: describe(run.spec()),
            training_rules: run.rules(),
            held_out_rules: run.test_rules(),
            stage: RunStage::of(run),
            progress: run.progress(),
            weight_names: run.spec().weight_names(),
            test_settings: run.test_rules().settings().into_iter().collect(),
            training_settings: run.rules().settings().into_iter().collect(),
            starting_agent: greedy(run.spec().starting_weights()).to_string(),
            warnings: run.warnings(),
            network: None,
        }
    }
}

/// A file of weights, of a network or of a run, which the engine has checked.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct OpenedFile {
    text: String,
    /// The name that the user gave the file, or else a description.
    name: Message,
    /// Its weights or its model, as the settings of a spec.
    settings: String,
    /// For a network, the spec of the agent that plays by it.
    spec: Option<String>,
    /// The rules that its player needs, if there are any.
    rules: Option<Pairs<String>>,
    /// The networks that its specs name, each deflated and in base64. A worker asks the page for these.
    models: Pairs<String>,
    run: Option<RunView>,
    /// Warnings about parts of the file that have no effect. `text` leaves those parts out.
    warnings: Vec<Message>,
}

impl OpenedFile {
    pub fn of(saved: &WeightsFile) -> Self {
        let mode = saved.run.as_ref().map_or(saved.policy.mode(), |run| run.spec().mode());
        Self {
            text: saved.to_json(),
            name: naming::name_of(saved),
            settings: saved.policy.settings(),
            spec: None,
            rules: (mode != Mode::Research).then(|| [("mode", mode.name().into())].into_iter().collect()),
            models: Pairs::default(),
            run: saved.run.as_ref().map(RunView::of),
            warnings: Vec::new(),
        }
    }

    pub fn read(text: &str) -> Result<Self> {
        if NetworkFile::is_one(text) {
            return Ok(network::opened(&NetworkFile::parse(text)?));
        }
        let (saved, warnings) = WeightsFile::parse(text)?;
        Ok(Self { warnings, ..Self::of(&saved) })
    }

    /// The weights or the network of a file, without its run, under a name.
    pub fn named(text: &str, name: &str) -> Result<Self> {
        let name = name.trim();
        if name.is_empty() {
            refuse!("weights_need_name", "give these weights a name");
        }
        // Reading it back checks the name as any file's is checked.
        Self::read(&match NetworkFile::is_one(text) {
            true => NetworkFile::parse(text)?.named(name).to_json(),
            false => {
                WeightsFile { name: Some(name.into()), run: None, ..WeightsFile::parse(text)?.0 }.to_json()
            }
        })
    }
}

/// The run in a file, with the name to save it under.
pub struct NamedRun {
    name: Option<String>,
    pub run: Run,
}

impl NamedRun {
    pub fn read(text: &str) -> Result<Self> {
        match WeightsFile::parse(text)?.0 {
            WeightsFile { name, run: Some(run), .. } => Ok(Self { name, run }),
            _ => refuse!("file_without_run", "this file has weights, but no run"),
        }
    }

    pub fn opened(&self) -> OpenedFile {
        OpenedFile::of(&WeightsFile::of_run(&self.run, self.name.clone()))
    }
}

fn describe(spec: &TrainerSpec) -> Description {
    Description::new(
        spec.schema(),
        naming::title(spec),
        spec.settings(),
        spec.starting_weights(),
        spec.mode(),
    )
}
