//! Agents that a visitor has written in JavaScript.
//!
//! The spec `code:PACKED` holds the whole [`Script`], so it goes wherever a spec does. `,name=value` after it sets one
//! of the weights that the code declares. Only a [`Host`] can run one, and the page's is a sandbox.

pub mod move_list;
mod run;
mod script;

use std::{cell::RefCell, fmt, str::FromStr, sync::Arc};

pub(super) use self::run::CodeRun;
use self::run::Decision;
pub use self::script::{MAX_NAME_LENGTH, MAX_SOURCE_BYTES, Script};
use super::{Agent, AgentSpec, Explanation, Player, Registration};
use crate::{
    Error, Result, Seed, abridged,
    agents::Abilities,
    game::{Game, Move, Rules, Turn, modern::Position},
    params::{Kind, Schema},
    quoted, refuse,
};

const PREFIX: &str = "code:";
const WEIGHT: Kind = Kind::Number { min: -1e12, max: 1e12 };
/// As many as code may declare.
const MAX_WEIGHTS: usize = 100;
/// About twice what the longest script needs, which leaves room for its weights.
const MAX_SPEC_BYTES: usize = 3 * MAX_SOURCE_BYTES;
/// The turns on which [`check_is_memoryless`] tries the code.
const TRIED_TURNS: usize = 32;

pub(super) static AGENT: Registration = Registration {
    abilities: |_| Abilities::STEERS,
    effort: |_| 40.0,
    is_random: true,
    ..Registration::new(SCHEMA, |spec| Box::new(CodeAgent::new(spec)))
};

const SCHEMA: Schema = Schema {
    name: "code",
    title: "Own code",
    summary: "An agent written in JavaScript.",
    params: &[],
    textbook: None,
};

/// What a `code:` spec says.
#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    /// The code.
    pub script: Script,
    /// The weights that override those in the code.
    pub weights: Vec<(String, f64)>,
}

impl Code {
    /// Whether a spec is a `code:` spec, valid or not.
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
            refuse!(
                "code_spec_too_long",
                "a spec with code may be at most {max} bytes long, not {length}",
                MAX_SPEC_BYTES,
                text.len()
            );
        } else if !Self::is_spec(text) {
            refuse!("spec_without_code", "{text} holds no code", quoted(text));
        }
        let mut parts = text.trim()[PREFIX.len()..].split(',').map(str::trim);
        let script = Script::unpack(parts.next().unwrap_or_default())?;
        if parts.clone().count() > MAX_WEIGHTS {
            refuse!("too_many_weights", "a spec with code may set at most {max} weights", MAX_WEIGHTS);
        }
        let weight = |part: &str| match part.split_once('=') {
            Some((name, value)) => Ok((name.trim().to_owned(), parse_weight(name, value)?)),
            None => refuse!(
                "weight_malformed",
                "{text} should be the name of a weight, = and its value",
                quoted(part)
            ),
        };
        let weights: Vec<_> = parts.map(weight).collect::<Result<_>>()?;
        for (index, (name, _)) in weights.iter().enumerate() {
            if weights[..index].iter().any(|(earlier, _)| earlier == name) {
                refuse!("weight_given_twice", "the weight {name} is given twice", quoted(name));
            }
        }
        Ok(Self { script, weights })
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

/// The code's score for one move.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
pub struct MoveScore {
    /// Higher is better.
    pub score: f32,
    /// The parts of the score, if the code named them.
    pub terms: Vec<(String, f32)>,
}

/// The code's answer to a turn.
pub struct Choice {
    /// The index of its move among the position's.
    pub index: usize,
    /// Gives one for each of those moves. Few decisions are ever explained, so they are read only on demand.
    pub reasons: Box<dyn Fn() -> Vec<MoveScore> + Send + Sync>,
}

/// An instance of the code, for one game. It may remember earlier turns. If it fails, the call does not return.
pub trait CodeInstance: Send {
    /// The position has at least one move.
    fn choose(&mut self, position: &Position, seed: Seed) -> Choice;
}

/// Makes instances of code.
pub type Host = Box<dyn Fn(&Code) -> Box<dyn CodeInstance>>;

thread_local!(static HOST: RefCell<Option<Host>> = const { RefCell::new(None) });

/// Lets this thread play specs with code.
pub fn install(host: Host) {
    HOST.set(Some(host));
}

/// Whether this thread plays code.
pub fn has_host() -> bool {
    HOST.with_borrow(Option::is_some)
}

pub(super) fn check_host() -> Result<()> {
    if !has_host() {
        refuse!(
            "code_needs_sandbox",
            "an agent in JavaScript plays only in a browser's sandbox; on the command line, use --bot"
        );
    }
    Ok(())
}

/// Refuses code that moves differently when the turns of a game are put to it in reverse. An estimate jumps between
/// copies of a game, so it would say nothing true of such code. Code that only caches passes.
pub fn check_is_memoryless(agent: &AgentSpec, rules: Rules) -> Result<()> {
    if !agent.is_code() {
        return Ok(());
    }
    let seed = Seed::default();
    let (mut game, mut player) = (Game::new(rules, seed), Player::new(agent, seed));
    let mut turns = Vec::new();
    while turns.len() < TRIED_TURNS {
        let Some(play) = player.decide(&mut game) else { break };
        turns.push((game.clone(), play));
        game.play(play);
    }
    player.reset(seed);
    if turns.iter_mut().rev().any(|(game, play)| player.decide(game) != Some(*play)) {
        refuse!(
            "code_not_estimable",
            "this code remembers earlier moves, so its lines cannot be estimated; \
             try a lower board, on which its games end"
        );
    }
    Ok(())
}

struct CodeAgent {
    /// There is none without a host, which [`AgentSpec::check_models`] refuses.
    run: Option<CodeRun>,
    moves: Vec<Move>,
    decision: Option<Arc<Decision>>,
}

impl CodeAgent {
    fn new(spec: &AgentSpec) -> Self {
        let run = spec.shared_run.clone().or_else(|| CodeRun::start(spec.code()?, 0));
        Self { run, moves: Vec::new(), decision: None }
    }

    fn reasons(&self) -> Vec<MoveScore> {
        self.decision.as_ref().map_or(Vec::new(), |decision| (decision.choice.reasons)())
    }
}

impl Agent for CodeAgent {
    fn begin(&mut self, turn: &Turn, seed: Seed) {
        let position = &turn.position(seed);
        self.moves.clear();
        position.for_each_move(|play, _| self.moves.push(play));
        let run = self.run.as_ref().filter(|_| !self.moves.is_empty());
        self.decision = run.map(|run| run.decide(position, seed));
    }

    fn choice(&self) -> Option<Move> {
        self.decision.as_ref().map(|decision| self.moves[decision.choice.index])
    }

    fn explain(&mut self, _: &Turn, explanation: &mut Explanation) {
        for (&play, reason) in self.moves.iter().zip(self.reasons()) {
            explanation.consider(play).score = reason.score;
        }
    }

    fn terms(&self) -> Vec<Vec<(String, f32)>> {
        self.reasons().into_iter().map(|reason| reason.terms).collect()
    }
}
