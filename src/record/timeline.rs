//! A record in play: the present turn, and the recent ones that can be gone back to.

use std::{collections::VecDeque, sync::Arc};

use serde::Serialize;

use super::{Moves, Record, Setup};
use crate::{
    Result,
    agents::{AgentSpec, Player, Thought},
    game::{
        Game, Grid, Move, Placement, Ruleset, Snapshot, Start,
        modern::{Matrix, Spin, can_lock},
    },
    refuse,
};

/// Why a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// A piece had no room.
    Lost,
    /// The queue ran out.
    OutOfPieces,
    /// The last garbage row of a race is gone.
    Dug,
}

/// A turn, as it stood before its move. That is enough to repeat the decision, so none is stored.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Moment {
    /// The game. Of a modern one it has the pieces and the totals, but not the board.
    pub game: Game,
    matrix: Option<Box<Matrix>>,
    /// Whether the game began at a snapshot, which can differ from its set-up even before any move.
    is_taken_up: bool,
    /// The picture of its board.
    pub grid: Grid,
    /// The agent that played or coached it.
    pub agent: Arc<AgentSpec>,
}

impl Moment {
    fn first(record: &Record) -> Result<Self> {
        let ruleset = record.ruleset();
        ruleset.check()?;
        let Setup { agent, seed, rules, start } = &record.setup;
        let agent = Arc::new(agent.in_mode(ruleset.mode)?);
        let mut grid = record.from.as_ref().map_or(start.grid, |snapshot| snapshot.grid);
        let dealers = |grid: Grid| if ruleset.is_modern() { Grid::default() } else { grid };
        let start = Start { grid: dealers(start.grid), ..start.clone() };
        let mut game = Game::from_start(*rules, *seed, &start)?;
        let named = |error: crate::Error| error.within("from");
        if let Some(snapshot) = &record.from {
            let snapshot = Snapshot { grid: dealers(snapshot.grid), ..snapshot.clone() };
            game = Game::from_snapshot(*rules, *seed, &start, &snapshot).map_err(named)?;
        }
        let mut matrix = match &record.from {
            _ if !ruleset.is_modern() => None,
            Some(snapshot) => Some(Matrix::from_snapshot(ruleset, *seed, snapshot).map_err(named)?),
            None => Some(Matrix::new(ruleset, *seed, &mut grid)?),
        };
        if let Some(matrix) = &mut matrix {
            matrix.stack.garbage_seed ^= u64::from(record.hole_stream) << 63;
        }
        Ok(Self { game, matrix: matrix.map(Box::new), is_taken_up: record.from.is_some(), grid, agent })
    }

    /// The rest of the game, if it is a modern one.
    #[inline]
    pub fn matrix(&self) -> Option<&Matrix> {
        self.matrix.as_deref().filter(|_| cfg!(feature = "modern"))
    }

    /// The game, for an agent that may hold before it thinks, and its matrix.
    #[inline]
    fn parts(&mut self) -> (&mut Game, Option<&Matrix>) {
        (&mut self.game, self.matrix.as_deref().filter(|_| cfg!(feature = "modern")))
    }

    /// What a record needs to start from this turn: nothing, if it is the first.
    pub fn snapshot(&self) -> Option<Snapshot> {
        let modern = self.matrix().map(Matrix::counts).unwrap_or_default();
        let has_past = self.is_taken_up
            || self.game.totals().pieces > 0
            || self.matrix().is_some_and(Matrix::has_momentum);
        has_past.then(|| Snapshot { modern, ..self.game.snapshot(self.grid) })
    }
}

