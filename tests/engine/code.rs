//! Own code is JavaScript, so here a closure stands in for the sandbox. The browser tests run the real one.

use proptest::prelude::*;
use stacklab::{
    Seed,
    agents::{
        AgentSpec,
        code::{self, Choice, Code, CodeInstance, MAX_SOURCE_BYTES, MoveScore, Script, move_list},
    },
    game::{Mode, Piece, Rules, modern::Position},
    record::{Record, Timeline},
    session::{Inspection, Session},
    tbp::candidates,
    train::{CodeTuner, TrainingTask},
};

use crate::support::{Folder, assert_refused, pairs, seeded};

const FEATURES_AT: usize = 11;

/// The features and the rows of each move of a menu.
fn read(position: &Position) -> Vec<(Vec<f32>, Vec<u16>)> {
    let mut numbers = Vec::new();
    move_list::write(position, &mut numbers);
    let height_at = FEATURES_AT + move_list::feature_names().count();
    let (mut rest, mut moves) = (&numbers[..], Vec::new());
    while !rest.is_empty() {
        let (own, later) = rest.split_at(height_at + 1 + rest[height_at] as usize);
        let rows = own[height_at + 1..].iter().map(|&row| row as u16).collect();
        moves.push((own[FEATURES_AT..height_at].to_vec(), rows));
        rest = later;
    }
    moves
}

/// Scores a move by the spec's weights, which are named after features.
struct Linear(Vec<(String, f64)>);

impl CodeInstance for Linear {
    fn choose(&mut self, position: &Position, _: Seed) -> Choice {
        let column = |name| move_list::feature_names().position(|known| known == name).unwrap();
        let score = |features: &[f32]| -> f64 {
            self.0.iter().map(|(name, weight)| weight * f64::from(features[column(name)])).sum()
        };
        let scores = read(position).into_iter().map(|(features, _)| score(&features)).enumerate();
        let index = scores.reduce(|best, next| if next.1 > best.1 { next } else { best }).unwrap().0;
        Choice { index, reasons: Box::new(Vec::new) }
    }
}

/// Counts its turns, takes the first move at every fifth, and gives that count as the score of each move.
struct Counter(Linear, usize);

impl CodeInstance for Counter {
    fn choose(&mut self, position: &Position, seed: Seed) -> Choice {
        self.1 += 1;
        let index = if self.1.is_multiple_of(5) { 0 } else { self.0.choose(position, seed).index };
        let reasons = vec![MoveScore { score: self.1 as f32, terms: Vec::new() }; position.moves().len()];
        Choice { index, reasons: Box::new(move || reasons.clone()) }
    }
}

fn counter() -> AgentSpec {
    let spec = linear("holes=-4,landing_height=-1");
    code::install(Box::new(|code| Box::new(Counter(Linear(code.weights.clone()), 0))));
    spec
}

/// How many turns a [`Counter`] had been asked about when it made this decision.
fn count(mut decision: Inspection) -> f32 {
    decision.explanation().candidates[0].score
}

fn linear(weights: &str) -> AgentSpec {
    code::install(Box::new(|code| Box::new(Linear(code.weights.clone()))));
    format!("{},{weights}", Code::from(Script::new("Mine", "").unwrap())).parse().unwrap()
}

fn play(task: &TrainingTask, agent: &AgentSpec, seeds: Vec<Seed>) -> stacklab::train::TaskResult {
    let mut run = task.start(agent, seeds).unwrap();
    run.advance(&mut || false);
    task.result_of(run.results())
}

#[test]
fn a_spec_carries_any_script_whole() {
    proptest!(seeded(), |(name in "\\PC{1,20}", source in "(\\PC|\n){0,200}", weight in -1e9..1e9)| {
        let mut code = Code::from(Script::new(&name, &source).unwrap());
        code.weights.push(("my Weight".into(), weight));
        let spec: AgentSpec = code.to_string().parse().unwrap();
        let spec = spec.in_game(&Rules::new(Mode::Cheese)).unwrap();
        prop_assert_eq!(spec.code(), Some(&code));
        prop_assert_eq!(&code.script.source, &source);
    });
}

