//! Why an agent chose its move. This is what `stacklab analyze --json` prints and the page draws.

use serde::Serialize;

use crate::{
    Message, Seed,
    eval::{Evaluator, Features, MoveResult, PerFeature, hamming, plain},
    game::{Cell, Grid, Move, Observation, Piece, Turn, modern::Spin},
};

/// One legal move, and what the agent made of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Candidate {
    /// The move itself.
    #[serde(skip)]
    pub play: Move,
    /// The piece that lands.
    pub piece: Piece,
    /// Whether the dealt piece is held first.
    pub hold: bool,
    /// Where it lands.
    pub cells: [Cell; 4],
    /// The agent's order of preference, from 1.
    pub rank: usize,
    /// What the agent thinks of it before any search. Higher is better.
    pub score: f32,
    /// Whether it made the agent's shortlist.
    pub considered: bool,
    /// Every feature, unweighted.
    pub features: Features,
    /// Each feature times its weight, for agents with weights.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub contributions: Option<PerFeature<f32>>,
    /// The network's log risk of the board that it leaves, for agents that use the network.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub log_risk: Option<f32>,
    /// How many iterations of a search went through it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub visits: Option<u32>,
    /// Its value after those visits, in the units of `bonus`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub value: Option<f32>,
    /// The exploration bonus that it has now. Selection takes the highest `value + bonus`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub bonus: Option<f32>,
    /// What orders the candidates, most significant first. Left at zero, `score` does.
    #[serde(skip)]
    pub preference: [f32; 2],
}

/// A move somewhere in a search, with the board that it is played on.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Step {
    /// The board before the move.
    pub board: Grid,
    /// The piece that lands.
    pub piece: Piece,
    /// Where it lands.
    pub cells: [Cell; 4],
}

impl Step {
    /// The step that plays a move in a turn.
    pub fn new(turn: &Observation, play: Move) -> Self {
        Self {
            board: (&turn.position.board).into(),
            piece: play.placement.piece,
            cells: play.placement.cells(),
        }
    }
}

/// A node of a search tree, as seen from its parent.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Branch {
    /// Its number among its siblings.
    pub index: usize,
    /// The piece that must be dealt to reach it.
    pub dealt: Piece,
    /// The chance of that piece.
    pub chance: f32,
    /// The move that leads to it.
    pub step: Step,
    /// Iterations that went through it.
    pub visits: u32,
    /// Its value now.
    pub value: f32,
    /// Whether it has children.
    pub expanded: bool,
}

/// The four phases of a search's last iteration.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Iteration {
    /// The moves followed from the root.
    pub selected: Vec<Step>,
    /// How many nodes were added.
    pub expanded: usize,
    /// The moves of the rollout, or the best reply to each piece at the new nodes.
    pub simulated: Vec<Step>,
    /// The reward, or the leaf's new value, that was backed up.
    pub result: f32,
}

/// The state of a search.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Search {
    /// Iterations so far.
    pub iterations: u32,
    /// Iterations when the search ends.
    pub budget: u32,
    /// Nodes in its tree, the root included.
    pub nodes: usize,
    /// The moves that the search expects to play.
    pub line: Vec<Step>,
    /// Its last iteration.
    pub last: Iteration,
}

/// A decision, with the reasons for it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Explanation {
    /// The index of the move chosen, or none if no move is legal.
    pub choice: Option<usize>,
    /// Every legal move, in the order that breaks ties. An agent that knows only straight drops lists only those.
    pub candidates: Vec<Candidate>,
    /// The weights in use, for agents that have any.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub weights: Option<PerFeature<f32>>,
    /// The search, for `uct` and `mcts`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub search: Option<Search>,
    /// The layers, for `hamming`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub hamming: Option<hamming::Trace>,
    /// Why this decision was not made in the agent's usual way, if it was not.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(not(feature = "modern"), serde(skip))]
    #[cfg_attr(test, ts(optional))]
    pub note: Option<Message>,
}

impl Explanation {
    /// Every legal move of a turn, with its features and nothing else.
    pub(super) fn list(turn: &Turn) -> Self {
        let (board, position) = (turn.board(), turn.position(Seed::default()));
        let features = |play: Move, spin| match turn.stack() {
            Some(_) => MoveResult::new(&position, play, spin).features(),
            None => plain::features(&board, play.placement, turn.rules.clearing),
        };
        let candidate = |(play, spin): (Move, Spin)| Candidate {
            play,
            piece: play.placement.piece,
            hold: play.hold,
            cells: play.placement.cells(),
            rank: 0,
            score: 0.0,
            considered: true,
            features: features(play, spin),
            contributions: None,
            log_risk: None,
            visits: None,
            value: None,
            bonus: None,
            preference: [0.0; 2],
        };
        Self {
            choice: None,
            candidates: turn.moves().into_iter().map(candidate).collect(),
            weights: None,
            search: None,
            hamming: None,
            note: None,
        }
    }

    /// Scores every candidate by a weighted sum.
    pub(super) fn weigh(&mut self, turn: &Observation, evaluator: &Evaluator) {
        self.set_weights(*evaluator.weights(&turn.position.board));
        for candidate in &mut self.candidates {
            candidate.score = evaluator.score(turn, candidate.play.placement);
        }
    }

    /// Records the weights, and what each adds to each candidate.
    pub(super) fn set_weights(&mut self, weights: PerFeature<f32>) {
        self.weights = Some(weights);
        for candidate in &mut self.candidates {
            let term = |index: usize| weights.0[index] * candidate.features.0[index];
            candidate.contributions = Some(PerFeature(std::array::from_fn(term)));
        }
    }

    /// Marks every candidate as one that a search has not looked at.
    pub(super) fn mark_unsearched(&mut self) {
        for candidate in &mut self.candidates {
            candidate.considered = false;
            candidate.visits = Some(0);
        }
    }

    /// The candidate for a legal move, now marked as considered.
    pub(super) fn consider(&mut self, play: Move) -> &mut Candidate {
        let candidate = self.candidates.iter_mut().find(|candidate| candidate.play == play);
        let candidate = candidate.expect("agents consider only legal moves");
        candidate.considered = true;
        candidate
    }

    /// Records the choice, and ranks the candidates behind it.
    pub(super) fn choose(&mut self, choice: Option<Move>) {
        self.choice = self.candidates.iter().position(|candidate| Some(candidate.play) == choice);
        let key = |(index, candidate): (usize, &Candidate)| {
            let Candidate { considered, preference, score, .. } = *candidate;
            (Some(index) == self.choice, considered, preference, score, std::cmp::Reverse(index))
        };
        let keys: Vec<_> = self.candidates.iter().enumerate().map(key).collect();
        for (candidate, own) in self.candidates.iter_mut().zip(&keys) {
            candidate.rank = 1 + keys.iter().filter(|&other| other > own).count();
        }
    }
}
