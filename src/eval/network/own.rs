//! Networks that a visitor has trained or imported. A spec names one by its checksum, as in `model=own-1a2b3c4d`.
//!
//! The page holds the weights. It installs them in a worker when the engine there asks for them.

use std::sync::{Arc, Mutex};

use super::{Model, Network};
use crate::{Error, Result, message, quoted, refuse};

/// How the name of such a network begins.
pub const PREFIX: &str = "own-";
/// A run makes a new network every second, so only the newest ones are kept. The page can install any other again.
const MAX_INSTALLED: usize = 16;

static INSTALLED: Mutex<Vec<(String, Arc<Network>)>> = Mutex::new(Vec::new());

/// The name by which a spec refers to a model.
pub fn name_of(model: &Model) -> String {
    format!("{PREFIX}{:08x}", model.checksum())
}

/// Makes the model in a file available under its name.
pub fn install(name: &str, file: &[u8]) -> Result<()> {
    let Some(model) = Model::from_bytes(file).ok().filter(|model| name_of(model) == name) else {
        refuse!(
            "own_model_damaged",
            "the network {name} is damaged or cut off; copy its snippet or its file again",
            quoted(name)
        )
    };
    let mut installed = INSTALLED.lock().expect("no holder of the lock panics");
    installed.insert(0, (name.to_owned(), Arc::new(Network::new(&model))));
    installed.truncate(MAX_INSTALLED);
    Ok(())
}

/// The network with this name, if it is installed.
pub fn find(name: &str) -> Option<Arc<Network>> {
    let installed = INSTALLED.lock().expect("no holder of the lock panics");
    installed.iter().find(|(known, _)| known == name).map(|(_, network)| network.clone())
}

/// The page knows this code: it installs the network if it has it, and asks again.
pub fn missing(name: &str) -> Error {
    Error::from(message!(
        "missing_own_model",
        "the trained network {name} is not in this browser or on this page; import its file in the Train view",
        name
    ))
}
