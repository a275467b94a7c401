//! Does ten times the work take about ten times the time and memory? Each case runs in a process of its own,
//! so that its peak memory can be read.

use std::{env, fs, hint::black_box, process::Command, time::Instant};

use stacklab::{
    Seed,
    arena::Job,
    game::{Mode, Rules},
    train::Run,
};

const CASES: [(&str, u32); 5] = [
    ("mcts iterations", 500),
    ("uct simulations", 200),
    ("beam width", 20),
    ("games", 2000),
    ("population", 500),
];
const ROUNDS: usize = 5;

fn work(case: &str, size: u32) {
    let job = |agent: String, rows, games, cap| Job {
        rules: Rules::with_rows(rows),
        agent: agent.parse().unwrap(),
        seed: Seed(1),
        first: 0,
        games,
        cap,
    };
    let jobs = match case {
        "mcts iterations" => vec![job(format!("mcts:iterations={size}"), 20, 1, Some(50))],
        "uct simulations" => vec![job(format!("uct:simulations={size}"), 20, 1, Some(200))],
        "beam width" => {
            let rules = Rules::new(Mode::Modern);
            let job = Job { rules, ..job(format!("beam:width={size}"), 20, 1, Some(50)) };
            black_box(job.run().unwrap());
            Vec::new()
        }
        "games" => vec![job("greedy".into(), 6, size, None)],
        _ => {
            let mut run =
                Run::new(format!("genetic:population={size},games=15,cap=50").parse().unwrap(), &[]).unwrap();
            run.take(&run.jobs().iter().flat_map(|job| job.run().unwrap()).collect::<Vec<_>>()).unwrap();
            Vec::new()
        }
    };
    black_box(jobs.iter().map(Job::run).collect::<Vec<_>>());
}

/// Peak memory in kilobytes, or NaN where the system does not say.
fn peak_memory() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    line.and_then(|line| line.split_whitespace().next()?.parse().ok()).unwrap_or(f64::NAN)
}

/// The seconds and the peak memory of one case.
fn measure(case: &str, size: u32) -> [f64; 2] {
    let output =
        Command::new(env::current_exe().unwrap()).args(["--case", case, &size.to_string()]).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or([f64::NAN; 2])
}

fn main() {
    if let [_, flag, case, size] = &env::args().collect::<Vec<_>>()[..]
        && flag == "--case"
    {
        let start = Instant::now();
        work(case, size.parse().unwrap());
        return println!("{:?}", [start.elapsed().as_secs_f64(), peak_memory()]);
    }
    println!(
        "Ten times the work, as the median of {ROUNDS} pairs (target: at most 12x the time, 10x the memory)"
    );
    for (case, size) in CASES {
        let pairs: Vec<_> = (0..ROUNDS).map(|_| (measure(case, size), measure(case, 10 * size))).collect();
        let [time, memory] = [0, 1].map(|figure| {
            let mut ratios: Vec<f64> =
                pairs.iter().map(|(small, large)| large[figure] / small[figure]).collect();
            ratios.sort_by(f64::total_cmp);
            ratios[ROUNDS / 2]
        });
        println!("{case}, {size} to {}: {time:.1}x the time, {memory:.1}x the memory", 10 * size);
    }
}
