use serde_json::{Value, json};
use stacklab::{
    Seed,
    agents::AgentSpec,
    arena::{Job, Summary},
    eval::network::{HALF, INPUTS_BY_KIND, Model, Network, own},
    game::Rules,
    train::{
        ModelRun,
        risk::{Lesson, NetworkFile, RiskRun, Round, RunRecord, TestedRun, player_spec},
    },
};

use crate::support::{Folder, assert_refused, play_games, run_jobs, summary};

fn trained(spec: &str, rows: u8) -> Model {
    let mut run = RiskRun::new(spec, Some(rows), Seed(1)).unwrap();
    while !run.is_finished() {
        run.step();
    }
    run.model()
}

/// The games of a network that judges every move itself.
pub fn games_of(model: &Model, rows: u8, games: u32) -> Summary {
    let agent = "network:candidates=34".parse::<AgentSpec>().unwrap().with_network(Network::new(model));
    let job = Job { rules: Rules::with_rows(rows), agent, seed: Seed(2026), first: 0, games, cap: None };
    summary(&run_jobs(&[job]))
}

/// Takes one step as the page does, with the round split among `workers`, and plays any test that is due.
fn take_step(run: &mut TestedRun, workers: usize) -> Lesson {
    run.begin_step().unwrap();
    let lesson = loop {
        let round = Round::from_bytes(&run.round().unwrap().to_bytes()).unwrap();
        run.learn();
        let parts: Vec<_> = (0..workers).map(|part| round.explore_part(part, workers)).collect();
        if let Some(lesson) = run.finish_round(&parts.concat()).unwrap() {
            break lesson;
        }
    };
    own::install(&own::name_of(&run.model), &run.model.to_bytes()).unwrap();
    let jobs = run.jobs().unwrap();
    if !jobs.is_empty() {
        run.take(&run_jobs(&jobs)).unwrap();
    }
    lesson
}

fn start(spec: &str) -> NetworkFile {
    NetworkFile::of_run(TestedRun::start(RunRecord::new(spec, Some(6), Seed(3))).unwrap())
}

#[test]
fn a_short_run_on_a_small_board_beats_dt10() {
    let ours = games_of(&trained("network:boards=300000", 6), 6, 3000);
    let theirs = play_games("greedy:weights=dt10", Rules::with_rows(6), 3000);
    assert!(ours.ci95[0] > theirs.ci95[1], "{ours:?} against {theirs:?}");
}

#[test]
fn training_is_the_same_on_any_threads_and_across_a_checkpoint() {
    let folder = Folder::new("network-training");
    folder.run("train network:boards=40000 --seed 3 --threads 1 --out one.model");
    let mut run = RiskRun::new("network:boards=40000", None, Seed(3)).unwrap();
    (0..4).for_each(|_| run.step());
    folder.write("half.model", run.to_bytes());
    folder.run("train network --resume half.model --threads 4 --out four.model");
    assert!(folder.read("one.model") == folder.read("four.model"));
    assert_eq!(folder.json("play --agent mcts:model=half.model --pieces 5")["pieces"], 5);
    folder.assert_refuses("train network:boards=9 --resume half.model --out x", "other settings");

    let mut damaged = run.to_bytes();
    damaged[Model::BYTES + 500] ^= 1;
    assert_refused(RiskRun::from_bytes(&damaged), &["damaged"]);
    assert_refused(RiskRun::from_bytes(&folder.read("one.model")), &["has ended"]);
    assert_refused(Model::from_bytes(&damaged[..5000]), &["cut off"]);
    assert_refused(Model::from_bytes(b"stacklab network\x02"), &["version 2"]);
    assert_refused(Model::from_bytes(b"{}"), &["not a model"]);
}

#[test]
fn the_page_trains_the_model_of_the_command_line_on_any_workers_and_across_its_saves() {
    const SPEC: &str = "network:boards=30000,discount=0.9";
    let folder = Folder::new("network-in-page");
    let mut file = start(SPEC);
    for workers in 1.. {
        let run = file.run_mut().unwrap();
        if run.has_ended() {
            break;
        }
        let Lesson { replies, target, guess, new_guess, .. } = take_step(run, workers);
        let mean = replies.iter().map(|reply| reply.risk).sum::<f64>() / 7.0;
        assert!((0.9 * mean / target - 1.0).abs() < 1e-4, "{mean} and {target}");
        assert!(libm::log(new_guess / target).abs() <= libm::log(guess / target).abs());
        file = NetworkFile::parse(&file.to_json()).unwrap();
        if workers == 3 {
            folder.write("half.json", file.to_json());
        }
    }
    folder.run(&format!("train {SPEC} --rows 6 --seed 3 --out whole.model"));
    assert!(file.to_model_file() == folder.read("whole.model"));
    folder.run("train network --resume half.json --out resumed.model");
    assert!(folder.read("resumed.model") == folder.read("whole.model"));

    let RunRecord { probes, verdict, .. } = &file.run().unwrap().record;
    assert!(verdict.unwrap().ci95[0] > probes[0].ci95[1], "{probes:?} and {verdict:?}");
    folder.write("run.json", file.to_json());
    let play = |model: &str| folder.json(&format!("play --rows 6 --agent network:model={model}"));
    assert_eq!(play("run.json"), play("whole.model"));
}

