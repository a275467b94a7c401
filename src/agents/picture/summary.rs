//! Lists the nodes of a tree that matter most, however large it is.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{MAX_NODES, Picture, TreeNode, row_map::RowMap};
use crate::{
    agents::{
        Branch, Search, Step,
        tree::{Bar, SearchTree},
    },
    eval::first_best,
    game::{Grid, Rules},
};

/// So many of the first nodes come with their boards.
const WITH_BOARDS: usize = 128;
/// The most unvisited nodes that are listed for being new.
const MAX_NEW: usize = 96;
/// The urgency of a node on the chosen line or the trail. That of a new one comes next, and then go visits.
const ON_A_LINE: i32 = i32::MAX;

/// A node that has been come upon, and may be listed.
struct Found {
    branch: Branch,
    /// Its parent's place in the list.
    parent: Option<usize>,
    path: Vec<usize>,
    /// None once its line has left the present board.
    row_map: Option<RowMap>,
    shortfall: f32,
    is_new: bool,
}

struct Summary<'a> {
    tree: &'a dyn SearchTree,
    rules: Rules,
    depth: usize,
    chosen: &'a [usize],
    trail: &'a [usize],
    selected: usize,
    adds_all_children: bool,
    new_left: usize,
    found: Vec<Found>,
    /// Places in `found`, by urgency.
    waiting: BinaryHeap<(i32, Reverse<u32>)>,
    nodes: Vec<TreeNode>,
}

/// The picture of an agent's search on `board`, `depth` moves deep. `trails` are those of its past iterations.
pub fn summarise(
    tree: &mut dyn SearchTree,
    search: &Search,
    (board, rules): (&Grid, Rules),
    trails: &[Vec<usize>],
    depth: usize,
) -> Picture {
    let (chosen, formula) = (tree.best_path(), tree.formula());
    let story = (search.iterations > 0).then(|| tree.report());
    let trail = if story.is_some() { tree.last_path() } else { Vec::new() };
    let mut summary = Summary {
        tree,
        rules,
        depth,
        chosen: &chosen,
        trail: &trail,
        selected: story.as_ref().map_or(0, |story| story.selected),
        adds_all_children: story.as_ref().is_some_and(|story| story.adds_all_children),
        new_left: MAX_NEW,
        found: Vec::new(),
        waiting: BinaryHeap::new(),
        nodes: Vec::new(),
    };
    summary.list_roots(formula.as_ref().map(|formula| &formula.bars[..]), board);
    summary.list_the_rest();
    let Summary { mut nodes, found, .. } = summary;

    let (chosen, trail) = (follow(&nodes, &found, &chosen), follow(&nodes, &found, &trail));
    let growth = trails.iter().filter_map(|trail| follow(&nodes, &found, trail).pop()).collect();
    for (place, node) in nodes.iter_mut().enumerate().skip(WITH_BOARDS) {
        if node.ghost.is_some() && !chosen.contains(&place) && !trail.contains(&place) {
            node.step = None;
        }
    }
    Picture {
        iterations: search.iterations,
        budget: search.budget,
        size: search.nodes,
        left_out: nodes.iter().map(|node| node.left_out).sum(),
        nodes,
        chosen,
        trail,
        growth,
        next: formula.as_ref().and_then(|formula| first_best(formula.bars.iter().map(|bar| bar.total))),
        formula,
        story,
    }
}

