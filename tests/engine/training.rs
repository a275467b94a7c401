use std::collections::BTreeSet;

use serde_json::{Value, json};
use stacklab::{
    eval::Feature,
    train::{Run, TrainerSpec, WeightsFile},
};

use crate::support::{Folder, assert_refused, pairs, run_jobs};

pub const RUN_V1: &str = include_str!("../fixtures/run-v1.json");
const QUICK: &str = "games=3,test_games=5,test_cap=300";

fn finish(mut run: Run) -> Run {
    while run.verdict().is_none() {
        run.take(&run_jobs(&run.jobs())).unwrap();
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
fn a_killed_or_interrupted_run_resumes_to_the_same_result() {
    for signal in ["KILL", "INT"] {
        let folder = Folder::new(&format!("stopped-{signal}"));
        let command = |generations: u64, name: &str| {
            let spec = format!("genetic:population=20,generations={generations},{QUICK}");
            format!("train {spec} --budget 1e13 --out {name}.json --log {name}.csv")
        };
        let saved =
            || WeightsFile::parse(&std::fs::read_to_string(folder.0.join("cut.json")).ok()?).unwrap().0.run;
        let mut running = folder.start(&command(1_000_000, "cut"));
        running.wait_until(|_| saved().is_some_and(|run| run.step() > 0));
        folder.assert_refuses("train annealing --out ./cut.json", "another run is writing ./cut.json");
        folder.assert_refuses("train network --out cut.json", "another run is writing");
        folder.assert_refuses("train annealing --out x --log cut.csv", "another run is writing cut.csv");
        let said = String::from_utf8(running.stop(signal).stderr).unwrap();
        assert_eq!(said.contains("--resume=cut.json"), signal == "INT", "{said}");

        let cut = saved().unwrap();
        assert_eq!(cut.verdict(), None);
        folder.run(&command(cut.step() + 2, "whole"));
        folder.run(&format!("{} --resume cut.json", command(cut.step() + 2, "cut")));
        assert!(folder.read("whole.json") == folder.read("cut.json"));
        assert_eq!(folder.text("whole.csv"), folder.text("cut.csv"));
    }
}

#[test]
fn the_user_chooses_features_start_goal_and_a_second_set() {
    let spec = format!(
        "genetic:generations=2,features=holes+lines,start=lee,bumpiness=-2,high_above=3,goal=score,{QUICK}"
    );
    let run = train(&spec, "rows=6&scoring=classic");
    let policy = run.champion();
    let verdict = run.verdict().unwrap();
    let high = policy.high.unwrap().weights;
    assert_eq!([policy.weights[Feature::Bumpiness], high[Feature::AggregateHeight]], [-2.0, -0.510066]);
    assert_ne!(policy.weights[Feature::Holes], high[Feature::Holes]);
    assert!(verdict.fitness >= 40.0 * verdict.mean_lines && run.test_rules().rows == 6);
    assert_eq!(WeightsFile::parse(&WeightsFile::of_run(&run, None).to_json()).unwrap().0.policy, policy);
}

#[test]
fn held_out_games_never_share_a_seed_with_training() {
    let mut run =
        Run::new(format!("annealing:iterations=60,test_rows=9,{QUICK}").parse().unwrap(), &[]).unwrap();
    let mut training = BTreeSet::new();
    let mut held_out = BTreeSet::new();
    while run.verdict().is_none() {
        let jobs = run.jobs();
        for job in &jobs {
            let seeds = if job.rules.rows == 9 { &mut held_out } else { &mut training };
            seeds.extend((0..job.games as usize).map(|game| job.game_seed(game).0));
        }
        run.take(&run_jobs(&jobs)).unwrap();
    }
    let history = run.history();
    let tested: usize = history.probes.iter().chain(&run.verdict()).map(|test| test.games).sum();
    assert!(!history.probes.is_empty() && training.len() >= 60 * 3);
    assert_eq!(held_out.len(), tested, "each test has games of its own");
    assert!(held_out.is_disjoint(&training));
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
    let saved = WeightsFile::parse(RUN_V1).unwrap().0;
    let reordered = serde_json::to_string_pretty(&serde_json::from_str::<Value>(RUN_V1).unwrap()).unwrap();
    assert_eq!(
        WeightsFile::parse(&format!("\u{feff}{}", reordered.replace('\n', "\r\n\t"))).unwrap().0.to_json(),
        RUN_V1
    );
    let mut run = saved.run.unwrap();
    run.double().unwrap();
    assert_eq!(
        finish(run).champion(),
        train(&format!("genetic:population=6,generations=4,{QUICK}"), "").champion()
    );

    let weights = WeightsFile::parse(include_str!("../fixtures/weights-v1.json")).unwrap().0;
    let with_points =
        include_str!("../fixtures/weights-v1.json").replace("12", "12.0").replace(": 1,", ": 1.0,");
    assert_eq!(WeightsFile::parse(&with_points).unwrap().0.to_json(), weights.to_json());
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
        (" \n".into(), "it is empty"),
        (format!("// my best\n{RUN_V1}"), r#"it starts with "// my best""#),
        (changed("/version", json!("1")), r#"its version is the text "1""#),
        (r#"{"version": 1, "weights": {}, "high": {"above": 25, "weights": {}}}"#.into(), "from 0 to 24"),
        (r#"{"name": "app", "version": "1.0.0"}"#.into(), "not a Stacklab file"),
        (r#"{"version": 1}"#.into(), "missing field `weights`"),
        (changed("/format", json!("other")), "not a Stacklab file"),
        (r#"{"version": 2, "weights": []}"#.into(), "newer version 2"),
        (changed("/weights", json!({ "wholes": 1 })), "unknown feature \"wholes\""),
        (changed("/weights/holes", json!(1e30)), "weight of holes"),
        (changed("/run/rules/rows", json!(99)), "rows must be"),
        (changed("/run/optimiser/genetic/genomes/0", json!("01")), "does not fit"),
        (changed("/run/spec", json!("annealing")), "does not fit"),
        (RUN_V1.replace(r#""seed""#, r#""variant":{},"seed""#), "does not fit"),
    ] {
        assert_refused(WeightsFile::parse(&text), &[reason]);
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

#[test]
fn unknown_and_repeated_keys_are_read_with_a_warning() {
    let text = r#"{"version": 1, "nmae": "x", "weights": {"holes": -1, "lines": 1, "Holes": -4},
        "high": {"above": 3, "weights": {"lines": 1, "lines": 2}, "below": 1}}"#;
    let (saved, warnings) = WeightsFile::parse(text).unwrap();
    assert_eq!(saved.policy.weights[Feature::Holes], -4.0);
    let expected = [
        r#"ignored 2 unknown keys: "nmae", "high.below""#,
        "holes is given more than once; only its last weight, -4, counts",
        "lines is given more than once; only its last weight, 2, counts",
    ];
    assert_eq!(warnings, expected);
    assert_eq!(WeightsFile::parse(RUN_V1).unwrap().1, [""; 0]);
    let misspelt = RUN_V1.replacen(r#""rows":8"#, r#""rows":8,"colums":6"#, 1);
    assert_eq!(WeightsFile::parse(&misspelt).unwrap().1, [r#"ignored 1 unknown key: "run.rules.colums""#]);
}

#[test]
fn a_fitness_that_is_always_zero_is_warned_of() {
    for (keys, rules, before, after) in [
        ("goal=lines", "clearing=off", "clearing off", "clearing off"),
        ("goal=score,cap=2", "", "cap too low", "cap too low"),
        ("max_height=9,features=holes,step=0.01,cap=3", "", "", "every step"),
        ("goal=lines_and_pieces", "clearing=off", "", ""),
        ("start=dt10", "", "", ""),
    ] {
        let spec = format!("annealing:iterations=2,{keys},{QUICK}").parse().unwrap();
        let run = Run::new(spec, &pairs(rules)).unwrap();
        for (warnings, words) in [(run.warnings(), before), (finish(run).warnings(), after)] {
            let said: String = warnings.iter().map(ToString::to_string).collect();
            assert!(said.contains(words) && said.is_empty() == words.is_empty(), "{keys}: {said}");
        }
    }
}

#[test]
fn held_out_lines_have_the_interval_of_an_arena() {
    let mut run =
        Run::new("annealing:iterations=2,start=lee,test_games=6".parse().unwrap(), &[("rows", "6")]).unwrap();
    let mut games = Vec::new();
    while run.verdict().is_none() {
        games = run_jobs(&run.jobs());
        run.take(&games).unwrap();
    }
    let verdict = run.verdict().unwrap();
    assert_eq!([verdict.ci95, verdict.fitness_ci95], [crate::support::summary(&games).ci95; 2]);
}
