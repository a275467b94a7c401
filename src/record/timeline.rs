//! A record in play: the present turn, and the recent ones that can be gone back to.

use std::{collections::VecDeque, sync::Arc};

use super::{Moves, Record, Setup};
use crate::{
    Result,
    agents::{AgentSpec, Player, SearchStatus},
    eval::worst::{check_dealer, deal_worst},
    game::{
        Ending, Game, Grid, Move, Rules, Snapshot, Trouble, Turn,
        modern::{Spin, Stack},
    },
    refuse,
};

/// A turn, as it stood before its move. That is enough to repeat the decision, so none is stored.
#[derive(Clone, Debug)]
pub struct TurnState {
    /// The game.
    pub game: Game,
    /// Whether the game can differ from its set-up even before any move: it began at a snapshot, or was sabotaged.
    is_taken_up: bool,
    /// The picture of its board.
    pub grid: Grid,
    /// The agent that played or coached it.
    pub agent: Arc<AgentSpec>,
    /// The moves to the perfect clear that the agent began or went on with here, if it did.
    #[cfg(feature = "modern")]
    pub perfect_clear: Vec<Move>,
}

impl TurnState {
    fn first(record: &Record) -> Result<Self> {
        let Setup { agent, seed, rules, start } = &record.setup;
        let mut game = Game::from_start(*rules, *seed, start)?;
        let agent = Arc::new(agent.in_game(rules)?);
        if let Some(snapshot) = &record.from {
            game =
                Game::from_snapshot(*rules, *seed, start, snapshot).map_err(|error| error.within("from"))?;
        }
        check_dealer(rules)?;
        deal_worst(&mut game);
        if record.is_second_side {
            game.use_second_garbage_stream();
        }
        let mut grid = record.from.as_ref().map_or(start.grid, |snapshot| snapshot.grid);
        game.last_lock().risen.iter().for_each(|hole| grid.rise(hole));
        Ok(Self {
            game,
            is_taken_up: record.from.is_some(),
            grid,
            agent,
            #[cfg(feature = "modern")]
            perfect_clear: Vec::new(),
        })
    }

    /// What a record needs to start from this turn: nothing, if it is the first.
    pub fn snapshot(&self) -> Option<Snapshot> {
        let has_past = self.is_taken_up
            || self.game.totals().pieces > 0
            || self.game.stack().is_some_and(Stack::has_hidden_state);
        has_past.then(|| self.game.snapshot(self.grid))
    }
}

/// A game with its recent past, whoever plays it.
#[derive(Clone, Debug)]
pub struct Timeline {
    is_second_side: bool,
    setup: Setup,
    pub(crate) now: TurnState,
    past: VecDeque<(TurnState, Move)>,
    /// How many past moves are kept, so that memory stays flat in a game that runs all night.
    kept: usize,
    is_lost: bool,
    /// A person can lose by a move, where an agent loses for want of one.
    losing_move: Option<Move>,
}

impl Timeline {
    /// Plays a record up to its last move. The last `kept` moves can always be gone back to.
    pub fn open(record: &Record, kept: usize) -> Result<Self> {
        let mut timeline = Self {
            is_second_side: record.is_second_side,
            setup: record.setup.clone(),
            now: TurnState::first(record)?,
            past: VecDeque::new(),
            kept,
            is_lost: false,
            losing_move: None,
        };
        for (number, &(play, spin)) in (1..).zip(&record.moves.0) {
            if !timeline.allows(play, spin) {
                refuse!(
                    "recorded_move_not_playable",
                    "moves: move {number} cannot be played in this game",
                    number
                );
            }
            timeline.play_by_hand(play, spin);
        }
        Ok(timeline)
    }

    /// The record of the present turn: a snapshot, and up to `most_moves` moves that led here from it.
    pub fn record(&self, most_moves: usize) -> Record {
        let listed = self.past.range(self.past.len().saturating_sub(most_moves)..);
        let first = listed.clone().next().map_or(&self.now, |(turn_state, _)| turn_state);
        let results = listed.clone().skip(1).map(|(turn_state, _)| turn_state).chain([&self.now]);
        let spins = results.map(|after| after.game.last_lock().clear.spin);
        let losing_move = self.losing_move.map(|play| (play, Spin::None));
        Record {
            is_second_side: self.is_second_side,
            setup: Setup { agent: (*self.now.agent).clone(), ..self.setup.clone() },
            from: first.snapshot(),
            moves: Moves(listed.map(|&(_, play)| play).zip(spins).chain(losing_move).collect()),
            ..Record::default()
        }
    }

    /// How the game began.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Its rules.
    pub fn rules(&self) -> Rules {
        self.setup.rules
    }

    /// The present turn.
    pub fn now(&self) -> &TurnState {
        &self.now
    }

    /// The pieces placed before the present turn.
    #[inline]
    pub fn pieces(&self) -> u64 {
        self.now.game.totals().pieces
    }

