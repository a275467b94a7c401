//! The `mcts` agent when it has a goal other than to survive.

use super::{
    Child, Prospect,
    prospect::{step, steps},
    tree::Tree,
};
#[cfg(feature = "modern")]
use crate::agents::picture::{Account, Bar, Formula, Story, rounded};
use crate::{
    Seed,
    agents::{Agent, AgentSpec, Branch, Explanation, Iteration, Search},
    game::{Move, Observation},
    modern::Position,
};

pub struct TreeAgent {
    tree: Tree,
    budget: u32,
}

impl TreeAgent {
    pub fn new(spec: &AgentSpec) -> Self {
        let settings = spec.settings();
        Self {
            tree: Tree::new(spec.judge(), settings.number("c") as f32, settings.count("candidates")),
            budget: settings.count("iterations") as u32,
        }
    }

    /// The nodes of the best line that begins with this one.
    fn best_nodes(&self, first: Option<usize>) -> Vec<usize> {
        let next = |&index: &usize| self.tree.best(self.tree.nodes[index].children.clone()?);
        std::iter::successors(first, next).collect()
    }

    fn line(&self, first: usize) -> Vec<Child> {
        self.best_nodes(Some(first)).into_iter().map(|index| self.tree.nodes[index].child).collect()
    }

    /// The path through some nodes, each a child of the one before.
    #[cfg(feature = "modern")]
    fn path(&self, nodes: &[usize]) -> Vec<usize> {
        let first_child = |&node: &usize| self.tree.nodes[node].children.clone().unwrap_or_default().start;
        let firsts = [self.tree.root_children.start].into_iter().chain(nodes.iter().map(first_child));
        nodes.iter().zip(firsts).map(|(node, first)| node - first as usize).collect()
    }

    /// Every legal move, with its node if it has one.
    fn root_moves(&mut self) -> Vec<(Child, Option<usize>)> {
        let mut children = Vec::new();
        if let Some(root) = self.tree.root {
            self.tree.judge.expand(&root, &mut children);
        }
        let kept = &self.tree.nodes[..self.tree.root_children.len()];
        children
            .into_iter()
            .map(|child| (child, kept.iter().position(|node| node.child.play == child.play)))
            .collect()
    }

    fn last_iteration(&self, root: &Position) -> Iteration {
        let Tree { path, nodes, selected, added, .. } = &self.tree;
        let mut played = steps(root, &path.iter().map(|&index| nodes[index].child).collect::<Vec<_>>());
        let simulated = played.split_off((*selected).min(played.len()));
        let result = path.first().map_or(0.0, |&first| nodes[first].worth);
        Iteration { selected: played, expanded: *added, simulated, result }
    }
}

impl Agent for TreeAgent {
    fn begin(&mut self, turn: &Observation, seed: Seed) {
        self.begin_at(&turn.into(), seed);
    }

    fn begin_at(&mut self, position: &Position, _: Seed) {
        self.tree.plant(position);
    }

    fn iterate(&mut self) -> bool {
        let goes_on = self.tree.iterations < self.budget && !self.tree.root_children.is_empty();
        if goes_on {
            self.tree.grow();
        }
        goes_on
    }

    fn choice(&self) -> Option<Move> {
        self.tree.best(self.tree.root_children.clone()).map(|index| self.tree.nodes[index].child.play)
    }

    fn explain(&mut self, _: &Observation, explanation: &mut Explanation) {
        let Some(root) = self.tree.root else { return };
        explanation.mark_unsearched();
        for (candidate, (child, index)) in explanation.candidates.iter_mut().zip(self.root_moves()) {
            candidate.score = self.tree.judge.worth(child.gain(), child.value);
            let Some(node) = index.map(|index| &self.tree.nodes[index]) else { continue };
            candidate.considered = true;
            candidate.visits = Some(node.visits);
            candidate.value = Some(node.worth);
            candidate.bonus = Some(self.tree.bonus(self.tree.iterations, node));
            candidate.preference = [f32::from(node.visits > 0), node.worth];
        }
        let line = self.tree.best(self.tree.root_children.clone()).map(|best| self.line(best));
        explanation.search = Some(Search {
            iterations: self.tree.iterations,
            budget: self.budget,
            nodes: 1 + self.tree.nodes.len(),
            line: steps(&root, &line.unwrap_or_default()),
            last: self.last_iteration(&root),
        });
    }

