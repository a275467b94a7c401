//! Runs, models, checkpoints and parts of a study.

use proptest::{prelude::*, sample::select};
use serde_json::{Value, json};
use stacklab::{
    Seed,
    agents::AgentSpec,
    arena::GameResult,
    eval::{
        network::{Model, Network},
        shipped,
        value::{ModelKind, ValueModel, ValueNetwork},
    },
    game::Rules,
    record::Record,
    session::Session,
    train::{ModelRun, Run, WeightsFile, risk::RiskRun, value::ValueRun},
};

use super::{Edit, MAX_REFUSAL_BYTES, accepted, damaged, fuzz, fuzz_slowly};
use crate::{
    support::{Folder, assert_refused, seeded},
    training::RUN_V1,
};

const AIMS: [ModelKind; 5] =
    [ModelKind::Attack, ModelKind::Dig, ModelKind::Score, ModelKind::Classic, ModelKind::Match];

fn take_a_step(run: &mut Run) {
    let games: Vec<GameResult> = run.jobs().iter().flat_map(|batch| batch.run().unwrap()).collect();
    if !games.is_empty() {
        run.take(&games).unwrap();
    }
}

/// A file of each trainer and each game.
fn runs() -> Vec<String> {
    let saved = |spec| {
        let mut run =
            Run::new(format!("{spec},games=1,cap=8,test_cap=4,test_games=1").parse().unwrap(), &[]).unwrap();
        (0..2).for_each(|_| take_a_step(&mut run));
        WeightsFile::of_run(&run, Some("Mine".into())).to_json()
    };
    let specs = [
        "annealing:high_above=3",
        "annealing:noise_aware=off,goal=attack",
        "cross-entropy:population=2,goal=dig",
    ];
    specs.map(saved).into_iter().chain([RUN_V1.into()]).collect()
}

#[test]
fn a_damaged_run_is_refused_or_goes_on() {
    let edited = (select(runs()), Edit::any()).prop_map(|(text, edit)| {
        let mut file = text.parse().unwrap();
        edit.apply(&mut file);
        Value::to_string(&file)
    });
    fuzz(prop_oneof![1 => select(runs()).prop_flat_map(damaged), 3 => edited], |text| {
        let Some(mut run) = accepted(WeightsFile::parse(&text)).and_then(|(file, _)| file.run) else {
            return false;
        };
        if accepted(run.double()).is_none() {
            return false;
        }
        take_a_step(&mut run);
        true
    });
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_bytes_are_read_or_refused(bytes: Vec<u8>, padding in 0..Model::BYTES + 100) {
        let model = [b"stacklab network\x01", &vec![0x7f; padding][..], &bytes].concat();
        prop_assert_eq!(Model::from_bytes(&model).is_ok(), model.len() >= Model::BYTES);
        prop_assert!(RiskRun::from_bytes(&model).is_err());
    }
}

fn fnv(words: impl Iterator<Item = u32>) -> [u8; 4] {
    words.fold(0x811c_9dc5_u32, |hash, word| (hash ^ word).wrapping_mul(0x0100_0193)).to_le_bytes()
}

/// The bytes, and a checksum that is right for them.
fn sealed(bytes: &[u8]) -> Vec<u8> {
    [bytes, &fnv(bytes.iter().map(|&byte| byte.into()))].concat()
}

#[test]
fn a_model_with_any_weights_plays() {
    let files = AIMS.map(|model_kind| shipped::value_model(model_kind).unwrap().to_bytes());
    let weights = prop::collection::vec(select(vec![0x7f, 0x80, 0xff, 0, 1]), 1..4);
    fuzz_slowly((0..files.len(), weights, 0..40usize, 0..6u8), |(index, weights, place, byte)| {
        let (header, old) =
            files[index][..files[index].len() - 4].split_at(b"stacklab value network".len() + 4);
        let weights = || weights.iter().copied().cycle();
        let mut bytes = Vec::from_iter(header.iter().copied().chain(weights().take(old.len())));
        bytes[place] = byte;
        let Some(model) = accepted(ValueModel::from_bytes(&sealed(&bytes))) else { return false };
        let risk =
            Vec::from_iter(b"stacklab network\x01".iter().copied().chain(weights()).take(Model::BYTES));
        let (goal, mode) = model.model_kind.purpose();
        let planner: AgentSpec = format!("beam:width=2,goal={}", goal.name()).parse().unwrap();
        let survivor: AgentSpec = "mcts:iterations=3".parse().unwrap();
        for (rules, agent) in [
            (Rules::new(mode), planner.with_value_network(ValueNetwork::new(&model))),
            (Rules::default(), survivor.with_network(Network::new(&Model::from_bytes(&risk).unwrap()))),
        ] {
            let mut session = Session::open(&Record::new(rules, agent, Seed(1))).unwrap();
            session.advance(3, &mut || false);
            assert_eq!(session.report().pieces, 3);
        }
        true
    });
}

/// The checkpoint of a value network, to be edited and sealed again.
struct ValueCheckpoint(Vec<u8>);

impl ValueCheckpoint {
    fn after_a_round(model_kind: ModelKind) -> Self {
        let mut run = ValueRun::new(model_kind, None, 1, 1_000_000, 0.001, Seed(1));
        run.step();
        Self(run.to_bytes())
    }

