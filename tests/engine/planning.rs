//! The agents that plan, their networks, and the training of those.

use std::sync::Arc;

use fearless_simd::Level;
use stacklab::{
    Seed,
    agents::planning::{MoveEvaluator, SHORTLIST},
    arena::modern_signature,
    eval::{
        shipped,
        value::{INPUTS, Inputs, ModelKind, ValueModel, ValueNetwork, mirror},
    },
    game::{
        Ending, Piece, Ruleset,
        modern::{Field, Key, Position, Spawn, Steered},
    },
    record::{Record, borrowed},
    session::Session,
    train::{ModelRun, value::ValueRun},
};

use crate::support::{assert_refused, pairs};

fn open(settings: &str) -> stacklab::Result<Session> {
    Session::open(&Record::parse(&pairs(settings))?)
}

fn played(settings: &str, pieces: u64) -> Session {
    let mut session = open(settings).unwrap();
    session.trace(None).unwrap();
    session.advance(pieces, &mut || false);
    session
}

fn positions(session: &Session) -> Vec<Position> {
    let turn_states =
        (0..session.report().pieces).map(|pieces| session.timeline().turn_state(pieces).unwrap());
    turn_states.map(|turn_state| turn_state.game.state().position(Seed(1))).collect()
}

#[test]
fn the_modern_signature_is_pinned() {
    assert_eq!(modern_signature(), Ok(877_589_888));
}

#[test]
fn each_goal_is_played_well_and_in_its_own_way() {
    for agent in ["beam", "mcts"] {
        let report = played(&format!("mode=modern&agent={agent}"), 500).report();
        let tally = report.tally.unwrap();
        assert!(
            !report.over && tally.attack > 460 && tally.spins > 5 && tally.perfect_clears > 20,
            "{agent}: {:?}",
            report.tally
        );
        let race = played(&format!("mode=cheese&agent={agent}"), 500);
        assert_eq!(race.timeline().ending(), Some(Ending::Dug), "{agent}");
        assert!(race.report().pieces < 260, "{agent}: {}", race.report().pieces);
    }
    let classic =
        |agent| played(&format!("scoring=classic&hold=on&preview=3&agent={agent}"), 300).report().score;
    assert!(classic("beam:goal=score") > 3 * classic("beam"));
    let score = |agent| played(&format!("mode=modern&agent={agent}"), 300).report().score;
    assert!(score("beam:goal=score") > 2 * score("greedy"));
}

#[test]
fn the_keys_of_a_trace_bring_each_piece_to_its_cells_with_its_spin() {
    let session = played("mode=modern&pressure=0.4&agent=beam:width=4", 150);
    let report = session.report();
    let moves = report.moves.unwrap();
    for (traced, position) in moves.iter().zip(positions(&session)) {
        let field = position.stack.field;
        let press = |piece: Steered, &key: &Key| piece.pressed(key, &field).unwrap();
        let spawned = Steered::new(field.spawn(traced.piece, Ruleset::Guideline, Spawn::Usual).unwrap());
        let locked = traced.effect.as_ref().unwrap().inputs.iter().fold(spawned, press).dropped(&field);
        assert_eq!(
            (locked.falling.placement().cells(), locked.spin),
            (traced.cells, traced.effect.as_ref().unwrap().spin)
        );
    }
    assert!(moves.iter().any(|traced| traced.effect.as_ref().unwrap().inputs.contains(&Key::Down)));
    assert_eq!(
        moves.iter().map(|traced| u64::from(traced.effect.as_ref().unwrap().attack)).sum::<u64>(),
        report.tally.unwrap().attack
    );
    assert_eq!(Field::from(&report.board), session.timeline().now().game.stack().unwrap().field);
}

#[test]
fn a_link_gives_a_modern_game_from_any_turn() {
    for settings in [
        "mode=modern&pressure=0.8",
        "mode=cheese&garbage=14",
        "mode=modern&preview=0",
        "mode=modern&pressure=4",
        "mode=modern&ruleset=tetrio&pressure=1.5",
        "mode=cheese&ruleset=tetrio&garbage=14",
        "mode=modern&opening=SSSSSSSSSSSSOOO",
    ] {
        let settings = format!("{settings}&agent=beam:width=2,depth=3");
        let whole = played(&settings, 50);
        for pieces in 1..=whole.report().pieces {
            let mut record = Record::parse(&pairs(&settings)).unwrap();
            record.from = whole.timeline().turn_state(pieces).unwrap().snapshot();
            let mut linked = Session::open(&Record::parse(&borrowed(&record.settings())).unwrap()).unwrap();
            linked.advance(50, &mut || false);
            let [seen, shown] = [&linked, &whole].map(|session| session.view(None).unwrap().game);
            assert_eq!(
                (seen.snapshot, seen.ending),
                (shown.snapshot, shown.ending),
                "{settings} from {pieces}"
            );
        }
    }
}

#[test]
fn the_explanation_is_of_the_move_that_is_played_and_its_parts_add_up() {
    for agent in ["beam:width=4", "mcts:iterations=12", "network", "greedy", "random"] {
        let session = played(&format!("mode=modern&pressure=0.3&agent={agent}"), 8);
        for pieces in 0..session.report().pieces {
            let mut inspection = session.inspect(pieces).unwrap();
            inspection.advance(u64::MAX, &mut || false);
            let explanation = inspection.explanation();
            let choice = explanation.choice.unwrap();
            let chosen = &explanation.candidates[choice];
            assert_eq!(chosen.play, session.timeline().played(pieces).unwrap().1, "{agent}");
            let planned_lines = inspection.planned_lines();
            assert_eq!(planned_lines.is_empty(), ["greedy", "random"].contains(&agent));
            if let Some(planned_line) = planned_lines.get(choice) {
                assert!(
                    (planned_line.value() - chosen.value.unwrap_or(chosen.score)).abs() < 1e-3,
                    "{agent}"
                );
            }
        }
    }
}

