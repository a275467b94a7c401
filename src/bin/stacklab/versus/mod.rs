//! `stacklab versus`: many matches between two players.

mod one_match;
mod report;

use std::sync::atomic::{AtomicUsize, Ordering};

use clap::Args;
use indicatif::ProgressBar;
use stacklab::{
    Result,
    arena::MAX_GAMES,
    game::Ruleset,
    refuse,
    versus::{MatchOutcome, referee, series::match_seed},
};

use self::{
    one_match::{Participant, PlayedMatch, PlayerSpec},
    report::Report,
};
use crate::{
    bots::{Program, Timing},
    games, interrupt,
    options::Common,
    output, specs, values,
};

/// How many of a bot's forfeits are explained.
const FORFEITS_SHOWN: usize = 3;

#[derive(Args)]
pub struct Options {
    /// A player; give two, or one and a --bot
    #[arg(long, value_name = "SPEC", num_args = 1..)]
    agent: Vec<String>,
    /// A program that speaks the Tetris Bot Protocol, as a player after the agents
    #[arg(long, value_name = "COMMAND")]
    bot: Vec<String>,
    /// Matches to play
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(allow_negative_numbers = true, value_parser = values::whole::<u32>(1..=MAX_GAMES.into()))]
    games: u32,
    /// List every match, with the seed that repeats it in the Versus view
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    timing: Timing,
}

pub fn run(options: &Options, common: &Common) -> Result<String> {
    let ruleset = common.ruleset()?;
    let player_specs = player_specs(options, ruleset)?;
    let seed = common.parsed_seed()?;
    // Both sides of a match with a bot think at once.
    if player_specs
        .iter()
        .any(|player_spec| matches!(player_spec, PlayerSpec::Bot(program) if program.needs_own_core()))
    {
        common.reserve_cores(player_specs.len())?;
    }
    interrupt::catch()?;
    let scoreboard = Scoreboard::new(options.games);
    let new_players = || player_specs.each_ref().map(Participant::new);
    let played = games::play_with_players(
        options.games as usize,
        &scoreboard.bar,
        new_players,
        |participants, number| {
            let played = one_match::play(participants, ruleset, match_seed(seed, number as u64))?;
            Ok(played.inspect(|played| scoreboard.add(number, played)))
        },
    )?;
    drop(scoreboard);

    let interrupted = played.len() < options.games as usize;
    if interrupted {
        let planned = output::count(options.games.into(), "game");
        eprintln!("Interrupted after {} of {planned}.", output::whole(played.len() as u64));
    }
    let names: Vec<_> = options.agent.iter().chain(&options.bot).collect();
    let report = Report::new([names[0], names[1]], &played, options.trace, interrupted);
    Ok(if common.json { output::json(&report) } else { report.describe() })
}

fn player_specs(options: &Options, ruleset: Ruleset) -> Result<[PlayerSpec; 2]> {
    let mut player_specs = Vec::new();
    for spec in &options.agent {
        player_specs.push(PlayerSpec::Agent(specs::load(spec, referee::rules(ruleset))?.agent.into()));
    }
    player_specs.extend(Program::all(&options.bot, options.timing)?.into_iter().map(PlayerSpec::Bot));
    match player_specs.try_into() {
        Ok(both) => Ok(both),
        Err(given) => refuse!(
            "a match needs two players, not {}; give --agent A --agent B, or a --bot for either",
            Vec::len(&given)
        ),
    }
}

/// What standard error shows while the matches are played.
struct Scoreboard {
    bar: ProgressBar,
    wins: [AtomicUsize; 2],
    forfeits: [AtomicUsize; 2],
}

impl Scoreboard {
    fn new(games: u32) -> Self {
        let bar = output::progress(Some(games.into()), "games");
        Self { bar, wins: Default::default(), forfeits: Default::default() }
    }

    fn add(&self, number: usize, played: &PlayedMatch) {
        if let MatchOutcome::Won(side) = played.result.outcome {
            self.wins[side as usize].fetch_add(1, Ordering::Relaxed);
        }
        let [first, second] = self.wins.each_ref().map(|wins| wins.load(Ordering::Relaxed));
        self.bar.set_message(format!("({first} to {second})"));
        for (side, forfeits) in played.sides.iter().zip(&self.forfeits) {
            if let Some(cause) = &side.forfeit
                && forfeits.fetch_add(1, Ordering::Relaxed) < FORFEITS_SHOWN
            {
                self.bar.suspend(|| eprintln!("warning: game {} is forfeit: {cause}", number + 1));
            }
        }
    }
}
