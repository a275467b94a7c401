//! An agent seated at a game.

use super::{Agent, AgentSpec, Branch, Explanation, planning::Prospect};
use crate::{
    Purpose, Seed,
    eval::modern::Aftermath,
    game::{
        Game, Move, Observation,
        modern::{Matrix, Position, Spin},
    },
};

/// Where a decision stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thought {
    /// The search was paused, and goes on at the next call.
    Paused,
    /// The move to play.
    Play(Move),
    /// No move is legal: the game is lost.
    Lost,
    /// The game's queue has run out.
    OutOfPieces,
}

/// Runs an agent's decisions, in slices if asked. Each move's randomness comes from the seed and the
/// move's number, so any decision can be repeated on its own.
pub struct Player {
    agent: Box<dyn Agent>,
    /// The spec of an agent that may remember a game, which only code can.
    #[cfg(feature = "lab")]
    code: Option<Box<AgentSpec>>,
    seed: Seed,
    thinking: bool,
}

impl Player {
    /// Seats an agent for the game with this seed.
    pub fn new(spec: &AgentSpec, seed: Seed) -> Self {
        Self {
            agent: spec.build(),
            #[cfg(feature = "lab")]
            code: spec.is_code().then(|| Box::new(spec.clone())),
            seed,
            thinking: false,
        }
    }

    /// Drops any decision under way, and moves to the game with this seed. Code starts afresh, unless its spec is
    /// [for one game](AgentSpec::for_one_game).
    pub fn reset(&mut self, seed: Seed) {
        #[cfg(feature = "lab")]
        if let Some(spec) = &self.code {
            self.agent = spec.build();
        }
        self.seed = seed;
        self.thinking = false;
    }

    /// Decides on the game's turn in one go.
    pub fn decide(&mut self, game: &mut Game) -> Option<Move> {
        if let Thought::Play(play) = self.think(game, &mut || false) { Some(play) } else { None }
    }

    /// Works on the game's turn until it is decided, or until `pause`, asked after each iteration, says so.
    #[inline]
    pub fn think(&mut self, game: &mut Game, pause: &mut impl FnMut() -> bool) -> Thought {
        if !self.thinking {
            Self::fill_hold(game);
            let Some(turn) = game.turn() else { return Thought::OutOfPieces };
            self.begin(turn, game.totals().pieces);
        }
        self.resume(pause)
    }

    /// The same in a game of any mode, where a modern one has its `matrix`.
    #[inline]
    pub fn think_in(
        &mut self,
        game: &mut Game,
        matrix: Option<&Matrix>,
        pause: &mut impl FnMut() -> bool,
    ) -> Thought {
        let Some(matrix) = matrix else { return self.think(game, pause) };
        if !self.thinking {
            Self::fill_hold(game);
            let Some(turn) = game.turn() else { return Thought::OutOfPieces };
            self.begin_in(turn, matrix);
        }
        self.resume(pause)
    }

    /// Starts the decision on a modern game's turn, and returns what it is shown. `turn` is the dealer's.
    pub fn begin_in(&mut self, turn: &Observation, matrix: &Matrix) -> Position {
        let seed = self.seed.derive(Purpose::Search, matrix.stack.number);
        let position = matrix.position(turn, seed);
        self.agent.begin_at(&position, seed);
        self.thinking = true;
        position
    }

    /// The state of the decision that [`Self::begin_in`] began. `turn` is the dealer's.
    pub fn explain_at(&mut self, turn: &Observation, position: &Position) -> Explanation {
        let with_features =
            |(play, spin): (Move, Spin)| (play, Aftermath::new(position, play, spin).features());
        self.fill_in(turn, Explanation::of_moves(position.moves().into_iter().map(with_features)))
    }

    /// See [`Agent::prospects`].
    pub fn prospects(&mut self) -> Vec<Prospect> {
        self.agent.prospects()
    }

    /// With no preview, a player cannot see what an empty hold slot would bring. A held piece only adds
    /// choices later, so every agent fills the slot unseen as soon as any piece is sure to fit.
    #[inline]
    pub fn fill_hold(game: &mut Game) {
        let position = game.position();
        let is_blind = position.rules.hold && position.held.is_none() && position.rules.preview == 0;
        if is_blind && position.board.stack_height() + 2 <= position.board.rows() {
            game.hold();
        }
    }

    /// Starts the decision for move `number`, counted from 0.
    #[inline]
    pub fn begin(&mut self, turn: &Observation, number: u64) {
        self.agent.begin(turn, self.seed.derive(Purpose::Search, number));
        self.thinking = true;
    }

    /// Goes on with the decision that was begun.
    #[inline]
    pub fn resume(&mut self, pause: &mut impl FnMut() -> bool) -> Thought {
        while self.agent.iterate() {
            if pause() {
                return Thought::Paused;
            }
        }
        self.thinking = false;
        self.agent.choice().map_or(Thought::Lost, Thought::Play)
    }

    /// The state of the last decision begun, which was for `turn`.
    pub fn explain(&mut self, turn: &Observation) -> Explanation {
        self.fill_in(turn, Explanation::list(turn))
    }

    fn fill_in(&mut self, turn: &Observation, mut explanation: Explanation) -> Explanation {
        self.agent.explain(turn, &mut explanation);
        explanation.choose(self.agent.choice());
        explanation
    }

    /// Decides move `number` in one go, and explains it.
    pub fn analyze(&mut self, turn: &Observation, number: u64) -> Explanation {
        self.begin(turn, number);
        self.resume(&mut || false);
        self.explain(turn)
    }

    #[cfg(feature = "modern")]
    pub(crate) fn agent(&mut self) -> &mut dyn Agent {
        self.agent.as_mut()
    }

    /// See [`SearchTree::branches`](super::tree::SearchTree::branches). An agent with no tree has none.
    pub fn branches(&mut self, path: &[usize]) -> Vec<Branch> {
        self.agent.tree().map_or(Vec::new(), |tree| tree.branches(path))
    }
}
