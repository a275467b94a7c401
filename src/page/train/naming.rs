//! Runs in words. A name says only what differs from the defaults.

use crate::{
    counted,
    eval::Policy,
    number,
    params::{Kind, Param, Parts, Settings, Value},
    train::{
        Run, TrainerSpec, WeightsFile,
        risk::{NetworkFile, RiskSettings, SCHEMA},
    },
};

/// What the user called a file, or else what it is.
pub fn name_of(saved: &WeightsFile) -> String {
    let own = saved.name.clone().filter(|name| !name.trim().is_empty());
    own.or_else(|| saved.run.as_ref().map(run_title)).unwrap_or_else(|| "Weights".into())
}

fn run_title(run: &Run) -> String {
    let rows = run.rules().rows;
    let board =
        if rows == run.spec().default_rules().rows { String::new() } else { format!(", {rows} rows") };
    format!("{}{board}, seed {}", title(run.spec()), run.seed())
}

/// The title of a trainer's spec. It leaves out the `test_` keys, which the page shows beside the test's result.
pub fn title(spec: &TrainerSpec) -> String {
    let schema = spec.schema();
    let settings = spec.settings();
    let mut words = vec![schema.title.to_owned()];
    let mut preset = "";
    if settings.is_textbook() {
        words.push("textbook".into());
        preset = ":preset=textbook";
    }
    let usual: TrainerSpec =
        format!("{}{preset}", schema.name).parse().expect("defaults pass their own checks");
    let text = spec.to_string();
    let given = Parts::split(&text).expect("the spec was checked");
    let is_chosen = |key| given.get(key).is_some() && settings.get(key) != usual.settings().get(key);
    let chosen = schema.params.iter().filter(|param| is_chosen(param.key) && !param.key.starts_with("test_"));
    words.extend(chosen.filter_map(|param| Some(in_words(param, settings.get(param.key)?))));
    let usual_set = |policy: &Policy| (policy.weights, policy.modern);
    let start = Policy::new(settings.word("start"), spec.mode(), &[]).expect("the spec was checked");
    if usual_set(&start) != usual_set(spec.starting_weights()) {
        words.push("from own weights".into());
    }
    words.extend(spec.starting_weights().high.map(|high| format!("second set above {}", high.above)));
    words.join(", ")
}

/// What the user called a network, or else what it is.
pub fn network_name(file: &NetworkFile) -> String {
    let own = file.name.clone().filter(|name| !name.trim().is_empty());
    own.unwrap_or_else(|| match file.run().map(|run| &run.record) {
        Some(record) => {
            let title = network_title(&RiskSettings::check_spec(&record.spec).expect("the spec was checked"));
            let board = record.rows.map_or("all heights".into(), |rows| format!("{rows} rows"));
            format!("{title}, {board}, seed {}", record.seed)
        }
        None => "Imported network".into(),
    })
}

/// The title of a network's spec. It leaves out the boards, which the page shows beside the run.
pub fn network_title(settings: &Settings) -> String {
    let usual = RiskSettings::check_spec(SCHEMA.name).expect("defaults pass their own checks");
    let is_chosen = |param: &&Param| {
        param.key != super::network::BOARDS && settings.get(param.key) != usual.get(param.key)
    };
    let describe = |param: &Param| match param.kind {
        Kind::Set { options } => {
            format!("sees {}", settings.members(param.key, options).copied().collect::<Vec<_>>().join(" + "))
        }
        _ => in_words(param, Value::Number(settings.number(param.key))),
    };
    let chosen = SCHEMA.params.iter().filter(is_chosen).map(describe);
    [SCHEMA.title.to_owned()].into_iter().chain(chosen).collect::<Vec<_>>().join(", ")
}

fn in_words(param: &Param, value: Value) -> String {
    let label = param.label.to_lowercase();
    match value {
        Value::Number(value) => format!("{label} {}", number::text(value)),
        Value::Word(word) => format!("{label} {}", word.replace('_', " ")),
        Value::Members(members) => counted(members.count_ones(), "feature"),
    }
}
