//! `stacklab analyze`: every move of one position, ranked.

use std::path::PathBuf;

use clap::Args;
use stacklab::{
    Result,
    agents::{Candidate, Explanation, Player},
    game::{Grid, MAX_BOARD_BYTES, Piece},
    refuse,
};

use crate::{files, options::Common, output};

#[derive(Args)]
pub struct Options {
    /// A text file of rows from the top down, or - for standard input [default: an empty board]
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// The piece in hand
    #[arg(long)]
    piece: Piece,
    /// Who decides
    #[arg(long, value_name = "SPEC", default_value = "mcts")]
    agent: String,
    /// The upcoming pieces in view, such as SZ
    #[arg(long, value_name = "PIECES")]
    next: Option<String>,
    /// The held piece, which implies --hold
    #[arg(long, value_name = "PIECE")]
    held: Option<String>,
    /// The pieces placed before this one. With --seed, it repeats a decision of that game
    #[arg(long = "move", value_name = "N", default_value_t = 0)]
    number: u64,
}

pub fn run(options: &Options, common: &Common) -> Result<String> {
    let mut setup = common.setup(&[("opening", options.next.as_deref()), ("held", options.held.as_deref())])?;
    if common.preview.is_some() && setup.start.queue.len() > setup.rules.preview.into() {
        refuse!("--next shows {} pieces, but --preview allows {}", setup.start.queue.len(), setup.rules.preview);
    }
    setup.start.queue.insert(0, options.piece);
    if let Some(path) = &options.board {
        setup.start.grid = files::parse(path, MAX_BOARD_BYTES, str::parse)?;
    }
    let turn = setup.turn(options.number)?;
    let explanation = Player::new(&files::agent(&options.agent)?, setup.seed).analyze(&turn, options.number);
    Ok(if common.json { output::json(&explanation) } else { describe(&explanation, setup.start.grid) })
}

fn describe(explanation: &Explanation, mut grid: Grid) -> String {
    let Some(choice) = explanation.choice else { return "No placement is legal: the game is lost.".into() };
    grid.place(explanation.candidates[choice].play.placement, 0);
    let mut ranked: Vec<&Candidate> = explanation.candidates.iter().collect();
    ranked.sort_by_key(|candidate| candidate.rank);
    let row = |candidate: &Candidate| {
        let Candidate { rank, piece, cells, score, .. } = candidate;
        let hold = if candidate.hold { " after hold" } else { "" };
        let mut row = vec![format!("{rank:>2}. {piece} {cells:?}{hold}"), format!("{score:.3}")];
        row.extend(candidate.visits.map(|visits| visits.to_string()));
        row.extend(candidate.value.map(|value| format!("{value:.3}")));
        row
    };
    let header = &["move", "score", "visits", "value"][..if explanation.search.is_some() { 4 } else { 2 }];
    format!("{grid}\n\n{}", output::table(header, ranked.into_iter().map(row)))
}
