//! `stacklab estimate`: lines a game, by splitting.

use clap::Args;
use serde::Serialize;
use stacklab::{
    Result,
    arena::{Estimate, EstimateJob, TrialRun},
    map_in_order,
};

use crate::{options::Common, output, specs, values};

#[derive(Args)]
pub struct Options {
    /// Who plays
    #[arg(long, value_name = "SPEC")]
    agent: String,
    /// Pieces to play over all copies [default: 20 million for greedy, down to 200,000 for a search]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::count())]
    moves: Option<u64>,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    estimate: Estimate,
    moves_needed: Option<u64>,
}

pub fn run(options: &Options, common: &Common) -> Result<String> {
    let setup = common.setup(&[])?;
    let agent = specs::load(&options.agent, setup.rules)?.agent;
    let moves = options.moves.unwrap_or(EstimateJob::default_moves(&agent));
    let trials = EstimateJob { rules: setup.rules, agent, seed: setup.seed, moves }.trials()?;

    let bar = output::progress(Some(moves), "moves");
    let totals = map_in_order(trials.len(), |index| {
        let mut run = TrialRun::new(trials[index].clone());
        let mut pause = output::periodic_pause();
        loop {
            let before = run.moves();
            let totals = run.advance(&mut pause);
            bar.inc(run.moves() - before);
            if let Some(totals) = totals {
                return totals;
            }
        }
    });
    let estimate = Estimate::new(&totals)?;
    let moves_needed = Estimate::moves_needed(&totals);
    if common.json {
        return Ok(output::json(&Report { estimate, moves_needed }));
    }
    let (agent, lines) = (&options.agent, output::figure(estimate.mean_lines));
    Ok(match moves_needed {
        None => {
            format!(
                "{agent}: an estimated {lines} lines a game (95% interval {}).",
                output::interval(estimate.ci95)
            )
        }
        Some(moves) => format!(
            "{agent}: an estimated {lines} lines a game (95% interval {} or more).\n\
             This is rough, and may be far too high: for an upper end, allow about {} --moves.",
            output::figure(estimate.ci95[0]),
            output::whole(moves),
        ),
    })
}
