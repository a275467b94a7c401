//! The CSV log of a training run: one row for each step.

mod rows;

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::Path,
};

use stacklab::{
    Result, refuse,
    train::{HistoryPoint, Run},
};

use super::{destination::Destination, options::Options};
use crate::output;

pub struct Log {
    file: BufWriter<File>,
    destination: Destination,
}

impl Log {
    /// Claims the file and makes sure that it can be written, but leaves it as it is.
    pub fn claim(path: &Path, options: &Options) -> Result<Self> {
        let destination = Destination::new(path)?;
        for (flag, checkpoint) in [("--out", Some(&options.out)), ("--resume", options.resume.as_ref())] {
            if checkpoint.is_some_and(|checkpoint| destination.is(checkpoint)) {
                refuse!("--log and {flag} both name {}; give the log a file of its own", path.display());
            }
        }
        let destination = destination.locked()?;
        let file = File::options().append(true).create(true).open(path);
        let file = file.map_err(|cause| destination.cannot_write(cause))?;
        Ok(Self { file: BufWriter::new(file), destination })
    }

    /// Starts the log. A resumed run keeps its rows up to the checkpoint, and writes the later ones again.
    /// If that changes anything in the file, a copy is kept.
    pub fn start(&mut self, run: &Run) -> Result<()> {
        let mut text = rows::header(run);
        if self.destination.is_file() {
            let old =
                fs::read(self.destination.path()).map_err(|cause| self.destination.cannot_write(cause))?;
            text.extend(self.earlier_steps(&old, run).iter().map(rows::row));
            if old == text.as_bytes() {
                return Ok(());
            }
            self.destination.keep_old()?;
            // It is emptied, not replaced, so that `tail -f` goes on following it.
            File::create(self.destination.path()).map_err(|cause| self.destination.cannot_write(cause))?;
        }
        self.write(&text)?;
        self.flush()
    }

    pub fn add(&mut self, point: &HistoryPoint) -> Result<()> {
        self.write(&rows::row(point))
    }

    pub fn flush(&mut self) -> Result<()> {
        self.file.flush().map_err(|cause| self.destination.cannot_write(cause))
    }

    fn write(&mut self, text: &str) -> Result<()> {
        self.file.write_all(text.as_bytes()).map_err(|cause| self.destination.cannot_write(cause))
    }

    fn earlier_steps(&self, old: &[u8], run: &Run) -> Vec<HistoryPoint> {
        if run.step() == 0 {
            return Vec::new();
        }
        let name = self.destination.path().display();
        let read = if old.is_empty() {
            Ok(Vec::new())
        } else {
            crate::files::decode_text(old).and_then(|text| rows::read(&text, run))
        };
        let steps = read.unwrap_or_else(|cause| {
            output::warn(format!("{name} cannot be continued: {cause}"));
            Vec::new()
        });
        let missing = run.step().saturating_sub(steps.len() as u64);
        if missing > 0 {
            output::warn(format!(
                "{name} will lack {} from before the checkpoint",
                output::count(missing, "step")
            ));
        }
        steps
    }
}
