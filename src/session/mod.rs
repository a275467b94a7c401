//! One game being watched: what the page's element and `stacklab play` both run.

mod frame;
mod inspection;
mod setup;

use std::{collections::VecDeque, sync::Arc};

pub use self::{
    frame::{Frame, Landing, Report, TracedMove},
    inspection::{Highlight, Inspection},
    setup::Setup,
};
use crate::{
    Result, Seed,
    agents::{AgentSpec, Player, Thought},
    eval::network::Network,
    game::{Game, Grid, Move},
    refuse,
};

/// How many past moves are kept, so that memory stays flat in a game that runs all night.
pub const HISTORY: usize = 1024;
/// The most moves in a trace.
pub const MAX_TRACE: u64 = 1_000_000;

/// A turn, as it stood before its move. That is enough to repeat the decision, so none is stored.
#[derive(Clone)]
struct Moment {
    game: Game,
    grid: Grid,
    agent: Arc<AgentSpec>,
}

/// A game, its player and its recent past.
pub struct Session {
    now: Moment,
    past: VecDeque<(Moment, Move)>,
    seed: Seed,
    player: Player,
    over: bool,
    trace: Option<Vec<TracedMove>>,
}

impl Session {
    /// Sets the game up.
    pub fn new(setup: &Setup) -> Result<Self> {
        let mut game = Game::from_start(setup.rules, setup.seed, &setup.start)?;
        Player::fill_hold(&mut game);
        Ok(Self {
            now: Moment { game, grid: setup.start.grid, agent: Arc::new(setup.agent.clone()) },
            past: VecDeque::new(),
            seed: setup.seed,
            player: Player::new(&setup.agent, setup.seed),
            over: false,
            trace: None,
        })
    }

    /// Lists every move from now on in the [`Report`], for a game of at most `cap` pieces.
    /// Returns the cap, which is [`MAX_TRACE`] if none is given.
    pub fn trace(&mut self, cap: Option<u64>) -> Result<u64> {
        if cap > Some(MAX_TRACE) {
            refuse!("a trace holds at most {MAX_TRACE} moves; lower the cap on pieces");
        }
        self.trace = Some(Vec::new());
        Ok(cap.unwrap_or(MAX_TRACE))
    }

    /// Lets another agent play on. A search under way is dropped.
    pub fn set_agent(&mut self, agent: AgentSpec) {
        self.player = Player::new(&agent, self.seed);
        self.now.agent = Arc::new(agent);
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.now.game
    }

    /// Plays until `target` pieces are placed or the game ends, and returns true; or until `pause`, asked
    /// after each move and iteration, says so, and returns false.
    pub fn advance(&mut self, target: u64, pause: &mut impl FnMut() -> bool) -> bool {
        while self.pieces() < target && !self.over {
            match self.player.think(&mut self.now.game, pause) {
                Thought::Paused => return false,
                Thought::Play(play) => self.play(play),
                Thought::Lost => self.over = true,
                Thought::OutOfPieces => break,
            }
            if self.pieces() < target && pause() {
                return self.over;
            }
        }
        true
    }

    /// Goes back to the turn after `pieces` pieces, keeping the present agent.
    pub fn rewind(&mut self, pieces: u64) -> Result<()> {
        let moment = Moment { agent: self.now.agent.clone(), ..self.moment(pieces)?.clone() };
        self.past.truncate((pieces - self.earliest()) as usize);
        (self.now, self.over) = (moment, false);
        self.player.reset(self.seed);
        Ok(())
    }

    /// Starts to repeat the decision made after `pieces` pieces: by the agent that made it or, if `afresh`,
    /// by the present one.
    pub fn inspect(&self, pieces: u64, afresh: bool) -> Result<Inspection> {
        let moment = self.moment(pieces)?;
        let Some(turn) = moment.game.turn() else { refuse!("the queue has run out, so there is no move") };
        let agent = if afresh { &self.now.agent } else { &moment.agent };
        Ok(Inspection::new(agent, self.seed, *turn, moment.grid, pieces))
    }

    /// The danger of each of the last `count` boards, oldest first.
    pub fn dangers(&self, count: usize) -> Vec<f32> {
        let network = Network::shipped();
        let moments = self.past.iter().map(|(moment, _)| moment).chain([&self.now]);
        let recent = moments.skip((self.past.len() + 1).saturating_sub(count));
        recent.map(|moment| network.danger(&moment.game.position().board)).collect()
    }

    fn pieces(&self) -> u64 {
        self.now.game.totals().pieces
    }

    fn earliest(&self) -> u64 {
        self.pieces() - self.past.len() as u64
    }

    fn moment(&self, pieces: u64) -> Result<&Moment> {
        if !(self.earliest()..=self.pieces()).contains(&pieces) {
            refuse!("move {pieces} is not among those kept, {} to {}", self.earliest(), self.pieces());
        }
        Ok(self.past.get((pieces - self.earliest()) as usize).map_or(&self.now, |(moment, _)| moment))
    }

    #[inline]
    fn play(&mut self, play: Move) {
        if self.past.len() == HISTORY {
            self.past.pop_front();
        }
        self.past.push_back((self.now.clone(), play));
        if let Some(trace) = &mut self.trace {
            trace.push(TracedMove { piece: play.placement.piece, cells: play.placement.cells() });
        }
        let cleared = self.now.game.play(play);
        self.now.grid.place(play.placement, cleared);
        Player::fill_hold(&mut self.now.game);
    }
}
