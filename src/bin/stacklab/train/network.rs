//! `stacklab train network`: the risk network or, with a goal, a value network.

use std::{path::Path, time::Duration};

use stacklab::{
    Result,
    eval::{
        shipped,
        value::{ModelKind, ValueModel},
    },
    game::{Goal, Mode},
    params::{Parts, Settings},
    refuse,
    train::{
        ModelRun,
        risk::{RiskRun, SCHEMA, VALUE_RATE},
        value::ValueRun,
    },
};

use super::{checkpoints::Checkpoints, hints, options::Options};
use crate::{files, interrupt, options::Common, output, specs};

const CHECKPOINT_GAP: Duration = Duration::from_secs(2);
/// Nothing tells when a value network has diverged, so its rate must be safe.
const MAX_VALUE_RATE: f64 = 0.01;

pub fn run(options: &Options, common: &Common) -> Result<String> {
    if options.log.is_some() {
        refuse!("--log is for the trainers of weights");
    }
    // A budget is another way to say how many boards.
    let mut parts = Parts::split(&options.spec)?;
    parts.pairs.extend(options.budget.as_deref().map(|budget| ("boards", budget)));
    match value_run(&parts, options, common)? {
        Some(run) => train_value(run, options, common),
        None => train_risk(&parts, options, common),
    }
}

fn train_risk(parts: &Parts, options: &Options, common: &Common) -> Result<String> {
    if let Some((rule, _)) = common.given()?.iter().find(|(key, _)| !["mode", "rows", "seed"].contains(key)) {
        refuse!("the network trains under the default rules, so {rule} cannot be set; only --rows can");
    }
    let setup = common.setup(&[])?;
    let rows = common.rows.is_some().then_some(setup.rules.rows);
    let mut run = RiskRun::new(&parts.to_string(), rows, setup.seed)?;
    let mut checkpoints = Checkpoints::claim(options, CHECKPOINT_GAP)?;
    if let Some(path) = &options.resume {
        let has_settings = !parts.pairs.is_empty() || rows.is_some() || common.seed.is_some();
        let suits = |saved: &RiskRun| !has_settings || saved.has_settings_of(&run);
        run = resume(path, &files::model(path)?, suits)?;
    }

    if !train(&mut run, &mut checkpoints, |run| format!("(error {:.4})", run.error()))? {
        return Ok(String::new());
    }
    let flags = hints::model_flags(&checkpoints.out, run.rows());
    Ok(report(&run, flags, &options.out, common))
}

/// The value network run that the flags start or resume, or nothing if they mean the risk network.
fn value_run(parts: &Parts, options: &Options, common: &Common) -> Result<Option<ValueRun>> {
    let start_file = specs::START_MODEL.file(parts);
    let mut pairs = parts.pairs.clone();
    pairs.retain(|(key, _)| start_file.is_none() || !key.eq_ignore_ascii_case(specs::START_MODEL.name));
    let settings = Settings::check(&SCHEMA, &pairs, None)?;
    let goal: Goal = settings.word("goal").parse().expect("the options are the goals");
    let seed = common.parsed_seed()?;
    let mode = match common.mode {
        Some(_) if common.names_versus() => Mode::Versus,
        Some(_) => common.record(&[])?.setup.rules.mode,
        None => goal.modes()[0],
    };
    let start = |model_kind: ModelKind| -> Result<ValueRun> {
        let model_kind = model_kind.under(common.ruleset()?);
        let model = first_model(model_kind, settings.word("start"), start_file.as_deref())?;
        let (boards, rate) = (settings.number("boards") as u64, value_rate(parts, &settings)?);
        Ok(ValueRun::new(model_kind, model.as_ref(), settings.count("towers"), boards, rate, seed))
    };
    let asked = goal.model_kind(mode)?.map(start).transpose()?;
    let saved = options.resume.as_ref().map(|path| files::model(path)).transpose()?;
    if asked.is_none() && !saved.as_deref().is_some_and(ValueModel::is_one) {
        return Ok(None);
    }
    if let Some((rule, _)) =
        common.given()?.iter().find(|(key, _)| !["mode", "ruleset", "seed"].contains(key))
    {
        refuse!("a value network trains under a mix of rules, so {rule} cannot be set");
    }
    let ruleset = common.ruleset()?;
    if asked.as_ref().is_some_and(|run| run.model_kind().rules().ruleset != ruleset) {
        refuse!("only goal=attack has a network for each rule set; leave out --ruleset");
    }
    let (Some(path), Some(saved)) = (&options.resume, saved) else { return Ok(asked) };
    let has_settings = !parts.pairs.is_empty() || common.seed.is_some();
    let suits =
        |saved: &ValueRun| !has_settings || asked.as_ref().is_some_and(|asked| asked.has_settings_of(saved));
    resume(path, &saved, suits).map(Some)
}

