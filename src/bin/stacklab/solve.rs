//! `stacklab solve`: the perfect clears of a queue, or the chance of one for a pattern.

use clap::Args;
use serde::Serialize;
use stacklab::{
    Result,
    game::{Game, Move, modern::Spin},
    record::{MoveEffect, Record, TracedMove},
    refuse,
    solver::{Answer, MAX_LINES, MAX_SOLUTIONS, Pattern, Solution, SolveRun},
};

use crate::{boards::BoardOptions, options::Common, output, values};

/// The progress bar counts to this.
const PERCENT: u64 = 100;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    board: BoardOptions,
    /// The pieces, such as TOIL, or a pattern, such as I,*p4 [default: those of a fumen quiz or a map]
    #[arg(long, value_name = "PATTERN")]
    queue: Option<String>,
    /// The most lines that a perfect clear may take
    #[arg(long, value_name = "N", default_value_t = SolveRun::USUAL_LINES)]
    #[arg(allow_negative_numbers = true, value_parser = values::whole::<u8>(1..=MAX_LINES.into()))]
    lines: u8,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    answer: Answer,
    /// For a single queue, the moves of its first solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<TracedMove>>,
}

pub fn run(options: &Options, common: &Common) -> Result<String> {
    let (mut used, unused): (Vec<_>, Vec<_>) =
        common.given()?.into_iter().partition(|(key, _)| ["mode", "ruleset", "hold"].contains(key));
    unused.into_iter().for_each(|(key, _)| crate::options::warn_of_flag(key, "solve"));
    used.insert(0, ("mode", "modern"));
    let rules = Record::parse(&used)?.setup.rules;
    if !rules.is_modern() {
        refuse!("solve plays by the modern rules, with tucks and spins; leave out --mode");
    }
    let start = options.board.read()?;
    let own_pieces = start.letters();
    if options.queue.is_none() && own_pieces.is_empty() {
        refuse!("--queue is needed, as in --queue TOIL or --queue 'I,*p4'");
    }
    let pattern: Pattern = options.queue.as_ref().unwrap_or(&own_pieces).parse()?;
    let mut run = SolveRun::new(&start.grid, &pattern, options.lines, &rules)?;

    let bar = output::progress(Some(PERCENT), "per cent");
    let mut pause = output::periodic_pause();
    while !run.advance(&mut pause) {
        bar.set_position((run.progress() * PERCENT as f64) as u64);
    }
    drop(bar);
    let answer = run.answer();
    if !common.json {
        return Ok(describe(&answer, run.solutions(), options.lines));
    }
    let moves = (answer.queues == 1).then(|| run.solutions().first().map_or(Vec::new(), traced));
    Ok(output::json(&Report { answer, moves }))
}

fn traced(solution: &Solution) -> Vec<TracedMove> {
    let trace = |(game, play, spin): &(Game, Move, Spin)| TracedMove {
        piece: play.placement.piece,
        cells: play.placement.cells(),
        effect: MoveEffect::new(game.state(), *play, *spin),
    };
    solution.moves.iter().map(trace).collect()
}

fn describe(answer: &Answer, solutions: &[Solution], lines: u8) -> String {
    let within = output::count(lines.into(), "line");
    if answer.queues > 1 {
        let [solved, queues] = [answer.solved, answer.queues].map(|count| output::whole(count as u64));
        return format!(
            "{solved} of {queues} queues have a perfect clear within {within}: {:.2}%.",
            answer.chance * 100.0
        );
    }
    let heading = match solutions.len() {
        0 => format!("There is no perfect clear within {within}."),
        _ if answer.has_more => format!("The first {MAX_SOLUTIONS} of the solutions within {within}:"),
        count => format!("{} within {within}:", output::count(count as u64, "solution")),
    };
    let drawn = solutions
        .iter()
        .map(|solution| format!("\n\n{}\nIn the order {}", solution.picture, solution.order()));
    heading + &drawn.collect::<String>()
}
