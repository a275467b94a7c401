//! Runs in words. A name says only what differs from the defaults.

use crate::{
    Message, Seed,
    eval::Policy,
    message,
    params::{Kind, Param, Parts, Settings, Value},
    train::{
        Run, TrainerSpec, WeightsFile,
        risk::{NetworkFile, RiskSettings, SCHEMA},
    },
};

/// What the user called a file, or else what it is.
pub fn name_of(saved: &WeightsFile) -> Message {
    let name = own_name(&saved.name).or_else(|| saved.run.as_ref().map(run_title));
    name.unwrap_or_else(|| Message::declared("Weights"))
}

fn own_name(name: &Option<String>) -> Option<Message> {
    name.as_deref().filter(|name| !name.trim().is_empty()).map(Message::untranslated)
}

fn run_title(run: &Run) -> Message {
    let rows = run.rules().rows;
    let board = (rows != run.spec().default_rules().rows).then(|| board_of(rows));
    with_terms(title(run.spec()), board, run.seed())
}

fn board_of(rows: u8) -> Message {
    message!("board_rows", "{rows} rows", rows)
}

fn with_terms(title: Message, board: Option<Message>, seed: Seed) -> Message {
    let seed = message!("run_seed", "seed {seed}", seed.to_string());
    Message::title(&Vec::from_iter([Some(title), board, Some(seed)].into_iter().flatten()))
}

/// The title of a trainer's spec. It leaves out the `test_` keys, which the page shows beside the test's result.
pub fn title(spec: &TrainerSpec) -> Message {
    let schema = spec.schema();
    let settings = spec.settings();
    let mut names = vec![Message::declared(schema.title)];
    let mut preset = "";
    if settings.is_textbook() {
        names.push(message!("textbook_preset", "textbook"));
        preset = ":preset=textbook";
    }
    let usual: TrainerSpec =
        format!("{}{preset}", schema.name).parse().expect("defaults pass their own checks");
    let text = spec.to_string();
    let given = Parts::split(&text).expect("the spec was checked");
    let is_chosen = |key| given.get(key).is_some() && settings.get(key) != usual.settings().get(key);
    let chosen = schema.params.iter().filter(|param| is_chosen(param.key) && !param.key.starts_with("test_"));
    names.extend(chosen.filter_map(|param| Some(in_words(param, settings.get(param.key)?))));
    let usual_set = |policy: &Policy| (policy.weights, policy.modern);
    let start = Policy::new(settings.word("start"), spec.mode(), &[]).expect("the spec was checked");
    if usual_set(&start) != usual_set(spec.starting_weights()) {
        names.push(message!("from_own_weights", "from own weights"));
    }
    if let Some(high) = spec.starting_weights().high {
        names.push(message!("second_set_above", "second set above {height}", high.above));
    }
    Message::title(&names)
}

/// What the user called a network, or else what it is.
pub fn network_name(file: &NetworkFile) -> Message {
    own_name(&file.name).unwrap_or_else(|| match file.run().map(|run| &run.record) {
        Some(record) => {
            let title = network_title(&RiskSettings::check_spec(&record.spec).expect("the spec was checked"));
            let board = record.rows.map_or(message!("all_heights", "all heights"), board_of);
            with_terms(title, Some(board), record.seed)
        }
        None => message!("imported_network", "Imported network"),
    })
}

/// The title of a network's spec. It leaves out the boards, which the page shows beside the run.
pub fn network_title(settings: &Settings) -> Message {
    let usual = RiskSettings::check_spec(SCHEMA.name).expect("defaults pass their own checks");
    let is_chosen = |param: &&Param| {
        param.key != super::network::BOARDS && settings.get(param.key) != usual.get(param.key)
    };
    let describe = |param: &Param| match param.kind {
        Kind::Set { options } => {
            let inputs = settings.members(param.key, options).map(|input| Message::word(input));
            let inputs = inputs.reduce(|first, second| message!("plus", "{first} + {second}", first, second));
            message!("network_sees", "sees {inputs}", inputs.expect("a set has a member"))
        }
        _ => in_words(param, Value::Number(settings.number(param.key))),
    };
    let chosen = SCHEMA.params.iter().filter(is_chosen).map(describe);
    Message::title(&Vec::from_iter([Message::declared(SCHEMA.title)].into_iter().chain(chosen)))
}

fn in_words(param: &Param, value: Value) -> Message {
    let name = Message::parameter(&param.label.to_lowercase(), param.label);
    let value = match value {
        Value::Number(value) => return message!("name_and_value", "{name} {value}", name, value),
        Value::Word("on") => message!("switch_on", "on"),
        Value::Word("off") => message!("switch_off", "off"),
        Value::Word(word) => Message::word(word),
        Value::Members(members) => {
            return message!("feature_count", "{count|# feature|# features}", members.count_ones());
        }
    };
    message!("name_and_value", "{name} {value}", name, value)
}