/// The learning rate of a value network. It refuses the settings that only the risk network has.
fn value_rate(parts: &Parts, settings: &Settings) -> Result<f32> {
    if let Some(key) = ["discount", "inputs"].into_iter().find(|key| parts.get(key).is_some()) {
        refuse!("{key} is for the risk network; leave it out, or leave out the goal");
    }
    match parts.get("rate").map(|_| settings.number("rate")) {
        Some(rate) if rate > MAX_VALUE_RATE => {
            refuse!("rate must be at most {MAX_VALUE_RATE} for a value network")
        }
        rate => Ok(rate.map_or(VALUE_RATE, |rate| rate as f32)),
    }
}

/// The model that a run starts from, if any.
fn first_model(model_kind: ModelKind, start: &str, file: Option<&Path>) -> Result<Option<ValueModel>> {
    let rules = model_kind.rules();
    let model = match (file, start) {
        (Some(path), _) => ValueModel::from_bytes(&files::model(path)?)
            .map_err(|error| error.within(path.display().to_string()))?,
        (_, "shipped") => shipped::value_model(model_kind)?,
        (_, "auto") if rules.mode == Mode::Versus => {
            shipped::value_model(ModelKind::Attack.under(rules.ruleset))?
        }
        _ => return Ok(None),
    };
    if !model.model_kind.can_replace(model_kind) {
        refuse!("start was made for {}, not for {}", model.model_kind.in_words(), model_kind.in_words());
    }
    Ok(Some(model))
}

fn train_value(mut run: ValueRun, options: &Options, common: &Common) -> Result<String> {
    let mut checkpoints = Checkpoints::claim(options, CHECKPOINT_GAP)?;
    let status = |run: &ValueRun| format!("(error {:.2}, reward {:.3} a piece)", run.error(), run.reward());
    if !train(&mut run, &mut checkpoints, status)? {
        return Ok(String::new());
    }
    let (goal, mode) = run.model_kind().purpose();
    let ruleset = Some(run.model_kind().rules().ruleset).filter(|ruleset| !ruleset.is_default());
    let ruleset = ruleset.map(|ruleset| format!(" --ruleset {}", ruleset.name())).unwrap_or_default();
    let flags = hints::setting(specs::MODEL, &checkpoints.out).map(|model| match mode {
        Mode::Versus => format!("versus{ruleset} --agent beam:{model} --agent beam"),
        _ => format!("--mode {}{ruleset} --agent beam:goal={},{model}", mode.name(), goal.name()),
    });
    Ok(report(&run, flags, &options.out, common))
}

/// The run in the bytes of a file, unless the flags that were repeated do not suit it.
fn resume<Run: ModelRun>(path: &Path, bytes: &[u8], suits: impl Fn(&Run) -> bool) -> Result<Run> {
    let saved = Run::from_bytes(bytes).map_err(|error| error.within(path.display().to_string()))?;
    if !suits(&saved) {
        refuse!("{} was started with other settings; repeat them all, or give none", path.display());
    }
    Ok(saved)
}

/// The final message of a run. `flags` are those that play with the new model.
fn report(run: &impl ModelRun, flags: Option<String>, out: &Path, common: &Common) -> String {
    let (boards, error) = (run.progress().0, run.error());
    if common.json {
        let out = out.display().to_string();
        return output::json(&serde_json::json!({ "boards": boards, "error": error, "out": out }));
    }
    let hint = flags.map(|flags| format!(" Try: {flags}")).unwrap_or_default();
    format!("Learnt from {}.{hint}", output::count(boards, "board"))
}

/// Trains until the run ends, and returns true, or until Ctrl-C is pressed.
fn train<Run: ModelRun>(
    run: &mut Run,
    checkpoints: &mut Checkpoints,
    status: fn(&Run) -> String,
) -> Result<bool> {
    interrupt::catch()?;
    let bar = output::progress(Some(run.progress().1), "boards");
    let before = checkpoints.out.contents();
    loop {
        run.step();
        if let Err(error) = run.check() {
            // The first checkpoints of this run have replaced a model that may be a good one.
            bar.suspend(|| before.map_or(Ok(()), |bytes| checkpoints.restore(&bytes)))?;
            return Err(error);
        }
        bar.set_position(run.progress().0);
        bar.set_message(status(run));
        let is_last = run.is_finished() || interrupt::is_requested();
        if is_last || checkpoints.is_due() {
            bar.suspend(|| checkpoints.save(&run.to_bytes()))?;
        }
        if is_last {
            break;
        }
    }
    drop(bar);
    if !run.is_finished() {
        hints::say_how_to_resume(&checkpoints.out);
    }
    Ok(run.is_finished())
}
