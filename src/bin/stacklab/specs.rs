//! Specs that name files, which only the command line can read.

use std::path::{Path, PathBuf};

use stacklab::{
    Result,
    agents::{AgentSpec, FIRST_MODEL, code::Code},
    eval::{
        WEIGHT_SETS,
        network::{Model, Network},
        value::{ValueModel, ValueNetwork},
    },
    game::Rules,
    params::Parts,
    quoted, refuse,
    train::risk::STARTS,
};

use crate::{files, output, values};

/// A key whose value is one of some words, or else a file.
#[derive(Clone, Copy)]
pub struct FileKey {
    pub name: &'static str,
    words: &'static [&'static str],
}

const SHIPPED: &str = "shipped";
pub const WEIGHTS: FileKey = FileKey { name: "weights", words: &WEIGHT_SETS };
pub const START: FileKey = FileKey { name: "start", words: &WEIGHT_SETS };
pub const MODEL: FileKey = FileKey { name: "model", words: &[SHIPPED, FIRST_MODEL] };
pub const START_MODEL: FileKey = FileKey { name: "start", words: &STARTS };

impl FileKey {
    /// The file that a spec names with this key. A word in another case is a file only if there is such a file.
    pub fn file(self, parts: &Parts) -> Option<PathBuf> {
        let value = parts.get(self.name)?;
        let path = values::expand_home(Path::new(value));
        let is_word = |&word: &&str| word == value || word.eq_ignore_ascii_case(value) && !path.exists();
        (!self.words.iter().any(is_word)).then_some(path)
    }
}

/// The spec with the weights in the file that `key` names spelled out, if it names one instead of a preset.
pub fn expand_weights(spec: &str, key: FileKey) -> Result<String> {
    let mut parts = Parts::split(spec)?;
    let Some(path) = key.file(&parts) else { return Ok(spec.to_owned()) };
    if !path.exists() {
        let given = quoted(parts.get(key.name).unwrap_or_default());
        refuse!("{} must be a file or one of {}, not {given}", key.name, key.words.join(", "));
    }
    parts.set(key.name, "none");
    let settings = format!(":{}", files::saved(&path)?.policy.settings());
    // The first pair is the preset, and what the spec itself says overrides the file.
    let mut from_file = Parts::split(&settings)?.pairs.split_off(1);
    from_file.retain(|(key, _)| parts.get(key).is_none());
    parts.pairs.extend(from_file);
    Ok(parts.to_string())
}

/// Whether an agent's spec names a file.
pub fn names_a_file(spec: &str) -> bool {
    Parts::split(spec).is_ok_and(|parts| [WEIGHTS, MODEL].iter().any(|key| key.file(&parts).is_some()))
}

/// An agent whose files have been read.
pub struct Loaded {
    pub agent: AgentSpec,
    /// Its spec, with the contents of each file for its name: the weights themselves, or the model's checksum.
    pub contents: String,
}

/// Reads an agent's spec, in which `weights` and `model` may name files. Warns of keys that have no effect under the rules.
pub fn load(spec: &str, rules: Rules) -> Result<Loaded> {
    if Code::is_spec(spec) {
        // Nothing here can run code, and this refusal says so.
        spec.parse::<AgentSpec>()?.check_models()?;
    }
    let expanded = expand_weights(spec, WEIGHTS)?;
    let mut parts = Parts::split(&expanded)?;
    let mut loaded = match MODEL.file(&parts) {
        None => Loaded { agent: expanded.parse()?, contents: parts.to_string().to_lowercase() },
        Some(path) => {
            parts.set(MODEL.name, SHIPPED);
            let agent: AgentSpec = parts.to_string().parse()?;
            let with_network = with_model(agent, &files::model(&path)?);
            let (agent, checksum) = with_network.map_err(|error| error.within(path.display().to_string()))?;
            Loaded { agent, contents: format!("{parts} with model {checksum:08x}").to_lowercase() }
        }
    };
    loaded.agent = loaded.agent.in_game(&rules)?;
    if loaded.agent.has_safeguards() {
        // Version 0.3 played other moves for the same spec, so its games must not be merged with these.
        loaded.contents += if loaded.contents.contains(':') { " since 0.4" } else { ": since 0.4" };
    }
    loaded.agent.warnings_as_typed(&expanded, &rules).iter().for_each(output::warn);
    Ok(loaded)
}

/// An agent with the network in a file, and that network's checksum.
fn with_model(agent: AgentSpec, bytes: &[u8]) -> Result<(AgentSpec, u32)> {
    if ValueModel::is_one(bytes) {
        let model = ValueModel::from_bytes(bytes)?;
        return Ok((agent.with_value_network(ValueNetwork::new(&model)), model.weights.checksum()));
    }
    let model = Model::from_bytes(bytes)?;
    Ok((agent.with_network(Network::new(&model)), model.checksum()))
}
