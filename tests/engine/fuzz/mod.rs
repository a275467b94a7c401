//! No input may make a parser, or what it accepts, panic or hang. `docs/architecture.md` has the long run.

mod boards;
mod files;
mod networks;
mod protocol;
mod records;
mod specs;

use std::cell::Cell;

use proptest::{prelude::*, sample::select, test_runner::TestRunner};
use serde_json::Value;

use crate::support::seeded;

const MAX_REFUSAL_BYTES: usize = 1000;

fn value() -> impl Strategy<Value = String> {
    let words = [
        "0",
        "1",
        "2",
        "5",
        "0.02",
        "0.5",
        "-1",
        "24",
        "1e6",
        "-1e6",
        "1e-320",
        "1e999",
        "NaN",
        "on",
        "off",
        "YES",
        "−1",
        "1,000",
        "0,5",
        "２",
        "－０．５",
    ];
    let names = [
        "textbook",
        "none",
        "lee",
        "linear",
        "roulette",
        "holes+lines",
        "score",
        "bag",
        "IOT",
        "#########.",
        "",
    ];
    prop_oneof![6 => select([&words[..], &names].concat()).prop_map(String::from), 1 => ".{0,6}"]
}

/// A valid text with a few of its bytes replaced, and perhaps cut short.
fn damaged(original: String) -> impl Strategy<Value = String> {
    let length = original.len();
    (prop::collection::vec((0..length, any::<u8>()), 0..3), 0..2 * length).prop_map(move |(changes, end)| {
        let mut bytes = original.clone().into_bytes();
        changes.into_iter().for_each(|(index, byte)| bytes[index] = byte % 160);
        String::from_utf8_lossy(&bytes[..end.min(length)]).into_owned()
    })
}

/// The JSON pointer of a value, and of all that is in it. A long list has only its first items, lest they crowd out the rest.
fn pointers(value: &Value, own: String) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().take(10).enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
        _ => Vec::new(),
    };
    let deeper = children.into_iter().flat_map(|(key, child)| pointers(child, format!("{own}/{key}")));
    deeper.chain([own.clone()]).collect()
}

/// One value of a document, at any depth, is replaced by another.
#[derive(Clone, Debug)]
struct Edit(prop::sample::Index, Value);

impl Edit {
    fn any() -> impl Strategy<Value = Self> {
        let odd = r#"[null, true, false, 0, 1, 2, -1, 5, 9, 38, 39, 255, 65535, 2147483647, -2147483648, 4294967295,
            18446744073709551615, 0.5, 1e300, "I", "T", "G", "west", "full", "cheese", "", "\u001b[2J", [], [0], {}]"#;
        let mut odd: Vec<Value> = serde_json::from_str(odd).unwrap();
        odd.push("long ".repeat(MAX_REFUSAL_BYTES).into());
        let typed = value().prop_map(|text| serde_json::from_str(&text).unwrap_or(Value::String(text)));
        (any::<prop::sample::Index>(), prop_oneof![3 => select(odd), 1 => typed])
            .prop_map(|(place, new)| Self(place, new))
    }

    fn apply(self, document: &mut Value) {
        let pointers = pointers(document, String::new());
        *document.pointer_mut(self.0.get::<String>(&pointers)).unwrap() = self.1;
    }
}

/// The value, unless it was refused, which must be in one short line.
#[track_caller]
fn accepted<T>(result: stacklab::Result<T>) -> Option<T> {
    let message = result.as_ref().err().map(ToString::to_string).unwrap_or_default();
    assert!(message.len() <= MAX_REFUSAL_BYTES && !message.contains(char::is_control), "{message:?}");
    result.ok()
}

/// A board whose rows each have a hole, over some rows that have no other.
fn stack() -> impl Strategy<Value = String> {
    let garbage = (0..10usize).prop_map(|hole| format!("{}.{}", "X".repeat(hole), "X".repeat(9 - hole)));
    let height = || prop_oneof![4 => 0..4usize, 1 => 0..=20usize];
    (height(), height())
        .prop_flat_map(move |(loose, tight)| {
            (
                prop::collection::vec("[X.]{9}\\.|\\.{4}X{6}|\\.{10}", loose),
                prop::collection::vec(garbage.clone(), tight),
            )
        })
        .prop_map(|(loose, tight)| [loose, tight].concat().join("/"))
}

/// Runs a few iterations at most, so that a huge budget is tried and not spent.
fn brief() -> impl FnMut() -> bool {
    let mut left = 20;
    move || {
        left -= 1;
        left <= 0
    }
}

/// Runs `accepts` on random input, which must be accepted and refused in at least a twentieth of the cases each.
/// Otherwise the checks on what is accepted could pass without ever running.
#[track_caller]
fn fuzz<S: Strategy>(inputs: S, accepts: impl Fn(S::Value) -> bool) {
    fuzz_cases(seeded().cases, inputs, accepts);
}

/// The same for a check that takes milliseconds.
#[track_caller]
fn fuzz_slowly<S: Strategy>(inputs: S, accepts: impl Fn(S::Value) -> bool) {
    fuzz_cases((seeded().cases / 100).max(24), inputs, accepts);
}

#[track_caller]
fn fuzz_cases<S: Strategy>(cases: u32, inputs: S, accepts: impl Fn(S::Value) -> bool) {
    let accepted = Cell::new(0);
    let check = |input| {
        accepted.set(accepted.get() + u32::from(accepts(input)));
        Ok(())
    };
    TestRunner::new(ProptestConfig { cases, ..seeded() }).run(&inputs, check).unwrap();
    assert!(
        (cases / 20..cases - cases / 20).contains(&accepted.get()),
        "{} of {cases} were accepted",
        accepted.get()
    );
}
