//! `stacklab train network:goal=GOAL`.

use stacklab::{
    Result,
    eval::value::ValueModel,
    game::{Goal, Mode},
    params::{Parts, Settings},
    refuse,
    train::{network::SCHEMA, value::ValueRun},
};

use super::{
    checkpoints::Checkpoints,
    hints,
    models::{CHECKPOINT_GAP, ModelRun, report, resume, train},
    options::Options,
};
use crate::{
    files::{self, MAX_MODEL_BYTES},
    options::Common,
    specs,
};

impl ModelRun for ValueRun {
    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes(bytes)
    }

    fn step(&mut self) -> (u64, String) {
        self.step();
        let progress = self.progress().0;
        (progress.samples, format!("(error {:.2}, reward {:.3} a piece)", progress.error, progress.reward))
    }

    fn end(&self) -> u64 {
        self.progress().1
    }

    fn is_finished(&self) -> bool {
        self.is_finished()
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.to_bytes()
    }
}

/// The run that the flags ask for or resume, unless that is one of the risk network.
pub fn plan(parts: &Parts, options: &Options, common: &Common) -> Result<Option<ValueRun>> {
    let settings = Settings::check(&SCHEMA, &parts.pairs, None)?;
    let goal: Goal = settings.word("goal").parse().expect("the options are the goals");
    let seed = common.parsed_seed()?;
    let mode = match common.mode {
        Some(_) if common.names_versus() => Mode::Versus,
        Some(_) => common.record(&[])?.setup.rules.mode,
        None => goal.modes()[0],
    };
    let start = |model_kind| {
        ValueRun::new(model_kind, settings.number("boards") as u64, settings.number("rate") as f32, seed)
    };
    let asked = goal.model_kind(mode)?.map(start);
    let saved = options.resume.as_ref().map(|path| files::read(path, MAX_MODEL_BYTES)).transpose()?;
    if asked.is_none() && !saved.as_deref().is_some_and(ValueModel::is_one) {
        return Ok(None);
    }
    if let Some((rule, _)) = common.given()?.iter().find(|(key, _)| !["mode", "seed"].contains(key)) {
        refuse!("a value network trains under a mix of rules, so {rule} cannot be set");
    }
    let (Some(path), Some(saved)) = (&options.resume, saved) else { return Ok(asked) };
    let has_settings = !parts.pairs.is_empty() || common.seed.is_some();
    let suits =
        |saved: &ValueRun| !has_settings || asked.as_ref().is_some_and(|asked| asked.has_settings_of(saved));
    resume(path, &saved, suits).map(Some)
}

pub fn run(mut run: ValueRun, options: &Options, common: &Common) -> Result<String> {
    let mut checkpoints = Checkpoints::claim(options, CHECKPOINT_GAP)?;
    if !train(&mut run, &mut checkpoints)? {
        return Ok(String::new());
    }
    let progress = run.progress().0;
    let (goal, mode) = run.model_kind().purpose();
    let flags = hints::setting(specs::MODEL, &checkpoints.out).map(|model| match mode {
        Mode::Versus => format!("versus --agent beam:{model} --agent beam"),
        _ => format!("--mode {} --agent beam:goal={},{model}", mode.name(), goal.name()),
    });
    Ok(report(progress.samples, progress.error, flags, &options.out, common))
}
