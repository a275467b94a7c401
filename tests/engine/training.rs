use std::{process::Stdio, thread::sleep, time::Duration};

use serde_json::{Value, json};
use stacklab::{
    eval::Feature,
    train::{Run, Saved, TrainerSpec},
};

use crate::support::{Folder, assert_refused, pairs, run_jobs};

pub const RUN_V1: &str = include_str!("../fixtures/run-v1.json");
const QUICK: &str = "games=3,test_games=5,test_cap=300";

fn finish(mut run: Run) -> Run {
    while run.verdict().is_none() {
        run.tell(&run_jobs(&run.ask())).unwrap();
    }
    run
}

fn train(spec: &str, settings: &str) -> Run {
    finish(Run::new(spec.parse().unwrap(), &pairs(settings)).unwrap())
}

#[test]
fn each_default_learns_from_nothing() {
    for trainer in ["annealing", "genetic", "cross-entropy"] {
        let run = train(&format!("{trainer}:test_games=100"), "budget=10000000");
        assert!(run.pieces() <= 10_200_000 && run.test_rules().rows == 10);
        assert!(run.verdict().unwrap().mean_lines > 1500.0, "{trainer}: {:?}", run.verdict());
    }
}

#[test]
fn five_steps_and_five_more_are_ten_on_any_threads() {
    let folder = Folder::new("resuming");
    for trainer in [
        "genetic:population=20,generations",
        "cross-entropy:population=20,generations",
        "annealing:iterations",
    ] {
        folder.run(&format!("train {trainer}=10,{QUICK} --seed 4 --threads 1 --out ten.json --log ten.csv"));
        folder.run(&format!("train {trainer}=5,{QUICK} --seed 4 --threads 4 --out two.json --log two.csv"));
        folder.run(&format!("train {trainer}=10 --resume two.json --threads 4 --out two.json --log two.csv"));
        assert!(folder.read("ten.json") == folder.read("two.json"), "{trainer}");
        assert!(folder.read("ten.csv") == folder.read("two.csv"), "{trainer}");
        assert_eq!(String::from_utf8(folder.read("ten.csv")).unwrap().lines().count(), 11);
    }
    folder.assert_refuses("train annealing:step=1 --resume two.json --out x", "cannot change its step");
    folder.assert_refuses("train annealing --seed 5 --resume two.json --out x", "cannot change its seed");
    folder.assert_refuses("train genetic --resume two.json --out x", "cannot change its trainer");
}

