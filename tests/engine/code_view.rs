//! What the Code view asks of the engine: the test that ends tuning, and a class's files and seeds.

use stacklab::{
    Seed,
    train::{CodeTuner, Submission, TrainingTask, TuningTest, TuningVerdict},
};

use crate::support::{assert_refused, pairs};

const CODE: &str = "const score = (move) => -move.features.holes;";

fn figures(task: &TrainingTask, agent: &str) -> Vec<f64> {
    let mut run = task.start(&agent.parse().unwrap(), TuningTest::seeds(Seed(1), &[-4.0])).unwrap();
    run.advance(&mut || false);
    task.result_of(run.results()).each
}

#[test]
fn tuned_weights_win_only_by_more_than_luck() {
    for game in ["rows=5", "mode=cheese&cap=20"] {
        let task = TrainingTask::parse(&pairs(game)).unwrap();
        let [weak, strong] = ["random", "greedy"].map(|agent| figures(&task, agent));
        let judge = |old: &[f64], new: &[f64]| TuningTest::judge(&task, [old.to_vec(), new.to_vec()]);

        let gain = judge(&weak, &strong).unwrap();
        assert_eq!((gain.verdict, gain.games), (TuningVerdict::Better, 100), "{game}");
        assert!((gain.old - weak.iter().sum::<f64>() / 100.0).abs() < 1e-9);
        assert!((gain.new - strong.iter().sum::<f64>() / 100.0).abs() < 1e-9);
        assert_eq!(judge(&strong, &weak).unwrap().verdict, TuningVerdict::Worse);
        assert_eq!(judge(&strong, &strong).unwrap().verdict, TuningVerdict::Identical);

        let mut lucky = strong.clone();
        lucky.rotate_left(1);
        lucky[0] += 1.0;
        let luck = judge(&strong, &lucky).unwrap();
        assert!(luck.new > luck.old);
        assert_eq!(luck.verdict, TuningVerdict::Unsettled);
        assert_refused(judge(&strong, &weak[1..]), &["same games"]);
    }
}

#[test]
fn the_test_plays_games_that_neither_tuning_nor_an_earlier_test_played() {
    let start = [-4.0, -1.0];
    let unseen = TuningTest::seeds(Seed(1), &start);
    let mut seen = TuningTest::seeds(Seed(1), &[-4.0, -2.0]);
    for method in ["cross-entropy", "genetic", "annealing"] {
        let mut tuning = CodeTuner::new(method, start.to_vec(), Seed(1)).unwrap();
        for _ in 0..20 {
            let asked = tuning.ask();
            tuning.tell(&vec![vec![1.0; asked.seeds.len()]; asked.sets.len()]).unwrap();
            seen.extend(asked.seeds);
        }
    }
    assert!(unseen.iter().all(|seed| !seen.contains(seed)));
}

#[test]
fn a_repeated_seed_counts_once() {
    assert_eq!(TrainingTask::parse_seeds("5, 1-3, 2, 3-5").unwrap(), [5, 1, 2, 3, 4].map(Seed));
    assert_eq!(TrainingTask::parse_seeds("1-1000, 1-1000").unwrap().len(), 1000);
    assert_refused(TrainingTask::parse_seeds("1-1000, 1-1001"), &["at most 1000"]);
}

#[test]
fn a_file_is_read_for_what_it_holds() {
    for (file, name) in [
        ("Ada.js", "Ada"),
        ("Ada.JS.txt", "Ada"),
        ("Ada.cjs", "Ada"),
        ("Ada", "Ada"),
        ("Ada.C.js", "Ada.C"),
        ("a.lovelace v1.2.txt", "a.lovelace v1.2"),
    ] {
        let Ok(Submission::Code(script)) = Submission::read(file, CODE) else { panic!("{file}") };
        assert_eq!((script.name.as_str(), script.source.as_str()), (name, CODE));
    }
    for file in ["w.json", "w.json.txt", "W.JSON.TXT", "w.txt", "w.js", "w.json (1)"] {
        let weights = "\u{feff} {\r\n \"holes\": -4}";
        assert_eq!(Submission::read(file, weights).unwrap(), Submission::Weights, "{file}");
    }
}

#[test]
fn a_file_that_holds_no_agent_is_refused_with_the_cause() {
    let cases: [(&str, &[u8], &str); 9] = [
        ("Ada.js", b"", "empty"),
        ("Ada.js", b" \r\n", "empty"),
        ("w.json", b"", "empty"),
        ("carol.py", b"def score(move):\n  return 0", "Python"),
        ("carol.PY.txt", b"def score(move):\n  return 0", "Python"),
        ("Bo.docx", b"PK\x03\x04\xff", "formatted text"),
        ("Bo.js", br"{\rtf1\ansi const score", "formatted text"),
        ("class.zip", b"PK\x03\x04\xff", "archive"),
        ("._Cy.js", b"\0\0\x16\x07\0\x02", "not text"),
    ];
    for (file, bytes, cause) in cases {
        assert_refused(Submission::read(file, &String::from_utf8_lossy(bytes)), &[cause]);
    }
}