#[test]
fn a_damaged_or_oversized_spec_is_refused() {
    let spec = Code::from(Script::new("Mine", "function score(move) { return 1 }").unwrap()).to_string();
    for end in "code:".len()..spec.len() {
        assert_refused(spec[..end].parse::<AgentSpec>(), &["cut off"]);
    }
    assert_refused(format!("{spec},holes").parse::<AgentSpec>(), &["holes", "weight"]);
    assert_refused(format!("{spec},holes=many").parse::<AgentSpec>(), &["holes", "many"]);
    assert_refused(format!("{spec},holes=1,a=2,holes=3").parse::<AgentSpec>(), &["holes", "twice"]);
    assert_refused(format!("{spec}{}", ",w=1".repeat(101)).parse::<AgentSpec>(), &["at most 100 weights"]);
    assert_refused(format!("{spec}{}", " ".repeat(60_000)).parse::<AgentSpec>(), &["at most 60000 bytes"]);
    assert_refused(Script::new("", &" ".repeat(MAX_SOURCE_BYTES + 1)), &["20000 bytes"]);
    let mut bomb = Script::new("", "").unwrap();
    bomb.source = " ".repeat(1 << 20);
    assert_refused(Script::unpack(&bomb.pack()), &["20000 bytes"]);
    assert_refused(spec.parse::<AgentSpec>().unwrap().check_models(), &["sandbox", "--bot"]);
    Folder::new("code").assert_refuses(&format!("play --agent {spec}"), "use --bot");
}

#[test]
fn code_with_a_presets_weights_plays_that_presets_games() {
    let weights = "landing_height=-1,eroded_cells=1,row_transitions=-1,column_transitions=-1,holes=-4,\
                   cumulative_wells=-1";
    let task = TrainingTask::parse(&pairs("hold=on&preview=1&cap=300")).unwrap();
    let seeds = || TrainingTask::parse_seeds("3-5, 90").unwrap();
    let own = play(&task, &linear(weights), seeds());
    assert_eq!(own, play(&task, &"greedy:weights=dellacherie,lookahead=0".parse().unwrap(), seeds()));

    let game = "agent=greedy:weights=dellacherie,lookahead=0&rows=7&hold=on&preview=1&seed=90";
    let mut session = Session::open(&Record::parse(&pairs(game)).unwrap()).unwrap();
    session.advance(300, &mut || false);
    assert_eq!(own.each[3], session.report().lines as f64);
}

#[test]
fn each_game_of_a_job_has_fresh_code() {
    let task = TrainingTask::parse(&pairs("rows=12")).unwrap();
    let seeds = TrainingTask::parse_seeds("1-8").unwrap();
    let alone: Vec<f64> = seeds.iter().map(|&seed| play(&task, &counter(), vec![seed]).each[0]).collect();
    assert_eq!(play(&task, &counter(), seeds).each, alone);
}

#[test]
fn looking_at_a_game_or_going_back_in_it_does_not_ask_the_code_again() {
    for game in ["seed=3", "seed=3&mode=modern", "seed=3&hold=on"] {
        let open = || {
            let mut session = Session::open(&Record::parse(&pairs(game)).unwrap()).unwrap();
            session.set_agent(&counter()).unwrap();
            session
        };
        let (mut plain, mut watched) = (open(), open());
        plain.advance(20, &mut || false);
        for pieces in 0..20 {
            assert_eq!(count(watched.inspect(pieces).unwrap()), (pieces + 1) as f32);
            watched.advance(pieces + 3, &mut || false);
            assert_eq!(count(watched.inspect(pieces / 2).unwrap()), (pieces / 2 + 1) as f32);
            watched.rewind(pieces / 2).unwrap();
            watched.advance(pieces + 1, &mut || false);
        }
        assert_eq!((watched.report(), plain.report().pieces), (plain.report(), 20));
    }
}

#[test]
fn code_begins_afresh_where_it_takes_over() {
    let mut session = Session::open(&Record::parse(&pairs("agent=greedy&seed=3")).unwrap()).unwrap();
    session.advance(10, &mut || false);
    session.set_agent(&counter()).unwrap();
    for handover in [10, 4] {
        assert_eq!(count(session.inspect(2).unwrap()), 1.0);
        session.rewind(handover).unwrap();
        session.advance(20, &mut || false);
        assert_eq!(count(session.inspect(20).unwrap()), (21 - handover) as f32);
        let mut linked = Session::open(&session.record()).unwrap();
        linked.advance(20, &mut || false);
        assert_eq!(linked.report().board, session.report().board);
    }
}