    fn prospects(&mut self) -> Vec<Prospect> {
        let Some(root) = self.tree.root else { return Vec::new() };
        let moves = self.root_moves().into_iter();
        let lines = moves.map(|(child, index)| index.map_or(vec![child], |index| self.line(index)));
        lines.map(|line| Prospect::new(&root, &line, self.tree.judge.discount)).collect()
    }

    fn branches(&self, path: &[usize]) -> Vec<Branch> {
        let Some(mut position) = self.tree.root else { return Vec::new() };
        let mut siblings = self.tree.root_children.clone();
        for &index in path {
            let Some(node) = siblings.nth(index).map(|index| &self.tree.nodes[index as usize]) else {
                return Vec::new();
            };
            position.play(node.child.play, node.child.spin);
            siblings = node.children.clone().unwrap_or_default();
        }
        let branch = |(index, node): (usize, u32)| {
            let node = &self.tree.nodes[node as usize];
            Branch {
                index,
                dealt: position.queue.get(0).unwrap_or(node.child.play.placement.piece),
                chance: 1.0,
                step: step(&position, node.child.play),
                visits: node.visits,
                value: node.worth,
                expanded: node.children.as_ref().is_some_and(|children| !children.is_empty()),
            }
        };
        siblings.enumerate().map(branch).collect()
    }

    #[cfg(feature = "modern")]
    fn account(&mut self) -> Option<&mut dyn Account> {
        Some(self)
    }
}

#[cfg(feature = "modern")]
impl Account for TreeAgent {
    fn trail(&self) -> Vec<usize> {
        self.path(&self.tree.path)
    }

    fn chosen(&self) -> Vec<usize> {
        self.path(&self.best_nodes(self.tree.best(self.tree.root_children.clone())))
    }

    fn formula(&self) -> Option<Formula> {
        let Tree { nodes, root_children, iterations, exploration, .. } = &self.tree;
        let moves =
            nodes[..root_children.len()].iter().enumerate().filter(|(_, node)| !self.tree.would_skip(node));
        let bars = moves.map(|(index, node)| {
            Bar::new(node.child.play, index, node.visits, node.worth, self.tree.bonus(*iterations, node))
        });
        let scale = f64::from(super::tree::REWARD_PER_C);
        let value_is = match self.tree.root.is_some_and(|root| root.ruleset.mode == crate::game::Mode::Cheese)
        {
            true => {
                "the rows that the best line after the move digs, plus a bonus for finishing the race soon"
            }
            false => "what the best line after the move earns, now and later",
        };
        let plain = Formula::new(f64::from(*exploration) / scale, *iterations, value_is, bars.collect());
        Some(Formula { scale, head_start: 1, ..plain })
    }

    fn story(&mut self) -> Story {
        let Tree { ref path, ref nodes, selected, added, .. } = self.tree;
        let count = crate::counted;
        let end = path.get(selected.wrapping_sub(1)).and_then(|&end| nodes[end].children.clone());
        let [expand, simulate] = match added {
            0 => [
                "This line can go no further, so nothing is added.".into(),
                "It has been played to its end.".into(),
            ],
            _ => [
                format!(
                    "Add the best moves of the next piece: {}.",
                    count(end.unwrap_or_default().len(), "new node")
                ),
                format!(
                    "Play on by the network's first choice, to the last piece in view: {}.",
                    count(path.len() - selected, "move")
                ),
            ],
        };
        let value = rounded(path.first().map_or(0.0, |&first| nodes[first].worth));
        let sentences = [
            format!(
                "From the top, keep taking the move with the most value + bonus: {} down.",
                count(selected, "move")
            ),
            expand,
            simulate,
            format!("The first move's best line is worth {value}, and each move on the way gains a visit."),
        ];
        Story { adds_all_children: added > 0, ..Story::new(selected, sentences) }
    }
}
