//! Other people's programs as players, by the Tetris Bot Protocol. Only `--bot` starts one.

mod connection;
mod process_group;
mod running_bot;
mod solo;

use std::time::Duration;

use clap::{Args, ValueEnum};
use stacklab::{Error, Result, agents::AgentSpec, quoted, refuse, tbp::Quoting};

pub use self::{
    connection::read_line,
    running_bot::RunningBot,
    solo::{play_job, play_out},
};
use crate::{output, processor, values};

const USUAL_THINK_MS: u64 = 100;
const USUAL_TIMEOUT_MS: u64 = 10_000;
const AN_HOUR_IN_MS: u64 = 3_600_000;

/// How long a bot gets.
#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Bots")]
pub struct Timing {
    /// How long a bot thinks before it is asked for its move. One that takes candidates is asked at once [default: 100]
    #[arg(long, value_name = "MS")]
    #[arg(allow_negative_numbers = true, value_parser = values::whole::<u64>(0..=AN_HOUR_IN_MS))]
    think: Option<u64>,
    /// What --think counts [default: wall]
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true)]
    clock: Option<Clock>,
    /// How long a bot may take to start, or to answer once it is asked [default: 10000]
    #[arg(long, value_name = "MS")]
    #[arg(allow_negative_numbers = true, value_parser = values::whole::<u64>(1..=AN_HOUR_IN_MS))]
    timeout: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Clock {
    /// The time that passes. On Linux, a bot that had to wait for a core gets that time back
    Wall,
    /// The bot's own processor time, however busy the machine is. Linux only
    Cpu,
}

/// A bot's command, checked but not yet run.
pub struct Program {
    /// As it was typed.
    pub name: String,
    words: Vec<String>,
    think: Duration,
    clock: Clock,
    timeout: Duration,
}

impl Program {
    fn new(command: &str, timing: Timing) -> Result<Self> {
        let clock = timing.clock.unwrap_or(Clock::Wall);
        let words = Quoting::NATIVE
            .split(command)
            .map_err(|error| error.within(format!("--bot {}", quoted(command))))?;
        if words.is_empty() {
            refuse!("--bot needs a command, as in --bot 'python3 bot.py'");
        } else if clock == Clock::Cpu && !processor::IS_KNOWN {
            refuse!("--clock cpu works only on Linux");
        }
        let think = Duration::from_millis(timing.think.unwrap_or(USUAL_THINK_MS));
        let timeout = Duration::from_millis(timing.timeout.unwrap_or(USUAL_TIMEOUT_MS));
        Ok(Self { name: command.trim().into(), words, think, clock, timeout })
    }

    /// Its command and timing, which show whether two saved results can be merged.
    pub fn with_timing(&self) -> String {
        let clock = if self.clock == Clock::Cpu { "processor" } else { "wall" };
        format!("{} with {} ms of {clock} time", self.name, self.think.as_millis())
    }

    /// Whether its thinking time runs by the wall clock, so that it needs a core to itself.
    pub fn needs_own_core(&self) -> bool {
        self.clock == Clock::Wall && !self.think.is_zero()
    }

    pub fn all(commands: &[String], timing: Timing) -> Result<Vec<Self>> {
        let Timing { think, clock, timeout } = timing;
        let flags = [("think", think.is_some()), ("clock", clock.is_some()), ("timeout", timeout.is_some())];
        for (flag, _) in flags.into_iter().filter(|&(_, is_given)| is_given && commands.is_empty()) {
            output::warn(format!("--{flag} has no effect without --bot; an agent's spec sets its budget"));
        }
        commands.iter().map(|command| Self::new(command, timing)).collect()
    }
}

/// Why a bot made no move.
pub enum BotError {
    /// Ctrl-C was pressed.
    Interrupted,
    /// Its program cannot be run, or failed before it had made one move. There is no player to judge.
    Unrunnable(Error),
    /// It has played, and then broke the protocol or the rules, for this reason.
    Failed(Error),
}

impl BotError {
    fn failed(cause: impl Into<String>) -> Self {
        Self::Failed(Error::new(cause))
    }
}

/// A record names an agent even if a bot plays it. This one is never asked for a move.
pub fn placeholder_agent() -> AgentSpec {
    "random".parse().expect("random is an agent")
}
