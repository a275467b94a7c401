//! `stacklab train`, with a trainer of weights.

use std::{path::Path, time::Duration};

use indicatif::ProgressBar;
use stacklab::{
    Result,
    arena::{GameResult, Job},
    counted,
    game::{Mode, SharedRules, StoredRules},
    refuse,
    train::{HeldOutResult, Run, TrainerSpec, WeightsFile},
};

use super::{checkpoints::Checkpoints, destination::Destination, hints, log::Log, options::Options};
use crate::{
    files, games, interrupt,
    options::Common,
    output::{self, count, figure},
    specs,
};

/// Steps quicker than this share a checkpoint, or the disk would set the pace.
const CHECKPOINT_GAP: Duration = Duration::from_millis(50);
const PER_MILLE: u64 = 1000;

pub fn run(options: &Options, common: &Common) -> Result<String> {
    let spec: TrainerSpec = specs::expand_weights(&options.spec, specs::START)?.parse()?;
    let mut settings = common.given()?;
    settings.extend(options.budget.as_deref().map(|budget| ("budget", budget)));
    // Claimed first, so that a run is not resumed while it is still going.
    let checkpoints = Checkpoints::claim(options, CHECKPOINT_GAP)?;
    let (mut run, name) = match &options.resume {
        None => (Run::new(spec, &settings)?, None),
        Some(path) => resume(path, spec, &settings)?,
    };
    run.warnings().into_iter().for_each(output::warn);
    let log = options.log.as_deref().map(|path| Log::claim(path, options)).transpose()?;
    let mut run_files = RunFiles { name, checkpoints, log };
    run_files.start(&run)?;
    interrupt::catch()?;
    train(&mut run, &mut run_files)?;
    test(&mut run, &mut run_files)?;
    run.warnings().into_iter().for_each(output::warn);
    let out = &run_files.checkpoints.out;
    let Some(verdict) = run.verdict() else {
        hints::say_how_to_resume(out);
        return Ok(String::new());
    };
    Ok(if common.json { summary(&run, verdict) } else { describe(&run, verdict, out) })
}

/// The run in a file, with its name.
fn resume(path: &Path, spec: TrainerSpec, settings: &[(&str, &str)]) -> Result<(Run, Option<String>)> {
    let WeightsFile { run: Some(mut run), name, .. } = files::saved(path)? else {
        refuse!("{} has weights, but no run to resume; use start={0} to train from them", path.display());
    };
    let spec = run.spec().amended(&spec)?;
    run.extend(spec, settings)?;
    Ok((run, name))
}

/// The files that a run writes.
struct RunFiles {
    name: Option<String>,
    checkpoints: Checkpoints,
    log: Option<Log>,
}

impl RunFiles {
    /// The log is touched only once a checkpoint has shown that the run can be saved.
    fn start(&mut self, run: &Run) -> Result<()> {
        self.save(run)?;
        self.log.iter_mut().try_for_each(|log| log.start(run))
    }

    /// The log goes first, so that it is never behind the checkpoint.
    fn save(&mut self, run: &Run) -> Result<()> {
        self.log.iter_mut().try_for_each(Log::flush)?;
        let saved = WeightsFile::of_run(run, self.name.clone());
        self.checkpoints.save(saved.to_json().as_bytes())
    }
}

/// Trains until the budget is spent or Ctrl-C is pressed.
fn train(run: &mut Run, run_files: &mut RunFiles) -> Result<()> {
    let bar = output::progress(Some(PER_MILLE), "‰");
    let no_bar = ProgressBar::hidden();
    while run.verdict().is_none() && !run.is_testing() {
        let Some(games) = play(&run.jobs(), &no_bar)? else { break };
        if let Some(point) = run.take(&games)?.and(run.history().points.last()) {
            bar.set_message(format!("(step {}, best fitness {})", point.step, figure(point.best)));
            run_files.log.iter_mut().try_for_each(|log| log.add(point))?;
        }
        bar.set_position((PER_MILLE as f64 * run.progress()) as u64);
        if run_files.checkpoints.is_due() {
            run_files.save(run)?;
        }
    }
    run_files.save(run)
}

