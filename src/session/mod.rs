//! One game being watched: what the page's element and `stacklab play` both run.

#[cfg(feature = "modern")]
mod attempt;
mod inspection;
#[cfg(feature = "modern")]
mod par;
#[cfg(feature = "lab")]
mod position_setup;
mod sabotage;
#[cfg(feature = "modern")]
mod search_replay;
mod view;

use std::sync::Arc;

#[cfg(feature = "lab")]
pub use self::position_setup::PositionSetup;
#[cfg(feature = "modern")]
pub use self::{
    attempt::{SabotageAttempt, Stock},
    par::ParRun,
    search_replay::SearchReplay,
};
pub use self::{
    inspection::{Highlight, Inspection},
    view::WatchedView,
};
use crate::{
    Result,
    agents::{AgentSpec, Player, SearchStatus},
    game::{Game, Move, Snapshot, modern::Spin},
    record::{MoveEffect, Record, Sabotage, Timeline, TracedMove},
    refuse,
};

/// How many past moves can be gone back to.
pub const HISTORY: usize = 1024;
/// How far a session may run ahead of the turn on show without losing any of that turn's [`HISTORY`].
pub const RUN_AHEAD: usize = 256;
/// Every turn that can be looked at, the present one included.
const TURNS_KEPT: usize = HISTORY + RUN_AHEAD + 1;
/// The most moves in a trace.
pub const MAX_TRACE: u64 = 1_000_000;

/// A timeline, and the agent that plays it.
pub struct Session {
    timeline: Timeline,
    /// The present agent, [for the game](AgentSpec::for_one_game) since the handover.
    agent: AgentSpec,
    player: Player,
    /// The turn since which the present agent has played, unless that is the first.
    handover: Option<Snapshot>,
    /// Every change of the game, those of later turns included.
    sabotage: Sabotage,
    /// The first of them that painted above the stack, which no fair attempt does.
    first_cell_in_air: Option<usize>,
    trace: Option<Vec<TracedMove>>,
}

impl Session {
    /// Takes a game up where its record ends.
    pub fn open(record: &Record) -> Result<Self> {
        let mut timeline = Timeline::open(record, HISTORY + RUN_AHEAD)?;
        timeline.now().agent.check_models()?;
        // A snapshot does not say that its piece has no room.
        if record.from.is_some() && timeline.has_no_room() {
            timeline.lose();
        }
        timeline.now.game.fill_hold_unseen();
        let agent = timeline.now.agent.for_one_game(TURNS_KEPT);
        let player = Player::new(&agent, timeline.setup().seed);
        let (handover, sabotage) = (timeline.now.snapshot(), record.sabotage.clone());
        let mut session =
            Self { timeline, agent, player, handover, sabotage, first_cell_in_air: None, trace: None };
        if record.from.is_some() && record.moves.0.is_empty() {
            session.repeat_deals();
        } else {
            session.repeat_sabotage();
        }
        if session.handover.is_some() {
            session.handover = session.timeline.now.snapshot();
        }
        Ok(session)
    }

    /// The record that leads to the present turn. It starts where the present agent took over, so it is as short
    /// after a million pieces as after ten.
    pub fn record(&self) -> Record {
        Record { from: self.handover.clone(), sabotage: self.sabotage.clone(), ..self.timeline.record(0) }
    }

    /// Lists every move from now on in the [`Report`], for a game of at most `cap` pieces.
    /// Returns the cap, which is [`MAX_TRACE`] if none is given.
    pub fn trace(&mut self, cap: Option<u64>) -> Result<u64> {
        let first = self.timeline.earliest();
        if cap > Some(first + MAX_TRACE) {
            refuse!(
                "trace_too_long",
                "a trace holds at most {max} moves; lower the cap on pieces",
                MAX_TRACE
            );
        }
        self.trace = Some(Vec::new());
        Ok(cap.unwrap_or(first + MAX_TRACE))
    }

