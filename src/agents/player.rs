//! An agent that plays one game.

use super::{Agent, AgentSpec, Branch, Explanation, planning::PlannedLine};
use crate::{
    Purpose, Seed,
    eval::worst::deal_worst,
    game::{Game, Move, Turn},
};

/// Where a decision stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchStatus {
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
    /// An agent for the game with this seed.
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
        if let SearchStatus::Play(play) = self.think(game, &mut || false) { Some(play) } else { None }
    }

    /// Works on the game's turn until it is decided, or until `pause`, asked after each iteration, says so.
    #[inline]
    pub fn think(&mut self, game: &mut Game, pause: &mut impl FnMut() -> bool) -> SearchStatus {
        if !self.thinking {
            deal_worst(game);
            game.fill_hold_unseen();
            let Some(turn) = game.turn() else { return SearchStatus::OutOfPieces };
            self.begin(turn);
        }
        self.resume(pause)
    }

    /// See [`Agent::planned_lines`].
    pub fn planned_lines(&mut self) -> Vec<PlannedLine> {
        self.agent.planned_lines()
    }

    /// See [`Agent::perfect_clear`].
    pub fn perfect_clear(&self) -> Vec<Move> {
        self.agent.perfect_clear()
    }

    /// Starts the decision on a turn.
    #[inline]
    pub fn begin(&mut self, turn: &Turn) {
        self.agent.begin(turn, self.seed.derive(Purpose::Search, turn.number));
        self.thinking = true;
    }

    /// Goes on with the decision that was begun.
    #[inline]
    pub fn resume(&mut self, pause: &mut impl FnMut() -> bool) -> SearchStatus {
        while self.agent.iterate() {
            if pause() {
                return SearchStatus::Paused;
            }
        }
        self.thinking = false;
        self.agent.choice().map_or(SearchStatus::Lost, SearchStatus::Play)
    }

    /// The state of the last decision begun, which was for `turn`.
    pub fn explain(&mut self, turn: &Turn) -> Explanation {
        let mut explanation = Explanation::list(turn);
        self.agent.explain(turn, &mut explanation);
        explanation.choose(self.agent.choice());
        explanation
    }

    /// Decides on a turn in one go, and explains it.
    pub fn analyze(&mut self, turn: &Turn) -> Explanation {
        self.begin(turn);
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
