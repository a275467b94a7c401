//! The models that ship with Stacklab.
//!
//! A native build holds them all. In a browser a model is a file of its own, which the page installs when the engine
//! asks for it; only the risk network is in the builds that open on the research game.

use std::sync::{Arc, OnceLock};

use strum::EnumCount;

use super::{
    network::{HALF, Model, Network},
    value::{ModelKind, ValueModel, ValueNetwork},
};
use crate::{Error, Result, message};

/// The name of the risk network's model.
pub const RISK_NAME: &str = "risk";

/// The risk network, [packed](packed_order).
static RISK_BYTES: Option<&[u8]> =
    if cfg!(all(target_arch = "wasm32", feature = "modern", not(feature = "lab"))) {
        None
    } else {
        Some(&packed(include_bytes!("network/shipped.model")))
    };

#[cfg(all(feature = "modern", not(target_arch = "wasm32")))]
fn value_bytes(model_kind: ModelKind) -> Option<&'static [u8]> {
    Some(match model_kind {
        ModelKind::Attack => include_bytes!("value/attack.model"),
        ModelKind::Dig => include_bytes!("value/dig.model"),
        ModelKind::Score => include_bytes!("value/score.model"),
        ModelKind::Classic => include_bytes!("value/classic.model"),
        ModelKind::Match => include_bytes!("value/match.model"),
        ModelKind::TetrioAttack => include_bytes!("value/tetrio-attack.model"),
        ModelKind::TetrioMatch => include_bytes!("value/tetrio-match.model"),
        ModelKind::FirstMatch => include_bytes!("value/first-match.model"),
        ModelKind::FirstScore => include_bytes!("value/first-score.model"),
    })
}

#[cfg(not(all(feature = "modern", not(target_arch = "wasm32"))))]
fn value_bytes(_: ModelKind) -> Option<&'static [u8]> {
    None
}

static RISK: OnceLock<Arc<Network>> = OnceLock::new();
static VALUES: [OnceLock<Arc<ValueNetwork>>; ModelKind::COUNT] =
    [const { OnceLock::new() }; ModelKind::COUNT];

/// The page knows this code: it installs the model, and asks again.
fn missing(name: &str) -> Error {
    Error::from(message!("missing_model", "needs the model {name}", name))
}

/// A model travels packed: every [`HALF`]th byte from the first, then from the second, and so on. Each unit's weights then
/// stand together, and compress by up to a fifth more. This gives the place in the file of the byte that follows `place`.
const fn packed_order(place: usize, length: usize) -> usize {
    if place + HALF < length { place + HALF } else { place % HALF + 1 }
}

const fn packed<const LENGTH: usize>(file: &[u8; LENGTH]) -> [u8; LENGTH] {
    let mut bytes = [0; LENGTH];
    let (mut index, mut place) = (0, 0);
    while index < LENGTH {
        bytes[index] = file[place];
        (index, place) = (index + 1, packed_order(place, LENGTH));
    }
    bytes
}

/// Makes a packed model the shipped network for its purpose, unless there is one already.
pub fn install(packed: &[u8]) -> Result<()> {
    let mut file = vec![0; packed.len()];
    let mut place = 0;
    for &byte in packed {
        file[place] = byte;
        place = packed_order(place, packed.len());
    }
    install_file(&file)
}

fn install_file(bytes: &[u8]) -> Result<()> {
    if cfg!(feature = "modern") && ValueModel::is_one(bytes) {
        let model = ValueModel::from_bytes(bytes)?;
        VALUES[model.model_kind as usize].get_or_init(|| Arc::new(ValueNetwork::new(&model)));
    } else {
        let model = Model::from_bytes(bytes)?;
        RISK.get_or_init(|| Arc::new(Network::new(&model)));
    }
    Ok(())
}

/// The risk network.
pub fn risk() -> Result<Arc<Network>> {
    if RISK.get().is_none() {
        RISK_BYTES.map(install).transpose()?;
    }
    RISK.get().cloned().ok_or_else(|| missing(RISK_NAME))
}

/// Refuses if the risk network has yet to be installed, without the cost of preparing it.
pub fn check_risk() -> Result<()> {
    if RISK_BYTES.is_some() { Ok(()) } else { risk().map(drop) }
}

/// The weights of a shipped value network, to start training from. Only a native build holds them.
pub fn value_model(model_kind: ModelKind) -> Result<ValueModel> {
    ValueModel::from_bytes(value_bytes(model_kind).ok_or_else(|| missing(model_kind.name()))?)
}

/// A shipped value network.
pub fn value(model_kind: ModelKind) -> Result<Arc<ValueNetwork>> {
    let slot = &VALUES[model_kind as usize];
    if slot.get().is_none() {
        value_bytes(model_kind).map(install_file).transpose()?;
    }
    slot.get().cloned().ok_or_else(|| missing(model_kind.name()))
}
