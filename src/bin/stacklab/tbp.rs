//! `stacklab tbp`: one of our agents as a bot, on standard input and output.

use std::io::{self, BufRead, Write};

use clap::Args;
use stacklab::{
    Error, Result,
    tbp::{Bot, FromBot, ToBot},
    versus::referee,
};

use crate::{bots::read_line, options::Common, output, specs};

#[derive(Args)]
pub struct Options {
    /// Who plays
    #[arg(long, value_name = "SPEC", default_value = Bot::USUAL_AGENT)]
    agent: String,
}

pub fn run(options: &Options, common: &Common) -> Result<String> {
    let ruleset = common.ruleset()?;
    let agent = specs::load(&options.agent, referee::rules(ruleset))?.agent;
    match serve(Bot::new(&agent, ruleset, common.parsed_seed()?)?) {
        // A front end may simply go away.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot talk to the front end: {cause}")))
        }
        _ => Ok(String::new()),
    }
}

/// Answers until `quit`, or the end of the input.
fn serve(mut bot: Bot) -> io::Result<()> {
    let say = |message: &FromBot| writeln!(io::stdout(), "{}", output::json(message));
    let mut input = io::stdin().lock();
    let mut warnings = LimitedWarnings::default();
    say(&bot.info())?;
    while let Some(line) = read_line(&mut input)? {
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        match bot.read(&line) {
            Ok(ToBot::Quit) => break,
            Err(_) if line.trim_ascii().is_empty() => {}
            message => match message.and_then(|message| bot.handle(message)) {
                Ok(answer) => answer.iter().try_for_each(say)?,
                Err(error) => warnings.add(&error),
            },
        }
    }
    Ok(())
}

/// Few front ends read a bot's standard error, and writing to a full pipe would hang. So the warnings are limited.
#[derive(Default)]
struct LimitedWarnings(usize);

impl LimitedWarnings {
    const MOST: usize = 10;

    fn add(&mut self, error: &Error) {
        self.0 += 1;
        if self.0 <= Self::MOST {
            let last = if self.0 == Self::MOST { ". No more such warnings will follow" } else { "" };
            _ = writeln!(io::stderr(), "warning: a message was refused: {error}{last}");
        }
    }
}
