//! What the tree searches share.
//!
//! Each UCT search is a `TreePolicy` over a `Tree`. The policy decides how the tree grows and what a node is worth.
//! The explanation and the [`SearchTree`] that is drawn are written once, for all policies.

#[cfg(feature = "modern")]
mod formula;
mod mean_reward;
mod policy;
#[cfg(feature = "modern")]
mod report;
mod store;

#[cfg(feature = "modern")]
pub use self::{
    formula::{Bar, Formula},
    report::IterationReport,
};
pub(super) use self::{
    mean_reward::MeanReward,
    policy::{TreePolicy, ucb1, ucb1_with_head_start},
    store::{Node, NodeId, ROOT, Tree, TreeRoot},
};
#[cfg(feature = "modern")]
pub(super) use self::{report::rounded, store::NO_MOVE};
use super::Branch;

/// A search that can be browsed and drawn. No method changes the search.
///
/// A path is a list of [`Branch::index`], from the root down. The embed only browses, so it leaves out the other methods.
pub trait SearchTree {
    /// The children of the node at the end of `path`. The list is empty if there is no such node.
    fn branches(&self, path: &[usize]) -> Vec<Branch>;

    /// The path to the deepest node that the last iteration passed.
    #[cfg(feature = "modern")]
    fn last_path(&self) -> Vec<usize>;

    /// The path of the moves that the search expects to play, beginning with its choice.
    #[cfg(feature = "modern")]
    fn best_path(&self) -> Vec<usize>;

    /// How the next iteration will select among the root's moves, if the search uses UCT.
    #[cfg(feature = "modern")]
    fn formula(&self) -> Option<Formula>;

    /// What the last iteration did. There must have been one.
    #[cfg(feature = "modern")]
    fn report(&mut self) -> IterationReport;
}
