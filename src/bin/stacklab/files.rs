//! Reading the user's files.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use stacklab::{
    Error, Result, refuse,
    train::{MAX_FILE_BYTES, WeightsFile, risk::NetworkFile},
};

use crate::output;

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
        .map_err(|error| error.within(path.display().to_string()))
}

/// The bytes of a model file. A network that the page has exported as JSON gives the same bytes.
pub fn model(path: &Path) -> Result<Vec<u8>> {
    let bytes = read(path, MAX_MODEL_BYTES)?;
    let Some(text) = decode_text(&bytes).ok().filter(|text| NetworkFile::is_one(text)) else {
        return Ok(bytes);
    };
    let file = NetworkFile::parse(&text).map_err(|error| error.within(path.display().to_string()))?;
    Ok(file.to_model_file())
}

/// Reads a file of weights or a run, and shows its warnings.
pub fn saved(path: &Path) -> Result<WeightsFile> {
    let (saved, warnings) = parse(path, MAX_FILE_BYTES, WeightsFile::parse)?;
    for warning in warnings {
        output::warn(format!("{}: {warning}", path.display()));
    }
    Ok(saved)
}

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark.
pub fn decode_text(bytes: &[u8]) -> Result<String> {
    match encoding_rs::UTF_8.decode(bytes) {
        // UTF-16 with no mark can pass for UTF-8 with a NUL after each letter.
        (text, _, false) if !text.contains('\0') => Ok(text.into()),
        _ => refuse!("this is not UTF-8, or UTF-16 with a byte order mark; save it as UTF-8"),
    }
}