impl Summary<'_> {
    /// Lists the root's moves: one for each bar if there are bars, even if it has no node yet.
    fn list_roots(&mut self, bars: Option<&[Bar]>, board: &Grid) {
        let mut branches = self.tree.branches(&[]);
        if let Some(bars) = bars {
            let of_bar = |bar: &Bar| {
                let branch = branches.iter().find(|branch| Some(branch.index) == bar.branch);
                branch.cloned().unwrap_or_else(|| bare_branch(bar, board))
            };
            branches = bars.iter().map(of_bar).collect();
        }
        for branch in &branches {
            self.found.push(Found {
                branch: branch.clone(),
                parent: None,
                path: vec![branch.index],
                row_map: Some(RowMap::PRESENT),
                shortfall: shortfall(branch, &branches),
                is_new: self.is_new(&[branch.index]),
            });
        }
        (0..branches.len()).for_each(|place| self.list(place));
    }

    fn list_the_rest(&mut self) {
        while let Some((urgency, Reverse(place))) = self.waiting.pop() {
            if self.nodes.len() >= MAX_NODES && urgency < ON_A_LINE - 1 {
                break;
            }
            self.list(place as usize);
        }
    }

    fn list(&mut self, place: usize) {
        let Found { ref branch, parent, ref path, row_map, shortfall: lost, is_new } = self.found[place];
        let Branch { dealt, chance, visits, value, expanded, .. } = *branch;
        let (step, path) = (branch.step.clone(), path.clone());
        let ghost = row_map.and_then(|row_map| row_map.trace(step.cells, self.rules.rows));
        let index = if parent.is_some() { branch.index } else { place };
        if let Some(parent) = parent {
            self.nodes[parent].left_out -= u32::from(visits > 0);
        }

        let children = if expanded { self.tree.branches(&path) } else { Vec::new() };
        let row_map = row_map.filter(|_| ghost.is_some()).zip(children.first());
        let row_map =
            row_map.map(|(row_map, child)| row_map.after(&step, &child.step.board, self.rules.clearing));
        let within_reach = if path.len() < self.depth { &children[..] } else { &[] };
        for child in within_reach {
            let path = [&path[..], &[child.index]].concat();
            let is_new = self.is_new(&path);
            let Some(urgency) = self.urgency(&path, child.visits, is_new) else { continue };
            self.waiting.push((urgency, Reverse(self.found.len() as u32)));
            self.found.push(Found {
                branch: child.clone(),
                parent: Some(self.nodes.len()),
                path,
                row_map,
                shortfall: lost + shortfall(child, &children),
                is_new,
            });
        }
        self.nodes.push(TreeNode {
            parent,
            index,
            dealt,
            chance,
            piece: step.piece,
            ghost,
            step: Some(step),
            visits,
            value,
            shortfall: lost,
            is_new,
            left_out: children.iter().filter(|child| child.visits > 0).count() as u32,
        });
    }

    fn is_new(&self, path: &[usize]) -> bool {
        let deciding = if self.adds_all_children { &path[..path.len() - 1] } else { path };
        path.len() > self.selected && self.trail.starts_with(deciding)
    }

    /// None for a node that is not worth listing.
    fn urgency(&mut self, path: &[usize], visits: u32, is_new: bool) -> Option<i32> {
        if self.chosen.starts_with(path) || self.trail.starts_with(path) {
            Some(ON_A_LINE)
        } else if is_new && self.new_left > 0 {
            self.new_left -= 1;
            Some(ON_A_LINE - 1)
        } else {
            (visits > 0).then_some(visits as i32)
        }
    }
}

/// Stands for a move of the root that has no node yet.
fn bare_branch(bar: &Bar, &board: &Grid) -> Branch {
    let placement = bar.play.placement;
    let step = Step { board, piece: placement.piece, cells: placement.cells() };
    Branch { index: usize::MAX, dealt: step.piece, chance: 1.0, step, visits: 0, value: 0.0, expanded: false }
}

/// How far a move lies under the best that was tried with the same piece.
fn shortfall(branch: &Branch, siblings: &[Branch]) -> f32 {
    let rivals = siblings.iter().filter(|rival| rival.chance == 1.0 || rival.dealt == branch.dealt);
    let any_tried = rivals.clone().any(|rival| rival.visits > 0);
    let counted = rivals.filter(|rival| rival.visits > 0 || !any_tried);
    counted.fold(0.0, |most, rival| most.max(rival.value - branch.value))
}

/// The places of a path's nodes, as far as they are listed.
fn follow(nodes: &[TreeNode], found: &[Found], path: &[usize]) -> Vec<usize> {
    let mut places: Vec<usize> = Vec::new();
    for &index in path {
        let parent = places.last().copied();
        // The root's moves were found in the order in which they are listed.
        let index_at =
            |place: usize| if parent.is_some() { nodes[place].index } else { found[place].branch.index };
        let is_next = |&place: &usize| nodes[place].parent == parent && index_at(place) == index;
        let Some(place) = (parent.unwrap_or(0)..nodes.len()).find(is_next) else { break };
        places.push(place);
    }
    places
}
