//! The JSON file that holds weights, and the run that made them. The page and the command line share it.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::error::Category;

use super::{named_weights::NamedWeights, run::Run};
use crate::{
    Error, Message, Result, abridged,
    eval::{HighStack, Policy},
    game::MAX_ROWS,
    message,
    params::Kind,
    quoted, refuse,
};

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 32 << 20;
const FORMAT: &str = "stacklab";
const VERSION: u64 = 1;
const MAX_NAME_LENGTH: usize = 200;
const ABOVE: Kind = Kind::Integer { min: 0.0, max: MAX_ROWS as f64 };
/// The most unknown keys that a warning names.
const MAX_KEYS_SHOWN: usize = 10;

/// The contents of a file of weights.
#[derive(Clone, Debug)]
pub struct WeightsFile {
    /// What the user called it.
    pub name: Option<String>,
    /// The weights.
    pub policy: Policy,
    /// The run, which can be resumed or extended.
    pub run: Option<Run>,
}

#[derive(Serialize, Deserialize)]
struct HighWeights {
    /// Some tools write every number with a point.
    above: serde_json::Number,
    weights: NamedWeights,
}

impl HighWeights {
    fn check(&self, warnings: &mut Vec<Message>) -> Result<HighStack> {
        let above = ABOVE.parse("above", &self.above.to_string())?.number() as u8;
        let policy = self.weights.check(warnings)?;
        if let Some((feature, _)) = policy.modern_terms().next() {
            refuse!(
                "feature_not_in_high",
                "{feature} has one weight at every height, so it cannot stand in high",
                feature.name()
            );
        }
        Ok(HighStack { above, weights: policy.weights })
    }
}

#[derive(Serialize, Deserialize)]
struct Contents {
    // These two are read through `Header`.
    #[serde(skip_deserializing)]
    format: String,
    #[serde(skip_deserializing)]
    version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    weights: NamedWeights,
    #[serde(skip_serializing_if = "Option::is_none")]
    high: Option<HighWeights>,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<Run>,
}

/// A file as tutorials write one: an object whose keys are the features.
#[derive(Deserialize)]
struct FlatFile {
    name: Option<String>,
    #[serde(flatten)]
    weights: NamedWeights,
}

/// The keys that every version of the format has.
#[derive(Deserialize)]
struct Header {
    format: Option<serde_json::Value>,
    version: Option<serde_json::Value>,
    weights: Option<IgnoredAny>,
}

impl Header {
    const KEYS: [&str; 2] = ["format", "version"];
}

fn as_written(value: &serde_json::Value) -> String {
    quoted(value.as_str().unwrap_or(&value.to_string()))
}

pub(super) fn damaged(cause: serde_json::Error) -> Error {
    let (category, cause) = (cause.classify(), abridged(cause));
    Error::from(match category {
        Category::Eof => message!("file_cut_off", "this file is cut off: {cause}", cause),
        Category::Syntax => message!("file_not_json", "this file is not valid JSON: {cause}", cause),
        Category::Data | Category::Io => message!("file_damaged", "this file is damaged: {cause}", cause),
    })
}

/// The contents and the unknown keys, unless the file is not Stacklab's or is too new.
fn read(text: &str) -> Result<(Contents, Vec<String>)> {
    let Some(first_line) = text.trim_start().lines().next() else {
        refuse!("file_without_text", "this is not a Stacklab file: it is empty");
    };
    if !first_line.starts_with('{') {
        let start = quoted(first_line);
        refuse!(
            "file_not_an_object",
            "this is not a Stacklab file of weights, which is a JSON object: it starts with {start}",
            start
        );
    }
    match serde_json::from_str(text).map_err(damaged)? {
        Header { format: None, version: None, weights: None } => Ok((read_flat(text)?, Vec::new())),
        Header { format: None, version: None, .. } => read_contents(text),
        header => check_header(header).and_then(|()| read_contents(text)),
    }
}

fn read_flat(text: &str) -> Result<Contents> {
    let FlatFile { name, weights } = serde_json::from_str(text).map_err(damaged)?;
    if !weights.has_weights() {
        refuse!(
            "file_without_weights",
            "this is not a Stacklab file: it has no weights, such as {example}",
            r#"{"holes": -4}"#
        );
    }
    Ok(Contents { format: FORMAT.into(), version: VERSION, name, weights, high: None, run: None })
}

fn check_header(Header { format, version, .. }: Header) -> Result<()> {
    if let Some(format) = format.filter(|format| format != FORMAT) {
        refuse!(
            "file_format",
            "this is not a Stacklab file: its format is {format}, not {expected}",
            as_written(&format),
            FORMAT
        );
    }
    check_version(version, VERSION)
}

/// The `format` of a file. It is found even if the file is cut off, as long as that key comes first.
pub(super) fn format_of(text: &str) -> Option<String> {
    let text = text.trim_start_matches('\u{feff}');
    let header = serde_json::from_str(text).or_else(|error| {
        let first_pair = text.split(',').next().ok_or(error)?;
        serde_json::from_str::<Header>(&format!("{first_pair}}}"))
    });
    Some(header.ok()?.format?.as_str()?.to_owned())
}

