//! Finds the coach's move, then gives it and the person's a search each, of the same width and depth.
//!
//! In one shared beam the person's move would most often drop out after a piece or two, and look worse than it is.

use super::{
    Line,
    goal::{evaluator, perfect_clear, tolerances},
    line::sticks_out,
    shape::is_roofed,
};
use crate::{
    Result, Seed,
    agents::planning::{Beam, Child, PlannedLine},
    game::{
        Goal, Move,
        modern::{Position, Spin},
    },
};

const WIDTH: usize = 32;
/// While rows wait to rise, a move's worth is the mean over this many guesses at their holes.
const GUESSES: u64 = 3;
/// The hint is a tetris, a spin or a perfect clear that is ready, unless another move is better by this share of the tolerance
/// `unseen`.
const PATIENCE: f32 = 0.3;

pub struct LineSearch {
    goal: Goal,
    position: Position,
    seed: Seed,
    played: Option<(Move, Spin)>,
    beam: Beam,
    /// After the first search: its best move, and the best tetris or spin that is ready.
    candidates: Option<[Option<(Move, Spin)>; 2]>,
    /// The searches still to begin, the next one last: a first move, and the number of a guess.
    waiting: Vec<((Move, Spin), u64)>,
    /// The best line after each of those moves.
    lines: Vec<Line>,
    /// At the end: the perfect clear that the coach prefers to all of those, and the one that the person's move keeps.
    perfect_clears: [Option<Line>; 2],
    is_over: bool,
}

impl LineSearch {
    pub fn new(goal: Goal, position: Position, seed: Seed, played: Option<(Move, Spin)>) -> Result<Self> {
        // A first hold uses up a piece of the preview, and values at different depths do not compare.
        let may_lose_one = position.rules.hold && position.held.is_none();
        let depth = (position.queue.len() - usize::from(may_lose_one)).max(1);
        let beam = Beam::new(evaluator(goal, &position.rules)?, WIDTH, depth);
        let (waiting, lines, perfect_clears) = Default::default();
        let mut search = Self {
            goal,
            position,
            seed,
            played,
            beam,
            candidates: None,
            waiting,
            lines,
            perfect_clears,
            is_over: false,
        };
        search.beam.plant(&search.guess(0));
        Ok(search)
    }

    /// Expands one position. Returns false once there is nothing left to do.
    pub fn step(&mut self) -> bool {
        if self.is_over || self.beam.step() {
            return !self.is_over;
        }
        match self.candidates {
            None => self.choose_candidates(),
            Some(_) => self.keep_line(),
        }
        match self.waiting.pop() {
            Some((first, guess)) => self.begin(first, guess),
            None => {
                self.perfect_clears = self.find_perfect_clears().unwrap_or_default();
                self.is_over = true;
            }
        }
        !self.is_over
    }

    /// The coach's line, unless no move fits.
    pub fn best(&self) -> Option<&Line> {
        self.perfect_clears[0].as_ref().or_else(|| self.best_searched())
    }

    fn best_searched(&self) -> Option<&Line> {
        let [chosen, ready] = self.candidates?.map(|first| self.line_after(first?));
        let chosen = chosen?;
        let least = chosen.worth - PATIENCE * tolerances(self.goal, self.position.rules.mode).unseen;
        ready.filter(|ready| ready.worth >= least).or(Some(chosen))
    }

    /// The best line after the person's move.
    pub fn played(&self) -> Option<&Line> {
        self.perfect_clears[1].as_ref().or_else(|| self.line_after(self.played?))
    }

    /// A move that keeps a perfect clear is as good as the coach's own.
    fn find_perfect_clears(&mut self) -> Option<[Option<Line>; 2]> {
        let (position, searched) = (self.guess(0), self.best_searched()?.worth);
        let evaluator = &mut self.beam.evaluator;
        let own = perfect_clear(self.goal, evaluator, &position, None)?;
        let planned = PlannedLine::new(&position, &own, evaluator.discount);
        if planned.value() < searched - PATIENCE * tolerances(self.goal, position.rules.mode).unseen {
            return None;
        }
        let kept =
            self.played.and_then(|played| perfect_clear(self.goal, evaluator, &position, Some(played)));
        let line = |moves: Vec<Child>| Line::new(position, &moves, planned.value().max(searched));
        Some([Some(line(own)), kept.map(line)])
    }

    fn line_after(&self, first: (Move, Spin)) -> Option<&Line> {
        self.lines.iter().find(|line| line.first_move() == first)
    }

    fn guesses(&self) -> u64 {
        if self.position.stack.pending > 0 { GUESSES } else { 1 }
    }

    fn guess(&self, number: u64) -> Position {
        let mut position = self.position;
        position.stack.garbage_seed = self.seed.derive(crate::Purpose::Search, number).0;
        position
    }

    fn choose_candidates(&mut self) {
        let candidates =
            [self.beam.choice(), self.ready_clear()].map(|child| child.map(|it| (it.play, it.spin)));
        for first in candidates.into_iter().chain([self.played]).flatten() {
            if !self.waiting.contains(&(first, 0)) {
                self.waiting.extend((0..self.guesses()).map(|guess| (first, guess)));
            }
        }
        self.candidates = Some(candidates);
    }

    /// The tetris, or the spin of two lines or more, that the network likes best, if one can be had at once.
    fn ready_clear(&mut self) -> Option<Child> {
        let position = self.guess(0);
        let mut children = Vec::new();
        self.beam.evaluator.expand(&position, &mut children);
        children.retain(|child| {
            let clear = { position }.play(child.play, child.spin).clear;
            let is_spin = child.spin == Spin::Full || is_roofed(&position.stack.field, child.play.placement);
            clear.lines == 4 || (clear.lines >= 2 && is_spin)
        });
        let worth = |child: &Child| self.beam.evaluator.worth(child.reward, child.value);
        children.into_iter().max_by(|a, b| worth(a).total_cmp(&worth(b)))
    }

    fn begin(&mut self, (play, spin): (Move, Spin), guess: u64) {
        let position = self.guess(guess);
        let mut first = self.beam.evaluator.weigh(&position, play, spin);
        if sticks_out(&position, play) {
            first = Child { reward: 0.0, value: self.beam.evaluator.loss, is_last: true, ..first };
        }
        self.beam.plant_after(&position, first);
    }

    fn keep_line(&mut self) {
        let mut line = Line::best_of(&self.beam);
        line.worth /= self.guesses() as f32;
        match self.lines.iter_mut().find(|kept| kept.first_move() == line.first_move()) {
            Some(kept) => kept.worth += line.worth,
            None => self.lines.push(line),
        }
    }
}
