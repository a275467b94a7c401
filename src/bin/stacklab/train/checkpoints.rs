//! The file that `--out` names, which is written again and again during a run.

use std::time::{Duration, Instant};

use stacklab::Result;

use super::{destination::Destination, options::Options};

pub struct Checkpoints {
    pub out: Destination,
    /// Whether what the file holds is an earlier state of this run, and so need not be kept.
    holds_this_run: bool,
    gap: Duration,
    saved_at: Option<Instant>,
}

impl Checkpoints {
    /// Claims the file, but leaves it as it is. `gap` is the least time between two checkpoints.
    pub fn claim(options: &Options, gap: Duration) -> Result<Self> {
        let out = Destination::new(&options.out)?.locked()?;
        let holds_this_run = options.resume.as_deref().is_some_and(|resumed| out.is(resumed));
        Ok(Self { out, holds_this_run, gap, saved_at: None })
    }

    pub fn is_due(&self) -> bool {
        self.saved_at.is_none_or(|time| time.elapsed() > self.gap)
    }

    /// Puts back what the file held before this run.
    pub fn restore(&self, bytes: &[u8]) -> Result<()> {
        self.out.replace(bytes)?;
        eprintln!("note: {} is as it was before this run", self.out.path().display());
        Ok(())
    }

    pub fn save(&mut self, bytes: &[u8]) -> Result<()> {
        if !self.holds_this_run {
            self.out.keep_old()?;
        }
        self.out.replace(bytes)?;
        self.holds_this_run = true;
        self.saved_at = Some(Instant::now());
        Ok(())
    }
}
