//! What differs between the UCT searches, and the choice, explanation and drawing that follow from it.

use std::{iter::successors, ops::Add};

#[cfg(feature = "modern")]
use super::{Bar, Formula, IterationReport};
use super::{Node, NodeId, ROOT, SearchTree, Tree, TreeRoot};
use crate::{
    agents::{Branch, Explanation, Iteration, Search},
    eval::Scored,
    game::Move,
};

/// UCB1's exploration bonus, as a function of a move's visits. An untried move has no bonus: it must go first.
#[inline]
pub fn ucb1(exploration: f64, total_visits: u32) -> impl Fn(u32) -> f64 {
    let log_visits = libm::log(total_visits.into());
    move |visits| exploration * (log_visits / f64::from(visits)).sqrt()
}

/// The same, where a move's first estimate counts as one visit. So a poor move need never be tried.
#[inline]
pub fn ucb1_with_head_start(exploration: f32, total_visits: u32) -> impl Fn(u32) -> f32 {
    let log_visits = libm::logf(total_visits as f32 + 1.0);
    move |visits| exploration * (log_visits / (visits + 1) as f32).sqrt()
}

/// One kind of UCT search.
pub trait TreePolicy {
    type Root: TreeRoot<Self::Stats>;
    /// What it keeps in each node.
    type Stats: Copy;
    /// The float in which it adds value and bonus. A different width would break ties differently.
    type Value: Copy + PartialOrd + Add<Output = Self::Value> + Into<f64>;

    /// Whether it plays the most visited move. Otherwise it plays the best of the visited moves.
    const PLAYS_MOST_VISITED: bool;

    fn store(&self) -> &Tree<Self::Root, Self::Stats>;

    /// A move's value, in the units of the bonus.
    fn value(&self, node: &Node<Self::Stats>) -> Self::Value;

    /// The exploration bonus, as a function of a move's visits.
    fn bonus(&self, total_visits: u32) -> impl Fn(u32) -> Self::Value;

    /// The move that it expects to play after `parent`.
    fn best_child(&self, parent: NodeId) -> Option<NodeId>;

    /// The root's moves that have no node yet, in the order in which they will get one.
    fn untried(&self) -> &[Scored] {
        &[]
    }

    /// There must have been an iteration.
    fn last_iteration(&mut self) -> Iteration;

    /// Its formula, given a bar for each of the root's moves.
    #[cfg(feature = "modern")]
    fn describe_formula(&self, bars: Vec<Bar>) -> Formula;

    /// There must have been an iteration.
    #[cfg(feature = "modern")]
    fn describe_iteration(&mut self) -> IterationReport;

    /// Value plus bonus. Selection takes the sibling for which this is highest.
    #[inline]
    fn priority(&self, total_visits: u32) -> impl Fn(&Node<Self::Stats>) -> Self::Value {
        let bonus = self.bonus(total_visits);
        move |node| self.value(node) + bonus(node.visits)
    }

    fn best_move(&self) -> Option<Move> {
        let best = self.best_child(ROOT).map(|id| self.store()[id].play);
        best.or(self.untried().first().map(|scored| scored.play))
    }

    /// The nodes that it expects to play after `parent`.
    fn best_line(&self, parent: NodeId) -> Vec<NodeId> {
        successors(self.best_child(parent), |&id| self.best_child(id)).collect()
    }

    /// Adds the root's moves and the state of the search to an explanation.
    fn explain_search<'a>(&mut self, budget: u32, explanation: &'a mut Explanation) -> &'a mut Search {
        let iterations = self.store().iterations();
        let last = if iterations > 0 { self.last_iteration() } else { Iteration::default() };
        let tree = self.store();
        explanation.mark_unsearched();
        for scored in self.untried() {
            explanation.consider(scored.play);
        }
        let bonus = self.bonus(iterations);
        for node in tree.children(ROOT) {
            let value = self.value(node).into() as f32;
            let visits_that_count = if Self::PLAYS_MOST_VISITED { node.visits } else { node.visits.min(1) };
            let candidate = explanation.consider(node.play);
            candidate.visits = Some(node.visits);
            candidate.value = Some(value);
            candidate.bonus = Some(bonus(node.visits).into() as f32);
            candidate.preference = [visits_that_count as f32, value];
        }
        let line = tree.steps(&self.best_line(ROOT));
        explanation.search.insert(Search { iterations, budget, nodes: tree.size(), line, last })
    }
}

impl<P: TreePolicy> SearchTree for P {
    fn branches(&self, path: &[usize]) -> Vec<Branch> {
        self.store().branches(path, |node| self.value(node).into() as f32)
    }

    #[cfg(feature = "modern")]
    fn last_path(&self) -> Vec<usize> {
        self.store().indices(&self.store().path)
    }

    #[cfg(feature = "modern")]
    fn best_path(&self) -> Vec<usize> {
        self.store().indices(&self.best_line(ROOT))
    }

    #[cfg(feature = "modern")]
    fn formula(&self) -> Option<Formula> {
        let tree = self.store();
        let bonus = self.bonus(tree.iterations());
        let tried = tree.children(ROOT).iter().enumerate().map(|(index, node)| {
            let (value, bonus) = (self.value(node), bonus(node.visits));
            Bar {
                play: node.play,
                branch: Some(index),
                visits: node.visits,
                value: value.into(),
                bonus: Some(bonus.into()),
                total: (value + bonus).into(),
            }
        });
        let untried = self.untried().iter().map(|scored| Bar::untried(scored.play));
        Some(self.describe_formula(tried.chain(untried).collect()))
    }

    #[cfg(feature = "modern")]
    fn report(&mut self) -> IterationReport {
        self.describe_iteration()
    }
}
