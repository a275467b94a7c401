//! Agents that a visitor has written in JavaScript.
//!
//! The spec `code:PACKED` holds the whole [`Script`], so it goes wherever a spec does. `,name=value` after it sets one
//! of the weights that the code declares. Only a [`Host`] can run one, and the page's is a sandbox.

pub mod menu;
mod script;

use std::{cell::RefCell, fmt, str::FromStr};

pub use self::script::{MAX_NAME_LENGTH, MAX_SOURCE_BYTES, Script};
use super::{Agent, AgentSpec, Explanation, Registration};
use crate::{
    Error, Result, Seed, abridged,
    game::{Move, Observation},
    modern::Position,
    params::{Kind, Schema},
    quoted, refuse,
};

const PREFIX: &str = "code:";
const WEIGHT: Kind = Kind::Number { min: -1e12, max: 1e12 };
/// As many as code may declare.
const MAX_WEIGHTS: usize = 100;
/// About twice what the longest script needs, which leaves room for its weights.
const MAX_SPEC_BYTES: usize = 3 * MAX_SOURCE_BYTES;

pub(super) static AGENT: Registration = Registration {
    schema: Schema {
        name: "code",
        title: "Own code",
        summary: "An agent written in JavaScript.",
        params: &[],
        textbook: None,
    },
    effort: |_| 40.0,
    is_random: true,
    build: |spec| Box::new(CodeAgent::new(spec)),
};

/// What a `code:` spec says.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Code {
    /// The code.
    pub script: Script,
    /// The weights that are set apart from it.
    pub weights: Vec<(String, f64)>,
}

impl Code {
    /// Whether a spec is one of these, sound or not.
    pub fn is_spec(text: &str) -> bool {
        text.trim_start().get(..PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(PREFIX))
    }
}

impl From<Script> for Code {
    fn from(script: Script) -> Self {
        Self { script, weights: Vec::new() }
    }
}

impl FromStr for Code {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.len() > MAX_SPEC_BYTES {
            refuse!("a spec with code may be at most {MAX_SPEC_BYTES} bytes long, not {}", text.len());
        } else if !Self::is_spec(text) {
            refuse!("{} holds no code", quoted(text));
        }
        let mut parts = text.trim()[PREFIX.len()..].split(',').map(str::trim);
        let script = Script::unpack(parts.next().unwrap_or_default())?;
        if parts.clone().count() > MAX_WEIGHTS {
            refuse!("a spec with code may set at most {MAX_WEIGHTS} weights");
        }
        let weight = |part: &str| match part.split_once('=') {
            Some((name, value)) => Ok((name.trim().to_owned(), parse_weight(name, value)?)),
            None => refuse!("{} should be the name of a weight, = and its value", quoted(part)),
        };
        Ok(Self { script, weights: parts.map(weight).collect::<Result<_>>()? })
    }
}

/// Reads a weight as people type one.
pub fn parse_weight(name: &str, text: &str) -> Result<f64> {
    Ok(WEIGHT.parse(&abridged(name), text)?.number())
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{PREFIX}{}", self.script.pack())?;
        self.weights.iter().try_for_each(|(name, value)| write!(f, ",{name}={value}"))
    }
}

/// What the code made of one move.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
pub struct Reason {
    /// Higher is better.
    pub score: f32,
    /// The parts of the score, if the code named them.
    pub terms: Vec<(String, f32)>,
}

/// Code that is ready to play. One that fails does not return.
pub trait Seat: Send {
    /// The index of its choice among the position's moves, of which there is at least one.
    fn choose(&mut self, position: &Position, seed: Seed) -> usize;

    /// One for each move of its last choice.
    fn reasons(&self) -> Vec<Reason>;
}

/// What can run code.
pub type Host = Box<dyn Fn(&Code) -> Box<dyn Seat>>;

thread_local!(static HOST: RefCell<Option<Host>> = const { RefCell::new(None) });

/// Lets this thread play specs with code.
pub fn install(host: Host) {
    HOST.set(Some(host));
}

pub(super) fn check_host() -> Result<()> {
    if HOST.with_borrow(Option::is_none) {
        refuse!("an agent in JavaScript plays only in a browser's sandbox; on the command line, use --bot");
    }
    Ok(())
}

struct CodeAgent {
    /// There is none without a host, which [`AgentSpec::check_models`] refuses.
    seat: Option<Box<dyn Seat>>,
    moves: Vec<Move>,
    choice: Option<Move>,
}

impl CodeAgent {
    fn new(spec: &AgentSpec) -> Self {
        let seat = HOST.with_borrow(|host| host.as_ref().zip(spec.code()).map(|(host, code)| host(code)));
        Self { seat, moves: Vec::new(), choice: None }
    }

    fn reasons(&self) -> Vec<Reason> {
        self.seat.as_ref().filter(|_| self.choice.is_some()).map_or(Vec::new(), |seat| seat.reasons())
    }
}

impl Agent for CodeAgent {
    fn begin(&mut self, turn: &Observation, seed: Seed) {
        self.begin_at(&turn.into(), seed);
    }

    fn begin_at(&mut self, position: &Position, seed: Seed) {
        self.moves.clear();
        position.for_each_move(|play, _| self.moves.push(play));
        let seat = self.seat.as_mut().filter(|_| !self.moves.is_empty());
        self.choice = seat.map(|seat| self.moves[seat.choose(position, seed)]);
    }

    fn choice(&self) -> Option<Move> {
        self.choice
    }

    fn explain(&mut self, _: &Observation, explanation: &mut Explanation) {
        for (&play, reason) in self.moves.iter().zip(self.reasons()) {
            explanation.consider(play).score = reason.score;
        }
    }

    fn terms(&self) -> Vec<Vec<(String, f32)>> {
        self.reasons().into_iter().map(|reason| reason.terms).collect()
    }
}
