//! The flags that every command takes.

use std::{sync::OnceLock, thread};

use clap::Args;
use stacklab::{
    Error, Result, Seed,
    game::{Mode, Rules, Ruleset},
    quoted,
    record::{Record, Setup},
    refuse,
};

use crate::{output, values};

const MAX_THREADS: u64 = 1024;

#[derive(Args)]
#[command(next_help_heading = "Rules and output")]
pub struct Common {
    /// research, modern or cheese [default: research]
    #[arg(long, global = true, value_name = "NAME")]
    pub mode: Option<String>,
    /// Outside the research game, the rules for kicks, spins and attack: guideline or tetrio [default: guideline]
    #[arg(long, global = true, value_name = "NAME")]
    ruleset: Option<String>,
    /// In the modern game, the garbage rows that arrive for each piece, on average [default: 0]
    #[arg(long, global = true, value_name = "ROWS", allow_negative_numbers = true)]
    pressure: Option<String>,
    /// In a cheese race, the rows to dig [default: 100]
    #[arg(long, global = true, value_name = "ROWS", allow_negative_numbers = true)]
    garbage: Option<String>,
    /// Board height, 4 to 24 [default: 20]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    pub rows: Option<String>,
    /// uniform, bag, nes, sz or worst [default: uniform]
    #[arg(long, global = true, value_name = "NAME")]
    randomizer: Option<String>,
    /// Upcoming pieces shown, 0 to 5 [default: 0]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    pub preview: Option<String>,
    /// Allow a piece to be held
    #[arg(long, global = true, value_name = "on|off", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "on")]
    hold: Option<String>,
    /// squared or classic [default: squared]
    #[arg(long, global = true, value_name = "NAME")]
    scoring: Option<String>,
    /// Leave full rows in place
    #[arg(long, global = true)]
    no_clear: bool,
    /// A whole number, or `random` [default: 1]
    #[arg(long, global = true, allow_negative_numbers = true)]
    pub seed: Option<String>,
    /// Threads to use, which changes no result unless a bot plays by the clock [default: all cores; half as many for matches by the wall clock]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = values::whole::<usize>(1..=MAX_THREADS))]
    threads: Option<usize>,
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
}

impl Common {
    /// The flags that were given, by the names of their settings.
    pub fn given(&self) -> Result<Vec<(&'static str, &str)>> {
        let flags = [
            ("mode", self.mode.as_deref()),
            ("ruleset", self.ruleset.as_deref()),
            ("pressure", self.pressure.as_deref()),
            ("garbage", self.garbage.as_deref()),
            ("rows", self.rows.as_deref()),
            ("randomizer", self.randomizer.as_deref()),
            ("preview", self.preview.as_deref()),
            ("hold", self.hold.as_deref()),
            ("scoring", self.scoring.as_deref()),
            ("clearing", self.no_clear.then_some("off")),
            ("seed", self.seed()?),
        ];
        Ok(flags.into_iter().filter_map(|(key, text)| Some((key, text?))).collect())
    }

    /// The record that these flags and a command's own settings spell.
    pub fn record(&self, own: &[(&str, Option<&str>)]) -> Result<Record> {
        let own = own.iter().filter_map(|&(key, text)| Some((key, text?)));
        Record::parse(&own.chain(self.given()?).collect::<Vec<_>>())
    }

    /// The same for a command that has only the research game.
    pub fn setup(&self, own: &[(&str, Option<&str>)]) -> Result<Setup> {
        let record = self.record(own)?;
        if record.setup.rules.is_modern() {
            refuse!("this command plays only mode=research; play, analyze, arena and perft play every mode");
        }
        Ok(record.setup)
    }

    /// Warns of each rule or seed that was given to something that plays by none of them.
    pub fn warn_of_unused(&self, user: &str) -> Result<()> {
        self.given()?.into_iter().for_each(|(key, _)| warn_of_flag(key, user));
        Ok(())
    }

    /// Checks the flags of a command that plays by the rules of a match, which are fixed but for the rule set.
    pub fn check_for_matches(&self) -> Result<()> {
        let (mode, others): (Vec<_>, Vec<_>) = self.given()?.into_iter().partition(|(key, _)| *key == "mode");
        let is_match =
            |mode: &str| matches!(mode.trim().to_lowercase().parse(), Ok(Mode::Versus | Mode::Modern));
        if let Some((_, mode)) = mode.into_iter().find(|(_, mode)| !is_match(mode)) {
            refuse!("a match is played by the modern rules, not by mode {}; leave out --mode", quoted(mode));
        }
        Record::parse(&others)?;
        let rules = others.into_iter().filter(|(key, _)| !["seed", "ruleset"].contains(key));
        rules.for_each(|(key, _)| warn_of_flag(key, "the fixed rules of a match"));
        Ok(())
    }

    /// Whether `--mode` is `versus`, which no record of one player can have.
    pub fn names_versus(&self) -> bool {
        self.mode.as_ref().is_some_and(|mode| mode.trim().eq_ignore_ascii_case(Mode::Versus.name()))
    }

    /// The rule set alone.
    pub fn ruleset(&self) -> Result<Ruleset> {
        Rules::parse_ruleset(self.ruleset.as_deref())
    }

    /// The seed alone.
    pub fn parsed_seed(&self) -> Result<Seed> {
        self.seed()?.map_or(Ok(Seed::default()), str::parse)
    }

    fn seed(&self) -> Result<Option<&str>> {
        match self.seed.as_deref() {
            Some(word) if word.trim().eq_ignore_ascii_case("random") => random_seed().map(Some),
            given => Ok(given),
        }
    }

    pub fn start_threads(&self) -> Result<()> {
        self.threads.map_or(Ok(()), start_pool)
    }

    /// Unless `--threads` was given, starts only so many threads that the work of each has this many cores.
    pub fn reserve_cores(&self, per_thread: usize) -> Result<()> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        if self.threads.is_some() { Ok(()) } else { start_pool((cores / per_thread).max(1)) }
    }
}

fn start_pool(threads: usize) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.build_global().map_err(|cause| Error::new(format!("cannot start {threads} threads: {cause}")))
}

pub fn warn_of_flag(key: &str, user: &str) {
    let flag = if key == "clearing" { "no-clear" } else { key };
    output::warn(format!("--{flag} has no effect with {user}"));
}

/// One fresh seed for the whole process, announced so that the run can be repeated.
fn random_seed() -> Result<&'static str> {
    static SEED: OnceLock<Result<String>> = OnceLock::new();
    let pick = || Seed::fresh().inspect(|seed| eprintln!("seed: {seed}")).map(|seed| seed.to_string());
    SEED.get_or_init(pick).as_deref().map_err(Clone::clone)
}
