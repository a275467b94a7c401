//! What the trainers of the two kinds of network share.

use std::{path::Path, time::Duration};

use stacklab::{Result, refuse};

use super::{checkpoints::Checkpoints, hints};
use crate::{interrupt, options::Common, output};

pub const CHECKPOINT_GAP: Duration = Duration::from_secs(2);

pub trait ModelRun: Sized {
    fn from_bytes(bytes: &[u8]) -> Result<Self>;
    /// Runs one round, and returns the boards so far, with a word on how it is going.
    fn step(&mut self) -> (u64, String);
    /// The number of boards at which it ends.
    fn end(&self) -> u64;
    fn is_finished(&self) -> bool;
    fn to_bytes(&self) -> Vec<u8>;
}

/// The run in the bytes of a file, unless the flags that were repeated do not suit it.
pub fn resume<Run: ModelRun>(path: &Path, bytes: &[u8], suits: impl Fn(&Run) -> bool) -> Result<Run> {
    let saved = Run::from_bytes(bytes).map_err(|error| error.within(path.display().to_string()))?;
    if !suits(&saved) {
        refuse!("{} was started with other settings; repeat them all, or give none", path.display());
    }
    Ok(saved)
}

/// What is printed of a run that has ended. `flags` would try its model.
pub fn report(boards: u64, error: f32, flags: Option<String>, out: &Path, common: &Common) -> String {
    if common.json {
        let out = out.display().to_string();
        return output::json(&serde_json::json!({ "boards": boards, "error": error, "out": out }));
    }
    let hint = flags.map(|flags| format!(" Try: {flags}")).unwrap_or_default();
    format!("Learnt from {}.{hint}", output::count(boards, "board"))
}

/// Trains until the run ends, and returns true, or until Ctrl-C is pressed.
pub fn train(run: &mut impl ModelRun, checkpoints: &mut Checkpoints) -> Result<bool> {
    interrupt::catch()?;
    let bar = output::progress(Some(run.end()), "boards");
    loop {
        let (boards, message) = run.step();
        bar.set_position(boards);
        bar.set_message(message);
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
