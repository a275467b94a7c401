//! The nodes of a search tree, in one array. Boards are not stored: they are played again from the root.

use std::ops::{Index, IndexMut, Range};

use crate::{
    agents::{Branch, Step},
    eval::first_best,
    game::{Move, Observation, Piece, Placement},
};

/// A node's place in the array.
pub type NodeId = usize;

pub const ROOT: NodeId = 0;
/// The root's move, which is never played.
pub const NO_MOVE: Move =
    Move { placement: Placement { piece: Piece::I, rotation: 0, x: 0, y: 0 }, hold: false };

/// A piece that was dealt, a move with it, and the statistics `S` that a search keeps about that move.
#[derive(Clone, Copy)]
pub struct Node<S> {
    pub play: Move,
    /// With hold, this may differ from the piece that is played.
    pub dealt: Piece,
    pub visits: u32,
    pub stats: S,
    /// Zero until the node is expanded.
    first_child: u32,
    child_count: u16,
}

impl<S> Node<S> {
    pub fn new(play: Move, dealt: Piece, stats: S) -> Self {
        Self { play, dealt, visits: 0, stats, first_child: 0, child_count: 0 }
    }

    /// An expanded node has no children if no move is legal after it.
    pub fn is_expanded(&self) -> bool {
        self.first_child != 0
    }

    /// Its children, in the order in which they were added.
    pub fn children(&self) -> Range<NodeId> {
        let first = self.first_child as NodeId;
        first..first + usize::from(self.child_count)
    }
}

/// A position with a piece in hand, in a tree whose statistics are `S`.
pub trait TreeRoot<S>: Copy {
    /// A move of this turn, with the board that it is played on.
    fn step(&self, play: Move) -> Step;

    /// The turn that follows the move of `node` if `dealt` comes next, and the chance of that piece.
    fn next(&self, node: &Node<S>, dealt: Piece) -> (Self, f32);
}

impl<S> TreeRoot<S> for Observation {
    fn step(&self, play: Move) -> Step {
        Step::new(self, play)
    }

    fn next(&self, node: &Node<S>, dealt: Piece) -> (Self, f32) {
        let (after, _) = self.after(node.play);
        let chance = after.chances().find(|&(piece, _)| piece == dealt).map_or(0.0, |(_, chance)| chance);
        (after.deal(dealt), chance)
    }
}

/// The tree of one decision. Siblings lie next to each other, so that selection reads one slice.
pub struct Tree<T, S> {
    /// The turn to decide. There is none before the first decision.
    pub root_turn: Option<T>,
    /// The nodes that the last iteration passed, from the root's child down.
    pub path: Vec<NodeId>,
    /// How many nodes the last iteration added.
    pub added: usize,
    /// The number of nodes, with the root. The array may be longer: see [`Self::add_child`].
    size: usize,
    nodes: Vec<Node<S>>,
}

impl<T: TreeRoot<S>, S: Copy> Tree<T, S> {
    /// The root's statistics only fill its place in the array.
    pub fn new(root_stats: S) -> Self {
        let nodes = vec![Node::new(NO_MOVE, Piece::I, root_stats)];
        Self { root_turn: None, path: Vec::new(), added: 0, size: 1, nodes }
    }