/// A game with its recent past, whoever plays it.
#[derive(Clone, Debug)]
pub struct Timeline {
    ruleset: Ruleset,
    hole_stream: u8,
    setup: Setup,
    pub(crate) now: Moment,
    past: VecDeque<(Moment, Move)>,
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
            ruleset: record.ruleset(),
            hole_stream: record.hole_stream,
            setup: record.setup.clone(),
            now: Moment::first(record)?,
            past: VecDeque::new(),
            kept,
            is_lost: false,
            losing_move: None,
        };
        for (number, &(play, spin)) in (1..).zip(&record.moves.0) {
            if !timeline.allows(play, spin) {
                refuse!("moves: move {number} cannot be played in this game");
            }
            timeline.play_by_hand(play, spin);
        }
        Ok(timeline)
    }

    /// The record of the present turn: a snapshot, and up to `most_moves` moves that led here from it.
    pub fn record(&self, most_moves: usize) -> Record {
        let listed = self.past.range(self.past.len().saturating_sub(most_moves)..);
        let first = listed.clone().next().map_or(&self.now, |(moment, _)| moment);
        let results = listed.clone().skip(1).map(|(moment, _)| moment).chain([&self.now]);
        let spins = results.map(|after| after.matrix().map_or(Spin::None, |matrix| matrix.last_clear.spin));
        let losing_move = self.losing_move.map(|play| (play, Spin::None));
        Record {
            variant: self.ruleset,
            hole_stream: self.hole_stream,
            setup: Setup { agent: (*self.now.agent).clone(), ..self.setup.clone() },
            from: first.snapshot(),
            moves: Moves(listed.map(|&(_, play)| play).zip(spins).chain(losing_move).collect()),
            warnings: Vec::new(),
        }
    }

    /// How the game began.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Its rules.
    pub fn ruleset(&self) -> Ruleset {
        self.ruleset
    }

    /// The present turn.
    pub fn now(&self) -> &Moment {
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
        match self.now.game.turn() {
            _ if self.now.matrix().is_some_and(|matrix| matrix.is_lost) => Some(Ending::Lost),
            _ if self.now.matrix().is_some_and(Matrix::is_dug) => Some(Ending::Dug),
            None => Some(Ending::OutOfPieces),
            Some(_) => self.is_lost.then_some(Ending::Lost),
        }
    }

    /// The turn after `pieces` pieces.
    pub fn moment(&self, pieces: u64) -> Result<&Moment> {
        if !(self.earliest()..=self.pieces()).contains(&pieces) {
            refuse!("move {pieces} is not among those kept, {} to {}", self.earliest(), self.pieces());
        }
        Ok(self.played(pieces).map_or(&self.now, |(moment, _)| moment))
    }

    /// That turn with its move, if the move has been made and is kept.
    pub fn played(&self, pieces: u64) -> Option<&(Moment, Move)> {
        self.past.get(usize::try_from(pieces.checked_sub(self.earliest())?).ok()?)
    }

    /// The move that lost a research game, if a person made one. A modern game places even that piece.
    pub fn losing_move(&self) -> Option<Move> {
        self.losing_move
    }

    /// Goes back to the turn after `pieces` pieces, keeping the present agent. Later turns are forgotten.
    pub fn rewind(&mut self, pieces: u64) -> Result<()> {
        let moment = Moment { agent: self.now.agent.clone(), ..self.moment(pieces)?.clone() };
        self.past.truncate((pieces - self.earliest()) as usize);
        self.now = moment;
        self.is_lost = false;
        self.losing_move = None;
        Ok(())
    }

    /// What a player may know of the present turn, unless the queue has run out.
    #[cfg(feature = "lab")]
    pub(crate) fn position(&self) -> Option<crate::game::modern::Position> {
        let turn = self.now.game.turn()?;
        Some(self.now.matrix().map_or_else(|| turn.into(), |matrix| matrix.position(turn, self.setup.seed)))
    }

    /// Whether the piece in hand has nowhere to go, which loses the game as soon as a move is due.
    pub fn has_no_room(&self) -> bool {
        self.now.game.turn().is_some_and(|turn| match self.now.matrix() {
            Some(matrix) => matrix.position(turn, self.setup.seed).is_blocked(),
            None => turn.moves().next().is_none(),
        })
    }

    /// Has a player work on the present turn; see [`Player::think`].
    #[inline]
    pub fn put_to(&mut self, player: &mut Player, pause: &mut impl FnMut() -> bool) -> Thought {
        let (game, matrix) = self.now.parts();
        player.think_in(game, matrix, pause)
    }

    /// Adds an opponent's attack to the rows that wait.
    pub fn receive(&mut self, rows: u8) {
        if let Some(matrix) = &mut self.now.matrix {
            matrix.stack.pending = matrix.stack.pending.saturating_add(rows.into());
        }
    }

    /// Plays one of the turn's [moves](crate::game::Observation::moves).
    #[inline]
    pub fn play(&mut self, play: Move) {
        self.remember(play);
        self.place(play, None);
    }

    /// Plays a move as a person can: after a hold whose result was out of sight, into a place that no straight
    /// drop reaches, or over the top, which loses. Only a modern game has a use for `spin`.
    pub fn play_by_hand(&mut self, play: Move, spin: Spin) {
        if !self.ruleset.is_modern() && play.placement.top() > self.setup.rules.rows {
            self.losing_move = Some(play);
            return self.lose();
        }
        self.remember(play);
        if play.hold {
            self.now.game.hold();
        }
        self.place(Move { hold: false, ..play }, Some(spin));
    }

    /// Ends the game with a loss.
    pub fn lose(&mut self) {
        self.is_lost = true;
    }

    #[inline]
    fn remember(&mut self, play: Move) {
        if self.past.len() >= self.kept {
            self.past.pop_front();
        }
        self.past.push_back((self.now.clone(), play));
    }

    /// With no `spin`, the piece arrives with the best that it can.
    #[inline]
    fn place(&mut self, play: Move, spin: Option<Spin>) {
        let Moment { game, matrix, grid, .. } = &mut self.now;
        let Some(matrix) = matrix.as_mut().filter(|_| cfg!(feature = "modern")) else {
            return grid.place(play.placement, game.play(play));
        };
        let spin = spin.unwrap_or_else(|| matrix.best_spin(play));
        let lock = matrix.play_with(game, play, spin);
        grid.lock(play.placement, lock.cleared);
        lock.risen.iter().for_each(|hole| grid.rise(hole));
    }

    /// Whether a move from outside is of the right piece, and comes to rest in empty cells.
    pub fn allows(&self, Move { placement, hold }: Move, spin: Spin) -> bool {
        let mut game = self.now.game.clone();
        if self.ending().is_some() || (hold && !game.hold()) {
            return false;
        }
        let is_in_hand = |game: &Game| game.turn().is_some_and(|turn| turn.piece == placement.piece);
        if let Some(Matrix { stack, .. }) = self.now.matrix() {
            let spawns = |game: &Game| game.turn().and_then(|turn| stack.field.spawn(turn.piece)).is_some();
            return is_in_hand(&game)
                && spawns(&self.now.game)
                && spawns(&game)
                && can_lock(&stack.field, placement, spin);
        }
        let board = game.position().board;
        let is_free = |placement: Placement| {
            placement.cells().iter().all(|&[x, y]| board.columns()[usize::from(x)] >> y & 1 == 0)
        };
        let is_resting = || placement.y == 0 || !is_free(Placement { y: placement.y - 1, ..placement });
        is_in_hand(&game)
            && spin == Spin::None
            && usize::from(placement.rotation) < placement.piece.poses().len()
            && usize::from(placement.x) < placement.pose().positions()
            && placement.y <= board.rows()
            && is_free(placement)
            && is_resting()
    }
}
