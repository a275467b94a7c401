//! Games that a person plays, with a coach and a rival.

mod agent_moves;
mod best;
pub mod coach;
mod effort;
mod finesse;
mod handling;
mod human_match;
mod pace;
mod race;
mod steering;
mod turn_record;
mod view;
mod wasted_keys;

use std::ops::Range;

use self::steering::Steering;
pub use self::{
    agent_moves::AgentMoves,
    best::{Attempt, Measure},
    effort::{Effort, Rates},
    finesse::{Press, fewest_press_count},
    handling::{Action, Handling},
    human_match::{HumanMatch, HumanMatchView},
    race::{RACE_LINES, Race, RaceProgress, RaceResult, RaceView},
    turn_record::{MAX_REVIEWED, TurnRecord},
    view::PracticeView,
    wasted_keys::WastedKeys,
};
use crate::{
    Result,
    game::{
        Ending, Falling, Game, Goal, Mode, Move, Snapshot, Start,
        modern::{Spin, Steered},
    },
    record::{GameView, Record, Timeline},
};

/// How many pieces can be taken back.
const MAX_UNDO: usize = 10_000;
/// The most time that one tick may stand for, so that a stall does not drop a piece unseen.
const MAX_TICK_MS: f64 = 100.0;

/// A game under a person's control. Time comes from the caller, so it is as repeatable as any other.
pub struct Practice {
    /// The game's history. It ends at the start of the present turn, before any hold.
    timeline: Timeline,
    /// The present turn, after any hold.
    game: Game,
    /// The cached view of that turn, which is too slow to compute for every frame.
    shown: GameView,
    /// The turn at which the person took the game over, unless that is the first.
    origin: Option<Snapshot>,
    /// Whether the game ends at [`RACE_LINES`].
    is_sprint: bool,
    steering: Steering,
    effort: Effort,
    /// Whether the person has played all of the game here, from an empty board and with no help.
    is_unaided: bool,
    agent_moves: AgentMoves,
    wasted_keys: WastedKeys,
}

impl Practice {
    /// Continues a game where its record ends. The record's moves can be undone.
    pub fn open(record: &Record, handling: Handling) -> Result<Self> {
        let timeline = Timeline::open(record, MAX_UNDO)?;
        let mut practice = Self {
            game: timeline.now().game.clone(),
            shown: timeline.view(timeline.pieces())?,
            timeline,
            origin: record.from.clone(),
            is_sprint: false,
            steering: Steering::new(handling),
            effort: Effort::default(),
            is_unaided: record.from.is_none()
                && record.moves.0.is_empty()
                && record.setup.start == Start::default(),
            agent_moves: AgentMoves::default(),
            wasted_keys: WastedKeys::default(),
        };
        practice.begin_turn();
        Ok(practice)
    }

    /// The turn at which the person took the game over, unless that is the first. Levels count from it.
    pub fn origin(&self) -> Option<&Snapshot> {
        self.origin.as_ref()
    }

    /// Says where the person took over, if that was before the record's snapshot.
    pub fn set_origin(&mut self, origin: Option<Snapshot>) {
        self.origin = origin;
    }

    /// Changes the gravity and the key repeat.
    pub fn set_handling(&mut self, handling: Handling) {
        let keeps_gravity = handling.level_after(0) == self.steering.handling.level_after(0);
        self.is_unaided &= keeps_gravity || self.timeline.pieces() == 0;
        self.steering.handling = handling;
    }

    /// Ends the game once the person has cleared [`RACE_LINES`].
    pub fn make_sprint(&mut self) {
        self.is_sprint = true;
        self.spawn();
    }

    /// The time and the keys that the game had taken when this turn began.
    pub fn effort(&self) -> Effort {
        self.effort.settled()
    }

    /// Restores the time and the keys of a saved game.
    pub fn resume_effort(&mut self, effort: Effort) {
        self.effort = effort;
        self.note_help();
    }

    /// The moves that an agent played for the person.
    pub fn agent_moves(&self) -> &AgentMoves {
        &self.agent_moves
    }

    /// Says which of the record's moves an agent played, as [`AgentMoves`] spells them.
    pub fn set_agent_moves(&mut self, text: &str) -> Result<()> {
        self.agent_moves = AgentMoves::parse(text, self.played())?;
        Ok(())
    }

