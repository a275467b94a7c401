//! The `beam` agent, and `network` with a goal, which is a beam one move deep.

use super::{Beam, Child, MoveEvaluator, PlannedLine, planned_line::steps};
#[cfg(feature = "modern")]
use crate::agents::{
    Branch,
    tree::{Formula, IterationReport, SearchTree},
};
#[cfg(feature = "modern")]
use crate::message;
use crate::{
    Seed,
    agents::{
        Abilities, Agent, AgentSpec, Drawing, Explanation, Iteration, Registration, Search, goal::GOAL,
        network::MODEL,
    },
    game::{Mode, Move, Rules, Turn, modern::Position},
    params::{Kind, Param, Schema, for_forms},
};

pub static AGENT: Registration = Registration {
    abilities: |_| Abilities {
        steers: true,
        follows_goal: true,
        drawing: Drawing::Tree,
        uses_risk_network: true,
        needs_modern_build: true,
    },
    // A larger search finds more ways out of danger.
    default_in: |mode| (mode == Mode::Versus).then_some(("width", "48")),
    effort: |settings| 40.0 * settings.number("width") * settings.number("depth"),
    ..Registration::new(SCHEMA, build)
};

const SCHEMA: Schema = Schema {
    name: "beam",
    title: "Beam search",
    summary: for_forms(
        "Plans a move for each piece in the preview. After each piece, it keeps only the best \
        few positions.",
    ),
    params: &[
        Param {
            key: "width",
            label: "Width",
            help: for_forms("How many positions are kept after each piece."),
            kind: Kind::Integer { min: 1.0, max: 4096.0 },
            default: "32",
        },
        Param {
            key: "depth",
            label: "Depth",
            help: for_forms("How many pieces the AI plans ahead. It cannot plan beyond the preview."),
            kind: Kind::Integer { min: 1.0, max: 6.0 },
            default: "6",
        },
        GOAL,
        MODEL,
    ],
    textbook: None,
};

fn build(spec: &AgentSpec) -> Box<dyn Agent> {
    if cfg!(not(feature = "modern")) {
        unreachable!("this build has no beam search");
    }
    let depth = spec.settings().count("depth");
    // The deepest beam plans as many pieces as the queue shows. A perfect clear can use the held piece too.
    let most_pieces = if depth > Rules::MAX_PREVIEW.into() { usize::MAX } else { depth };
    spec.with_perfect_clears(
        BeamAgent::new(spec.evaluator(), spec.settings().count("width"), depth),
        most_pieces,
    )
}

pub struct BeamAgent {
    beam: Beam,
    steps: u32,
    /// The node that the last step expanded.
    last: usize,
    is_search: bool,
}

impl BeamAgent {
    pub fn new(evaluator: MoveEvaluator, width: usize, depth: usize) -> Self {
        Self { beam: Beam::new(evaluator, width, depth), steps: 0, last: 0, is_search: true }
    }

    /// The network's own choice, with no search.
    pub fn alone(evaluator: MoveEvaluator) -> Self {
        Self { is_search: false, ..Self::new(evaluator, 1, 1) }
    }

    fn root(&self) -> Position {
        self.beam.nodes()[0].position
    }

    fn moves_to(&self, node: usize) -> Vec<Child> {
        let origins = self.beam.line(node).into_iter().filter_map(|index| self.beam.nodes()[index].origin);
        origins.map(|(_, child)| child).collect()
    }

    /// For each legal move, the line that stayed in the beam longest, or the move alone.
    fn lines(&mut self) -> Vec<Vec<Child>> {
        let mut children = Vec::new();
        self.beam.evaluator.clone().expand(&self.root(), &mut children);
        let mut lines: Vec<Vec<Child>> = children.iter().map(|&child| vec![child]).collect();
        // Within a layer the best comes first, so only a longer line replaces one.
        for line in (1..self.beam.nodes().len()).map(|node| self.moves_to(node)) {
            let best = lines.iter_mut().find(|best| best[0].play == line[0].play);
            if let Some(best) = best.filter(|best| line.len() > best.len()) {
                *best = line;
            }
        }
        lines
    }
}

impl Agent for BeamAgent {
    fn begin(&mut self, turn: &Turn, seed: Seed) {
        let position = &turn.position(seed);
        self.beam.evaluator.begin(position);
        self.beam.plant(position);
        // There is a choice as soon as the root is expanded.
        self.steps = self.beam.step().into();
        self.last = 0;
    }

    fn iterate(&mut self) -> bool {
        let next = self.beam.layer().get(self.beam.expanded()).copied();
        let goes_on = self.beam.step();
        if goes_on {
            self.steps += 1;
            self.last = next.unwrap_or(0);
        }
        goes_on
    }

