//! The specs of agents and trainers, and lists of them.

use proptest::{prelude::*, sample::select};
use stacklab::{
    Seed,
    agents::{
        AGENTS, AgentSpec, Player,
        code::{Code, Script},
    },
    arena::{Comparison, Sweep},
    eval::Feature,
    game::Grid,
    record::Record,
    session::Session,
    train::{Run, TRAINERS, TrainerSpec, TrainingTask, WeightsFile},
};

use super::{accepted, brief, damaged, fuzz, value};
use crate::support::{first_turn, random_board, setup};

fn spec(schemas: Vec<&'static stacklab::params::Schema>) -> impl Strategy<Value = String> {
    select(schemas).prop_flat_map(|schema| {
        let others = ["preset", "high_above", "high_holes", Feature::NAMES[6], Feature::NAMES[15]];
        let keys: Vec<&str> = schema.params.iter().map(|param| param.key).chain(others).collect();
        let pairs = prop::collection::vec(
            (select(keys), value()).prop_map(|(key, value)| format!("{key}={value}")),
            0..3,
        );
        pairs.prop_map(|pairs| format!("{}:{}", schema.name, pairs.join(",")))
    })
}

#[test]
fn any_accepted_agent_plays_and_explains() {
    let specs = spec(AGENTS.iter().map(|agent| &agent.schema).collect());
    fuzz((specs, 4..=24u8, any::<u64>()), |(text, rows, seed)| {
        let Ok(agent) = text.parse::<AgentSpec>() else { return false };
        let mut setup = setup(&format!("rows={rows}&opening=TSI&held=O"));
        setup.start.grid = Grid::from(&random_board(rows, &mut Seed(seed).stream()));
        let turn = first_turn(&setup);
        let mut player = Player::new(&agent, Seed(seed));
        player.begin(&turn);
        player.resume(&mut brief());
        let explanation = player.explain(&turn);
        assert_eq!(explanation.choice.is_some(), !turn.moves().is_empty());
        assert!(
            explanation
                .candidates
                .iter()
                .all(|one| one.score.is_finite() && one.value.is_none_or(f32::is_finite))
        );

        let shouted: AgentSpec = text.to_ascii_uppercase().parse().unwrap();
        assert_eq!((shouted.settings(), shouted.policy()), (agent.settings(), agent.policy()));
        assert_eq!(shouted.title(), agent.title());
        assert_eq!(shouted.warnings(&setup.rules).len(), agent.warnings(&setup.rules).len());
        true
    });
}

#[test]
fn any_accepted_trainer_starts_and_saves() {
    fuzz(spec(TRAINERS.iter().map(|trainer| &trainer.schema).collect()), |text| {
        let Ok(spec) = text.parse::<TrainerSpec>() else { return false };
        assert_eq!(text.to_ascii_uppercase().parse::<TrainerSpec>().unwrap().settings(), spec.settings());
        let run = Run::new(spec, &[]).unwrap();
        assert!(!run.jobs().is_empty());
        assert!(WeightsFile::parse(&WeightsFile::of_run(&run, None).to_json()).is_ok());
        true
    });
}

#[test]
fn any_accepted_agent_plays_the_modern_games() {
    let specs = spec(AGENTS.iter().map(|agent| &agent.schema).collect());
    fuzz((specs, select(vec!["modern", "cheese"])), |(text, mode)| {
        let record = Record::parse(&[("agent", &text), ("mode", mode)]);
        let Some(session) = accepted(record.and_then(|record| Session::open(&record))) else { return false };
        let mut inspection = session.inspect(0).unwrap();
        inspection.advance(3, &mut || false);
        assert!(inspection.explanation().choice.is_some());
        true
    });
}

#[test]
fn any_accepted_code_is_spelled_again() {
    let script =
        Script::new("Mine", "const weights = { holes: -4 };\nconst score = () => weights.holes;").unwrap();
    let spec = Code::from(script).to_string();
    let weights = prop::collection::vec((".{0,6}|w{2000}", value()), 0..3)
        .prop_map(|weights| String::from_iter(weights.iter().map(|(name, text)| format!(",{name}={text}"))));
    let specs = prop_oneof![Just(spec.clone()), damaged(spec), "code:[A-Za-z0-9_-]{0,40}"];
    fuzz((specs, weights), |(spec, weights)| {
        let Some(agent) = accepted((spec + &weights).parse::<AgentSpec>()) else { return false };
        assert!(!agent.title().to_string().is_empty());
        agent.code().inspect(|&code| assert_eq!(code.to_string().parse().as_ref(), Ok(code))).is_some()
    });
}

#[test]
fn any_accepted_list_is_within_its_limit() {
    let list = || {
        (
            prop::collection::vec(prop_oneof![value(), "[1-9]{1,3}".prop_map(String::from)], 0..5),
            "[,; –-]{1,2}",
        )
            .prop_map(|(values, between)| values.join(&between))
    };
    fuzz(list(), |list| {
        accepted(TrainingTask::parse_seeds(&list))
            .inspect(|seeds| assert!((1..=1000).contains(&seeds.len())))
            .is_some()
    });
    fuzz((list(), select(vec!["c", "iterations", "holes"])), |(list, key)| {
        let Some(sweep) = accepted(Sweep::parse(&AgentSpec::default(), key, &list)) else { return false };
        assert!(sweep.values.is_sorted_by(|a, b| a < b) && sweep.agents.len() == sweep.values.len());
        true
    });
    let specs = prop::collection::vec(spec(AGENTS.iter().map(|agent| &agent.schema).collect()), 0..3);
    let setting = prop::option::of((select(vec!["goal", "games", "cap", "mode", "rows", "seed"]), value()));
    fuzz((specs, setting), |(specs, setting)| {
        let agents = specs.join(";");
        let settings = Vec::from_iter(
            [("agents", agents.as_str())]
                .into_iter()
                .chain(setting.as_ref().map(|(key, text)| (*key, text.as_str()))),
        );
        let Some(study) = accepted(Comparison::parse(&settings)) else { return false };
        study
            .agents
            .iter()
            .filter_map(|agent| accepted(study.job(agent)))
            .for_each(|batch| _ = batch.start().unwrap());
        true
    });
}