/// Plays the held-out games that follow training, unless Ctrl-C is pressed.
fn test(run: &mut Run, run_files: &mut RunFiles) -> Result<()> {
    while run.is_testing() {
        let jobs = run.jobs();
        let bar = output::progress(Some(jobs.iter().map(|job| u64::from(job.games)).sum()), "held-out games");
        let Some(games) = play(&jobs, &bar)? else { break };
        run.take(&games)?;
        run_files.save(run)?;
    }
    Ok(())
}

/// All the games of the jobs, or nothing after Ctrl-C.
fn play(jobs: &[Job], bar: &ProgressBar) -> Result<Option<Vec<GameResult>>> {
    Ok(Some(games::play(jobs, bar)?).filter(|_| !interrupt::is_requested()))
}

fn is_saturated(run: &Run) -> bool {
    run.history().points.last().is_some_and(|point| point.saturated)
}

fn summary(run: &Run, verdict: HeldOutResult) -> String {
    let file: serde_json::Value =
        serde_json::from_str(&WeightsFile::of_run(run, None).to_json()).expect("it was just written");
    let mut summary = serde_json::json!({
        "trainer": run.spec(),
        "steps": run.step(),
        "pieces": run.pieces(),
        "weights": file["weights"],
        "agent": format!("greedy:{}", run.champion().settings()),
        "held_out": verdict,
        "held_out_rules": SharedRules::from(run.test_rules()),
        "saturated": is_saturated(run),
    });
    if let Some(endings) = run.endings() {
        summary["endings"] = serde_json::json!(endings);
        summary["ruleset"] = serde_json::json!(StoredRules::in_full(run.rules()));
    }
    output::json(&summary)
}

fn describe(run: &Run, verdict: HeldOutResult, out: &Destination) -> String {
    let mut lines = vec![
        format!(
            "Trained for {} and {}: {}",
            count(run.step(), "step"),
            count(run.pieces(), "piece"),
            run.champion().settings()
        ),
        final_test(run, verdict),
    ];
    if is_saturated(run) {
        lines.push(
            "Every game reached the piece cap, so fitness cannot tell players apart. Try fewer --rows."
                .into(),
        );
    }
    lines.push(format!("Try it: {}", hints::play(run, verdict, out)));
    lines.join("\n")
}

fn final_test(
    run: &Run,
    HeldOutResult { games, capped, fitness, fitness_ci95, mean_lines, ci95, .. }: HeldOutResult,
) -> String {
    let games = counted(games, "unseen game");
    let rate =
        |what| format!("{fitness:.3} {what} (95% interval {:.3} to {:.3})", fitness_ci95[0], fitness_ci95[1]);
    let mean =
        |value, what, ci95| format!("{} {what} (95% interval {})", figure(value), output::interval(ci95));
    match run.endings() {
        None => {
            let rows = run.test_rules().rows;
            format!(
                "On {games} of 10x{rows}, {capped} of them capped: {}.",
                mean(mean_lines, "lines a game", ci95)
            )
        }
        Some(endings) if run.spec().mode() == Mode::Cheese => {
            let rows = count(run.rules().garbage.into(), "garbage row");
            let result = match endings.finished {
                0 => rate("rows dug a piece"),
                _ => mean(endings.pieces_to_dig, "pieces a finished game", endings.pieces_ci95),
            };
            format!("On {games} of {rows}, {} of them finished: {result}.", endings.finished)
        }
        Some(endings) => {
            let length = count(run.spec().test_cap(), "piece");
            let attack = rate("attack a piece of the cap");
            format!("On {games} of {length}, {} of them lost: {attack}.", endings.lost)
        }
    }
}
