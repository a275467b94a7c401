//! Holds the command line to a transcript of what it prints and writes.

use serde_json::Value;

use crate::{shell::exchanges, support::Folder};

const TRANSCRIPT: &str = include_str!("../fixtures/commands-v1.txt");

/// Whether `now` has every field of `then`, with the same value. Fields may be added.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| keeps(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn every_command_prints_and_writes_what_it_did() {
    let folder = Folder::new("released-commands");
    assert_eq!(exchanges(TRANSCRIPT).count(), 42);
    for (command, recorded) in exchanges(TRANSCRIPT) {
        let output = folder.shell(command);
        assert!(output.status.success(), "{command}: {output:?}");
        let printed = String::from_utf8(output.stdout).unwrap();
        match serde_json::from_str::<Value>(recorded) {
            Ok(then) => assert!(keeps(&printed.parse().unwrap(), &then), "{command}\n{printed}"),
            Err(_) => assert_eq!(printed.trim_end(), recorded.trim_end(), "{command}"),
        }
    }
}
