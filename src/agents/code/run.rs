//! One run of some code, from its top level to the end of a game.
//!
//! The code may keep variables between moves, so asking it about a turn again would change its game. A run keeps
//! its latest answers instead.

use std::{
    collections::VecDeque,
    fmt,
    sync::{Arc, Mutex},
};

use super::{Choice, Code, CodeInstance, HOST};
use crate::{Seed, game::modern::Position};

/// A turn, and what the code chose.
pub struct Decision {
    position: Position,
    pub choice: Choice,
}

struct State {
    instance: Box<dyn CodeInstance>,
    turns_kept: usize,
    /// The latest last, each with the seed that it was made with.
    decisions: VecDeque<(Seed, Arc<Decision>)>,
}

/// A clone is the same run.
#[derive(Clone)]
pub struct CodeRun(Arc<Mutex<State>>);

impl CodeRun {
    /// There is none without a host.
    pub fn start(code: &Code, turns_kept: usize) -> Option<Self> {
        let instance = HOST.with_borrow(|host| host.as_ref().map(|host| host(code)))?;
        Some(Self(Arc::new(Mutex::new(State { instance, turns_kept, decisions: VecDeque::new() }))))
    }

    /// Asks the code, unless its answer to this turn is kept.
    pub fn decide(&self, position: &Position, seed: Seed) -> Arc<Decision> {
        let mut state = self.0.lock().expect("nothing asks code that has failed");
        let is_same = |(used, known): &&(Seed, Arc<Decision>)| *used == seed && known.position == *position;
        if let Some((_, known)) = state.decisions.iter().rfind(is_same) {
            return known.clone();
        }
        let decision =
            Arc::new(Decision { position: *position, choice: state.instance.choose(position, seed) });
        state.decisions.push_back((seed, decision.clone()));
        if state.decisions.len() > state.turns_kept {
            state.decisions.pop_front();
        }
        decision
    }
}

impl fmt::Debug for CodeRun {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Run").finish_non_exhaustive()
    }
}
