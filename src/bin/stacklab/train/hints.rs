//! Commands to paste into a shell after a run.

use std::path::Path;

use stacklab::{
    game::Rules,
    params::{Parts, Setting},
    train::{HeldOutResult, Run},
};

use super::destination::Destination;
use crate::specs::{FileKey, MODEL, WEIGHTS};

/// Plays the champion as it was tested.
pub fn play(run: &Run, verdict: HeldOutResult, out: &Destination) -> String {
    let mut flags = rule_flags(run.test_rules());
    if verdict.capped > 0 {
        flags.push(format!("--pieces {}", run.spec().test_cap()));
    }
    let settings = setting(WEIGHTS, out).unwrap_or_else(|| run.champion().settings());
    format!("stacklab play {} --agent greedy:{settings}", flags.join(" "))
}

/// The flags that play with a new model, if a spec can name its file.
pub fn model_flags(out: &Destination, rows: Option<u8>) -> Option<String> {
    let rows = rows.map_or(String::new(), |rows| format!("--rows {rows} "));
    Some(format!("{rows}--agent network:{}", setting(MODEL, out)?))
}

/// Says on standard error how to go on after Ctrl-C.
pub fn say_how_to_resume(out: &Destination) {
    match out.path().to_str().filter(|_| out.is_file()) {
        Some(path) => {
            eprintln!(
                "Interrupted, and saved. To go on, repeat the command with --resume={}",
                shell_words::quote(path)
            )
        }
        None => eprintln!("Interrupted."),
    }
}

fn rule_flags(rules: Rules) -> Vec<String> {
    let mut settings = rules.shortest_settings();
    if !rules.is_modern() && settings.iter().all(|setting| setting.0 != "rows") {
        settings.insert(0, ("rows", rules.rows.to_string()));
    }
    let flag = |(key, text): Setting| match (key, text.as_str()) {
        ("hold", "on") => "--hold".into(),
        ("hold", _) => "--hold=off".into(),
        ("clearing", _) => "--no-clear".into(),
        _ => format!("--{key} {text}"),
    };
    settings.into_iter().map(flag).collect()
}

/// `key=FILE`, quoted, unless a spec cannot hold the file's name: one with a comma, say.
pub fn setting(key: FileKey, out: &Destination) -> Option<String> {
    let path = out.path().to_str().filter(|_| out.is_file())?;
    let leads_to_the_file = |value: &String| {
        let spec = format!(":{}={value}", key.name);
        let file = Parts::split(&spec).ok().and_then(|parts| key.file(&parts));
        file.is_some_and(|file| file != Path::new("-") && out.is(&file))
    };
    // The second form is for a file that has the name of a preset.
    let value = [path.to_owned(), format!("./{path}")].into_iter().find(leads_to_the_file)?;
    Some(format!("{}={}", key.name, shell_words::quote(&value)))
}
