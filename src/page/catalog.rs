//! The declarations from which the page builds its forms. The bundler reads them once and writes them into the
//! scripts, so that a form shows before the engine starts.

use serde::Serialize;

use super::pairs::Pairs;
use crate::{
    agents::{AGENTS, Abilities, AgentSpec},
    eval::{Feature, PerFeature},
    game::{Cell, Falling, MAX_BOARD_BYTES, Piece, Rules, Ruleset},
    params::{OFF_WORDS, Param, Schema},
    record::{Record, Setup},
    session::RUN_AHEAD,
    train::MAX_FILE_BYTES,
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
pub struct Catalog {
    agents: Vec<&'static Schema>,
    /// What each agent can do at its defaults, by its name.
    abilities: Pairs<Abilities>,
    rules: &'static [Param],
    /// What each feature counts.
    features: PerFeature<&'static str>,
    /// The name of every setting of a record.
    record_keys: Vec<&'static str>,
    /// The cells of each piece as it spawns, with its lowest in row 0.
    shapes: Pairs<[Cell; 4]>,
    /// What turns a switch off.
    off_words: &'static [&'static str],
    run_ahead: usize,
    max_board_bytes: usize,
    max_file_bytes: usize,
}

pub fn catalog() -> Catalog {
    let rule_keys = Rules::PARAMS.map(|param| param.key);
    let shape =
        |piece: Piece| (piece.to_string(), Falling::spawn(piece, 0, Ruleset::default()).placement().cells());
    let abilities = |name: &str| name.parse::<AgentSpec>().expect("a name is a spec").abilities();
    Catalog {
        agents: AGENTS.iter().map(|agent| &agent.schema).collect(),
        abilities: AGENTS.iter().map(|agent| (agent.schema.name, abilities(agent.schema.name))).collect(),
        rules: &Rules::PARAMS,
        features: PerFeature(Feature::RESEARCH.map(Feature::help)),
        record_keys: [&Setup::KEYS[..], &rule_keys, &Record::KEYS].concat(),
        shapes: Pairs(Piece::ALL.map(shape).into()),
        off_words: &OFF_WORDS,
        run_ahead: RUN_AHEAD,
        max_board_bytes: MAX_BOARD_BYTES,
        max_file_bytes: MAX_FILE_BYTES,
    }
}

export! {
    fn catalog() -> Json as "Rust.Catalog" = catalog();
}
