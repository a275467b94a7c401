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
fn threat(mode: Mode, height: usize) -> f32 {
    let mut stack = Stack::default();
    for (x, column) in stack.field.columns.iter_mut().enumerate() {
        *column = (0..height).filter(|y| y * 3 % 10 != x).map(|y| 1 << y).sum();
    }
    let mut position = Position::new(stack, Rules::new(mode));
    Piece::ALL[..6].iter().for_each(|&piece| position.queue.push(piece));
    let mut children = Vec::new();
    MoveEvaluator::new(shipped::value(ModelKind::Match).unwrap()).expand(&position, &mut children);
    children[0].threat
}

#[test]
fn only_in_a_match_is_a_high_stack_charged_for_attacks_to_come() {
    let [low, high] = [2, 12].map(|height| threat(Mode::Versus, height));
    assert!(low.abs() < 1.0 && high < -2.0, "{low} and {high}");
    assert_eq!(threat(Mode::Modern, 12), 0.0);
}

#[test]
fn a_search_is_larger_in_a_match_unless_its_spec_says_otherwise() {
    let budget = |text, mode, key| spec(text).in_mode(mode).unwrap().settings().count(key);
    assert_eq!([Mode::Modern, Mode::Versus].map(|mode| budget("beam", mode, "width")), [32, 48]);
    assert_eq!([Mode::Modern, Mode::Versus].map(|mode| budget("mcts", mode, "iterations")), [96, 256]);
    assert_eq!(budget("beam:Width=32", Mode::Versus, "width"), 32);
    let title = |text| spec(text).in_mode(Mode::Versus).unwrap().title();
    assert_eq!(["beam", "beam:width=32"].map(title), ["Beam search", "Beam search, width = 32"]);
}

#[test]
fn a_model_for_matches_is_trained_from_the_attack_model_and_serves_only_there() {
    let untrained = ValueRun::new(ModelKind::Match, 1, 0.001, Seed(1)).model();
    assert!(untrained.weights == shipped::value_model(ModelKind::Attack).unwrap().weights);
    let match_agent =
        |model: &ValueModel, mode| spec("beam").with_value_network(ValueNetwork::new(model)).in_mode(mode);
    assert_refused(match_agent(&untrained, Mode::Modern), &["made for goal=attack in mode=versus"]);
    assert!(match_agent(&shipped::value_model(ModelKind::Attack).unwrap(), Mode::Versus).is_ok());
}

#[test]
fn the_command_line_resumes_a_run_on_matches_exactly() {
    let folder = Folder::new("match-training");
    folder.run("train network:goal=attack,boards=30000,rate=0.0005 --mode versus --seed 3 --out whole.model");
    let mut run = ValueRun::new(ModelKind::Match, 30_000, 0.0005, Seed(3));
    run.step();
    folder.write("part.model", run.to_bytes());
    folder.run("train network --resume part.model --out resumed.model");
    assert!(folder.read("whole.model") == folder.read("resumed.model"));
    assert_eq!(ValueModel::from_bytes(&folder.read("whole.model")).unwrap().model_kind, ModelKind::Match);
}