    /// The pieces placed before the earliest turn that is kept.
    pub fn earliest(&self) -> u64 {
        self.pieces() - self.past.len() as u64
    }

    /// Why the game has ended, if it has.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        self.now.game.ending().or(self.is_lost.then_some(Ending::Lost))
    }

    /// The turn after `pieces` pieces.
    pub fn turn_state(&self, pieces: u64) -> Result<&TurnState> {
        if !(self.earliest()..=self.pieces()).contains(&pieces) {
            refuse!(
                "move_not_kept",
                "move {pieces} is not among those kept, {first} to {last}",
                pieces,
                self.earliest(),
                self.pieces()
            );
        }
        Ok(self.played(pieces).map_or(&self.now, |(turn_state, _)| turn_state))
    }

    /// The turn after `pieces` pieces with its move, if the move has been made and is kept.
    pub fn played(&self, pieces: u64) -> Option<&(TurnState, Move)> {
        self.past.get(usize::try_from(pieces.checked_sub(self.earliest())?).ok()?)
    }

    /// The move that lost a research game, if a person made one. A modern game places even that piece.
    pub fn losing_move(&self) -> Option<Move> {
        self.losing_move
    }

    /// Goes back to the turn after `pieces` pieces, keeping the present agent. Later turns are forgotten.
    pub fn rewind(&mut self, pieces: u64) -> Result<()> {
        let turn_state = TurnState { agent: self.now.agent.clone(), ..self.turn_state(pieces)?.clone() };
        self.past.truncate((pieces - self.earliest()) as usize);
        self.now = turn_state;
        self.is_lost = false;
        self.losing_move = None;
        Ok(())
    }

    /// The present turn, unless the queue has run out.
    pub fn turn(&self) -> Option<&Turn> {
        self.now.game.turn()
    }

    /// Whether the piece in hand has nowhere to go, which loses the game as soon as a move is due.
    pub fn has_no_room(&self) -> bool {
        self.turn().is_some_and(|turn| match turn.stack() {
            Some(_) => turn.spawn(turn.hand.piece).is_none(),
            None => turn.moves().is_empty(),
        })
    }

    /// Has a player work on the present turn; see [`Player::think`].
    #[inline]
    pub fn ask(&mut self, player: &mut Player, pause: &mut impl FnMut() -> bool) -> SearchStatus {
        let status = player.think(&mut self.now.game, pause);
        #[cfg(feature = "modern")]
        if self.setup.rules.is_modern() {
            self.now.perfect_clear = player.perfect_clear();
        }
        status
    }

    /// Adds an opponent's attack to the rows that wait.
    pub fn receive(&mut self, rows: u8) {
        if let Some(stack) = self.now.game.stack_mut() {
            stack.receive(rows, self.setup.rules.ruleset);
        }
    }

    /// Makes a change to the present turn; see [`Game::sabotage`].
    pub fn sabotage(&mut self, trouble: Trouble, index: usize) {
        let TurnState { game, grid, is_taken_up, .. } = &mut self.now;
        game.sabotage(trouble, index, grid);
        *is_taken_up = true;
    }

    /// Plays one of the turn's [moves](Turn::moves).
    #[inline]
    pub fn play(&mut self, play: Move) {
        self.place(play, self.now.game.state().best_spin(play.placement));
    }

    /// Plays a move as a person can: after a hold whose result was out of sight, into a place that no straight
    /// drop reaches, or over the top, which loses. Only a modern game has a use for `spin`.
    pub fn play_by_hand(&mut self, play: Move, spin: Spin) {
        if !self.setup.rules.is_modern() && play.placement.top() > self.setup.rules.rows {
            self.losing_move = Some(play);
            return self.lose();
        }
        self.place(play, spin);
    }

    /// Ends the game with a loss.
    pub fn lose(&mut self) {
        self.is_lost = true;
    }

    #[inline]
    fn place(&mut self, play: Move, spin: Spin) {
        if self.past.len() >= self.kept {
            self.past.pop_front();
        }
        self.past.push_back((self.now.clone(), play));
        #[cfg(feature = "modern")]
        self.now.perfect_clear.clear();
        let lock = self.now.game.play_with_spin(play, spin);
        deal_worst(&mut self.now.game);
        self.now.grid.place(play.placement, lock.cleared);
        lock.risen.iter().for_each(|hole| self.now.grid.rise(hole));
    }

    /// Whether a move from outside is of the right piece, and comes to rest in empty cells.
    pub fn allows(&self, Move { placement, hold }: Move, spin: Spin) -> bool {
        let mut game = self.now.game.clone();
        let spawns = |game: &Game| game.turn().is_some_and(|turn| turn.spawn(turn.hand.piece).is_some());
        self.ending().is_none()
            && spawns(&game)
            && (!hold || (game.hold() && spawns(&game)))
            && game.state().hand.piece == placement.piece
            && game.state().can_lock(placement, spin)
    }
}
