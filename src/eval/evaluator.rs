//! Scores moves by a weighted sum, on the SIMD kernel or the plain reference.

use fearless_simd::Level;

use super::{
    Feature, PerFeature, Policy,
    lanes::{self, Bounder, Scores},
    plain::LockedPiece,
};
use crate::game::{Board, Move, Observation, Piece, Placement};

/// The engine that is loaded for the modern game leaves out [`Bounder`] to stay small.
const USES_BOUNDS: bool = cfg!(feature = "lab") || !cfg!(feature = "modern");

/// The code that computes features. Every kernel gives the same bits.
#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    /// One placement at a time.
    Plain,
    /// One placement to a lane.
    Simd(Level),
}

impl Default for Kernel {
    /// The widest SIMD that this machine has.
    fn default() -> Self {
        Self::Simd(Level::new())
    }
}

/// A move with its weighted sum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scored {
    /// The move.
    pub play: Move,
    /// Higher is better.
    pub score: f32,
}

/// A policy, ready to rank moves.
#[derive(Clone, Debug)]
pub struct Evaluator {
    policy: Policy,
    /// The usual weights and those for high stacks, rounded to the precision of scores.
    rounded: [PerFeature<f32>; 2],
    /// For each of those sets, the quicker way to find the best move, if the weights allow it.
    bounders: [Option<Bounder>; 2],
    kernel: Kernel,
    scores: Scores,
}

impl Evaluator {
    /// An evaluator on the fastest kernel.
    pub fn new(policy: Policy) -> Self {
        Self::with_kernel(policy, Kernel::default())
    }

    /// An evaluator on a chosen kernel.
    pub fn with_kernel(policy: Policy, kernel: Kernel) -> Self {
        let sets = [policy.weights, policy.high.map_or(policy.weights, |high| high.weights)];
        let rounded = sets.map(|weights| PerFeature(weights.0.map(|weight| weight as f32)));
        let bounders = if USES_BOUNDS { rounded.map(Bounder::new) } else { [None, None] };
        Self { policy, rounded, bounders, kernel, scores: Scores::default() }
    }

    /// The weights in use for a move on this board.
    pub fn weights(&self, board: &Board) -> &PerFeature<f32> {
        &self.rounded[self.set_index(board)]
    }

    /// The length of its weights, where that of `dt10` is about 1. Searches scale their constants by it.
    pub fn scale(&self) -> f32 {
        Some(self.policy.weights.length() as f32 / 11.0).filter(|&scale| scale > 1e-12).unwrap_or(1.0)
    }

    /// The move with the highest score. The first of equals wins.
    #[inline]
    pub fn best(&mut self, turn: &Observation) -> Option<Scored> {
        let in_hand = self.best_of(turn, turn.piece, false);
        let Some(other) = turn.swap_piece() else { return in_hand };
        let swapped = self.best_of(turn, other, true);
        swapped.filter(|swapped| in_hand.is_none_or(|in_hand| swapped.score > in_hand.score)).or(in_hand)
    }

    /// Replaces the contents of `ranked` with the `limit` best moves, best first.
    pub fn rank(&mut self, turn: &Observation, limit: usize, ranked: &mut Vec<Scored>) {
        ranked.clear();
        self.fill(turn, turn.piece);
        ranked.extend(std::iter::from_fn(|| self.take_best(false)).take(limit));
        if let Some(other) = turn.swap_piece() {
            self.fill(turn, other);
            for scored in std::iter::from_fn(|| self.take_best(true)).take(limit) {
                ranked.insert(ranked.partition_point(|earlier| earlier.score >= scored.score), scored);
            }
            ranked.truncate(limit);
        }
    }

    /// The score of any placement, even one that no straight drop reaches.
    pub fn score(&self, turn: &Observation, placement: Placement) -> f32 {
        self.partial_score(turn, placement, |_| true)
    }

    /// The part of a placement's score that comes from some of the features.
    pub fn partial_score(
        &self,
        turn: &Observation,
        placement: Placement,
        counts: fn(Feature) -> bool,
    ) -> f32 {
        let board = &turn.position.board;
        let locked = LockedPiece::new(board, placement, turn.position.clearing);
        add_terms(0.0, self.weights(board), &locked, counts)
    }

    #[inline]
    fn set_index(&self, board: &Board) -> usize {
        usize::from(self.policy.high_for(board).is_some())
    }

    #[inline]
    fn best_of(&mut self, turn: &Observation, piece: Piece, hold: bool) -> Option<Scored> {
        let board = &turn.position.board;
        if USES_BOUNDS
            && let Kernel::Simd(level) = self.kernel
            && let Some(bounder) = &self.bounders[self.set_index(board)]
            && Bounder::suits(board, turn.position.clearing)
        {
            let (placement, score) = bounder.best(level, board, piece)?;
            return Some(Scored { play: Move { placement, hold }, score });
        }
        self.fill(turn, piece);
        self.take_best(hold)
    }

    #[inline]
    fn fill(&mut self, turn: &Observation, piece: Piece) {
        let board = &turn.position.board;
        let clearing = turn.position.clearing;
        let weights = &self.rounded[self.set_index(board)];
        let left_to_do: fn(Feature) -> bool = match self.kernel {
            Kernel::Plain => {
                self.scores.land(board, piece);
                |_| true
            }
            Kernel::Simd(level) => {
                lanes::score(level, board, piece, clearing, weights, &mut self.scores);
                if weights[Feature::SealedCells] == 0.0 && weights[Feature::SealedCover] == 0.0 {
                    return;
                }
                |feature| feature >= Feature::SealedCells
            }
        };
        self.scores.update(&mut |placement, score| {
            add_terms(score, weights, &LockedPiece::new(board, placement, clearing), left_to_do)
        });
    }

    #[inline]
    fn take_best(&mut self, hold: bool) -> Option<Scored> {
        let level = if let Kernel::Simd(level) = self.kernel { level } else { Level::baseline() };
        let (placement, score) = self.scores.take_best(level)?;
        Some(Scored { play: Move { placement, hold }, score })
    }
}

fn add_terms(
    score: f32,
    weights: &PerFeature<f32>,
    locked: &LockedPiece,
    counts: fn(Feature) -> bool,
) -> f32 {
    let features =
        Feature::RESEARCH.into_iter().filter(|&feature| weights[feature] != 0.0 && counts(feature));
    features.fold(score, |score, feature| score + weights[feature] * locked.measure(feature))
}
