//! How the agents that plan play a match, and the training of their network for it.

use stacklab::{
    Seed,
    agents::{AgentSpec, planning::MoveEvaluator},
    eval::{
        shipped,
        value::{ModelKind, ValueModel, ValueNetwork},
    },
    game::{
        Mode, Piece, Rules,
        modern::{Position, Stack},
    },
    train::{ModelRun, value::ValueRun},
};

use crate::support::{Folder, assert_refused};

fn spec(text: &str) -> AgentSpec {
    text.parse().unwrap()
}

/// What unseen attacks are expected to cost a stack of this height, which has a hole in every row.
fn threat(rules: Rules, height: usize) -> f32 {
    let mut stack = Stack::default();
    for (x, column) in stack.field.columns.iter_mut().enumerate() {
        *column = (0..height).filter(|y| y * 3 % 10 != x).map(|y| 1 << y).sum();
    }
    let mut position = Position::new(stack, rules);
    Piece::ALL[..6].iter().for_each(|&piece| position.queue.push(piece));
    let mut children = Vec::new();
    MoveEvaluator::new(shipped::value(ModelKind::Match).unwrap()).expand(&position, &mut children);
    children[0].adjustment
}

#[test]
fn only_where_garbage_arrives_is_a_high_stack_charged_for_attacks_to_come() {
    let [low, high] = [2, 12].map(|height| threat(Rules::new(Mode::Versus), height));
    assert!(low.abs() < 1.0 && high < -2.0, "{low} and {high}");
    assert_eq!(threat(Rules::new(Mode::Modern), 12), 0.0);
    assert!(threat(Rules { pressure: 0.6, ..Rules::new(Mode::Modern) }, 12) < -1.0);
}

#[test]
fn a_search_is_larger_in_a_match_unless_its_spec_says_otherwise() {
    let budget = |text, mode, key| spec(text).in_game(&Rules::new(mode)).unwrap().settings().count(key);
    assert_eq!([Mode::Modern, Mode::Versus].map(|mode| budget("beam", mode, "width")), [32, 48]);
    assert_eq!([Mode::Modern, Mode::Versus].map(|mode| budget("mcts", mode, "iterations")), [96, 256]);
    assert_eq!(budget("beam:Width=32", Mode::Versus, "width"), 32);
    let title = |text| spec(text).in_game(&Rules::new(Mode::Versus)).unwrap().title();
    assert_eq!(["beam", "beam:width=32"].map(title), ["Beam search", "Beam search, width = 32"]);
}

#[test]
fn a_model_for_matches_serves_only_there() {
    let untrained = ValueRun::new(ModelKind::Match, None, 1, 1, 0.001, Seed(1)).model();
    let match_agent = |model: &ValueModel, mode| {
        spec("beam").with_value_network(ValueNetwork::new(model)).in_game(&Rules::new(mode))
    };
    assert_refused(match_agent(&untrained, Mode::Modern), &["made for goal=attack in mode=versus"]);
    assert!(match_agent(&shipped::value_model(ModelKind::Attack).unwrap(), Mode::Versus).is_ok());
}

#[test]
fn the_command_line_trains_for_matches_from_the_attack_model_and_resumes_exactly() {
    let folder = Folder::new("match-training");
    folder.run("train network:goal=attack,boards=30000,rate=0.0005,towers=2 --mode versus --seed 3 --out whole.model");
    let start = shipped::value_model(ModelKind::Attack).unwrap();
    let mut run = ValueRun::new(ModelKind::Match, Some(&start), 2, 30_000, 0.0005, Seed(3));
    run.step();
    folder.write("part.model", run.to_bytes());
    folder.run("train network --resume part.model --out resumed.model");
    assert!(folder.read("whole.model") == folder.read("resumed.model"));
    assert_eq!(ValueModel::from_bytes(&folder.read("whole.model")).unwrap().model_kind, ModelKind::Match);
}

#[test]
fn a_run_can_start_from_a_file_and_for_either_rule_set() {
    let folder = Folder::new("training-start");
    folder.write("dig.model", include_bytes!("../fixtures/value-v1.model"));
    let said = folder.run("train network:goal=attack,boards=1,start=shipped --ruleset tetrio --out a.model");
    assert!(said.contains("--mode modern --ruleset tetrio"), "{said}");
    assert_eq!(ValueModel::from_bytes(&folder.read("a.model")).unwrap().model_kind, ModelKind::TetrioAttack);
    folder.run("train network:goal=dig,boards=1,start=dig.model --out b.model");
    folder.assert_refuses(
        "train network:goal=attack,start=dig.model --out c.model",
        "start was made for goal=dig",
    );
    folder.assert_refuses("train network:goal=dig --ruleset tetrio --out c.model", "leave out --ruleset");
    folder.assert_refuses("train network:towers=2 --out c.model", "give a goal");
}
