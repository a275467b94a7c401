//! `stacklab bench`: speeds on one thread, and the signature of play.

use std::time::{Duration, Instant};

use serde::Serialize;
use stacklab::arena::{Job, modern_signature, signature, workloads};

use crate::{options::Common, output};

/// Each agent is timed until it has reached both.
const MIN_TIME: Duration = Duration::from_millis(500);
const MIN_PIECES: u64 = 10;

#[derive(Serialize)]
struct Speed {
    agent: String,
    decisions_per_second: f64,
}

#[derive(Serialize)]
struct Bench {
    speeds: Vec<Speed>,
    signature: u32,
    modern_signature: u32,
}

pub fn run(common: &Common) -> String {
    let speeds = workloads().into_iter().map(measure).collect();
    let modern_signature = modern_signature().expect("the program holds every model");
    let bench = Bench { speeds, signature: signature(), modern_signature };
    if common.json {
        return output::json(&bench);
    }
    let row = |speed: &Speed| vec![speed.agent.clone(), output::figure(speed.decisions_per_second)];
    let table = output::table(&["agent, on 10x20", "decisions a second"], bench.speeds.iter().map(row));
    format!("{table}\nmodern signature: {modern_signature}\nsignature: {}", bench.signature)
}

fn measure(job: Job) -> Speed {
    let agent = job.agent.to_string();
    let mut run = job.start().expect("a workload is valid");
    let mut pause = output::periodic_pause();
    let start = Instant::now();
    while start.elapsed() < MIN_TIME || run.pieces() < MIN_PIECES {
        run.advance(&mut pause);
    }
    Speed { agent, decisions_per_second: run.pieces() as f64 / start.elapsed().as_secs_f64() }
}