    /// What the agent's risk network fears on the present board.
    #[cfg(feature = "modern")]
    pub fn risk_map(&self) -> Result<crate::eval::network::risk_map::RiskMap> {
        crate::eval::shipped::check_risk()?;
        Ok(crate::eval::network::risk_map::RiskMap::new(&self.agent.network(), &self.game().state().board()))
    }

    /// Lets another agent play on, unless its goal is for another game. A search under way is dropped.
    pub fn set_agent(&mut self, agent: &AgentSpec) -> Result<()> {
        let agent = agent.in_game(&self.timeline.rules())?;
        agent.check_models()?;
        self.timeline.now.agent = Arc::new(agent);
        self.hand_over();
        Ok(())
    }

    /// Lets the present agent begin at the present turn, as it would in a session that was opened there.
    fn hand_over(&mut self) {
        self.start_agent();
        self.handover = self.timeline.now.snapshot();
    }

    fn start_agent(&mut self) {
        self.agent = self.timeline.now.agent.for_one_game(TURNS_KEPT);
        self.player = Player::new(&self.agent, self.timeline.setup().seed);
    }

    fn is_before_handover(&self, pieces: u64) -> bool {
        self.handover.as_ref().is_some_and(|handover| handover.totals.pieces > pieces)
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.timeline.now.game
    }

    /// The game with its past.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// Plays until `target` pieces are placed or the game ends, and returns true; or until `pause`, asked
    /// after each move and iteration, says so, and returns false.
    pub fn advance(&mut self, target: u64, pause: &mut impl FnMut() -> bool) -> bool {
        while self.timeline.pieces() < target && self.timeline.ending().is_none() {
            match self.timeline.ask(&mut self.player, pause) {
                SearchStatus::Paused => return false,
                SearchStatus::Play(play) => self.play(play),
                SearchStatus::Lost => self.timeline.lose(),
                SearchStatus::OutOfPieces => break,
            }
            if self.timeline.pieces() < target && pause() {
                return self.timeline.ending().is_some();
            }
        }
        true
    }

    /// Goes back to the turn after `pieces` pieces, keeping the present agent.
    pub fn rewind(&mut self, pieces: u64) -> Result<()> {
        self.timeline.rewind(pieces)?;
        self.player.reset(self.timeline.setup().seed);
        if self.is_before_handover(pieces) {
            self.hand_over();
        }
        Ok(())
    }

    /// Starts the present agent's decision on the turn after `pieces` pieces.
    pub fn inspect(&self, pieces: u64) -> Result<Inspection> {
        let turn_state = self.timeline.turn_state(pieces)?;
        let Some(turn) = turn_state.game.turn() else {
            refuse!("no_move_without_queue", "the queue has run out, so there is no move")
        };
        let agent = if self.is_before_handover(pieces) { &*self.timeline.now.agent } else { &self.agent };
        Ok(Inspection::new(agent, self.timeline.setup().seed, turn, turn_state.grid))
    }

    /// Plays a legal move that is not the agent's choice, with a spin that it can arrive with.
    pub fn play_given(&mut self, play: Move, spin: Spin) {
        self.add_to_trace(play, Some(spin));
        self.timeline.play_by_hand(play, spin);
        self.player.reset(self.timeline.setup().seed);
        self.timeline.now.game.fill_hold_unseen();
        self.repeat_sabotage();
        self.handover = self.timeline.now.snapshot();
    }

    /// Ends the game with a loss.
    pub fn lose(&mut self) {
        self.timeline.lose();
    }

    /// With no `spin`, the piece arrives with the best that it can.
    #[inline]
    fn add_to_trace(&mut self, play: Move, spin: Option<Spin>) {
        if let Some(trace) = &mut self.trace {
            let turn = self.timeline.now.game.state();
            let effect = MoveEffect::new(turn, play, spin.unwrap_or_else(|| turn.best_spin(play.placement)));
            trace.push(TracedMove { piece: play.placement.piece, cells: play.placement.cells(), effect });
        }
    }

    #[inline]
    fn play(&mut self, play: Move) {
        self.add_to_trace(play, None);
        self.timeline.play(play);
        self.timeline.now.game.fill_hold_unseen();
        self.repeat_sabotage();
    }
}
