//! The statistics of the searches that play rollouts: each node keeps the mean of its rewards.

use super::{Node, NodeId, Tree};
use crate::game::Observation;

#[derive(Clone, Copy, Default)]
pub struct MeanReward {
    /// The move's value before any rollout.
    pub estimate: f32,
    total: f64,
}

impl MeanReward {
    pub fn new(estimate: f32) -> Self {
        Self { estimate, total: 0.0 }
    }
}

impl Node<MeanReward> {
    /// The iteration that adds a node also visits it, so there is always a mean.
    #[inline]
    pub fn mean(&self) -> f64 {
        self.stats.total / f64::from(self.visits)
    }
}

impl Tree<Observation, MeanReward> {
    /// Adds a visit and a reward to each node of the path.
    pub fn back_up(&mut self, reward: f64) {
        self.count_visits();
        for depth in 0..self.path.len() {
            let id = self.path[depth];
            self[id].stats.total += reward;
        }
    }

    /// The child with the most visits. The higher mean breaks a tie.
    pub fn most_visited(&self, parent: NodeId) -> Option<NodeId> {
        self.best(self[parent].children(), |node| (node.visits, node.mean()))
    }
}
