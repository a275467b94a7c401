//! Own code: its specs, what it may ask while it decides, and the games that tune or mark it.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use super::{Reply, Settings, read, reply, slice};
use crate::{
    Random, Seed,
    agents::{
        AgentSpec,
        code::{self, Choice, Code, CodeInstance, Script, menu},
    },
    arena::JobRun,
    game::{Piece, modern::Position},
    page::{compare::TaskProgress, play::Answer},
    practice::TurnRecord,
    session::HISTORY,
    train::{self, TrainingTask},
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
            reasons: Box::new(move || read(choice.reasons()).unwrap_or_default()),
        }
    }
}

fn in_turn<T>(ask: impl FnOnce(&Position, &mut Random) -> T) -> Result<T, JsError> {
    let answer = TURN.with_borrow_mut(|turn| turn.as_mut().map(|(position, random)| ask(position, random)));
    answer.ok_or_else(|| JsError::new("no move is being decided"))
}

/// Lets this worker play code.
#[wasm_bindgen(js_name = installSandbox)]
pub fn install_sandbox(sandbox: Sandbox) {
    code::install(Box::new(move |Code { script, weights }| {
        let seat = sandbox.seat(&script.source, reply(weights).unwrap_or_default());
        Box::new(Sandboxed { seat, menu: Vec::new() })
    }));
}

/// The names that the numbers of a [`menu`] stand for.
#[wasm_bindgen(js_name = menuNames, unchecked_return_type = "[pieces: Rust.Piece[], features: string[]]")]
pub fn menu_names() -> Reply {
    reply(&(Piece::ALL, menu::feature_names().collect::<Vec<_>>()))
}

/// The next random number of the turn that is being decided, from 0 up to 1.
#[wasm_bindgen(js_name = codeRandom)]
pub fn code_random() -> Result<f64, JsError> {
    in_turn(|_, random| random.unit())
}

/// The moves of a turn that the code imagines; see [`menu::imagine`].
#[wasm_bindgen(js_name = codeMoves)]
pub fn code_moves(rows: &[u16], piece: usize) -> Result<Vec<f32>, JsError> {
    let imagined = in_turn(|position, _| menu::imagine(position, rows, Piece::ALL[piece]))??;
    let mut numbers = Vec::new();
    menu::write(&imagined, &mut numbers);
    Ok(numbers)
}

/// Code that is asked about the turns of one game, which is played on another thread.
#[wasm_bindgen]
pub struct CodeAdviser(AgentSpec);

#[wasm_bindgen]
impl CodeAdviser {
    /// Takes a spec.
    #[wasm_bindgen(constructor)]
    pub fn new(agent: &str) -> Result<Self, JsError> {
        Ok(Self(agent.parse::<AgentSpec>()?.for_one_game(HISTORY)))
    }

    /// Code decides in one go, so this takes no slices.
    #[wasm_bindgen(unchecked_return_type = "Rust.Answer")]
    pub fn answer(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Rust.TurnRecord")] question: JsValue,
    ) -> Reply {
        let turn: TurnRecord = read(question)?;
        let explanation = turn.inspect(&self.0)?.explanation();
        reply(&Answer::new(&turn, explanation)?)
    }
}

/// Random numbers for code that is deciding no move.
#[wasm_bindgen]
pub struct RandomStream(Random);

#[wasm_bindgen]
impl RandomStream {
    /// Takes a seed.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: &str) -> Result<Self, JsError> {
        Ok(Self(seed.parse::<Seed>()?.stream()))
    }

    /// From 0 up to 1.
    pub fn roll(&mut self) -> f64 {
        self.0.unit()
    }
}

/// The spec of some code.
#[wasm_bindgen(js_name = packCode)]
pub fn pack_code(name: &str, source: &str) -> Result<String, JsError> {
    Ok(Code::from(Script::new(name, source)?).to_string())
}

/// The code of a spec.
#[wasm_bindgen(js_name = unpackCode, unchecked_return_type = "Rust.Script")]
pub fn unpack_code(spec: &str) -> Reply {
    reply(&spec.parse::<Code>()?.script)
}

/// The code in the text of a file.
#[wasm_bindgen(js_name = openCode, unchecked_return_type = "Rust.Script")]
pub fn open_code(name: &str, text: &str) -> Reply {
    reply(&Script::new(name, text)?)
}

/// See [`code::parse_weight`].
#[wasm_bindgen(js_name = parseWeight)]
pub fn parse_weight(name: &str, text: &str) -> Result<f64, JsError> {
    Ok(code::parse_weight(name, text)?)
}

/// See [`TrainingTask::parse`].
#[wasm_bindgen(js_name = understandCourse, unchecked_return_type = "Rust.TrainingTask")]
pub fn understand_course(settings: &Settings) -> Reply {
    reply(&settings.with_pairs(TrainingTask::parse)?)
}

/// See [`TrainingTask::parse_seeds`].
#[wasm_bindgen(js_name = parseSeeds, unchecked_return_type = "Rust.Seed[]")]
pub fn parse_seeds(list: &str) -> Reply {
    reply(&TrainingTask::parse_seeds(list)?)
}

/// One agent's games on a [`TrainingTask`].
#[wasm_bindgen]
pub struct SeededGamesTask(TrainingTask, JobRun);

#[derive(serde::Deserialize)]
struct Entry {
    course: std::collections::BTreeMap<String, String>,
    agent: AgentSpec,
    seeds: Vec<Seed>,
}

#[wasm_bindgen]
impl SeededGamesTask {
    /// Takes the settings of the course, a spec and the seeds.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(
            unchecked_param_type = "{ course: Record<string, string>; agent: string; seeds: Rust.Seed[] }"
        )]
        entry: JsValue,
    ) -> Result<Self, JsError> {
        let Entry { course, agent, seeds } = read(entry)?;
        let course = TrainingTask::parse(&crate::record::borrowed(&course.into_iter().collect::<Vec<_>>()))?;
        Ok(Self(course, course.start(&agent, seeds)?))
    }

    /// Plays for a slice of time.
    #[wasm_bindgen(unchecked_return_type = "Rust.TaskProgress<Rust.Marks>")]
    pub fn advance(&mut self) -> Reply {
        let Self(course, run) = self;
        let is_done = run.advance(&mut slice());
        reply(&TaskProgress { pieces: run.pieces(), result: is_done.then(|| course.mark(&run.results())) })
    }
}

/// See [`train::Tuning`].
#[wasm_bindgen]
pub struct Tuning(train::Tuning);

#[wasm_bindgen]
impl Tuning {
    /// See [`train::Tuning::new`].
    #[wasm_bindgen(constructor)]
    pub fn new(method: &str, start: Vec<f64>, seed: &str) -> Result<Self, JsError> {
        Ok(Self(train::Tuning::new(method, start, seed.parse()?)?))
    }

    /// See [`train::Tuning::ask`].
    #[wasm_bindgen(unchecked_return_type = "Rust.FitnessRequest")]
    pub fn ask(&self) -> Reply {
        reply(&self.0.ask())
    }

    /// See [`train::Tuning::tell`].
    pub fn tell(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number[][]")] games: JsValue,
    ) -> Result<(), JsError> {
        Ok(self.0.tell(&read::<Vec<Vec<f64>>>(games)?)?)
    }

    /// See [`train::Tuning::champion`].
    pub fn champion(&self) -> Vec<f64> {
        self.0.champion()
    }
}
