//! One decision, repeated step by step. Decisions are deterministic, so the repeat chooses the move that was played.

use serde::Serialize;

#[cfg(feature = "modern")]
use crate::agents::picture::{Picture, summarise};
use crate::{
    Seed,
    agents::{AgentSpec, Branch, Explanation, Player, SearchStatus, planning::PlannedLine},
    eval::{Feature, Mark, ModernTerms, MoveResult, Policy, highlight, plain::LockedPiece},
    game::{Board, Grid, MAX_ROWS, Turn, modern::Position},
};

/// The cells that a feature counts for one move, and the board that they lie on.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Highlight {
    /// The board with the piece on it, and full rows removed unless the feature is about the move.
    pub board: Grid,
    /// The cells.
    pub marks: Vec<Mark>,
}

/// A decision that can be advanced an iteration at a time, and looked into at any point.
pub struct Inspection {
    player: Player,
    turn: Turn,
    /// The board that the agent counts features on.
    board: Board,
    /// The agent's weights on the modern features, if the game is modern and the agent has such weights.
    modern_weights: Option<Box<Policy>>,
    grid: Grid,
    iterations: u64,
    finished: bool,
}

impl Inspection {
    /// Begins the decision on a turn of the game with this seed. `grid` is the picture of the turn's board.
    pub fn new(agent: &AgentSpec, seed: Seed, &turn: &Turn, grid: Grid) -> Self {
        let mut player = Player::new(agent, seed);
        player.begin(&turn);
        let has_modern_weights = turn.rules.is_modern() && agent.weighs_modern_features();
        Self {
            player,
            turn,
            board: if agent.is_limited_to_drops() { turn.board() } else { turn.measured_board() },
            modern_weights: has_modern_weights.then(|| Box::new(*agent.policy())),
            grid,
            iterations: 0,
            finished: false,
        }
    }

    /// The turn that is being decided.
    pub fn turn(&self) -> &Turn {
        &self.turn
    }

    /// See [`Agent::planned_lines`](crate::agents::Agent::planned_lines).
    pub fn planned_lines(&mut self) -> Vec<PlannedLine> {
        self.player.planned_lines()
    }

    /// See [`Agent::terms`](crate::agents::Agent::terms).
    #[cfg(feature = "lab")]
    pub fn terms(&mut self) -> Vec<Vec<(String, f32)>> {
        self.player.agent().terms()
    }

    /// For each candidate, what the modern features add to its score, if the agent weighs them.
    pub fn modern_terms(&self) -> Vec<ModernTerms> {
        let (Some(position), Some(weights)) = (self.modern(), &self.modern_weights) else {
            return Vec::new();
        };
        let terms = |(play, spin)| ModernTerms::new(&MoveResult::new(&position, play, spin), weights);
        position.moves().into_iter().map(terms).collect()
    }

    /// What a modern feature counts for the candidate with this index, if there is one.
    fn highlight_modern(&self, candidate: usize, feature: Feature) -> Option<Highlight> {
        let position = self.modern()?;
        let &(play, spin) =
            position.moves().get(candidate).filter(|(play, _)| play.placement.top() <= MAX_ROWS)?;
        let move_result = MoveResult::new(&position, play, spin);
        let mut board = self.grid;
        board.place(
            play.placement,
            if feature.is_about_the_move() { 0 } else { move_result.locked.cleared.into() },
        );
        Some(Highlight { board, marks: move_result.highlight(feature) })
    }

    fn modern(&self) -> Option<Position> {
        self.turn.rules.is_modern().then(|| self.turn.position(Seed::default()))
    }

    /// Goes on until `limit` iterations have been run in all, the decision is made, or `pause` says so.
    /// Returns whether the decision is made.
    pub fn advance(&mut self, limit: u64, pause: &mut impl FnMut() -> bool) -> bool {
        if self.iterations < limit && !self.finished {
            let mut count_and_pause = || {
                self.iterations += 1;
                self.iterations >= limit || pause()
            };
            self.finished = self.player.resume(&mut count_and_pause) != SearchStatus::Paused;
        }
        self.finished
    }

    /// The decision so far.
    pub fn explanation(&mut self) -> Explanation {
        self.player.explain(&self.turn)
    }

    /// See [`Player::branches`].
    pub fn branches(&mut self, path: &[usize]) -> Vec<Branch> {
        self.player.branches(path)
    }

    #[cfg(feature = "modern")]
    pub(super) fn trail(&mut self) -> Vec<usize> {
        self.player.agent().tree().map_or(Vec::new(), |tree| tree.last_path())
    }

    #[cfg(feature = "modern")]
    pub(super) fn picture(&mut self, trails: &[Vec<usize>], depth: usize) -> Option<Picture> {
        let search = self.explanation().search?;
        Some(summarise(self.player.agent().tree()?, &search, (&self.grid, self.turn.rules), trails, depth))
    }

    /// What a feature counts for the candidate with this index, if there is one.
    pub fn highlight(&mut self, candidate: usize, feature: Feature) -> Option<Highlight> {
        if cfg!(feature = "modern") && feature.is_modern() {
            return self.highlight_modern(candidate, feature);
        }
        let placement = self.explanation().candidates.get(candidate)?.play.placement;
        if placement.top() > self.board.rows() {
            return None;
        }
        let locked = LockedPiece::new(&self.board, placement, self.turn.rules.clearing);
        let mut board = self.grid;
        board.place(placement, if feature.is_about_the_move() { 0 } else { locked.cleared.into() });
        Some(Highlight { board, marks: highlight(&locked, feature) })
    }
}
