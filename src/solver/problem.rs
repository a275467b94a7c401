//! A question about perfect clears, as `stacklab solve` and the Positions view ask it, and its answer.

use serde::Serialize;

use super::{MAX_LINES, MAX_PIECES, Pattern, Search};
use crate::{
    Result, Seed,
    game::{
        Game, Grid, Mode, Move, Piece, Placement, Rules, Start, WIDTH,
        modern::{Spin, Stack},
    },
    refuse,
};

/// The most solutions that are listed for one queue.
pub const MAX_SOLUTIONS: usize = 20;

/// One way to a perfect clear.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// Each move, with the game before it.
    pub moves: Vec<(Game, Move, Spin)>,
    /// The board with every piece on it, as if no row were cleared on the way.
    pub picture: Grid,
}

/// What a run has found so far.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Answer {
    /// How many queues the pattern stands for.
    pub queues: usize,
    /// How many of them have a perfect clear.
    pub solved: usize,
    /// Those as a share of all.
    pub chance: f64,
    /// For a single queue, the picture of each solution.
    pub solutions: Vec<Grid>,
    /// Whether that queue has more than [`MAX_SOLUTIONS`].
    pub has_more: bool,
}

/// The search for an answer, which can be paused.
pub struct SolveRun {
    search: Search,
    queues: usize,
    /// The game of a single queue, before its first move.
    game: Option<Game>,
    grid: Grid,
    solutions: Vec<Solution>,
}

impl SolveRun {
    /// The lines that are looked within when none are named.
    pub const USUAL_LINES: u8 = 4;

    /// Sets a search up, unless it is past a limit. Of the rules, the rule set and the hold count.
    pub fn new(
        grid: &Grid,
        pattern: &Pattern,
        lines: u8,
        &Rules { ruleset, hold, .. }: &Rules,
    ) -> Result<Self> {
        let field = Stack::from_grid(grid)?.field;
        if !(1..=MAX_LINES).contains(&lines) {
            refuse!("solve_lines", "lines must be from 1 to {max}, not {lines}", MAX_LINES, lines);
        }
        if field.height() > lines {
            refuse!(
                "solve_stack_too_high",
                "the stack is {height} rows high, so it cannot be cleared within {lines|# line|# lines}; lines can be up to {max}",
                field.height(),
                lines,
                MAX_LINES
            );
        }
        let queues = pattern.queues();
        let filled: usize = field.columns.iter().map(|column| column.count_ones() as usize).sum();
        let needed = (field.height()..=lines).map(|height| usize::from(height) * WIDTH - filled);
        if needed
            .filter(|cells| cells % 4 == 0)
            .any(|cells| (MAX_PIECES + 1..=queues[0].len()).contains(&(cells / 4)))
        {
            refuse!(
                "solve_too_many_pieces",
                "a perfect clear may take at most {max} pieces; give fewer lines, or fewer pieces",
                MAX_PIECES
            );
        }

        let mut search = Search::new(&field, ruleset, hold, lines, queues.iter().map(Vec::as_slice));
        search.finds_all = queues.len() == 1;
        let start = |queue: &Vec<Piece>| Start {
            grid: *grid,
            held: None,
            queue: queue.clone(),
            stop_after_queue: true,
        };
        let rules = Rules { ruleset, hold, ..Rules::new(Mode::Modern) };
        let game = search
            .finds_all
            .then(|| Game::from_start(rules, Seed::default(), &start(&queues[0])))
            .transpose()?;
        Ok(Self { search, queues: queues.len(), game, grid: *grid, solutions: Vec::new() })
    }

    /// Searches until it is done, and returns true; or until `pause` says so.
    pub fn advance(&mut self, pause: &mut impl FnMut() -> bool) -> bool {
        while self.solutions.len() <= MAX_SOLUTIONS {
            let Some(found) = self.search.step() else { break };
            if let (Some(placements), Some(game)) = (found, &self.game) {
                self.solutions.push(Solution::new(game.clone(), self.grid, &placements));
            }
            if pause() {
                return false;
            }
        }
        true
    }

    /// See [`Search::progress`].
    pub fn progress(&self) -> f64 {
        self.search.progress()
    }

    /// The solutions of a single queue, those with the fewest lines first.
    pub fn solutions(&self) -> &[Solution] {
        &self.solutions[..self.solutions.len().min(MAX_SOLUTIONS)]
    }

    /// What has been found so far.
    pub fn answer(&self) -> Answer {
        let solved = (self.queues - self.search.unsolved()).max(self.solutions.len().min(1));
        Answer {
            queues: self.queues,
            solved,
            chance: solved as f64 / self.queues as f64,
            solutions: self.solutions().iter().map(|solution| solution.picture).collect(),
            has_more: self.solutions.len() > MAX_SOLUTIONS,
        }
    }
}

impl Solution {
    /// The letters of its pieces, in the order of play.
    pub fn order(&self) -> String {
        self.moves.iter().map(|(_, play, _)| play.placement.piece.letter()).collect()
    }

    fn new(mut game: Game, grid: Grid, placements: &[Placement]) -> Self {
        let mut rows = grid.stack().to_vec();
        rows.resize(MAX_LINES.into(), [b'.'; WIDTH]);
        let mut moves = Vec::new();
        for &placement in placements {
            let play = Move { placement, hold: placement.piece != game.state().hand.piece };
            moves.push((game.clone(), play, game.state().best_spin(placement)));
            game.play(play);
            let mut uncleared: Vec<_> = rows.iter_mut().filter(|row| row.contains(&b'.')).collect();
            for [x, y] in placement.cells() {
                uncleared[usize::from(y)][usize::from(x)] = placement.piece.letter() as u8;
            }
        }
        Self { moves, picture: Grid::from_rows(rows) }
    }
}
