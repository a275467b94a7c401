//! `stacklab perft`: how many ways there are to play a queue, as a check of a move generator.

use clap::Args;
use stacklab::{
    Result,
    game::{
        Board, Piece,
        modern::{self, Field},
    },
    refuse,
};

use crate::{options::Common, output};

/// Eight pieces already have about a hundred billion leaves.
const MAX_DEPTH: usize = 8;

#[derive(Args)]
pub struct Options {
    /// The pieces, such as IOLJ. They are played in turn from an empty board, with no hold
    queue: String,
}

pub fn run(options: &Options, common: &Common) -> Result<String> {
    let queue = Piece::parse_queue(&options.queue)?;
    if queue.len() > MAX_DEPTH {
        refuse!("perft takes at most {MAX_DEPTH} pieces, not {}", queue.len());
    }
    let rules = common.record(&[])?.setup.rules;
    let leaves = match rules.is_modern() {
        true => modern::perft(&Field::default(), &queue, rules.ruleset),
        false => drops(Board::empty(rules.rows), &queue, rules.clearing),
    };
    Ok(if common.json {
        output::json(&serde_json::json!({ "leaves": leaves }))
    } else {
        output::whole(leaves)
    })
}

fn drops(board: Board, queue: &[Piece], clearing: bool) -> u64 {
    let Some((&piece, rest)) = queue.split_first() else { return 1 };
    let leaves = |placement| {
        let mut next = board;
        next.place(placement, clearing);
        drops(next, rest, clearing)
    };
    board.placements(piece).map(leaves).sum()
}
