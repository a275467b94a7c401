//! An arena's report, for people.

use stacklab::{
    arena::{Difference, GoalFigure, Summary, Wording},
    game::Mode,
};

use super::{Outcome, PlayerResult, Report};
use crate::output::{self, figure, whole};

pub fn describe(Report { results, differences, mode, .. }: &Report) -> String {
    let summaries: Vec<Summary> = results.iter().map(|result| result.summary.clone()).collect();
    let mut blocks = Vec::from_iter(describe_games(results));
    blocks.push(match mode {
        Mode::Research => describe_research(&summaries),
        Mode::Cheese => describe_races(&summaries),
        _ => describe_modern(&summaries),
    });
    blocks.extend(differences.as_deref().map(|differences| describe_differences(differences, &summaries)));
    blocks.join("\n\n")
}

/// One row for each game, if they were traced. The numbers have no commas, so that a spreadsheet can read them.
fn describe_games(results: &[PlayerResult]) -> Option<String> {
    let mut rows = Vec::new();
    for result in results {
        for &Outcome { seed, pieces, lines, score, .. } in result.outcomes.as_ref()? {
            let numbers = [seed.0, pieces, lines, score].map(|number| number.to_string());
            rows.push([result.summary.agent.clone()].into_iter().chain(numbers).collect());
        }
    }
    (!rows.is_empty()).then(|| output::table(&["agent", "seed", "pieces", "lines", "score"], rows))
}

fn describe_differences(all: &[Difference], results: &[Summary]) -> String {
    let names = names(results);
    let shown = Difference::foremost(all);
    let unit = match shown.first().map(|difference| difference.figure) {
        Some(GoalFigure::MeanScore) => "points a game",
        Some(GoalFigure::AttackPerPiece) => "attack a piece",
        Some(GoalFigure::PiecesToDig) => "pieces to dig",
        _ => "lines a game",
    };
    let describe = |difference: &&Difference| {
        let Wording { pair, mean, interval, verdict, .. } = difference.wording(&names);
        let mean = mean.map(|mean| format!(": {mean} {unit}")).unwrap_or_default();
        let interval = interval.map(|interval| format!(" (95% interval {interval})")).unwrap_or_default();
        format!("{pair}{mean}{interval}\n  {verdict}")
    };
    let mut lines: Vec<String> = shown.iter().map(describe).collect();
    if shown.len() < all.len() {
        let pairs = whole(all.len() as u64);
        lines.push(format!("These are the leader's closest rivals. --json has all {pairs} pairs."));
    }
    lines.join("\n")
}

/// The players' names. Players with the same name get their row's number too.
fn names(results: &[Summary]) -> Vec<String> {
    let name = |(index, row): (usize, &Summary)| {
        let agent = &row.agent;
        let is_shared = results.iter().filter(|other| other.agent == *agent).count() > 1;
        if is_shared { format!("{agent} (agent {})", index + 1) } else { agent.clone() }
    };
    results.iter().enumerate().map(name).collect()
}

/// An interval in words. If all games gave the same value, the spread is unknown unless the games are exact.
fn interval(summary: &Summary, [low, high]: [f64; 2], format: fn(f64) -> String) -> String {
    match low == high {
        true if summary.exact => "exact".into(),
        true => "-".into(),
        false => format!("{} to {}", format(low), format(high)),
    }
}

/// Very many games of no lines put the upper end below 0.01, where it must not read as 0.
fn end_of_lines(lines: f64) -> String {
    if lines > 0.0 && lines < 0.01 { format!("{lines:.1e}") } else { figure(lines) }
}

fn describe_modern(results: &[Summary]) -> String {
    let row = |summary: &Summary| {
        vec![
            summary.agent.clone(),
            whole(summary.games as u64),
            whole((summary.games - summary.capped) as u64),
            figure(summary.mean_pieces),
            format!("{:.3}", summary.attack_per_piece),
            interval(summary, summary.attack_ci95, |attack| format!("{attack:.3}")),
            figure(summary.mean_score),
            interval(summary, summary.score_ci95, figure),
        ]
    };
    let header =
        ["agent", "games", "lost", "pieces", "attack a piece", "95% interval", "score", "95% interval"];
    output::table(&header, results.iter().map(row))
}

fn describe_races(results: &[Summary]) -> String {
    let row = |summary: &Summary| {
        let finished = summary.finished.unwrap_or(0);
        vec![
            summary.agent.clone(),
            whole(summary.games as u64),
            whole(summary.games.saturating_sub(summary.capped + finished) as u64),
            whole(summary.capped as u64),
            whole(finished as u64),
            summary.pieces_to_dig.map_or("-".into(), |pieces| format!("{pieces:.1}")),
            summary
                .dig_ci95
                .map_or("-".into(), |ci95| interval(summary, ci95, |pieces| format!("{pieces:.1}"))),
        ]
    };
    let header = ["agent", "games", "lost", "capped", "finished", "pieces to dig", "95% interval"];
    output::table(&header, results.iter().map(row))
}

fn describe_research(results: &[Summary]) -> String {
    let row = |summary: &Summary| {
        let at_least = if summary.capped > 0 { "≥ " } else { "" };
        vec![
            summary.agent.clone(),
            whole(summary.games as u64),
            whole(summary.capped as u64),
            format!("{at_least}{}", figure(summary.mean_lines)),
            match summary.lines_ci95 {
                (low, Some(high)) => interval(summary, [low, high], end_of_lines),
                (low, None) => format!("{} or more", figure(low)),
            },
            figure(summary.mean_score),
            figure(summary.mean_holes),
            figure(summary.mean_rows_with_holes),
        ]
    };
    let header = ["agent", "games", "capped", "lines", "95% interval", "score", "holes", "rows with holes"];
    let note = match results.iter().any(|summary| summary.capped > 0) {
        true => {
            "\n≥ marks a mean that includes capped games. `stacklab estimate` measures agents that do not lose."
        }
        false => "",
    };
    output::table(&header, results.iter().map(row)) + note
}