#[test]
fn c_spreads_the_visits_of_mcts() {
    let most_visits = |c| {
        let session = played(&format!("mode=modern&agent=mcts:c={c}"), 0);
        let mut inspection = session.inspect(0).unwrap();
        inspection.advance(u64::MAX, &mut || false);
        inspection.explanation().candidates.iter().filter_map(|candidate| candidate.visits).max().unwrap()
    };
    assert!(most_visits(0) > 80 && most_visits(1000) == 12, "{} and {}", most_visits(0), most_visits(1000));
}

#[test]
fn a_goal_in_the_wrong_mode_is_refused_with_a_pair_that_works() {
    assert_refused(open("agent=uct:goal=dig"), &["goal=dig", "mode=cheese"]);
    assert_refused(open("agent=beam:goal=attack"), &["goal=attack", "mode=modern"]);
    assert_refused(open("mode=cheese&agent=mcts:goal=survive"), &["mode=research", "goal=dig"]);
    let tall = format!("board={}", "X........./".repeat(30));
    assert_refused(open(&tall), &["30 rows high"]);
    assert!(open(&format!("mode=modern&{tall}")).is_ok());
    assert_eq!(
        Record::parse(&pairs("mode=modern&rows=10")).unwrap().warnings,
        ["rows has no effect in mode=modern"]
    );
}

#[test]
fn a_model_is_refused_if_it_is_damaged_or_for_another_goal() {
    let model = ValueRun::new(ModelKind::Dig, None, 1, 1, 0.001, Seed(1)).model();
    let mut record = Record::parse(&pairs("mode=modern&agent=beam")).unwrap();
    record.setup.agent = record.setup.agent.with_value_network(ValueNetwork::new(&model));
    assert_refused(Session::open(&record), &["made for goal=dig", "goal=attack"]);

    let mut bytes = model.to_bytes();
    assert_eq!(ValueModel::from_bytes(&bytes), Ok(model));
    assert_refused(ValueModel::from_bytes(&bytes[..1000]), &["cut off"]);
    bytes[1000] ^= 1;
    assert_refused(ValueModel::from_bytes(&bytes), &["damaged"]);
}

#[test]
fn mirroring_a_position_mirrors_its_inputs() {
    assert!((0..INPUTS).all(|input| mirror(mirror(input)) == input));
    for settings in ["mode=modern&pressure=0.5", "mode=cheese"] {
        for mut position in positions(&played(&format!("{settings}&agent=beam:width=2"), 60)) {
            position.queue.truncate(0);
            position.held = Some(Piece::S);
            let mut mirrored = position;
            mirrored.stack.field.columns.reverse();
            mirrored.held = Some(Piece::Z);
            let mut expected: Vec<_> =
                Inputs::of(&position).active().iter().map(|&input| mirror(input.into())).collect();
            let mut found: Vec<_> =
                Inputs::of(&mirrored).active().iter().map(|&input| usize::from(input)).collect();
            expected.sort_unstable();
            found.sort_unstable();
            assert_eq!(found, expected);
        }
    }
}

#[test]
fn every_simd_level_gives_the_same_values() {
    let mut evaluator = MoveEvaluator::new(Arc::clone(&shipped::value(ModelKind::Attack).unwrap()));
    for position in positions(&played("mode=modern&agent=network", 30)) {
        let [widest, plainest] = [Level::new(), Level::baseline()].map(|level| {
            let mut children = Vec::new();
            evaluator.level = level;
            evaluator.expand(&position, &mut children);
            children
        });
        assert!(!widest.is_empty() && widest == plainest);
    }
}

#[test]
fn training_resumes_exactly() {
    let mut run = ValueRun::new(ModelKind::Dig, None, 1, 40_000, 0.002, Seed(3));
    (0..4).for_each(|_| run.step());
    let checkpoint = run.to_bytes();
    let mut resumed = ValueRun::from_bytes(&checkpoint).unwrap();
    for run in [&mut run, &mut resumed] {
        while !run.is_finished() {
            run.step();
        }
    }
    assert!(run.to_bytes() == resumed.to_bytes());
    assert!(run.model() != ValueModel::from_bytes(&checkpoint).unwrap());
    assert_refused(ValueRun::from_bytes(&checkpoint[..checkpoint.len() - 9]), &["damaged"]);
    assert_refused(ValueRun::from_bytes(&run.to_bytes()), &["has ended"]);
}

#[test]
fn a_shortlist_nearly_always_has_the_move_that_the_network_likes_best() {
    let mut evaluator = MoveEvaluator::new(shipped::value(ModelKind::Attack).unwrap());
    let (mut judged, mut found) = (0, 0);
    for position in positions(&played("mode=modern&agent=beam:width=4", 300)) {
        let [all, listed] = [usize::MAX, SHORTLIST].map(|count| {
            let mut children = Vec::new();
            evaluator.expand_best(count, &position, &mut children);
            let worths = children.iter().map(|child| evaluator.worth(child.gain(), child.value));
            (children.len(), worths.fold(f32::MIN, f32::max))
        });
        judged += listed.0;
        found += usize::from(listed.1 == all.1);
    }
    assert!(found > 270 && judged < 300 * (SHORTLIST + 2), "{found} found among {judged}");
}