    fn choice(&self) -> Option<Move> {
        self.beam.choice().map(|child| child.play)
    }

    fn explain(&mut self, _: &Turn, explanation: &mut Explanation) {
        let root = self.root();
        let discount = self.beam.evaluator.discount;
        explanation.note = self.beam.evaluator.note();
        for (candidate, line) in explanation.candidates.iter_mut().zip(self.lines()) {
            candidate.score = self.beam.evaluator.worth(line[0].gain(), line[0].value);
            if self.is_search {
                let value = PlannedLine::new(&root, &line, discount).value();
                candidate.value = Some(value);
                candidate.visits = Some(0);
                candidate.preference = [line.len() as f32, value];
            }
        }
        if !self.is_search {
            return;
        }
        for node in 1..self.beam.nodes().len() {
            let candidate = explanation.consider(self.moves_to(node)[0].play);
            candidate.visits = candidate.visits.map(|visits| visits + 1);
        }
        for candidate in &mut explanation.candidates {
            candidate.considered = candidate.visits > Some(0);
        }
        explanation.search = Some(Search {
            iterations: self.steps,
            budget: self.steps + self.beam.steps_left() as u32,
            nodes: self.beam.nodes().len(),
            line: steps(&root, &self.moves_to(self.beam.layer()[0])),
            last: Iteration::default(),
        });
    }

    fn planned_lines(&mut self) -> Vec<PlannedLine> {
        let root = self.root();
        self.lines().iter().map(|line| PlannedLine::new(&root, line, self.beam.evaluator.discount)).collect()
    }

    #[cfg(feature = "modern")]
    fn tree(&mut self) -> Option<&mut dyn SearchTree> {
        self.is_search.then_some(self)
    }
}

#[cfg(feature = "modern")]
impl SearchTree for BeamAgent {
    /// A node's index is its number in the beam. Its value is that of the line which stayed in the beam longest.
    fn branches(&self, path: &[usize]) -> Vec<Branch> {
        let nodes = self.beam.nodes();
        let parent = path.last().copied().unwrap_or(0);
        let Some(position) = nodes.get(parent).map(|node| &node.position) else { return Vec::new() };
        let mut branches: Vec<Branch> = Vec::new();
        // For each node under `parent`, its branch and its depth; and for each branch, the greatest depth.
        let mut places = vec![None::<(usize, usize)>; nodes.len()];
        let mut depths = Vec::new();
        for (index, node) in nodes.iter().enumerate().skip(parent + 1) {
            let Some((above, Child { play, .. })) = node.origin else { continue };
            if above == parent {
                places[index] = Some((branches.len(), 0));
                depths.push(0);
                branches.push(Branch {
                    index,
                    dealt: position.queue.get(0).unwrap_or(play.placement.piece),
                    chance: 1.0,
                    step: super::planned_line::step(position, play),
                    visits: 1,
                    value: node.total(),
                    expanded: false,
                });
            } else if let Some((place, depth)) = places[above] {
                places[index] = Some((place, depth + 1));
                branches[place].visits += 1;
                branches[place].expanded = true;
                if depth + 1 > depths[place] {
                    depths[place] = depth + 1;
                    branches[place].value = node.total();
                }
            }
        }
        branches
    }

    fn last_path(&self) -> Vec<usize> {
        self.beam.line(self.last)
    }

    fn best_path(&self) -> Vec<usize> {
        self.beam.line(self.beam.layer()[0])
    }

    fn formula(&self) -> Option<Formula> {
        None
    }

    fn report(&mut self) -> IterationReport {
        let depth = self.last_path().len();
        let moves = self.beam.nodes()[self.last].position.moves().len();
        let kept = self.beam.layer().len();
        let sentences = [
            match depth {
                0 => message!("beam_start", "Start from the present position."),
                _ => message!(
                    "beam_take",
                    "Take the next of the positions that were kept after {depth|# piece|# pieces}.",
                    depth
                ),
            },
            message!("beam_expand", "Try every move from there: {moves|# move|# moves}.", moves),
            message!("beam_judge", "The network judges what each move earns, and the board after that move."),
            match self.beam.expanded() {
                0 => message!(
                    "beam_keep",
                    "The layer is done. Keep its best {kept|# position|# positions}, and drop the rest.",
                    kept
                ),
                done => message!(
                    "beam_wait",
                    "The best are chosen when this layer is done. The layer has {left|# position|# \
                     positions} left.",
                    kept - done
                ),
            },
        ];
        IterationReport {
            phases: [
                message!("phase_take", "Take"),
                message!("phase_expand", "Expand"),
                message!("phase_judge", "Judge"),
                message!("phase_keep", "Keep"),
            ],
            ..IterationReport::new(depth, sentences)
        }
    }
}
