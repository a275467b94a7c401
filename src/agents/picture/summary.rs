//! Lists the nodes of a tree that matter most, however large it is.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{MAX_NODES, Picture, TreeNode, row_map::RowMap};
use crate::{
    agents::{
        Branch, Search, Step,
        tree::{Bar, IterationReport, SearchTree},
    },
    eval::first_best,
    game::{Grid, Rules},
};

/// The first this many nodes keep their boards. Later nodes keep theirs only where the drawing needs it.
const WITH_BOARDS: usize = 128;
/// At most this many unvisited nodes are listed because the last iteration added them.
const MAX_NEW: usize = 96;
/// The priority of a node on the best path or the last path. New nodes come next, and the rest go by their visits.
const ON_A_PATH: i32 = i32::MAX;
const NEW: i32 = ON_A_PATH - 1;

/// A node whose parent is listed, so that it may be listed too.
struct Found {
    branch: Branch,
    /// Its parent's place in the list.
    parent: Option<usize>,
    path: Vec<usize>,
    /// None once a piece of its line does not fit on the present board.
    row_map: Option<RowMap>,
    shortfall: f32,
}

struct Summary<'a> {
    tree: &'a dyn SearchTree,
    rules: Rules,
    depth: usize,
    chosen: &'a [usize],
    trail: &'a [usize],
    report: Option<&'a IterationReport>,
    new_left: usize,
    found: Vec<Found>,
    /// Places in `found`, by priority.
    waiting: BinaryHeap<(i32, Reverse<u32>)>,
    nodes: Vec<TreeNode>,
    /// The path of each of `nodes`.
    paths: Vec<Vec<usize>>,
}

/// The picture of a search on `board`, `depth` moves deep. `trails` are the paths of its past iterations.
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
        report: story.as_ref(),
        new_left: MAX_NEW,
        found: Vec::new(),
        waiting: BinaryHeap::new(),
        nodes: Vec::new(),
        paths: Vec::new(),
    };
    summary.list_roots(formula.as_ref().map(|formula| &formula.bars[..]), board);
    summary.list_the_rest();
    let Summary { mut nodes, paths, .. } = summary;

    let (chosen, trail) = (follow(&paths, &chosen), follow(&paths, &trail));
    let growth = trails.iter().filter_map(|trail| follow(&paths, trail).pop()).collect();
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
                branch.cloned().unwrap_or_else(|| untried_branch(bar, board))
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
            });
        }
        (0..branches.len()).for_each(|place| self.list(place));
    }

    fn list_the_rest(&mut self) {
        while let Some((priority, Reverse(place))) = self.waiting.pop() {
            if self.nodes.len() >= MAX_NODES && priority < NEW {
                break;
            }
            self.list(place as usize);
        }
    }

    fn list(&mut self, place: usize) {
        let Found { ref branch, parent, ref path, row_map, shortfall: lost } = self.found[place];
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
            let Some(priority) = self.priority(&path, child.visits) else { continue };
            self.waiting.push((priority, Reverse(self.found.len() as u32)));
            self.found.push(Found {
                branch: child.clone(),
                parent: Some(self.nodes.len()),
                path,
                row_map,
                shortfall: lost + shortfall(child, &children),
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
            is_new: self.is_new(&path),
            left_out: children.iter().filter(|child| child.visits > 0).count() as u32,
        });
        self.paths.push(path);
    }

    /// Whether the last iteration added the node at the end of `path`.
    fn is_new(&self, path: &[usize]) -> bool {
        let Some(report) = self.report else { return false };
        let must_be_on_trail = if report.adds_all_children { &path[..path.len() - 1] } else { path };
        path.len() > report.selected && self.trail.starts_with(must_be_on_trail)
    }

    /// None for a node that is not worth listing.
    fn priority(&mut self, path: &[usize], visits: u32) -> Option<i32> {
        if self.chosen.starts_with(path) || self.trail.starts_with(path) {
            Some(ON_A_PATH)
        } else if self.is_new(path) && self.new_left > 0 {
            self.new_left -= 1;
            Some(NEW)
        } else {
            (visits > 0).then_some(visits as i32)
        }
    }
}

/// A branch for a move of the root that has no node yet.
fn untried_branch(bar: &Bar, &board: &Grid) -> Branch {
    let placement = bar.play.placement;
    let step = Step { board, piece: placement.piece, cells: placement.cells() };
    Branch { index: usize::MAX, dealt: step.piece, chance: 1.0, step, visits: 0, value: 0.0, expanded: false }
}

/// How much less a move is worth than the best move that was tried with the same piece.
fn shortfall(branch: &Branch, siblings: &[Branch]) -> f32 {
    let rivals = siblings.iter().filter(|rival| rival.chance == 1.0 || rival.dealt == branch.dealt);
    let any_tried = rivals.clone().any(|rival| rival.visits > 0);
    let counted = rivals.filter(|rival| rival.visits > 0 || !any_tried);
    counted.fold(0.0, |most, rival| most.max(rival.value - branch.value))
}

/// The places of a path's nodes in the list, as far as they are listed.
fn follow(listed: &[Vec<usize>], path: &[usize]) -> Vec<usize> {
    (1..=path.len()).map_while(|depth| listed.iter().position(|other| other[..] == path[..depth])).collect()
}