#[test]
fn a_killed_run_resumes_to_the_same_result() {
    let folder = Folder::new("killed");
    let command = format!("train genetic:{QUICK} --budget 3000000 --out");
    folder.run(&format!("{command} whole.json"));
    let mut child = folder.command(&format!("{command} cut.json")).stdout(Stdio::null()).spawn().unwrap();
    let saved = || {
        std::fs::read_to_string(folder.0.join("cut.json"))
            .map(|text| Saved::parse(&text).unwrap().run.unwrap())
    };
    while !saved().is_ok_and(|run| run.step() > 0) {
        sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    folder.run("train genetic --resume cut.json --out cut.json");
    assert!(folder.read("whole.json") == folder.read("cut.json"));
}

#[test]
fn the_user_chooses_features_start_goal_and_a_second_set() {
    let spec = format!(
        "genetic:generations=2,features=holes+lines,start=lee,bumpiness=-2,high_above=3,goal=score,{QUICK}"
    );
    let run = train(&spec, "rows=6&scoring=classic");
    let (policy, verdict) = (run.champion(), run.verdict().unwrap());
    let high = policy.high.unwrap().weights;
    assert_eq!([policy.weights[Feature::Bumpiness], high[Feature::AggregateHeight]], [-2.0, -0.510066]);
    assert_ne!(policy.weights[Feature::Holes], high[Feature::Holes]);
    assert!(verdict.fitness >= 40.0 * verdict.mean_lines && run.test_rules().rows == 6);
    assert_eq!(Saved::parse(&Saved::of_run(&run).to_json()).unwrap().policy, policy);
}

#[test]
fn held_out_games_never_share_a_seed_with_training() {
    let mut run =
        Run::new(format!("annealing:iterations=60,test_rows=9,{QUICK}").parse().unwrap(), &[]).unwrap();
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    while let [job, ..] = &run.ask()[..] {
        if job.rules.rows == 9 { &mut held_out } else { &mut training }.push(job.game_seed(0));
        run.tell(&run_jobs(&run.ask())).unwrap();
    }
    assert!(
        held_out.len() > 1 && training.len() == 60 && held_out.iter().all(|seed| !training.contains(seed))
    );
}

#[test]
fn the_textbook_presets_are_the_articles() {
    let annealing = train("annealing:preset=textbook,iterations=200,test_games=2", "");
    let last = annealing.history().points.last().unwrap();
    assert!((last.gauges.temperature.unwrap() - 100.0 * libm::pow(0.995, 199.0)).abs() < 1e-9);
    assert!(
        annealing.pieces() <= 201 * 500 && annealing.history().points.iter().any(|point| point.saturated)
    );
    let genetic = train("genetic:preset=textbook,cap=50,test_games=2", "");
    assert_eq!((genetic.step(), genetic.test_rules().rows), (10, 20));
    assert_eq!(genetic.spec().weight_names(), ["piece_top", "lines", "sealed_cells", "sealed_cover"]);
}

#[test]
fn a_long_run_keeps_a_bounded_history() {
    let run = train("annealing:preset=textbook,iterations=3000,cap=5,test_games=1", "");
    let points = &run.history().points;
    assert!(
        (128..=258).contains(&points.len()) && points[0].step == 1 && points.last().unwrap().step == 3000
    );
}

#[test]
fn files_of_version_1_open_however_an_editor_left_them() {
    let saved = Saved::parse(RUN_V1).unwrap();
    let reordered = serde_json::to_string_pretty(&serde_json::from_str::<Value>(RUN_V1).unwrap()).unwrap();
    assert_eq!(
        Saved::parse(&format!("\u{feff}{}", reordered.replace('\n', "\r\n\t"))).unwrap().to_json(),
        RUN_V1
    );
    let mut run = saved.run.unwrap();
    run.double().unwrap();
    assert_eq!(
        finish(run).champion(),
        train(&format!("genetic:population=6,generations=4,{QUICK}"), "").champion()
    );

    let weights = Saved::parse(include_str!("../fixtures/weights-v1.json")).unwrap();
    assert_eq!(weights.name.as_deref(), Some("Cautious"));
    assert_eq!(
        weights.policy.settings(),
        "weights=none,landing_height=-1,holes=-4.5,high_above=12,high_holes=-2"
    );
}

#[test]
fn damaged_foreign_and_newer_files_are_refused_with_the_reason() {
    let changed = |pointer: &str, value: Value| {
        let mut file: Value = serde_json::from_str(RUN_V1).unwrap();
        *file.pointer_mut(pointer).unwrap() = value;
        file.to_string()
    };
    for (text, reason) in [
        (RUN_V1[..RUN_V1.len() / 2].to_owned(), "cut off"),
        ("a,b\n1,2".into(), "not a Stacklab file"),
        (r#"{"name": "app", "version": "1.0.0"}"#.into(), "not a Stacklab file"),
        (r#"{"version": 1}"#.into(), "missing field `weights`"),
        (changed("/format", json!("other")), "not a Stacklab file"),
        (r#"{"version": 2, "weights": []}"#.into(), "newer version 2"),
        (changed("/weights", json!({ "wholes": 1 })), "unknown feature \"wholes\""),
        (changed("/weights/holes", json!(1e30)), "weight of holes"),
        (changed("/run/rules/rows", json!(99)), "rows must be"),
        (changed("/run/optimiser/genetic/genomes/0", json!("01")), "does not fit"),
        (changed("/run/spec", json!("annealing")), "does not fit"),
    ] {
        assert_refused(Saved::parse(&text), &[reason]);
    }
}

#[test]
fn bad_trainer_specs_are_refused() {
    for (spec, words) in [
        ("genetic:min=5,max=5", "less than max"),
        ("genetic:features=holes+luck", "joined by +"),
        ("genetic:population=10000,games=10000", "at most"),
        ("cross-entropy:population=5,elite=6", "at most the population"),
        ("annealing:cooling=2", "0.5 to 1"),
        ("annealing:test_rows=2", "from 4 to 24"),
    ] {
        assert_refused(spec.parse::<TrainerSpec>(), &[words]);
    }
}