    /// The moves that took more key presses than they needed.
    pub fn wasted_keys(&self) -> &WastedKeys {
        &self.wasted_keys
    }

    /// Says which of the record's moves wasted keys, as [`WastedKeys`] spells them.
    pub fn set_wasted_keys(&mut self, text: &str) -> Result<()> {
        self.wasted_keys = WastedKeys::parse(text, self.played())?;
        Ok(())
    }

    /// The moves that are kept, each by the pieces placed before it.
    fn played(&self) -> Range<u64> {
        self.timeline.earliest()..self.timeline.pieces() + u64::from(self.timeline.losing_move().is_some())
    }

    /// The turns that the person played, for a review; see [`TurnRecord::list`].
    pub fn own_turns(&self, goal: Goal) -> Vec<TurnRecord> {
        let mut turns = TurnRecord::list(&self.timeline, goal);
        turns.retain(|turn| !self.agent_moves.contains(turn.number));
        turns.into_iter().map(|turn| self.with_wasted_keys(turn)).collect()
    }

    /// The turn of the move made after `pieces` pieces, if it is kept.
    pub fn turn_of_move(&self, pieces: u64, goal: Goal) -> Option<TurnRecord> {
        TurnRecord::of_move(&self.timeline, pieces, goal).map(|turn| self.with_wasted_keys(turn))
    }

    fn with_wasted_keys(&self, turn: TurnRecord) -> TurnRecord {
        TurnRecord { wasted_keys: self.wasted_keys.of_move(turn.number), ..turn }
    }

    /// Takes note of help, such as a hint, after which the game is no personal best.
    pub fn note_help(&mut self) {
        self.is_unaided = false;
    }

