//! A file that is given as an agent, whatever it has been named.

use serde::Serialize;

use crate::{Result, agents::code::Script, refuse};

/// Endings that say nothing of what a file holds. Editors add `.txt` to any name.
const PLAIN_ENDINGS: [&str; 4] = ["txt", "js", "mjs", "cjs"];
const RICH_TEXT: &str = "formatted text";
/// What else people hand in, by its endings.
const OTHER_KINDS: [(&[&str], &str); 12] = [
    (&["py", "ipynb"], "Python"),
    (&["java"], "Java"),
    (&["c", "cc", "cpp", "h"], "C or C++"),
    (&["cs"], "C#"),
    (&["rs"], "Rust"),
    (&["ts"], "TypeScript"),
    (&["html", "htm"], "a web page"),
    (&["doc", "docx", "odt", "pages", "pdf", "rtf"], RICH_TEXT),
    (&["csv", "ods", "xls", "xlsx"], "a table"),
    (&["gif", "heic", "jpeg", "jpg", "png"], "a picture"),
    (&["7z", "gz", "rar", "tar", "tgz", "zip"], "an archive of files"),
    (&["ds_store", "ini", "lnk"], "a system file"),
];

/// What such a file holds.
///
/// ```
/// # use stacklab::train::Submission;
/// assert_eq!(Submission::read("w.json.txt", br#"{"holes": -4}"#)?, Submission::Weights);
/// # Ok::<(), stacklab::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Submission {
    /// JavaScript, under the file's name without its endings.
    Code(Script),
    /// JSON, which is for [`WeightsFile`](super::WeightsFile) to read.
    Weights,
}

impl Submission {
    /// Refuses a file that is empty, or plainly neither.
    pub fn read(file_name: &str, text: &str) -> Result<Self> {
        let name = without_plain_endings(file_name);
        let ending = name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).unwrap_or_default();
        // In "Ada.C.js" the C is an initial.
        let is_named_code = file_name[name.len()..].to_lowercase().contains("js");
        let other = OTHER_KINDS.iter().find(|(endings, _)| endings.contains(&ending.as_str()));
        if let Some((_, kind)) = other.filter(|_| !is_named_code) {
            return Err(not_an_agent(kind));
        }
        let start = text.trim_start();
        if start.is_empty() {
            refuse!("file_empty", "this file is empty");
        } else if start.starts_with(r"{\rtf") {
            Err(not_an_agent(RICH_TEXT))
        } else if text.contains('\0') {
            refuse!("file_not_text", "this file is not text");
        } else if ending == "json" || opens_json_object(start) {
            Ok(Self::Weights)
        } else {
            Script::new(name, &text).map(Self::Code)
        }
    }
}

fn without_plain_endings(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, ending)) if PLAIN_ENDINGS.contains(&ending.to_lowercase().as_str()) => {
            without_plain_endings(stem)
        }
        _ => name,
    }
}

/// No useful program starts with a brace and a quote, so this finds JSON even if it is damaged further on.
fn opens_json_object(text: &str) -> bool {
    text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

fn not_an_agent(kind: &str) -> crate::Error {
    crate::Error::from(crate::message!(
        "file_not_javascript",
        "this file is {kind}, but an agent must be JavaScript in a plain text file",
        kind
    ))
}
