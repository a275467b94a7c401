//! `stacklab play`: one game.

use clap::Args;
use stacklab::{
    Result,
    game::{Rules, Tally},
    record::Report,
    session::Session,
};

use crate::{
    bots::{self, Program, RunningBot, Timing},
    interrupt,
    options::Common,
    output::{self, count, whole},
    specs, values,
};

#[derive(Args)]
pub struct Options {
    /// Who plays
    #[arg(long, value_name = "SPEC", default_value = "mcts")]
    agent: String,
    /// A program that speaks the Tetris Bot Protocol, to play instead
    #[arg(long, value_name = "COMMAND", conflicts_with = "agent")]
    bot: Option<String>,
    /// Stop after this many pieces. Strong agents never lose on a tall board
    #[arg(long, value_name = "CAP", allow_negative_numbers = true, value_parser = values::count())]
    pieces: Option<u64>,
    /// Deal these pieces, such as IOTSZJL or the fumen quiz `#Q=[T](I)OLJ`, and then stop
    #[arg(long, value_name = "PIECES")]
    queue: Option<String>,
    /// Go on from a snapshot: the `from` of a link
    #[arg(long, value_name = "SNAPSHOT")]
    from: Option<String>,
    /// Repeat a visitor's changes, such as 3S.7g2.12c40: the `sabotage` of a link
    #[arg(long, value_name = "CHANGES")]
    sabotage: Option<String>,
    /// List every move
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    timing: Timing,
}

pub fn run(options: &Options, common: &Common) -> Result<String> {
    let own = [
        ("queue", options.queue.as_deref()),
        ("from", options.from.as_deref()),
        ("sabotage", options.sabotage.as_deref()),
    ];
    let mut record = common.record(&own)?;
    record.warnings.iter().for_each(output::warn);
    let bot = Program::all(options.bot.as_slice(), options.timing)?.pop();
    record.setup.agent = match bot {
        Some(_) => bots::placeholder_agent(),
        None => specs::load(&options.agent, record.setup.rules)?.agent,
    };
    let mut session = Session::open(&record)?;
    let cap = if options.trace { Some(session.trace(options.pieces)?) } else { options.pieces };

    let bar = output::progress(options.pieces, "pieces");
    output::hint_at_cap(&bar, options.pieces);
    if let Some(bot) = &bot {
        interrupt::catch()?;
        if !bots::play_out(&mut RunningBot::new(bot), &mut session, cap, &bar)? {
            return Ok(String::new());
        }
    } else {
        let mut pause = output::periodic_pause();
        while !session.advance(cap.unwrap_or(u64::MAX), &mut pause) {
            bar.set_position(session.game().totals().pieces);
        }
    }
    let report = session.report();
    Ok(if common.json { output::json(&report) } else { describe(&report, cap, session.timeline().rules()) })
}

fn describe(report: &Report, cap: Option<u64>, rules: Rules) -> String {
    let tally = report.tally;
    let traced = report.moves.as_deref().unwrap_or_default();
    let moves = (report.pieces + 1 - traced.len() as u64..).zip(traced);
    let mut lines: Vec<_> =
        moves.map(|(number, play)| format!("{number:>6} {} {:?}", play.piece, play.cells)).collect();
    lines.extend(report.board.lines().iter().map(|row| format!("|{row}|")));
    lines.push("+----------+".into());
    let ending = match report.over {
        true => "Lost",
        false if tally.is_some_and(|tally| tally.garbage_left == Some(0)) => "Dug out",
        false if cap.is_some_and(|cap| cap <= report.pieces) => "Capped",
        false => "The queue ended",
    };
    let pieces = count(report.pieces, "piece");
    let cleared = count(report.lines, "line");
    lines.push(format!("{ending} after {pieces}: {cleared}, score {}.", whole(report.score)));
    if let Some(Tally { attack, spins, perfect_clears, garbage_left, .. }) = tally {
        let spins = count(spins, if rules.ruleset.has_all_spins() { "spin" } else { "T-spin" });
        lines.push(format!("Attack {}, {spins}, {}.", whole(attack), count(perfect_clears, "perfect clear")));
        lines.extend(garbage_left.map(|left| format!("{} left to dig.", count(left.into(), "row"))));
    }
    lines.join("\n")
}
