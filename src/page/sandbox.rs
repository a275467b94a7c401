//! Connects agents in JavaScript to the sandbox that runs them, and answers what they ask while they decide.

use std::cell::RefCell;

use super::js::*;
use crate::{
    Random, Seed,
    agents::code::{self, Choice, Code, CodeInstance, move_list},
    game::{Piece, modern::Position},
    refuse,
};

#[wasm_bindgen]
extern "C" {
    /// The sandbox's side of [`code::Host`].
    #[wasm_bindgen(typescript_type = "{ instantiate(source: string, weights: [string, number][]): unknown }")]
    pub type Sandbox;
    #[wasm_bindgen(method)]
    fn instantiate(this: &Sandbox, source: &str, weights: JsValue) -> SandboxInstance;

    type SandboxInstance;
    #[wasm_bindgen(method)]
    fn choose(this: &SandboxInstance, numbers: &[f32], turn_at: usize) -> SandboxChoice;

    type SandboxChoice;
    #[wasm_bindgen(method, getter)]
    fn index(this: &SandboxChoice) -> usize;
    #[wasm_bindgen(method)]
    fn reasons(this: &SandboxChoice) -> JsValue;
}

// The turn that is being decided, for what the code asks meanwhile.
thread_local!(static TURN: RefCell<Option<(Position, Random)>> = const { RefCell::new(None) });

struct SandboxedCode {
    instance: SandboxInstance,
    numbers: Vec<f32>,
}

impl CodeInstance for SandboxedCode {
    fn choose(&mut self, position: &Position, seed: Seed) -> Choice {
        move_list::write(position, &mut self.numbers);
        let turn_at = self.numbers.len();
        move_list::append_turn(position, &mut self.numbers);
        TURN.set(Some((*position, seed.stream())));
        let choice = self.instance.choose(&self.numbers, turn_at);
        Choice {
            index: choice.index(),
            reasons: Box::new(move || from_js(choice.reasons()).unwrap_or_default()),
        }
    }
}

fn in_turn<T>(ask: impl FnOnce(&Position, &mut Random) -> T) -> crate::Result<T> {
    TURN.with_borrow_mut(|turn| match turn {
        Some((position, random)) => Ok(ask(position, random)),
        None => refuse!("no_move_being_decided", "no move is being decided"),
    })
}

/// Lets this worker play agents in JavaScript.
fn install(sandbox: Sandbox) {
    code::install(Box::new(move |Code { script, weights }| {
        let instance = sandbox.instantiate(&script.source, to_js(weights).unwrap_or_default());
        Box::new(SandboxedCode { instance, numbers: Vec::new() })
    }));
}

/// The moves of a piece on a board that the code has made up.
fn imagined_moves(rows: &[u16], piece: Piece) -> crate::Result<Vec<f32>> {
    let imagined = in_turn(|position, _| move_list::position_on(position, rows, piece))??;
    let mut numbers = Vec::new();
    move_list::write(&imagined, &mut numbers);
    Ok(numbers)
}

export! {
    fn installSandbox(sandbox: Sandbox) -> () = install(sandbox);
    /// The names that the numbers of a list of moves stand for.
    fn moveListNames() -> Json as "[pieces: Rust.Piece[], features: string[]]" =
        (Piece::ALL, move_list::feature_names().collect::<Vec<_>>());
    /// The next random number of the turn that is being decided, from 0 up to 1.
    fn codeRandom() -> f64 = in_turn(|_, random| random.unit())?;
    fn codeMoves(rows: &[u16], piece: usize) -> Vec<f32> = imagined_moves(rows, Piece::ALL[piece])?;
}

export! {
    /// Random numbers for code that runs outside a turn.
    class RandomStream(Random);
    new(seed: &str) = seed.parse::<Seed>()?.stream();
    fn roll(&mut self) -> f64 = self.0.unit();
}
