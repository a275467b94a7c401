//! Sabotage as a game: a visitor has rationed tools, and tries to end the agent's game in few pieces.

use serde::Serialize;

use super::{Session, sabotage::highest_paintable};
use crate::{
    Result,
    game::{Ending, Trouble},
    record::Sabotage,
};

/// How often a tool can be used.
#[derive(Clone, Copy)]
struct Ration {
    /// The uses that can be saved up. An attempt begins with this many.
    most: u64,
    /// The pieces that earn one more.
    pieces: u64,
}

/// Of dealing a piece, sending a row and painting a cell.
const RATIONS: [Ration; 3] =
    [Ration { most: 3, pieces: 3 }, Ration { most: 4, pieces: 8 }, Ration { most: 2, pieces: 6 }];

/// The tool that makes a change, and the uses that it takes.
fn cost(trouble: Trouble) -> (usize, u64) {
    match trouble {
        Trouble::Deal(_) => (0, 1),
        Trouble::Garbage(rows) => (1, rows.into()),
        Trouble::Toggle(_) => (2, 1),
    }
}

/// What is left of one tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Stock {
    /// The uses at hand.
    pub uses: u64,
    /// The most that can be saved up.
    pub most: u64,
    /// The pieces that earn one more.
    pub pieces_per_use: u64,
}

/// What is left of each tool after the changes until the turn after `pieces` pieces. There is nothing if they took
/// more than the rations.
pub(super) fn stocks(sabotage: &Sabotage, pieces: u64) -> Option<[Stock; 3]> {
    // A tool's credit is counted in pieces, so that part of a use is not lost.
    let mut credits = RATIONS.map(|ration| ration.most * ration.pieces);
    let mut counted = 0;
    let changes = sabotage.all().iter().take_while(|&&(turn, _)| turn <= pieces);
    for (turn, (tool, uses)) in
        changes.map(|&(turn, trouble)| (turn, cost(trouble))).chain([(pieces, (0, 0))])
    {
        for (credit, ration) in credits.iter_mut().zip(RATIONS) {
            *credit = credit.saturating_add(turn - counted).min(ration.most * ration.pieces);
        }
        counted = turn;
        credits[tool] = credits[tool].checked_sub(uses * RATIONS[tool].pieces)?;
    }
    Some(std::array::from_fn(|tool| {
        let Ration { most, pieces } = RATIONS[tool];
        Stock { uses: credits[tool] / pieces, most, pieces_per_use: pieces }
    }))
}

/// Whether the rations allow a change at the turn after `pieces` pieces.
pub(super) fn is_affordable(sabotage: &Sabotage, pieces: u64, trouble: Trouble) -> bool {
    let (tool, uses) = cost(trouble);
    // The script API has no rations. Once it has gone past them, the game is no attempt and the tools are free.
    stocks(sabotage, pieces).is_none_or(|stocks| stocks[tool].uses >= uses)
}

/// How a visitor's attempt stands at a turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct SabotageAttempt {
    /// The pieces that the agent has placed since the first change, if there has been one.
    pub pieces: Option<u64>,
    /// What is left for dealing, sending garbage and painting, unless the changes took more than the rations.
    pub stocks: Option<[Stock; 3]>,
    /// Whether the changes kept to the rules of an attempt, and the present agent met them all.
    pub is_fair: bool,
    /// Once the game is lost, the `from` setting that replays the attempt. The first turn needs none.
    pub replay_from: Option<String>,
}

impl Session {
    /// The attempt at the turn after `pieces` pieces.
    pub(super) fn attempt(&self, pieces: u64) -> SabotageAttempt {
        let first = self.sabotage.all().first().map(|&(turn, _)| turn).filter(|&turn| turn <= pieces);
        let stocks = stocks(&self.sabotage, pieces);
        let is_lost = pieces == self.timeline.pieces() && self.timeline.ending() == Some(Ending::Lost);
        let start = first.filter(|_| is_lost).and_then(|first| {
            let before = first.checked_sub(1).filter(|&before| !self.is_before_handover(before));
            match before.and_then(|before| self.timeline.turn_state(before).ok()) {
                Some(turn_state) => turn_state.snapshot(),
                None => self.handover.clone(),
            }
        });
        SabotageAttempt {
            pieces: first.map(|first| pieces - first),
            stocks,
            is_fair: stocks.is_some()
                && self.first_cell_in_air.is_none()
                && first.is_none_or(|first| !self.is_before_handover(first)),
            replay_from: start.map(|snapshot| snapshot.to_string()),
        }
    }

    /// Like [`Self::sabotage`], but within the rations. A cell above the stack comes down to it. Returns false, having
    /// changed nothing, if the tool is used up.
    pub fn sabotage_on_rations(&mut self, pieces: u64, mut trouble: Trouble) -> Result<bool> {
        trouble.check(&self.timeline.rules())?;
        if let Trouble::Toggle([x, y]) = trouble {
            trouble =
                Trouble::Toggle([x, y.min(highest_paintable(&self.timeline.turn_state(pieces)?.grid, x))]);
        }
        let is_affordable = is_affordable(&self.sabotage, pieces, trouble);
        if is_affordable {
            self.sabotage(pieces, trouble)?;
        }
        Ok(is_affordable)
    }
}
