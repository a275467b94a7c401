//! Reading and writing the user's files.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use stacklab::{
    Error, Result,
    agents::AgentSpec,
    eval::{
        PRESET_NAMES,
        network::{Model, Network},
    },
    game::decode_text,
    params::Parts,
    quoted, refuse,
    train::{MAX_FILE_BYTES, Saved},
};

/// The largest model file, which has room for a checkpoint.
pub const MAX_MODEL_BYTES: usize = 16 << 20;

/// The contents of a file, or of standard input for `-`, unless there are more than `limit` bytes.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let cannot = |cause| Error::new(format!("cannot read {}: {cause}", path.display()));
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(cannot)?)
    };
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(cannot)?;
    if bytes.len() > limit {
        refuse!("{} is larger than the limit of {limit} bytes", path.display());
    }
    Ok(bytes)
}

/// Reads a text file and parses it, naming the file in any error.
pub fn parse<T>(path: &Path, limit: usize, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let bytes = read(path, limit)?;
    decode_text(&bytes)
        .and_then(|text| parse(&text))
        .map_err(|error| error.within(&path.display().to_string()))
}

/// Replaces a file in one step, so that a kill leaves either the old contents or the new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        // A device such as /dev/null must be written to, never replaced.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return fs::write(path, bytes);
        }
        let mut draft = path.as_os_str().to_owned();
        draft.push(".partial");
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_data()?;
        fs::rename(&draft, path)
    };
    write().map_err(|cause| Error::new(format!("cannot write {}: {cause}", path.display())))
}

/// The spec with the weights in the file that `key` names spelled out, if it names one instead of a preset.
pub fn expand_weights(spec: &str, key: &str) -> Result<String> {
    let mut parts = Parts::split(spec)?;
    let Some(index) = parts.pairs.iter().position(|pair| pair.0 == key && !PRESET_NAMES.contains(&pair.1))
    else {
        return Ok(spec.to_owned());
    };
    let path = Path::new(std::mem::replace(&mut parts.pairs[index].1, "none"));
    if !path.exists() {
        refuse!(
            "{key} must be a file or one of {}, not {}",
            PRESET_NAMES.join(", "),
            quoted(&path.to_string_lossy())
        );
    }
    let settings = format!(":{}", parse(path, MAX_FILE_BYTES, Saved::parse)?.policy.settings());
    // The first pair is the preset, and what the spec itself says overrides the file.
    let mut from_file = Parts::split(&settings)?.pairs.split_off(1);
    from_file.retain(|(key, _)| parts.pairs.iter().all(|given| given.0 != *key));
    parts.pairs.extend(from_file);
    Ok(parts.to_string())
}

/// Reads an agent's spec, in which `weights` and `model` may name files.
pub fn agent(spec: &str) -> Result<AgentSpec> {
    let spec = expand_weights(spec, "weights")?;
    let mut parts = Parts::split(&spec)?;
    let model = parts.pairs.iter_mut().find(|(key, value)| *key == "model" && *value != "shipped");
    let Some(path) = model.map(|pair| std::mem::replace(&mut pair.1, "shipped")) else { return spec.parse() };
    let agent: AgentSpec = parts.to_string().parse()?;
    let model =
        Model::from_bytes(&read(Path::new(path), MAX_MODEL_BYTES)?).map_err(|error| error.within(path))?;
    Ok(agent.with_network(Network::new(&model)))
}
