//! The `stacklab` command line.

mod analyze;
mod arena;
mod bench;
mod boards;
mod bots;
mod estimate;
mod files;
mod games;
mod interrupt;
mod options;
mod output;
mod perft;
mod play;
mod processor;
mod reference;
mod solve;
mod specs;
mod tbp;
mod train;
mod values;
mod versus;

use std::{
    io::{self, ErrorKind, Write},
    process::ExitCode,
};

use clap::{Parser, Subcommand};

use crate::options::Common;

const BAD_INPUT: u8 = 2;

/// Watch, explain, compare and train Tetris AIs.
#[derive(Parser)]
#[command(
    version,
    after_help = "Agents are named as in mcts:c=0.5,iterations=200. `stacklab reference` lists them."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    /// Play one game
    Play(play::Options),
    /// Rank every move of one position
    Analyze(analyze::Options),
    /// Find the perfect clears of a queue, or the chance of one for a pattern
    Solve(solve::Options),
    /// Play many games with each agent, on the same pieces
    Arena(arena::Options),
    /// Play many matches between two players, who send each other garbage
    Versus(versus::Options),
    /// Play in another front end, by the Tetris Bot Protocol on standard input and output
    Tbp(tbp::Options),
    /// Estimate the lines a game of an agent that almost never loses
    Estimate(estimate::Options),
    /// Train weights or a network
    Train(train::Options),
    /// Count the ways to play a queue, to check a move generator
    Perft(perft::Options),
    /// Measure speeds, and print the signature of play
    Bench,
    /// List every agent, trainer, rule and feature, as Markdown
    Reference,
}

fn run(Cli { command, common }: Cli) -> stacklab::Result<String> {
    // Checked here so that a command that ignores a flag still refuses a bad value.
    match command {
        Command::Versus(_) | Command::Tbp(_) => common.check_for_matches()?,
        // These choose a mode of their own, so the warnings for the research game would be wrong.
        Command::Solve(_) => _ = common.record(&[])?,
        Command::Train(_) if common.names_versus() => {}
        Command::Train(_) if common.mode.is_none() && !common.ruleset()?.is_default() => {
            _ = common.record(&[])?
        }
        _ => common.record(&[])?.warnings.into_iter().for_each(output::warn),
    }
    common.start_threads()?;
    match command {
        Command::Play(options) => play::run(&options, &common),
        Command::Analyze(options) => analyze::run(&options, &common),
        Command::Solve(options) => solve::run(&options, &common),
        Command::Arena(options) => arena::run(&options, &common),
        Command::Versus(options) => versus::run(&options, &common),
        Command::Tbp(options) => tbp::run(&options, &common),
        Command::Estimate(options) => estimate::run(&options, &common),
        Command::Train(options) => train::run(&options, &common),
        Command::Perft(options) => perft::run(&options, &common),
        Command::Bench => common.warn_of_unused("bench").map(|()| bench::run(&common)),
        Command::Reference => common.warn_of_unused("reference").map(|()| reference::run(&common)),
    }
}

fn print(text: String) -> io::Result<()> {
    if text.is_empty() { Ok(()) } else { writeln!(io::stdout(), "{text}") }
}

fn main() -> ExitCode {
    let code = match run(Cli::parse()).map(print) {
        Ok(Err(error)) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("error: cannot write the result: {error}");
            ExitCode::FAILURE
        }
        Ok(_) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(BAD_INPUT)
        }
    };
    interrupt::exit_if_requested();
    code
}
