//! Names, words and numbers as people type them, and what a spec says about itself.

use stacklab::{
    Seed,
    agents::AgentSpec,
    arena::Sweep,
    eval::Feature,
    game::{Randomizer, Rules, Scoring},
    params::{Kind, Value, whole_number},
    solver::Pattern,
    train::TrainingTask,
};

use crate::support::{assert_refused, setup};

const NUMBER: Kind = Kind::Number { min: -1e9, max: 1e9 };
const INTEGER: Kind = Kind::Integer { min: -1e9, max: 1e9 };

fn spec(text: &str) -> AgentSpec {
    text.parse().unwrap()
}

#[test]
fn numbers_are_read_as_typed_or_refused() {
    for (text, number) in [("−4", -4.0), ("1,000,000", 1e6), ("-1,000", -1e3), ("10 000", 1e4), ("1E3", 1e3)]
    {
        assert_eq!(
            [NUMBER, INTEGER].map(|kind| kind.parse("k", text).unwrap().number()),
            [number; 2],
            "{text}"
        );
    }
    for (text, number) in
        [("0,5", 0.5), ("−0,125", -0.125), ("1,41", 1.41), ("1,414.5", 1414.5), ("1e−2", 0.01)]
    {
        assert_eq!(NUMBER.parse("k", text), Ok(Value::Number(number)), "{text}");
    }
    assert_eq!(INTEGER.parse("k", "1,414"), Ok(Value::Number(1414.0)));
    assert_refused(NUMBER.parse("k", "1,414"), &["two things", "decimal point"]);
    assert_refused(INTEGER.parse("k", "10,00"), &["whole number"]);
    for text in ["1,2,3", "1.000,5", "0,5 1,5", "1 2", "1,0000,000", ","] {
        assert_refused(NUMBER.parse("k", text), &["must be a number", text]);
    }
}

#[test]
fn seeds_are_exact_however_they_are_written() {
    for (text, seed) in [
        ("18,446,744,073,709,551,615", u64::MAX),
        ("1.8446744073709551615e19", u64::MAX),
        ("9007199254740993", (1 << 53) + 1),
        (" +007 ", 7),
        ("7.0", 7),
        ("1e3", 1000),
        ("2500e-2", 25),
    ] {
        assert_eq!(text.parse(), Ok(Seed(seed)), "{text}");
    }
    for text in
        ["18446744073709551616", "2e19", "1.5", "1,5", "1.000", "5e-1", "-1", "−1", "", ".", "e3", "1e"]
    {
        assert_eq!(whole_number(text), None, "{text}");
    }
}

#[test]
fn full_width_numbers_are_read_as_their_ascii_forms_are() {
    for (text, number) in [
        ("－１２．５", -12.5),
        ("＋１，０００", 1e3),
        ("０，５", 0.5),
        ("ー０。５", -0.5),
        ("\u{3000}１ｅ３", 1e3),
    ] {
        assert_eq!(NUMBER.parse("k", text), Ok(Value::Number(number)), "{text}");
    }
    assert_refused(NUMBER.parse("k", "１，４１４"), &["two things"]);
    assert_refused(INTEGER.parse("k", "１．５"), &["whole number", "１．５"]);
    assert_eq!("１８４４６７４４０７３７０９５５１６１５".parse(), Ok(Seed(u64::MAX)));
    assert_eq!(
        spec("mcts:iterations=１,０００,c=２").settings(),
        spec("mcts:iterations=1000,c=2").settings()
    );
    let seeds = TrainingTask::parse_seeds("１－２，５～６、９\u{3000}１１").unwrap();
    assert_eq!(seeds, [1, 2, 5, 6, 9, 11].map(Seed));
    for list in ["０．５，１，３", "０．５、１、３", "０，５\u{3000}１；３"] {
        assert_eq!(Sweep::parse(&spec("mcts"), "c", list).unwrap().values, [0.5, 1.0, 3.0], "{list}");
    }
    assert_eq!("＊ｐ２".parse::<Pattern>().unwrap().queues().len(), 42);
}

#[test]
fn a_spec_takes_any_case_and_commas_in_its_numbers() {
    let typed = spec("MCTS:Iterations=1,000,C=0,25,Weights=DT20,HOLES=−4,High_Above=9,HIGH_holes=-5");
    let clean = spec("mcts:iterations=1000,c=0.25,weights=dt20,holes=-4,high_above=9,high_holes=-5");
    assert_eq!((typed.settings(), typed.policy()), (clean.settings(), clean.policy()));
    assert_eq!(typed.policy().weights[Feature::Holes], -4.0);
    assert_refused("mcts:c=1,C=2".parse::<AgentSpec>(), &["twice"]);
    assert_refused("mcts:c=0, 5".parse::<AgentSpec>(), &["key=value"]);
    assert_refused("mcts:Evaluator=NETWORK,weights=dt10".parse::<AgentSpec>(), &["linear"]);
}

#[test]
fn every_rule_is_set_in_any_case() {
    let mut rules = Rules::default();
    let changes = [
        ("ROWS", "1e1"),
        ("Randomizer", "NES"),
        ("Preview", "2"),
        ("Hold", "Yes"),
        ("SCORING", "Classic"),
        ("Clearing", "FALSE"),
    ];
    for (key, text) in changes {
        rules.set(key, text).unwrap();
    }
    let expected = Rules {
        rows: 10,
        randomizer: Randomizer::Nes,
        preview: 2,
        hold: true,
        scoring: Scoring::Classic,
        clearing: false,
        ..Rules::default()
    };
    assert_eq!(rules, expected);
    for text in ["no", "Off", "0"] {
        assert!(!Kind::Switch.parse("hold", text).unwrap().is_on(), "{text}");
    }
}

#[test]
fn a_title_names_only_what_differs_from_the_defaults() {
    for (text, title) in [
        ("mcts:c=0.5", "MCTS"),
        ("MCTS:C=2", "MCTS, C = 2"),
        ("mcts:weights=dt10", "MCTS, evaluator linear"),
        ("mcts:weights=dt20", "MCTS, weights dt20"),
        ("greedy:weights=dt20", "Greedy, weights dt20"),
        ("greedy:weights=none,holes=-1", "Greedy, own weights"),
        ("uct:preset=textbook,depth=3", "Flat UCT, textbook, depth = 3"),
    ] {
        assert_eq!(spec(text).title(), title);
    }
}

#[test]
fn a_key_is_warned_of_only_while_it_has_no_effect() {
    for (idle, words, working) in [
        ("greedy:LookAhead=1", "lookahead=1 has no effect with no preview", "greedy:lookahead=1&preview=1"),
        ("greedy:lookahead=3&preview=1", "beyond the preview of 1 piece", "greedy"),
        ("mcts:weights=lee,model=shipped", "evaluator=linear", "mcts:model=shipped"),
        ("greedy:high_above=8,high_holes=1&rows=8", "8 rows", "greedy:high_above=7,high_holes=1&rows=8"),
        ("greedy:high_above=8", "high_holes", "greedy:high_above=8,high_holes=1"),
        ("uct:line_reward=5&clearing=off", "clearing off", "uct:line_reward=5"),
        ("uct:candidates=1,c=2", "c=2 has no effect", "uct:candidates=2,c=2"),
    ] {
        let [idle, working] = [idle, working].map(|settings| {
            let setup = setup(&format!("agent={settings}"));
            setup.agent.warnings(&setup.rules)
        });
        assert!(matches!(&idle[..], [only] if only.to_string().contains(words)), "{words}: {idle:?}");
        assert_eq!(working, [""; 0], "{words}");
    }
}