    fn model_length(&self) -> usize {
        self.0.len() - ValueModel::split_file(&self.0).unwrap().1.len()
    }

    fn resume_with(&self, edit: impl FnOnce(&mut Value)) -> stacklab::Result<ValueRun> {
        let (model, rest) = self.0[..self.0.len() - 4].split_at(self.model_length());
        let (line, learner) = rest.split_at(rest.iter().position(|&byte| byte == b'\n').unwrap());
        let mut state = serde_json::from_slice(line).unwrap();
        edit(&mut state);
        ValueRun::from_bytes(
            &[model, &sealed(&[Value::to_string(&state).as_bytes(), learner].concat())].concat(),
        )
    }
}

#[test]
fn an_edited_value_checkpoint_is_refused_or_goes_on() {
    let checkpoints =
        [ModelKind::Attack, ModelKind::Dig, ModelKind::Classic].map(ValueCheckpoint::after_a_round);
    let parts = select(vec!["/plan", "/progress", "/games/0", "/games/1", "/games/2"]);
    fuzz_slowly((0..checkpoints.len(), parts, Edit::any()), |(index, part, edit)| {
        let resumed = checkpoints[index].resume_with(|state| edit.apply(state.pointer_mut(part).unwrap()));
        accepted(resumed).map(|mut run| run.step()).is_some()
    });

    let dig = &checkpoints[1];
    for (pointer, value) in [
        ("/plan/samples", json!(0)),
        ("/progress/round", json!(u64::MAX)),
        ("/games/0/ruleset/mode", json!("research")),
        ("/games/0/ruleset/rules/preview", json!(255)),
        ("/games/0/columns/0", json!(u64::MAX)),
        ("/games/0/cheese/0", json!(255)),
        ("/games/0/cheese/1", json!(u32::MAX)),
        ("/games/0/cheese/2", json!(255)),
        ("/games/0/garbage_state/rows", json!(255)),
        ("/games/0/garbage_state/hole", json!(10)),
        ("/games/0/garbage/1", json!(u64::MAX)),
        ("/games/0/queue/0", json!(u32::MAX)),
        ("/games/0/queue/0", json!(0x101)),
    ] {
        assert_refused(dig.resume_with(|state| *state.pointer_mut(pointer).unwrap() = value), &["damaged"]);
    }
    assert_refused(ValueRun::from_bytes(&dig.0[..dig.model_length() + 1]), &["cut off"]);
}

#[test]
fn an_edited_risk_checkpoint_is_refused_or_goes_on() {
    let bytes = RiskRun::new("network", Some(4), Seed(1)).unwrap().to_bytes();
    let (model, state) = bytes[..bytes.len() - 4].split_at(Model::BYTES);
    let resume_with = |place: usize, word: u32| {
        let mut state = state.to_vec();
        state[4 * place..][..4].copy_from_slice(&word.to_le_bytes());
        let sum = fnv(state.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        RiskRun::from_bytes(&[model, &state, &sum].concat())
    };
    // The header, the settings, the counters, the shortlist and the first board come first.
    fuzz_slowly((0..58usize, select(vec![0, 1, 25, 1 << 31, u32::MAX])), |(place, word)| {
        let Some(mut run) = accepted(resume_with(place, word)) else { return false };
        run.step();
        assert!(run.progress().0 <= run.progress().1 && run.error().is_finite());
        true
    });

    let [rounds, high_rounds, rate, last_moment] = [6, 7, 10, state.len() / 4 - 1];
    for (place, word) in [(rounds, 0), (high_rounds, u32::MAX), (rate, u32::MAX), (last_moment, u32::MAX)] {
        assert_refused(resume_with(place, word), &["damaged"]);
    }
    assert_refused(RiskRun::from_bytes(&bytes[..Model::BYTES + 1]), &["cut off"]);
}

#[test]
fn an_edited_part_is_refused_or_merged() {
    let folder = Folder::new("fuzzed-parts");
    let parts = ["--rows 5", "--mode modern", "--mode cheese --garbage 1"].map(|rules| {
        folder.json(&format!("arena --agent greedy random {rules} --games 2 --pieces 9 --range 0..2"))
    });
    fuzz_slowly((0..parts.len(), Edit::any()), |(index, edit)| {
        let mut printed = parts[index].clone();
        edit.apply(&mut printed["part"]);
        folder.write("part", printed.to_string());
        let output = folder.command("arena --merge part").output().unwrap();
        assert!(
            matches!(output.status.code(), Some(0 | 2)) && output.stderr.len() <= MAX_REFUSAL_BYTES,
            "{output:?}"
        );
        output.status.success()
    });
}

#[test]
fn a_refusal_quotes_little_of_a_huge_value() {
    let huge = json!(format!("\u{1b}{}", "x".repeat(100_000)));
    let run = WeightsFile::parse(&RUN_V1.replace(r#""uniform""#, &huge.to_string()));
    assert_refused(run.clone(), &["unknown variant", "x…x", "at line 1"]);
    accepted(run);
    let folder = Folder::new("huge-value");
    folder.write("part", json!({"part": {"version": huge}}).to_string());
    folder.assert_refuses("arena --merge part", "x…x");
}