#[test]
fn only_code_that_does_not_depend_on_earlier_moves_is_estimated() {
    assert!(code::check_is_memoryless(&linear("holes=-4,landing_height=-1"), Rules::default()).is_ok());
    assert_refused(code::check_is_memoryless(&counter(), Rules::default()), &["remembers", "lower board"]);
}

#[test]
fn a_menu_has_what_the_protocols_candidates_have() {
    for game in ["opening=T&board=####..####/#####.####", "mode=cheese&hold=off", "mode=modern&opening=TI"] {
        let timeline = Timeline::open(&Record::parse(&pairs(game)).unwrap(), 1).unwrap();
        let (now, expected) = (timeline.now(), candidates(&timeline));
        let turn = now.game.turn().unwrap();
        let position = turn.position(Seed(1));
        let moves = read(&position);
        assert_eq!(moves.len(), expected.len());
        for ((features, rows), candidate) in moves.iter().zip(&expected) {
            let given =
                |name| candidate.features.iter().find(|pair| pair.0 == name).map_or(0.0, |pair| pair.1);
            assert_eq!(features, &move_list::feature_names().map(given).collect::<Vec<_>>());
            let bits =
                |row: &[u8; 10]| row.iter().rev().fold(0, |bits, &cell| bits << 1 | u16::from(cell != b'.'));
            assert_eq!(rows, &candidate.board.stack().iter().rev().map(bits).collect::<Vec<_>>());
        }

        // On the turn's own board, the moves that it imagines are the real ones.
        let own = move_list::position_on(&position, &moves[0].1, Piece::I).unwrap();
        let mut real = position;
        let (first, spin) = position.moves()[0];
        real.stack.cheese.undealt = 0;
        real.stack.lock(first.placement, spin, &position.rules);
        assert_eq!((own.stack.field, own.stack.cheese.rows), (real.stack.field, real.stack.cheese.rows));
        assert_refused(move_list::position_on(&position, &[1023], Piece::I), &["full row"]);
        assert_refused(move_list::position_on(&position, &[1; 41], Piece::I), &["at most", "41"]);
    }
}

#[test]
fn every_method_improves_poor_weights() {
    let task = TrainingTask::parse(&pairs("rows=6&cap=200")).unwrap();
    let agent =
        |set: &[f64]| linear(&format!("holes={},landing_height={},bumpiness={}", set[0], set[1], set[2]));
    let held_out = |set: &[f64]| play(&task, &agent(set), TrainingTask::parse_seeds("1-40").unwrap()).mean;
    let start = vec![-1.0, 1.0, 0.0];
    for (method, steps) in [("cross-entropy", 4), ("genetic", 4), ("annealing", 40)] {
        let mut tuning = CodeTuner::new(method, start.clone(), Seed(1)).unwrap();
        for _ in 0..steps {
            let asked = tuning.ask();
            let fitness = |set: &Vec<f64>| play(&task, &agent(set), asked.seeds.clone()).fitness;
            tuning.tell(&asked.sets.iter().map(fitness).collect::<Vec<_>>()).unwrap();
        }
        assert!(held_out(&tuning.champion()) > held_out(&start) + 3.0, "{method}");
        assert_refused(tuning.tell(&[]), &["not the games"]);
    }
    assert!(CodeTuner::new("genetic", vec![-500.0], Seed(1)).is_ok());
    assert_refused(CodeTuner::new("genetic", vec![-501.0], Seed(1)), &["at most 500", "another method"]);
}

#[test]
fn seeds_are_read_as_people_type_them() {
    for text in ["1-3,7", " 1 – 3; 7 ", "1 2\r\n3\t7"] {
        assert_eq!(TrainingTask::parse_seeds(text).unwrap(), [1, 2, 3, 7].map(Seed));
    }
    for (text, word) in
        [("", "at least one"), ("5-1", "5-1"), ("0-18446744073709551615", "1000"), ("1-x", "x")]
    {
        assert_refused(TrainingTask::parse_seeds(text), &[word]);
    }
}