    /// Whether there is no piece to play: the game or its sprint is over.
    pub fn has_ended(&self) -> bool {
        self.steering.piece().is_none()
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game's history. A hold is added to it only with the move that follows.
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// A key goes down or comes up.
    pub fn key(&mut self, action: Action, is_down: bool) {
        if is_down { self.press(action) } else { self.release(action) }
    }

    /// A key goes down. It acts at once, so keys act in the order in which they were pressed.
    pub fn press(&mut self, action: Action) {
        if let Some(locked) = self.steering.press(action, self.game.state()) {
            self.lock(locked);
        } else if action == Action::Hold && !self.has_ended() {
            self.hold();
        }
    }

    /// A key comes up.
    pub fn release(&mut self, action: Action) {
        self.steering.release(action);
    }

    /// Lets time pass: held keys repeat, the piece falls, and one that has rested long enough locks.
    pub fn tick(&mut self, milliseconds: f64) {
        self.wait(milliseconds);
        if let Some(locked) = self.steering.tick(tick_length(milliseconds), self.level(), self.game.state()) {
            self.lock(locked);
        }
    }

    /// Lets time pass on the clock alone, as it does while an agent plays.
    pub fn wait(&mut self, milliseconds: f64) {
        if !self.has_ended() {
            self.effort.pass(milliseconds);
        }
    }

    /// Plays one of the turn's legal moves for the person, or with none resigns.
    pub fn play_for(&mut self, play: Option<Move>) {
        let Some(&turn) = self.steering.piece().and(self.game.turn()) else { return };
        self.note_help();
        let moves = turn.moves();
        let chosen = moves.iter().find(|(legal, _)| Some(*legal) == play);
        if chosen.is_none() && !moves.is_empty() {
            self.timeline.lose();
            return self.begin_turn();
        }
        self.agent_moves.insert(self.timeline.pieces());
        if let Some(&(play, spin)) = chosen {
            return self.commit(play, spin, 0);
        }
        // With no room for the piece it locks above the top, so that the record shows the loss.
        let placement =
            Falling::spawn(turn.hand.piece, turn.rules.rows, turn.rules.ruleset).dropped(&turn).placement();
        self.commit(Move { placement, hold: false }, Spin::None, 0);
    }

    /// The turn that Undo goes back to: this one if it has held or made a losing move, and otherwise the one before.
    pub fn undo_target(&self) -> Option<u64> {
        let pieces = self.timeline.pieces();
        // A modern game is lost only once the piece that did it is placed.
        if self.has_held()
            || (self.timeline.ending() == Some(Ending::Lost) && !self.timeline.rules().is_modern())
        {
            return Some(pieces);
        }
        (pieces > self.timeline.earliest()).then(|| pieces - 1)
    }

    /// Goes back to the start of the turn after `pieces` pieces, with hold, queue and generator as they were.
    pub fn rewind(&mut self, pieces: u64) -> Result<()> {
        self.timeline.rewind(pieces)?;
        self.note_help();
        self.agent_moves.forget_from(pieces);
        self.wasted_keys.forget_from(pieces);
        self.begin_turn();
        Ok(())
    }

    /// The present turn, after any hold, for an agent or the coach, unless the game has ended.
    pub fn turn_record(&self, goal: Goal) -> Option<TurnRecord> {
        self.steering.piece()?;
        let mut turn_state = self.timeline.now().clone();
        turn_state.game = self.game.clone();
        Some(TurnRecord::new(&self.timeline, &turn_state, goal, None))
    }

    /// Whether the person has held in this turn. A turn that is taken over may begin with its hold spent.
    fn has_held(&self) -> bool {
        let is_spent = |game: &Game| game.turn().is_some_and(|turn| turn.hand.hold_used);
        is_spent(&self.game) && !is_spent(&self.timeline.now().game)
    }

    /// The lines cleared since the person took over.
    fn own_lines(&self) -> u64 {
        let inherited = self.origin.as_ref().map_or(0, |origin| origin.totals.lines);
        self.game.totals().lines.saturating_sub(inherited)
    }

    fn has_sprinted(&self) -> bool {
        self.is_sprint && self.own_lines() >= RACE_LINES
    }

    fn level(&self) -> u32 {
        // In a match the AI has no gravity, so the person's must not grow.
        let is_match = self.timeline.rules().mode == Mode::Versus;
        self.steering.handling.level_after(if is_match { 0 } else { self.own_lines() })
    }

    fn begin_turn(&mut self) {
        self.game = self.timeline.now().game.clone();
        let is_blocked = self.game.turn().is_some_and(|turn| turn.spawn(turn.hand.piece).is_none());
        if is_blocked && !self.has_sprinted() {
            self.timeline.lose();
        }
        self.shown = self.timeline.view(self.timeline.pieces()).expect("the present turn is kept");
        self.steering.forget_presses();
        self.spawn();
    }

    fn spawn(&mut self) {
        let turn = self.game.turn().filter(|_| self.timeline.ending().is_none() && !self.has_sprinted());
        self.steering.take(turn.and_then(|turn| turn.spawn(turn.hand.piece)));
    }

    /// As for an agent, there is no holding for a piece that has no room to spawn.
    fn hold(&mut self) {
        let mut game = self.game.clone();
        if game.hold() && game.turn().is_none_or(|turn| turn.spawn(turn.hand.piece).is_some()) {
            self.game = game;
            self.spawn();
            self.steering.turn_initially(self.game.state());
        }
    }

    fn lock(&mut self, Steered { falling, spin }: Steered) {
        let placement = falling.placement();
        let fewest = self.game.stack().and_then(|_| fewest_press_count(self.game.state(), placement, spin));
        let wasted = fewest.map_or(0, |fewest| self.steering.presses().saturating_sub(fewest));
        self.wasted_keys.insert(self.timeline.pieces(), wasted);
        self.commit(Move { placement, hold: false }, spin, wasted);
        if self.steering.wants_initial_hold() && !self.has_ended() {
            self.hold();
        }
        if !self.has_held() {
            self.steering.turn_initially(self.game.state());
        }
    }

    fn commit(&mut self, play: Move, spin: Spin, wasted_keys: u32) {
        self.timeline.play_by_hand(Move { hold: play.hold || self.has_held(), ..play }, spin);
        let attack = self.timeline.now().game.last_lock().clear.attack();
        self.effort.count_piece(attack, wasted_keys);
        self.begin_turn();
    }
}

/// The time that a tick stands for.
fn tick_length(milliseconds: f64) -> f64 {
    if milliseconds > 0.0 { milliseconds.min(MAX_TICK_MS) } else { 0.0 }
}
