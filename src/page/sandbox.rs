//! Connects agents in JavaScript to the sandbox that runs them, and answers what they ask while they decide.

use std::cell::RefCell;

use super::js::*;
use crate::{
    Random, Seed,
    agents::code::{self, Choice, Code, CodeInstance, menu},
    game::{Piece, modern::Position},
    refuse,
};

#[wasm_bindgen]
extern "C" {
    /// The sandbox's side of [`code::Host`].
    #[wasm_bindgen(typescript_type = "{ seat(source: string, weights: [string, number][]): unknown }")]
    pub type Sandbox;
    #[wasm_bindgen(method)]
    fn seat(this: &Sandbox, source: &str, weights: JsValue) -> SandboxSeat;

    type SandboxSeat;
    #[wasm_bindgen(method)]
    fn choose(this: &SandboxSeat, menu: &[f32], turn_at: usize) -> SandboxChoice;

    type SandboxChoice;
    #[wasm_bindgen(method, getter)]
    fn index(this: &SandboxChoice) -> usize;
    #[wasm_bindgen(method)]
    fn reasons(this: &SandboxChoice) -> JsValue;
}

// The turn that is being decided, for what the code asks meanwhile.
thread_local!(static TURN: RefCell<Option<(Position, Random)>> = const { RefCell::new(None) });

struct Sandboxed {
    seat: SandboxSeat,
    menu: Vec<f32>,
}

impl CodeInstance for Sandboxed {
    fn choose(&mut self, position: &Position, seed: Seed) -> Choice {
        menu::write(position, &mut self.menu);
        let turn_at = self.menu.len();
        menu::append_turn(position, &mut self.menu);
        TURN.set(Some((*position, seed.stream())));
        let choice = self.seat.choose(&self.menu, turn_at);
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
        let seat = sandbox.seat(&script.source, to_js(weights).unwrap_or_default());
        Box::new(Sandboxed { seat, menu: Vec::new() })
    }));
}

/// The moves of a piece on a board that the code has made up.
fn imagined_moves(rows: &[u16], piece: Piece) -> crate::Result<Vec<f32>> {
    let imagined = in_turn(|position, _| menu::imagine(position, rows, piece))??;
    let mut numbers = Vec::new();
    menu::write(&imagined, &mut numbers);
    Ok(numbers)
}

export! {
    fn installSandbox(sandbox: Sandbox) -> () = install(sandbox);
    /// The names that the numbers of a list of moves stand for.
    fn menuNames() -> Json as "[pieces: Rust.Piece[], features: string[]]" =
        (Piece::ALL, menu::feature_names().collect::<Vec<_>>());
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
