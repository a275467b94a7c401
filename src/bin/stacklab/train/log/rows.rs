//! The rows of a log: written plainly, and read however a spreadsheet has saved them.

use std::collections::BTreeMap;

use csv::{ReaderBuilder, StringRecord, Trim};
use stacklab::{
    Error, Result,
    params::{Kind, whole_number},
    quoted, refuse,
    train::{HistoryPoint, OptimiserStats, Run},
};

/// The columns before the weights.
const COLUMNS: [&str; 7] = ["step", "pieces", "best", "mean", "temperature", "acceptance", "spread"];
const DELIMITERS: [u8; 3] = *b",;\t";
const ANY_NUMBER: Kind = Kind::Number { min: f64::MIN, max: f64::MAX };
/// A spreadsheet saves the digits that it shows, so a value may be off by this share, or by this much below 1.
const ROUNDING: f64 = 0.01;

fn columns(run: &Run) -> Vec<String> {
    COLUMNS.into_iter().map(String::from).chain(run.spec().weight_names()).collect()
}

pub fn header(run: &Run) -> String {
    columns(run).join(",") + "\n"
}

pub fn row(point: &HistoryPoint) -> String {
    let HistoryPoint {
        step,
        pieces,
        best,
        mean,
        gauges: OptimiserStats { temperature, acceptance, spread },
        ..
    } = *point;
    let gauges =
        [temperature, acceptance, spread].map(|gauge| gauge.map_or(String::new(), |n| format!("{n:?}")));
    let weights: Vec<String> = point.weights.iter().map(f32::to_string).collect();
    format!("{step},{pieces},{best},{mean},{},{}\n", gauges.join(","), weights.join(","))
}

/// The steps in a log up to the run's checkpoint, in order, or why it is not this run's log.
pub fn read(text: &str, run: &Run) -> Result<Vec<HistoryPoint>> {
    let names = columns(run);
    let Some(points) = DELIMITERS.into_iter().find_map(|delimiter| read_table(text, delimiter, &names))
    else {
        refuse!("it does not have this run's columns");
    };
    let mut points = points?;
    points.retain(|&step, _| step <= run.step());
    let mut is_confirmed = points.is_empty();
    for known in &run.history().points {
        let Some(logged) = points.get_mut(&known.step) else { continue };
        if !agree(logged, known) {
            refuse!("its step {} is not this run's", known.step);
        }
        logged.clone_from(known);
        is_confirmed = true;
    }
    if !is_confirmed {
        refuse!("the checkpoint has none of its steps on record");
    }
    Ok(points.into_values().collect())
}

fn agree(logged: &HistoryPoint, known: &HistoryPoint) -> bool {
    let is_near = |logged: f64, known: f64| (logged - known).abs() <= ROUNDING * known.abs().max(1.0);
    let mut weights = logged.weights.iter().zip(&known.weights);
    logged.pieces == known.pieces
        && is_near(logged.best, known.best)
        && is_near(logged.mean, known.mean)
        && weights.all(|(&logged, &known)| is_near(logged.into(), known.into()))
}

/// The rows by their steps, or nothing if no row names all the columns with this delimiter.
fn read_table(text: &str, delimiter: u8, names: &[String]) -> Option<Result<BTreeMap<u64, HistoryPoint>>> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    let records = builder.from_reader(text.as_bytes()).into_records().map_while(|record| record.ok());
    let mut records = records.filter(|record| record.iter().any(|field| !field.is_empty())).peekable();
    let places: Vec<usize> = records.find_map(|header| {
        names.iter().map(|name| header.iter().position(|field| field.eq_ignore_ascii_case(name))).collect()
    })?;
    let mut points = BTreeMap::new();
    while let Some(record) = records.next() {
        let cells = Cells { record: &record, places: &places, has_decimal_comma: delimiter != b',' };
        match cells.point(names) {
            Ok(point) => _ = points.insert(point.step, point),
            // A kill can cut the last row short.
            Err(_) if records.peek().is_none() && !text.ends_with(['\n', '\r']) => {}
            Err(error) => {
                let line = record.position().map_or(0, csv::Position::line);
                return Some(Err(error.within(format!("line {line}"))));
            }
        }
    }
    Some(Ok(points))
}

/// One row of a table whose columns may be in any order.
struct Cells<'a> {
    record: &'a StringRecord,
    places: &'a [usize],
    has_decimal_comma: bool,
}

impl Cells<'_> {
    fn point(&self, names: &[String]) -> Result<HistoryPoint> {
        let cells = names.iter().zip(self.places).map(|(name, &place)| (name, self.record.get(place)));
        let cells: Vec<(&str, &str)> =
            cells.map(|(name, text)| (name.as_str(), text.unwrap_or(""))).collect();
        let (&[step, pieces, best, mean, temperature, acceptance, spread], weights) =
            cells.split_first_chunk().expect("there is a cell for each name");
        let count = |(name, text)| whole_number(text).ok_or_else(|| not_a_number(name, text));
        let gauge = |cell: (&str, &str)| (!cell.1.is_empty()).then(|| self.number(cell)).transpose();
        Ok(HistoryPoint {
            step: count(step)?,
            pieces: count(pieces)?,
            best: self.number(best)?,
            mean: self.number(mean)?,
            gauges: OptimiserStats {
                temperature: gauge(temperature)?,
                acceptance: gauge(acceptance)?,
                spread: gauge(spread)?,
            },
            weights: weights.iter().map(|&cell| Ok(self.number(cell)? as f32)).collect::<Result<_>>()?,
            saturated: false,
        })
    }

    fn number(&self, (name, text): (&str, &str)) -> Result<f64> {
        let text = if self.has_decimal_comma { &text.replace(',', ".") } else { text };
        Ok(ANY_NUMBER.parse(name, text).map_err(|_| not_a_number(name, text))?.number())
    }
}

fn not_a_number(name: &str, text: &str) -> Error {
    Error::new(format!("{name} is {}, which is not a number", quoted(text)))
}
