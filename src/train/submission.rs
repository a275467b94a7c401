//! Tells whether a file that a user gives as an agent holds code or weights, whatever its name.

use serde::Serialize;

use crate::{Argument, Result, ToArgument, agents::code::Script, message, refuse};

/// Endings that say nothing of what a file holds. Editors add `.txt` to any name.
const PLAIN_ENDINGS: [&str; 4] = ["txt", "js", "mjs", "cjs"];

/// Other kinds of file that people give by mistake, by their endings.
fn other_kind(ending: &str) -> Option<Argument> {
    Some(match ending {
        "py" | "ipynb" => "Python".to_argument(),
        "java" => "Java".to_argument(),
        "cs" => "C#".to_argument(),
        "rs" => "Rust".to_argument(),
        "ts" => "TypeScript".to_argument(),
        _ => Argument::Message(match ending {
            "c" | "cc" | "cpp" | "h" => message!("kind_c", "C or C++"),
            "html" | "htm" => message!("kind_web_page", "a web page"),
            "doc" | "docx" | "odt" | "pages" | "pdf" | "rtf" => message!("kind_rich_text", "formatted text"),
            "csv" | "ods" | "xls" | "xlsx" => message!("kind_table", "a table"),
            "gif" | "heic" | "jpeg" | "jpg" | "png" => message!("kind_picture", "a picture"),
            "7z" | "gz" | "rar" | "tar" | "tgz" | "zip" => message!("kind_archive", "an archive of files"),
            "ds_store" | "ini" | "lnk" => message!("kind_system_file", "a system file"),
            _ => return None,
        }),
    })
}

/// What a submitted file holds.
///
/// ```
/// # use stacklab::train::Submission;
/// assert_eq!(Submission::read("w.json.txt", r#"{"holes": -4}"#)?, Submission::Weights);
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
    /// Refuses a file that is empty, or that is clearly neither code nor weights.
    pub fn read(file_name: &str, text: &str) -> Result<Self> {
        let name = without_plain_endings(file_name);
        let ending = name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).unwrap_or_default();
        // In "Ada.C.js" the C is an initial.
        let is_named_code = file_name[name.len()..].to_lowercase().contains("js");
        let start = text.trim_start_matches('\u{feff}').trim_start();
        let by_ending = other_kind(&ending).filter(|_| !is_named_code);
        if let Some(kind) = by_ending.or_else(|| other_kind("rtf").filter(|_| start.starts_with(r"{\rtf"))) {
            refuse!(
                "file_not_javascript",
                "this file is {kind}, but an agent must be JavaScript in a plain text file",
                kind
            );
        } else if start.is_empty() {
            refuse!("file_empty", "this file is empty");
        } else if text.contains('\0') {
            refuse!("file_not_text", "this file is not text");
        } else if ending == "json" || opens_json_object(start) {
            Ok(Self::Weights)
        } else {
            Script::new(name, text).map(Self::Code)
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
