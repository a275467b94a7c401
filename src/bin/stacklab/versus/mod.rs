//! `stacklab versus`: many matches between two players.

mod contest;
mod report;

use std::sync::atomic::{AtomicUsize, Ordering};

use clap::Args;
use indicatif::ProgressBar;
use stacklab::{
    Result,
    arena::MAX_GAMES,
    game::{Mode, Rules},
    refuse,
    versus::{Outcome, series::match_seed},
};

use self::{
    contest::{Contestant, Entrant, Played},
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
    let entrants = entrants(options)?;
    let seed = common.parsed_seed()?;
    // Both sides of a match with a bot think at once.
    if entrants.iter().any(|entrant| matches!(entrant, Entrant::Bot(program) if program.needs_own_core())) {
        common.reserve_cores(entrants.len())?;
    }
    interrupt::catch()?;
    let scoreboard = Scoreboard::new(options.games);
    let seat = || entrants.each_ref().map(Contestant::new);
    let played = games::play_seated(options.games as usize, &scoreboard.bar, seat, |contestants, number| {
        let played = contest::play(contestants, match_seed(seed, number as u64))?;
        Ok(played.inspect(|played| scoreboard.add(number, played)))
    })?;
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

fn entrants(options: &Options) -> Result<[Entrant; 2]> {
    let mut entrants = Vec::new();
    for spec in &options.agent {
        entrants.push(Entrant::Agent(specs::load(spec, Rules::new(Mode::Versus))?.agent.into()));
    }
    entrants.extend(Program::all(&options.bot, options.timing)?.into_iter().map(Entrant::Bot));
    match entrants.try_into() {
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

    fn add(&self, number: usize, played: &Played) {
        if let Outcome::Won(side) = played.result.outcome {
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
