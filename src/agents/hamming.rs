//! Plays the placement that wins in the [Hamming network](crate::eval::hamming).

use super::{Abilities, Agent, Drawing, Explanation, Registration};
pub use crate::eval::hamming::{Layer, Maxnet, Neuron, Trace};
use crate::{
    Seed,
    agents::AgentSpec,
    game::{Move, Turn},
    params::{Kind, Param, Schema, for_forms},
};

pub(super) static AGENT: Registration = Registration {
    abilities: |_| Abilities { drawing: Drawing::Network, ..Abilities::NONE },
    effort: |_| 30.0,
    ..Registration::new(SCHEMA, build)
};

const SCHEMA: Schema = Schema {
    name: "hamming",
    title: "Hamming network",
    summary: for_forms(
        "Puts the piece where its shape best matches the surface of the stack. This AI is weak, \
         but easy to understand.",
    ),
    params: &[
        Param {
            key: "open_cost",
            label: "Cost of open cells",
            help: for_forms(
                "The penalty for each empty cell above the piece, inside the piece's bounding box. The \
                 penalty for a new hole is 1.",
            ),
            kind: Kind::Number { min: 0.1, max: 0.5 },
            default: "0.3",
        },
        Param {
            key: "epsilon",
            label: "Inhibition ε",
            help: for_forms(
                "How strongly the neurons of the MAXNET layer suppress each other until one wins. A \
                small value takes more steps.",
            ),
            kind: Kind::Number { min: 0.001, max: 0.03 },
            default: "0.02",
        },
    ],
    textbook: None,
};

fn build(spec: &AgentSpec) -> Box<dyn Agent> {
    let open_cost = spec.settings().number("open_cost");
    let epsilon = spec.settings().number("epsilon");
    Box::new(Hamming {
        open_cost,
        epsilon,
        hold: false,
        layers: Vec::new(),
        maxnet: Maxnet::new(&[], epsilon),
    })
}

/// The most rounds of the MAXNET that a [`Trace`] holds.
const SHOWN_ROUNDS: usize = 48;

struct Hamming {
    open_cost: f64,
    epsilon: f64,
    hold: bool,
    layers: Vec<Layer>,
    maxnet: Maxnet,
}

impl Hamming {
    fn neurons(&self) -> impl Iterator<Item = &Neuron> {
        self.layers.iter().flat_map(|layer| &layer.neurons)
    }

    fn fresh_maxnet(&self) -> Maxnet {
        Maxnet::new(&self.neurons().map(|neuron| neuron.output).collect::<Vec<_>>(), self.epsilon)
    }
}

impl Agent for Hamming {
    fn begin(&mut self, turn: &Turn, _: Seed) {
        let turn = &turn.observation();
        // The network is stable for one piece's 34 neurons, so it holds only to avoid a loss.
        let first = turn.moves().next();
        self.hold = first.is_some_and(|play| play.hold);
        let piece = first.map_or(turn.piece, |play| play.placement.piece);
        self.layers = Layer::all(&turn.position.board, piece, self.open_cost);
        self.maxnet = self.fresh_maxnet();
    }

    fn iterate(&mut self) -> bool {
        self.maxnet.step()
    }

    fn choice(&self) -> Option<Move> {
        let winner = self.neurons().nth(self.maxnet.leader()?)?;
        Some(Move { placement: winner.placement, hold: self.hold })
    }

    fn explain(&mut self, turn: &Turn, explanation: &mut Explanation) {
        let turn = &turn.observation();
        // Moves that hold are listed too, though the network has not looked at them unless it had to.
        let unseen = turn.swap_piece().filter(|_| !self.hold);
        let unseen = unseen.map(|piece| Layer::all(&turn.position.board, piece, self.open_cost));
        let neurons = self.layers.iter().chain(unseen.iter().flatten()).flat_map(|layer| &layer.neurons);
        for (candidate, neuron) in explanation.candidates.iter_mut().zip(neurons) {
            candidate.score = neuron.output as f32;
            candidate.considered = candidate.hold == self.hold;
        }

        // Most neurons die early and the last two part slowly, so the rounds shown thin out as they go.
        let total_rounds = self.maxnet.rounds();
        let growth = libm::pow(total_rounds.max(1) as f64, 1.0 / SHOWN_ROUNDS as f64);
        let mut replay = self.fresh_maxnet();
        let mut rounds = vec![(0, replay.activities().to_vec())];
        let mut due = 1.0;
        while replay.rounds() < total_rounds && replay.step() {
            if replay.rounds() as f64 >= due || replay.rounds() == total_rounds {
                rounds.push((replay.rounds(), replay.activities().to_vec()));
                due = replay.rounds() as f64 * growth;
            }
        }
        explanation.hamming =
            Some(Trace { layers: self.layers.clone(), hold: self.hold, total_rounds, rounds });
    }
}
