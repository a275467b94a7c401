//! The parameters of the `network` trainer, and the settings of one run of the risk network.

use std::ops::Range;

use strum::VariantNames;

use super::GAMES;
use crate::{
    Result, Seed,
    eval::network::{DISCOUNT, INPUT_KINDS, INPUTS_BY_KIND, MAX_TOWERS},
    game::{Goal, MAX_ROWS, MIN_ROWS},
    message,
    params::{Kind, Param, Parts, Schema, Settings, Value},
    refuse,
    train::MAX_COUNTER,
};

/// What a value network's training can start from, other than a file.
pub const STARTS: [&str; 3] = ["auto", "nothing", "shipped"];
/// The keys that only a value network has.
const VALUE_KEYS: [&str; 2] = ["start", "towers"];
/// The default learning rate of a value network. Checkpoints of version 1 had this default too.
pub const VALUE_RATE: f32 = 0.0006;
/// The boards in a round, in checkpoints of version 1.
pub(super) const VERSION_1_GAMES: usize = 4096;
pub(super) const ALL_INPUTS: u32 = (1 << INPUT_KINDS.len()) - 1;

const RATE: Param = Param {
    key: "rate",
    label: "Learning rate",
    help: "How far each step moves the weights. With too little the network learns slowly, and with too much it \
           diverges.",
    kind: Kind::Number { min: 0.00001, max: 1.0 },
    default: "0.002",
};

/// The declaration of the `network` trainer.
pub const SCHEMA: Schema = Schema {
    name: "network",
    title: "Neural network",
    summary: "The network starts with random weights, and learns the risk of losing from each board. \
        It corrects each guess by looking one piece ahead.",
    params: &[
        Param {
            key: "boards",
            label: "Boards",
            help: "How many boards the network learns from.",
            kind: Kind::Integer { min: 1.0, max: 1e11 },
            default: "20000000",
        },
        RATE,
        Param {
            key: "discount",
            label: "Discount",
            help: "How much a lost game counts if the loss comes one move later. With a small value, the \
                network cares only about the next few moves.",
            kind: Kind::Number { min: 0.1, max: 1.0 },
            default: "0.97",
        },
        Param {
            key: "inputs",
            label: "What the network sees",
            help: "The height of each column, the shape of the surface, where the holes are, how full each row is, and \
                   counts over the whole board.",
            kind: Kind::Set { options: &INPUT_KINDS },
            default: "heights+surface+holes+rows+counts",
        },
        Param {
            key: "goal",
            label: "Goal",
            help: "Any goal but survive trains a value network, on the command line only. For score and attack, --mode \
                   chooses the game.",
            kind: Kind::Choice { options: Goal::VARIANTS },
            default: "survive",
        },
        Param {
            key: "start",
            label: "Starting network",
            help: "For a value network: nothing, the shipped network, or a model's file. By default a network for \
                   matches starts from the shipped attack network, and any other from nothing.",
            kind: Kind::Choice { options: &STARTS },
            default: "auto",
        },
        Param {
            key: "towers",
            label: "Towers",
            help: "For a value network: the width of the first layer, in sets of 96 units. A wider start keeps its width.",
            kind: Kind::Integer { min: 1.0, max: MAX_TOWERS as f64 },
            default: "1",
        },
    ],
    textbook: None,
};

/// Everything that decides which model a run gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RiskSettings {
    /// The seed of the first weights and of every game.
    pub seed: Seed,
    /// The one board height to train on, unless the run trains on all.
    pub rows: Option<u8>,
    /// How many rounds the run has.
    pub rounds: u64,
    /// The highest learning rate.
    pub rate: f32,
    /// See [`DISCOUNT`].
    pub discount: f32,
    /// Bit n is set if the network sees kind n of [`INPUT_KINDS`].
    pub inputs: u32,
}

impl RiskSettings {
    /// Checks the keys of a `network` spec.
    pub fn check_spec(spec: &str) -> Result<Settings> {
        let parts = Parts::split(spec)?;
        parts.find(message!("trainer", "trainer"), &[SCHEMA.name])?;
        if let Some(key) = VALUE_KEYS.into_iter().find(|key| parts.get(key).is_some()) {
            refuse!(
                "key_of_value_network",
                "{key} is for a value network; give a goal, such as goal=attack",
                key
            );
        }
        let settings = Settings::check(&SCHEMA, &parts.pairs, None)?;
        if settings.choice::<Goal>("goal") != Goal::Survive {
            refuse!(
                "value_network_in_page",
                "a network for goal={goal} can be trained only on the command line",
                settings.word("goal")
            );
        }
        Ok(settings)
    }

    /// The settings that a `network` spec describes, on one board height or on all.
    pub fn new(spec: &str, rows: Option<u8>, seed: Seed) -> Result<Self> {
        let settings = Self::check_spec(spec)?;
        Ok(Self {
            seed,
            rows,
            rounds: (settings.number("boards") as u64).div_ceil(GAMES as u64),
            rate: settings.number("rate") as f32,
            discount: settings.number("discount") as f32,
            inputs: if let Some(Value::Members(kinds)) = settings.get("inputs") { kinds } else { ALL_INPUTS },
        })
    }

    /// A spec that gives these settings, with the rows and the seed.
    pub fn spec(&self) -> String {
        let Self { rate, discount, .. } = self;
        let mut spec = format!("{}:boards={}", SCHEMA.name, self.boards());
        if !self.has_default_rate() {
            spec += &format!(",rate={rate}");
        }
        if *discount != DISCOUNT {
            spec += &format!(",discount={discount}");
        }
        if self.inputs != ALL_INPUTS {
            let seen = INPUT_KINDS.iter().enumerate().filter(|(kind, _)| self.inputs >> kind & 1 == 1);
            spec += &format!(",inputs={}", seen.map(|(_, name)| *name).collect::<Vec<_>>().join("+"));
        }
        spec
    }

    /// How many boards the run learns from.
    pub fn boards(&self) -> u64 {
        self.rounds * GAMES as u64
    }

    /// The inputs that the network must not see.
    pub(super) fn hidden_inputs(self) -> impl Iterator<Item = Range<usize>> {
        INPUTS_BY_KIND
            .into_iter()
            .enumerate()
            .filter(move |(kind, _)| self.inputs >> kind & 1 == 0)
            .map(|kind| kind.1)
    }

    /// What the same spec gave in a checkpoint of version 1, so that the command which started such a run resumes it.
    pub(super) fn in_version_1(self) -> Self {
        let rounds = self.rounds.next_multiple_of((VERSION_1_GAMES / GAMES) as u64);
        Self { rounds, rate: if self.has_default_rate() { VALUE_RATE } else { self.rate }, ..self }
    }

    /// Whether a spec could have given these settings.
    pub(super) fn are_valid(&self) -> bool {
        self.rounds < MAX_COUNTER / GAMES as u64
            && self.rows.is_none_or(|rows| (MIN_ROWS..=MAX_ROWS).contains(&rows))
            && Self::new(&self.spec(), self.rows, self.seed).is_ok_and(|same| same == *self)
    }

    fn has_default_rate(&self) -> bool {
        self.rate.to_string() == RATE.default
    }
}
