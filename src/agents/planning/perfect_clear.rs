//! Perfect clears for the planners. A search drops the ugly boards that lead to one, so the solver works beside it.

use super::{Child, MoveEvaluator, PlannedLine};
use crate::{
    Seed,
    agents::{Agent, Explanation, tree::SearchTree},
    game::{
        Move, Piece, Placement, Turn,
        modern::{Position, Spin},
    },
    message,
    solver::{MAX_LINES, Search},
};

/// How many solutions are compared.
const MAX_SOLUTIONS: usize = 32;

/// The best of the shortest lines to a perfect clear with up to `most` of the pieces in view. It begins with `first`, if that is given.
pub fn find_perfect_clear(
    evaluator: &mut MoveEvaluator,
    position: &Position,
    first: Option<(Move, Spin)>,
    most: usize,
) -> Option<Vec<Child>> {
    let mut start = *position;
    let opening: Vec<Child> =
        first.map(|(play, spin)| evaluator.weigh(position, play, spin)).into_iter().collect();
    if first.is_some_and(|(play, spin)| start.play(play, spin).clear.perfect) {
        return Some(opening);
    }
    let in_view = start.queue.pieces();
    let pieces: Vec<Piece> = start.held.into_iter().chain(in_view).collect();
    let rules = start.rules;
    let mut search =
        Search::new(&start.stack.field, rules.ruleset, rules.hold, MAX_LINES, [pieces.as_slice()]);
    search.limit_pieces(most - opening.len());
    search.finds_all = true;

    let mut best: Option<(f32, Vec<Child>)> = None;
    for placements in std::iter::from_fn(|| search.step()).flatten().take(MAX_SOLUTIONS) {
        if best.as_ref().is_some_and(|(_, line)| line.len() < opening.len() + placements.len()) {
            break;
        }
        let Some(line) = play_out(evaluator, start, opening.clone(), &placements) else { continue };
        let value = PlannedLine::new(position, &line, evaluator.discount).value();
        if best.as_ref().is_none_or(|(most, _)| value > *most) {
            best = Some((value, line));
        }
    }
    best.map(|(_, line)| line)
}

/// Adds a solution's moves to a line. It fails if garbage rises on the way, or if it needs a hold that is spent.
fn play_out(
    evaluator: &mut MoveEvaluator,
    mut position: Position,
    mut line: Vec<Child>,
    placements: &[Placement],
) -> Option<Vec<Child>> {
    for &placement in placements {
        let (play, spin) = position.moves().into_iter().find(|(play, _)| play.placement == placement)?;
        line.push(evaluator.weigh(&position, play, spin));
        if position.play(play, spin).clear.perfect {
            return Some(line);
        }
    }
    None
}

/// A planner that takes a perfect clear when its own search finds nothing better.
pub struct WithPerfectClears {
    planner: Box<dyn Agent>,
    evaluator: MoveEvaluator,
    most_pieces: usize,
    position: Option<Position>,
    is_decided: bool,
    /// The perfect clear that it has chosen, if any.
    line: Vec<Child>,
}

impl WithPerfectClears {
    /// It looks for perfect clears of up to `most_pieces` pieces.
    pub fn new(planner: impl Agent + 'static, evaluator: MoveEvaluator, most_pieces: usize) -> Self {
        let planner = Box::new(planner);
        Self { planner, evaluator, most_pieces, position: None, is_decided: false, line: Vec::new() }
    }

    fn decide(&mut self) -> Option<Vec<Child>> {
        let (position, choice) = (self.position?, self.planner.choice()?);
        let evaluator = &mut self.evaluator;
        evaluator.begin(&position);
        let line = find_perfect_clear(evaluator, &position, None, self.most_pieces)?;
        let moves = position.moves();
        let chosen = moves.iter().position(|&(play, _)| play == choice)?;
        find_perfect_clear(evaluator, &position, Some(moves[chosen]), line.len()).or_else(|| {
            let perfect_clear = PlannedLine::new(&position, &line, evaluator.discount);
            let searched = self.planner.planned_lines()[chosen].value();
            (perfect_clear.value() >= searched).then_some(line)
        })
    }

    /// The chosen perfect clear, and the index of its first move among the legal ones.
    fn planned(&self) -> Option<(usize, PlannedLine)> {
        let (position, first) = (self.position?, self.line.first()?);
        let index = position.moves().iter().position(|&(play, _)| play == first.play)?;
        Some((index, PlannedLine::new(&position, &self.line, self.evaluator.discount)))
    }
}

impl Agent for WithPerfectClears {
    fn begin(&mut self, turn: &Turn, seed: Seed) {
        self.planner.begin(turn, seed);
        self.position = Some(turn.position(seed));
        self.is_decided = false;
        self.line.clear();
    }

    fn iterate(&mut self) -> bool {
        let goes_on = self.planner.iterate();
        if !goes_on && !std::mem::replace(&mut self.is_decided, true) {
            self.line = self.decide().unwrap_or_default();
        }
        goes_on
    }

    fn choice(&self) -> Option<Move> {
        self.line.first().map(|first| first.play).or_else(|| self.planner.choice())
    }

    fn perfect_clear(&self) -> Vec<Move> {
        self.line.iter().map(|child| child.play).collect()
    }

    fn explain(&mut self, turn: &Turn, explanation: &mut Explanation) {
        self.planner.explain(turn, explanation);
        if let Some((index, line)) = self.planned() {
            let candidate = &mut explanation.candidates[index];
            (candidate.considered, candidate.value) = (true, Some(line.value()));
            explanation.note = Some(message!(
                "solver_chose",
                "Perfect clear in {pieces|# piece|# pieces}. A solver found it, and the main search \
                 found nothing better.",
                self.line.len()
            ));
        }
    }

    fn planned_lines(&mut self) -> Vec<PlannedLine> {
        let mut lines = self.planner.planned_lines();
        if let Some((index, line)) = self.planned() {
            lines[index] = line;
        }
        lines
    }

    fn tree(&mut self) -> Option<&mut dyn SearchTree> {
        self.planner.tree()
    }
}
