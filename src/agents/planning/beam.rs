//! Beam search: each layer keeps the best few positions, and the first move of the last layer's best is played.

use super::{Child, MoveEvaluator, SHORTLIST};
use crate::game::modern::Position;

/// A position that the beam kept.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The position.
    pub position: Position,
    /// The node before it, and the move from there. The root has none.
    pub origin: Option<(usize, Child)>,
    /// The discounted rewards on the way here, and what a reward here counts for.
    gain: f32,
    weight: f32,
    /// The worth of its best move, once it is expanded.
    best: Option<f32>,
}

impl Node {
    /// The worth, at the root, of the line that ends here.
    pub fn total(&self) -> f32 {
        self.gain + self.weight * self.origin.map_or(0.0, |(_, child)| child.value)
    }

    /// The node's value after its expansion, if it was expanded. With no legal move, that is a loss.
    pub fn outlook(&self) -> f32 {
        self.best.map_or(self.total(), |value| self.gain + self.weight * value)
    }
}

/// A line that may make the next layer.
#[derive(Clone, Copy)]
struct Contender {
    total: f32,
    parent: usize,
    /// None for a line that has ended, which stays as it is.
    child: Option<Child>,
}

/// A search under way.
pub struct Beam {
    /// The network that it goes by.
    pub evaluator: MoveEvaluator,
    width: usize,
    depth: usize,
    /// The root comes first, and a node after its parent.
    nodes: Vec<Node>,
    /// The present layer, best first, and how many of its nodes have been expanded.
    layer: Vec<usize>,
    expanded: usize,
    layers_left: usize,
    contenders: Vec<Contender>,
    children: Vec<Child>,
}

impl Beam {
    /// A search that keeps `width` positions, and looks at most `depth` moves ahead.
    pub fn new(evaluator: MoveEvaluator, width: usize, depth: usize) -> Self {
        let (nodes, layer, contenders, children) = Default::default();
        Self { evaluator, width, depth, nodes, layer, expanded: 0, layers_left: 0, contenders, children }
    }

    /// Starts again from a position.
    pub fn plant(&mut self, position: &Position) {
        self.nodes.clear();
        self.nodes.push(Node { position: *position, origin: None, gain: 0.0, weight: 1.0, best: None });
        self.layer = vec![0];
        self.expanded = 0;
        self.layers_left = self.depth.min(position.queue.len());
        self.contenders.clear();
    }

    /// Starts again from a position whose first move is given. The search goes as deep as it would without.
    pub fn plant_after(&mut self, position: &Position, first: Child) {
        self.plant(position);
        let total = self.evaluator.worth(first.gain(), first.value);
        self.nodes[0].best = Some(total);
        self.contenders.push(Contender { total, parent: 0, child: Some(first) });
        self.keep_the_best();
    }

    /// How many steps are left, if every later layer is full.
    pub fn steps_left(&self) -> usize {
        self.layers_left
            .checked_sub(1)
            .map_or(0, |later| self.layer.len() - self.expanded + later * self.width)
    }

    /// Expands one position. Returns false, having done nothing, once the search is over.
    pub fn step(&mut self) -> bool {
        if self.layers_left == 0 {
            return false;
        }
        self.expand(self.layer[self.expanded]);
        self.expanded += 1;
        if self.expanded == self.layer.len() {
            self.keep_the_best();
        }
        true
    }

    /// The moves that the last step judged.
    pub fn children(&self) -> &[Child] {
        &self.children
    }

    /// Every position that was kept.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The last layer that is complete, best first.
    pub fn layer(&self) -> &[usize] {
        &self.layer
    }

    /// How many nodes of that layer have been expanded.
    pub fn expanded(&self) -> usize {
        self.expanded
    }

    /// The nodes from the root's child down to this one.
    pub fn line(&self, last: usize) -> Vec<usize> {
        let parent = |&index: &usize| self.nodes[index].origin.map(|(parent, _)| parent);
        let mut line: Vec<usize> =
            std::iter::successors(Some(last), parent).filter(|&index| index != 0).collect();
        line.reverse();
        line
    }

    /// The first move of the best line so far, or none if no move is legal.
    pub fn choice(&self) -> Option<Child> {
        let first = *self.line(*self.layer.first()?).first()?;
        self.nodes[first].origin.map(|(_, child)| child)
    }

    /// The value of each node that was expanded, by the best line found under it.
    pub fn backed_up(&self) -> Vec<Option<f32>> {
        let mut values: Vec<Option<f32>> = self.nodes.iter().map(|node| node.best).collect();
        // What was looked into replaces the first estimates, which flatter the best-looking move.
        let mut deeper = vec![None::<f32>; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            values[index] = deeper[index].or(values[index]);
            if let (Some((parent, child)), Some(value)) = (node.origin, values[index]) {
                let worth = self.evaluator.worth(child.gain(), value);
                deeper[parent] = Some(deeper[parent].map_or(worth, |best| best.max(worth)));
            }
        }
        values
    }

    fn expand(&mut self, index: usize) {
        let node = &mut self.nodes[index];
        let has_ended = node.best.is_some() || node.origin.is_some_and(|(_, child)| child.is_last);
        if has_ended || !node.position.has_piece() {
            return self.contenders.push(Contender { total: node.outlook(), parent: index, child: None });
        }
        let count = if index == 0 { usize::MAX } else { SHORTLIST };
        self.evaluator.expand_best(count, &node.position, &mut self.children);
        let mut best = None::<f32>;
        for &child in &self.children {
            let worth = self.evaluator.worth(child.gain(), child.value);
            best = Some(best.map_or(worth, |best| best.max(worth)));
            self.contenders.push(Contender {
                total: node.gain + node.weight * worth,
                parent: index,
                child: Some(child),
            });
        }
        node.best = best.or(Some(self.evaluator.loss));
        if best.is_none() {
            self.contenders.push(Contender {
                total: node.gain + node.weight * self.evaluator.loss,
                parent: index,
                child: None,
            });
        }
    }

    fn keep_the_best(&mut self) {
        // A heap of totals, in which the first of equals wins, so that only those that are kept get sorted.
        let rank = |(index, contender): (usize, &Contender)| {
            let bits = contender.total.to_bits() as i32;
            (bits ^ ((bits >> 31) as u32 >> 1) as i32, std::cmp::Reverse(index as u32))
        };
        let mut ranked: std::collections::BinaryHeap<_> =
            self.contenders.iter().enumerate().map(rank).collect();
        let mut seen = std::collections::BTreeSet::new();
        self.layer.clear();
        while let Some((_, std::cmp::Reverse(index))) = ranked.pop().filter(|_| self.layer.len() < self.width)
        {
            let Contender { parent, child, .. } = self.contenders[index as usize];
            let Some(child) = child else {
                self.layer.push(parent);
                continue;
            };
            let Node { mut position, gain, weight, .. } = self.nodes[parent];
            position.play(child.play, child.spin);
            if seen.insert(position.key()) {
                self.layer.push(self.nodes.len());
                self.nodes.push(Node {
                    position,
                    origin: Some((parent, child)),
                    gain: gain + weight * child.gain(),
                    weight: weight * self.evaluator.discount,
                    best: None,
                });
            }
        }
        self.contenders.clear();
        self.expanded = 0;
        self.layers_left -= 1;
    }
}