/// Refuses a file whose `version` is not `supported`.
pub(super) fn check_version_in(text: &str, supported: u64) -> Result<()> {
    check_version(serde_json::from_str::<Header>(text).map_err(damaged)?.version, supported)
}

/// A file's text without its byte order mark, unless the text is too long.
pub(super) fn without_mark(text: &str) -> Result<&str> {
    if text.len() > MAX_FILE_BYTES {
        refuse!("file_too_long", "a file may be at most {max} bytes long", MAX_FILE_BYTES);
    }
    Ok(text.trim_start_matches('\u{feff}'))
}

pub(super) fn check_name(name: Option<&str>) -> Result<()> {
    if name.is_some_and(|name| name.chars().count() > MAX_NAME_LENGTH) {
        refuse!("name_too_long", "a name may be at most {max} characters long", MAX_NAME_LENGTH);
    }
    Ok(())
}

fn check_version(version: Option<serde_json::Value>, supported: u64) -> Result<()> {
    let Some(version) = version else {
        refuse!("file_without_version", "this is not a Stacklab file: it has no version")
    };
    if version.is_string() {
        refuse!(
            "file_version_is_text",
            "this is not a Stacklab file: its version is the text {version}, not a number",
            as_written(&version)
        );
    }
    // Some tools write every number with a point.
    match version.as_f64().unwrap_or(0.0).total_cmp(&(supported as f64)) {
        Ordering::Equal => Ok(()),
        Ordering::Greater => {
            refuse!(
                "file_version_newer",
                "this file has the newer version {version}, and this release reads version {supported}",
                version.to_string(),
                supported
            )
        }
        Ordering::Less => refuse!(
            "file_version_malformed",
            "this is not a Stacklab file: its version is {version}, not a number from 1",
            as_written(&version)
        ),
    }
}

/// The contents, and the keys that the format does not know.
fn read_contents(text: &str) -> Result<(Contents, Vec<String>)> {
    let mut unknown = Vec::new();
    let mut source = serde_json::Deserializer::from_str(text);
    // A question mark in a path stands for an optional field.
    let note = |path: serde_ignored::Path| unknown.push(path.to_string().replace(".?", ""));
    let contents = serde_ignored::deserialize(&mut source, note).map_err(damaged)?;
    unknown.retain(|key| !Header::KEYS.contains(&key.as_str()));
    Ok((contents, unknown))
}

fn warning_of(unknown: &[String]) -> Option<Message> {
    let mut shown: Vec<String> = unknown.iter().take(MAX_KEYS_SHOWN).map(|key| quoted(key)).collect();
    shown.extend((unknown.len() > shown.len()).then(|| "…".into()));
    (!unknown.is_empty()).then(|| {
        message!("keys_ignored", "ignored {count|# unknown key|# unknown keys}: {keys}", unknown.len(), shown)
    })
}

impl WeightsFile {
    /// A run, with its champion so far.
    pub fn of_run(run: &Run, name: Option<String>) -> Self {
        Self { name, policy: run.champion(), run: Some(run.clone()) }
    }

    /// Reads a file, or says why it is damaged, not Stacklab's, or too new. Also returns warnings about unknown keys
    /// and repeated weights.
    pub fn parse(text: &str) -> Result<(Self, Vec<Message>)> {
        let (contents, unknown) = read(without_mark(text)?)?;
        let Contents { name, weights: usual, high, run, .. } = contents;
        run.iter()
            .try_for_each(Run::check)
            .map_err(|error| message!("file_damaged", "this file is damaged: {cause}", error))?;
        check_name(name.as_deref())?;
        let mut warnings = Vec::from_iter(warning_of(&unknown));
        let usual = usual.check(&mut warnings)?;
        let high = high.map(|high| high.check(&mut warnings)).transpose()?;
        Ok((Self { name, policy: Policy { high, ..usual }, run }, warnings))
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        // A weight that was tuned to zero is still listed.
        let tuned = self.run.iter().flat_map(|run| run.spec().features());
        let zeros = tuned.map(|&feature| (feature, 0.0));
        let Policy { weights, high, .. } = self.policy;
        let high = high.map(|HighStack { above, weights }| {
            let zeros = zeros.clone().filter(|(feature, _)| !feature.is_modern());
            HighWeights { above: above.into(), weights: NamedWeights::new(zeros.chain(weights.terms())) }
        });
        let contents = Contents {
            format: FORMAT.into(),
            version: VERSION,
            name: self.name.clone(),
            weights: NamedWeights::new(zeros.chain(weights.terms()).chain(self.policy.modern_terms())),
            high,
            run: self.run.clone(),
        };
        serde_json::to_string(&contents).expect("a run is plain data") + "\n"
    }
}
