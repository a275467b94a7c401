//! A translation is found by a message's code, and filled by the names of its arguments.

use std::{collections::BTreeMap, fs, path::Path};

use stacklab::{Argument, Error, Message, agents::AgentSpec, message};

/// The command line and the bot protocol stay in English, and the others pass on another library's text.
const MAY_BE_UNTRANSLATED: [&str; 4] = ["src/bin", "src/tbp", "src/error.rs", "src/page/js.rs"];

/// The path and the text of each Rust file under a folder.
fn sources(folder: &Path) -> Vec<(std::path::PathBuf, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: std::path::PathBuf| match path.extension() {
        _ if path.is_dir() => sources(&path),
        Some(ending) if ending == "rs" => vec![(path.clone(), fs::read_to_string(path).unwrap())],
        _ => Vec::new(),
    };
    paths.flat_map(read).collect()
}

/// The code and the template at the start of a macro's arguments.
fn code_and_template(arguments: &str) -> Option<(&str, String)> {
    let (code, rest) = arguments.trim_start().strip_prefix('"')?.split_once("\",")?;
    let (template, _) = rest.trim_start().strip_prefix('"')?.split_once('"')?;
    let is_code = code.bytes().all(|symbol| symbol.is_ascii_lowercase() || symbol == b'_');
    is_code.then(|| {
        (code, template.split_whitespace().filter(|&word| word != "\\").collect::<Vec<_>>().join(" "))
    })
}

#[test]
fn every_message_has_a_code_and_every_code_has_one_template() {
    let mut templates = BTreeMap::new();
    for (path, text) in sources(Path::new("src")) {
        let is_excused = MAY_BE_UNTRANSLATED.iter().any(|excused| path.starts_with(excused));
        assert!(is_excused || !text.contains("Error::new("), "{path:?} has an error with no code");
        for arguments in ["message!(", "refuse!("].iter().flat_map(|name| text.split(name).skip(1)) {
            let Some((code, template)) = code_and_template(arguments) else {
                assert!(is_excused, "{path:?} has a message with no code: {arguments:.60}");
                continue;
            };
            for placeholder in template.split('{').skip(1) {
                let parts: Vec<_> = placeholder.split_once('}').unwrap().0.split('|').collect();
                let is_named =
                    !parts[0].is_empty() && parts[0].bytes().all(|b| b.is_ascii_lowercase() || b == b'_');
                assert!(is_named && matches!(parts.len(), 1 | 3), "{code} has a bad placeholder");
            }
            assert_eq!(*templates.entry(code.to_owned()).or_insert(template.clone()), template, "{code}");
        }
    }
    assert!(templates.len() > 300, "only {} codes were found", templates.len());
}

#[test]
fn a_refusal_keeps_its_cause_as_data() {
    let cause = "mcts:c=1,c=2".parse::<AgentSpec>().unwrap_err();
    assert_eq!(cause.message().code(), "key_given_twice");
    let error = Message::from(Error::within(cause.clone(), "rival"));
    assert_eq!(error, r#"rival: "c" is given twice"#);
    let (place, cause) = (Argument::Text("rival".into()), Argument::Message(cause.into()));
    assert_eq!(Vec::from_iter(error.arguments()), [("place", &place), ("cause", &cause)]);
}

#[test]
fn counts_choose_a_form_and_text_stays_text() {
    let say = |rows: u64| {
        message!("example", "{name} has {rows|# row|# rows}: {list}", "{#|}", rows, vec![0.5, 2.0])
    };
    assert_eq!(say(1), "{#|} has 1 row: 0.5, 2");
    assert_eq!(say(u64::MAX), "{#|} has 18446744073709551615 rows: 0.5, 2");
    assert_eq!(serde_json::to_value(say(0)).unwrap(), "{#|} has 0 rows: 0.5, 2");
}

#[test]
fn a_title_is_made_of_names_that_can_be_translated() {
    fn declared_in(argument: &Argument) -> Vec<String> {
        match argument {
            Argument::Message(message) if message.code() == "declared" => {
                message.arguments().map(|(_, key)| key.to_string()).collect()
            }
            Argument::Message(message) => {
                message.arguments().flat_map(|(_, value)| declared_in(value)).collect()
            }
            Argument::List(items) => items.iter().flat_map(declared_in).collect(),
            _ => Vec::new(),
        }
    }
    let title = "mcts:iterations=8,weights=dt20".parse::<AgentSpec>().unwrap().title();
    assert_eq!(title, "MCTS, iterations = 8, weights dt20");
    assert_eq!(declared_in(&Argument::Message(title)), ["MCTS", "Iterations", "Weights", "word::dt20"]);
    assert_eq!(Message::word("landing_height"), "landing height");
    assert_eq!(Message::untranslated("word::mine"), "word::mine");
}
