//! What the Train view is told of saved files, and of a run that is under way.

mod exports;
mod naming;
pub mod plan;
pub mod steps;

use serde::Serialize;

use self::steps::TrainingStep;
use super::{pairs::Pairs, spec::Description};
use crate::{
    Message, Result,
    agents::AgentSpec,
    arena::Job,
    game::{Mode, Rules},
    refuse,
    train::{Run, TrainerSpec, WeightsFile},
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
    pub stage: RunStage,
    /// The steps that it has taken since it last asked.
    pub steps: Vec<TrainingStep>,
}

/// A run, with what the page cannot work out from it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct RunView {
    #[serde(flatten)]
    run: Run,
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
    /// The weights that it started from, as the settings of a spec.
    starting_settings: String,
    /// Warnings about settings that have no effect, or that keep the run from learning.
    warnings: Vec<Message>,
}

impl RunView {
    fn of(run: &Run) -> Self {
        Self {
            run: run.clone(),
            trainer: describe(run.spec()),
            training_rules: run.rules(),
            held_out_rules: run.test_rules(),
            stage: RunStage::of(run),
            progress: run.progress(),
            weight_names: run.spec().weight_names(),
            test_settings: run.test_rules().settings().into_iter().collect(),
            training_settings: run.rules().settings().into_iter().collect(),
            starting_settings: run.spec().starting_weights().settings(),
            warnings: run.warnings(),
        }
    }
}

/// A file of weights or of a run, which the engine has checked.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct OpenedFile {
    text: String,
    /// The name that the user gave the file, or else a description.
    name: String,
    /// Its weights, as the settings of a spec.
    settings: String,
    /// The mode that the weights are for, unless that is the research game.
    mode: Option<Mode>,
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
            mode: Some(mode).filter(|&mode| mode != Mode::Research),
            run: saved.run.as_ref().map(RunView::of),
            warnings: Vec::new(),
        }
    }

    pub fn read(text: &str) -> Result<Self> {
        let (saved, warnings) = WeightsFile::parse(text)?;
        Ok(Self { warnings, ..Self::of(&saved) })
    }

    /// The file of an agent's weights, under a name.
    pub fn named(agent: &AgentSpec, name: &str) -> Result<Self> {
        if name.trim().is_empty() {
            refuse!("weights_need_name", "give these weights a name");
        }
        // Reading it back checks the name as any file's is checked.
        Self::read(
            &WeightsFile { name: Some(name.trim().into()), policy: *agent.policy(), run: None }.to_json(),
        )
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