#[test]
fn a_checkpoint_of_the_command_line_goes_on_in_the_page() {
    let mut run = RiskRun::new("network:boards=12000,inputs=holes+heights", Some(6), Seed(1)).unwrap();
    (0..5).for_each(|_| run.step());
    let imported = NetworkFile::from_model_file(&run.to_bytes()).unwrap();
    let mut file = NetworkFile::parse(&imported.to_json()).unwrap();
    while !file.run().unwrap().has_ended() {
        take_step(file.run_mut().unwrap(), 2);
    }
    assert!(*file.model() == trained("network:boards=12000,inputs=holes+heights", 6));
}

#[test]
fn a_network_cannot_see_the_inputs_that_are_hidden_from_it() {
    let blind = trained("network:boards=60000,inputs=heights", 6);
    let is_seen = |kind: usize| {
        let inputs = &INPUTS_BY_KIND[kind];
        blind.first[inputs.start * HALF..inputs.end * HALF].iter().any(|&weight| weight != 0)
    };
    assert_eq!([0, 1, 2, 3, 4].map(is_seen), [true, false, false, false, false]);
    let [blind, seeing] = [blind, trained("network:boards=60000", 6)].map(|model| games_of(&model, 6, 200));
    assert!(blind.ci95[1] < seeing.ci95[0], "{blind:?} against {seeing:?}");
}

#[test]
fn no_hand_made_weights_play_for_a_network_that_has_learnt_nothing() {
    let mut blank = trained("network:boards=1", 10);
    blank.first.fill(0);
    assert!(games_of(&blank, 10, 20).mean_lines < 1.0);
}

#[test]
fn a_run_that_diverges_stops_and_keeps_what_was_good() {
    let mut file = start("network:boards=400000,rate=0.1");
    let mut tested = Vec::new();
    while !file.run().unwrap().has_ended() {
        let run = file.run_mut().unwrap();
        take_step(run, 1);
        tested.extend((run.record.probes.len() > tested.len()).then(|| run.model.clone()));
    }
    let file = NetworkFile::parse(&file.to_json()).unwrap();
    let RunRecord { has_diverged, boards, probes, verdict, .. } = &file.run().unwrap().record;
    assert!(*has_diverged && *boards < 200_000 && verdict.is_none());
    let most = probes.iter().map(|probe| probe.mean_lines).fold(0.0, f64::max);
    assert!(*file.model() == tested[probes.iter().position(|probe| probe.mean_lines == most).unwrap()]);

    let folder = Folder::new("network-diverges");
    folder.run("train network:boards=5000 --out good.model");
    let good = folder.read("good.model");
    folder.assert_refuses("train network:boards=400000,rate=0.1 --rows 6 --out good.model", "diverged");
    assert!(folder.read("good.model") == good);
    folder.assert_refuses("train network:goal=dig,rate=0.1 --out x", "at most 0.01");
    folder.assert_refuses("train network:goal=dig,discount=0.5 --out x", "for the risk network");
}

#[test]
fn a_damaged_or_foreign_network_is_refused_with_the_reason() {
    let text = start("network:boards=5000").to_json();
    let edited = |pointer: &str, edit: &dyn Fn(&Value) -> Value| {
        let mut file: Value = serde_json::from_str(&text).unwrap();
        let place = file.pointer_mut(pointer).unwrap();
        *place = edit(place);
        NetworkFile::parse(&file.to_string())
    };
    let with_typo = |text: &Value| json!(text.as_str().unwrap().replacen("A", "B", 40));
    assert_refused(edited("/model", &with_typo), &["damaged"]);
    assert_refused(edited("/checkpoint", &with_typo), &["damaged"]);
    assert_refused(edited("/version", &|_| json!(2)), &["newer version 2"]);
    assert_refused(edited("/run/seed", &|_| json!("4")), &["does not fit"]);
    assert_refused(edited("/run/rows", &|_| json!(200)), &["does not fit"]);
    assert_refused(edited("/checkpoint", &|_| Value::Null), &["does not fit"]);
    assert!(NetworkFile::is_one(&text[..5000]) && !NetworkFile::is_one(r#"{"holes": -4}"#));
    assert_refused(NetworkFile::parse(&text[..5000]), &["cut off"]);
    assert_refused(
        NetworkFile::from_model_file(include_bytes!("../fixtures/value-v1.model")),
        &["was made for"],
    );
    assert_refused(NetworkFile::from_model_file(b"PK\x03\x04"), &["not a model"]);

    let model = trained("network:boards=1,discount=0.5", 4);
    let spec = || player_spec(&model).parse::<AgentSpec>().unwrap();
    assert_refused(spec().check_models(), &["not in this browser"]);
    assert_refused(own::install("own-00000000", &model.to_bytes()), &["damaged"]);
}
