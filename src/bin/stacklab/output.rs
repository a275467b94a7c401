//! Tables, numbers, warnings and progress bars.

use std::{collections::BTreeSet, sync::Mutex, time::Duration};

use comfy_table::{CellAlignment, Table, presets};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

const TICK: Duration = Duration::from_millis(200);
const CALLS_PER_PAUSE: u32 = 8192;

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data")
}

/// Says on standard error, once, that some input has no effect.
pub fn warn(message: impl ToString) {
    static SHOWN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let message = message.to_string();
    if SHOWN.lock().expect("nothing panics while it is held").insert(message.clone()) {
        eprintln!("warning: {message}");
    }
}

/// A table whose first column is text and whose others are figures.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        column.set_cell_alignment(if index == 0 { CellAlignment::Left } else { CellAlignment::Right });
    }
    table.trim_fmt()
}

/// A whole number with commas between its thousands.
pub fn whole(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// A whole number and its noun: "1 line", or "1,000 lines".
pub fn count(number: u64, noun: &str) -> String {
    stacklab::counted(whole(number), noun)
}

/// A measured figure, with no more digits than are of use.
pub fn figure(number: f64) -> String {
    match number.abs() {
        ..100.0 => format!("{number:.2}"),
        ..1e9 => whole(number.round() as u64),
        _ => format!("{number:.2e}"),
    }
}

pub fn interval([low, high]: [f64; 2]) -> String {
    format!("{} to {}", figure(low), figure(high))
}

/// A bar on standard error, or a counter if the total is unknown. It shows only on a terminal.
pub fn progress(total: Option<u64>, unit: &str) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total),
            format!("{{bar:30}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left {{msg}}"),
        ),
        None => (ProgressBar::no_length(), format!("{{spinner}} {{human_pos}} {unit} {{msg}}")),
    };
    bar.set_style(ProgressStyle::with_template(&template).expect("the template is valid"));
    bar.force_draw();
    bar.enable_steady_tick(TICK);
    bar.with_finish(ProgressFinish::AndClear)
}

/// Says beside a bar why it may never end, if the games have no cap.
pub fn hint_at_cap(bar: &ProgressBar, cap: Option<u64>) {
    if cap.is_none() {
        bar.set_message("(a game lasts until it is lost; --pieces sets a cap)");
    }
}

/// A `pause` that turns true every so often, so that a bar can be moved on.
pub fn periodic_pause() -> impl FnMut() -> bool {
    let mut calls = 0u32;
    move || {
        calls = calls.wrapping_add(1);
        calls.is_multiple_of(CALLS_PER_PAUSE)
    }
}