    /// Starts a decision with only the root. The memory is kept.
    pub fn restart(&mut self, turn: &T) {
        self.root_turn = Some(*turn);
        self.path.clear();
        self.size = 1;
        self.nodes.truncate(1);
        self[ROOT] = Node::new(NO_MOVE, Piece::I, self[ROOT].stats);
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn iterations(&self) -> u32 {
        self[ROOT].visits
    }

    pub fn start_iteration(&mut self) {
        self.path.clear();
        self.added = 0;
    }

    /// Adds a visit to the root and to each node of the path.
    pub fn count_visits(&mut self) {
        self.nodes[ROOT].visits += 1;
        for &id in &self.path {
            self.nodes[id].visits += 1;
        }
    }

    pub fn nodes(&self, ids: Range<NodeId>) -> &[Node<S>] {
        &self.nodes[ids]
    }

    pub fn children(&self, parent: NodeId) -> &[Node<S>] {
        self.nodes(self[parent].children())
    }

    /// The first of `siblings` with the highest key.
    #[inline]
    pub fn best<K: PartialOrd>(
        &self,
        siblings: Range<NodeId>,
        key: impl Fn(&Node<S>) -> K,
    ) -> Option<NodeId> {
        first_best(self.nodes(siblings.clone()).iter().map(key)).map(|index| siblings.start + index)
    }

    /// Expands a node. Further calls add more children, as long as no other node was expanded in between.
    #[inline]
    pub fn expand(&mut self, parent: NodeId, children: impl Iterator<Item = Node<S>>) {
        let end = self.nodes.len();
        if !self[parent].is_expanded() {
            self[parent].first_child = end as u32;
        }
        debug_assert_eq!(self[parent].children().end, end);
        self.nodes.extend(children);
        self.count_children(parent, self.nodes.len() - end);
    }

    /// Adds one child, for searches that never call [`Self::expand`].
    ///
    /// Siblings have room for a power of two. When that room is full they move to the end of the array, where they get
    /// twice as much. So the ids of the new node's siblings may change.
    pub fn add_child(&mut self, parent: NodeId, child: Node<S>) -> NodeId {
        let siblings = self[parent].children();
        let count = siblings.len();
        if count == 0 || count.is_power_of_two() {
            let first = self.nodes.len();
            self.nodes.extend_from_within(siblings);
            self.nodes.resize(first + (count + 1).next_power_of_two(), child);
            self[parent].first_child = first as u32;
        }
        let id = self[parent].children().end;
        self[id] = child;
        self.count_children(parent, 1);
        id
    }

    fn count_children(&mut self, parent: NodeId, count: usize) {
        self[parent].child_count += count as u16;
        self.size += count;
        self.added += count;
    }

    /// The turn of a node's move, and the chance of its piece. `parent` is the node before it, with its own turn.
    fn turn_of(&self, node: &Node<S>, parent: Option<(NodeId, T)>) -> (T, f32) {
        match parent {
            Some((parent, turn)) => turn.next(&self[parent], node.dealt),
            None => (self.root_turn.expect("only a decision adds nodes"), 1.0),
        }
    }

    /// Each move of a line from the root's child down, with the board that it is played on.
    pub fn steps(&self, line: &[NodeId]) -> Vec<Step> {
        let mut parent = None;
        let step = |&id: &NodeId| {
            let (turn, _) = self.turn_of(&self[id], parent);
            parent = Some((id, turn));
            turn.step(self[id].play)
        };
        line.iter().map(step).collect()
    }

    /// See [`SearchTree::branches`](super::SearchTree::branches).
    pub fn branches(&self, path: &[usize], value: impl Fn(&Node<S>) -> f32) -> Vec<Branch> {
        let mut parent = None;
        let mut siblings = self[ROOT].children();
        for &index in path {
            let Some(id) = siblings.nth(index) else { return Vec::new() };
            parent = Some((id, self.turn_of(&self[id], parent).0));
            siblings = self[id].children();
        }
        let branch = |(index, node): (usize, &Node<S>)| {
            let (turn, chance) = self.turn_of(node, parent);
            Branch {
                index,
                dealt: node.dealt,
                chance,
                step: turn.step(node.play),
                visits: node.visits,
                value: value(node),
                expanded: node.child_count > 0,
            }
        };
        self.nodes(siblings).iter().enumerate().map(branch).collect()
    }

    /// The place of each node of a line among its siblings.
    #[cfg(feature = "modern")]
    pub fn indices(&self, line: &[NodeId]) -> Vec<usize> {
        let parents = [ROOT].iter().chain(line);
        parents.zip(line).map(|(&parent, id)| id - self[parent].children().start).collect()
    }
}

impl<T, S> Index<NodeId> for Tree<T, S> {
    type Output = Node<S>;

    fn index(&self, id: NodeId) -> &Node<S> {
        &self.nodes[id]
    }
}

impl<T, S> IndexMut<NodeId> for Tree<T, S> {
    fn index_mut(&mut self, id: NodeId) -> &mut Node<S> {
        &mut self.nodes[id]
    }
}
