//! Par for a sabotage attempt: the pieces that an agent lasts when the risk network chooses the trouble.

use super::{Session, attempt::is_affordable, sabotage::highest_paintable};
use crate::{
    Result,
    eval::{first_best, network::Network, shipped, worst::worst_piece},
    game::{Ending, Trouble, WIDTH},
    record::{Record, TurnState},
};

/// A game against a saboteur that uses each tool as soon as the rations allow, in the way that leaves the most risk.
pub struct ParRun {
    session: Session,
    /// The turns that have had their trouble.
    turns_done: u64,
}

impl ParRun {
    /// An agent that lasts this many pieces has no par.
    pub const CAP: u64 = 1000;

    /// Starts a record's game again from its first piece, without its sabotage.
    pub fn start(record: &Record) -> Result<Self> {
        shipped::check_risk()?;
        Ok(Self { session: Session::open(&record.setup.clone().into())?, turns_done: 0 })
    }

    /// The game so far.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The pieces that the agent lasted, if it has lost.
    pub fn par(&self) -> Option<u64> {
        let timeline = self.session.timeline();
        (timeline.ending() == Some(Ending::Lost)).then(|| timeline.pieces())
    }

    /// Plays until the game ends or reaches [`Self::CAP`], and returns true; or until `pause` says so.
    pub fn advance(&mut self, pause: &mut impl FnMut() -> bool) -> Result<bool> {
        loop {
            let pieces = self.session.timeline().pieces();
            if pieces == Self::CAP || self.session.timeline().ending().is_some() {
                return Ok(true);
            }
            if self.turns_done == pieces {
                self.make_trouble(pieces)?;
                self.turns_done += 1;
            }
            if !self.session.advance(pieces + 1, pause) || pause() {
                return Ok(false);
            }
        }
    }

    fn make_trouble(&mut self, pieces: u64) -> Result<()> {
        let is_ready = |session: &Session, trouble| {
            session.timeline().ending().is_none() && is_affordable(&session.sabotage, pieces, trouble)
        };
        while is_ready(&self.session, Trouble::Garbage(1)) {
            self.session.sabotage(pieces, Trouble::Garbage(1))?;
        }
        while is_ready(&self.session, Trouble::Toggle([0, 0])) {
            self.session.sabotage(pieces, worst_toggle(self.session.timeline().now()))?;
        }
        let deal = Trouble::Deal(worst_piece(self.session.game().state()));
        if is_ready(&self.session, deal) {
            self.session.sabotage(pieces, deal)?;
        }
        Ok(())
    }
}

/// Of the cells that a visitor may paint, the one that leaves the most risk.
fn worst_toggle(now: &TurnState) -> Trouble {
    let (network, rows) = (Network::shipped(), Trouble::rows_of(&now.game.state().rules));
    let column =
        |x| (0..=highest_paintable(&now.grid, x).min(rows - 1)).map(move |y| Trouble::Toggle([x, y]));
    let toggles: Vec<_> = (0..WIDTH as u8).flat_map(column).collect();
    let risk_after = |&trouble| {
        let (mut game, mut grid) = (now.game.clone(), now.grid);
        game.sabotage(trouble, 0, &mut grid);
        network.log_risk(&game.state().board())
    };
    toggles[first_best(toggles.iter().map(risk_after)).unwrap_or(0)]
}
