use stacklab::{
    Seed,
    game::{
        Ending, Game, Goal, Mode, Piece, Rules, Ruleset,
        modern::{Field, Key, Spin, placements},
    },
    practice::{
        Action::*,
        Handling, Practice, Press, Race, RaceResult,
        coach::{Coach, Fault},
        fewest_press_count,
    },
    record::Record,
    session::Session,
};

use crate::{
    coach::last_critique,
    practice::{choice, open, tap, wait},
    support::{assert_refused, pairs},
};

/// A T that points down fills the two lowest rows. Its slot has a roof on the left.
const SLOT: &str = "board=####....../###...####/####.#####&opening=TO";

fn record(settings: &str) -> Record {
    Record::parse(&pairs(settings)).unwrap()
}

fn by_hand(settings: &str) -> Practice {
    Practice::open(&record(settings), Handling::parse(&pairs("level=0&soft_drop=0")).unwrap()).unwrap()
}

fn modern(settings: &str) -> Practice {
    by_hand(&format!("mode=modern&{settings}"))
}

/// The moves as text, the attack and the points, which the game's record must give again.
fn outcome(practice: &Practice) -> (String, u64, u64) {
    let record = practice.timeline().record(99);
    let game = practice.view().game;
    assert_eq!(open(&record).view().game, game);
    (record.moves.to_string(), game.modern.unwrap().tally.attack, game.state.score)
}

#[test]
fn a_spin_is_the_one_that_was_made() {
    let mut double = modern(SLOT);
    tap(&mut double, &[Clockwise, SoftDrop, Clockwise, HardDrop]);
    assert_eq!(outcome(&double), ("T230s".into(), 4, 1200));

    // The same cells twice: dropped into, and kicked into off the wall.
    let notch = "board=.#########&opening=TO";
    let [mut dropped, mut kicked] = [modern(notch), modern(notch)];
    tap(&mut dropped, &[Clockwise, Left, Left, Left, Left, HardDrop]);
    tap(&mut kicked, &[Left, Left, Left, SoftDrop, Clockwise, HardDrop]);
    assert_eq!([outcome(&dropped), outcome(&kicked)], [("T100".into(), 0, 100), ("T100m".into(), 0, 200)]);
    let [dropped, kicked] = [dropped, kicked].map(|practice| last_critique(&practice, Goal::Score));
    assert_eq!((dropped.fault, kicked.fault), (Some(Fault::MissedSpin), None));
}

#[test]
fn a_record_cannot_claim_a_spin_or_a_place_that_the_board_does_not_allow() {
    for moves in ["T030s", "T030m", "T031", "T090", "T430", "T0399", "O000"] {
        let claimed = record(&format!("mode=modern&opening=T&moves={moves}"));
        assert_refused(Session::open(&claimed), &["move 1 cannot be played"]);
    }
    assert_refused(Session::open(&record(&format!("{SLOT}&moves=T230s"))), &["move 1"]);
}

#[test]
fn a_half_turn_tries_no_kicks() {
    let mut floored = modern("opening=T");
    tap(&mut floored, &[SoftDrop]);
    let cells = floored.view().cells;
    tap(&mut floored, &[Flip]);
    assert_eq!(floored.view().cells, cells);

    let mut aloft = modern("opening=T");
    tap(&mut aloft, &[Flip, HardDrop]);
    assert_eq!(outcome(&aloft).0, "T230");
}

#[test]
fn a_person_meets_the_garbage_and_the_points_of_the_agents_own_game() {
    for settings in ["mode=modern&pressure=0.6", "mode=cheese&garbage=30", "mode=modern&preview=1&hold=off"] {
        let mut session = Session::open(&record(&format!("{settings}&agent=network&seed=3"))).unwrap();
        session.advance(5, &mut || false);
        let mut practice = open(&session.timeline().record(0));
        for pieces in 6..30 {
            practice.play_for(choice(&practice.turn_record(Goal::Survive).unwrap(), "network"));
            session.advance(pieces, &mut || false);
            assert_eq!(
                practice.view().game.snapshot,
                session.view(None).unwrap().game.snapshot,
                "{settings}"
            );
        }
        outcome(&practice);
    }
}

#[test]
fn a_top_out_is_in_the_record_and_is_undone_with_its_piece() {
    let mut practice = modern(&format!("opening={}", "O".repeat(20)));
    tap(&mut practice, &[HardDrop; 20]);
    assert_eq!((practice.view().game.ending, practice.undo_target()), (Some(Ending::Lost), Some(10)));
    outcome(&practice);
    assert_eq!(last_critique(&practice, Goal::Attack).fault, Some(Fault::Fatal));
    practice.rewind(10).unwrap();
    assert!(!practice.has_ended());
}

#[test]
fn the_fewest_presses_use_the_walls_and_the_half_turn() {
    let (field, game) = (Field::default(), Game::new(Rules::new(Mode::Modern), Seed(1)));
    let fewest = |piece, rotation| -> Vec<u32> {
        let turned = placements(&field, piece, Ruleset::Guideline)
            .into_iter()
            .filter(|(placement, _)| placement.rotation == rotation);
        turned
            .map(|(placement, _)| fewest_press_count(game.state(), placement, Spin::None).unwrap())
            .collect()
    };
    assert_eq!(fewest(Piece::O, 0), [1, 2, 2, 1, 0, 1, 2, 2, 1]);
    assert_eq!(fewest(Piece::T, 0), [1, 2, 1, 0, 1, 2, 2, 1]);
    assert_eq!(fewest(Piece::T, 2), [2, 3, 2, 1, 2, 3, 3, 2]);
    assert_eq!(fewest(Piece::I, 1), [2, 2, 2, 2, 1, 1, 2, 2, 2, 2]);
}

#[test]
fn rates_count_time_attack_and_presses_beyond_the_fewest() {
    let mut practice = modern(SLOT);
    wait(&mut practice, 1500);
    tap(&mut practice, &[Clockwise, SoftDrop, Clockwise, HardDrop]);
    wait(&mut practice, 500);
    tap(&mut practice, &[Right, Right, Right, Right, HardDrop]);
    let rates = practice.view().rates.unwrap();
    assert_eq!(
        (rates.seconds, rates.pieces_per_second, rates.attack_per_minute, rates.wasted_keys),
        (2.0, 1.0, 120.0, 3)
    );
    assert_eq!("2000,2,4,3".parse().ok(), Some(practice.effort()));
}

/// Presses the keys of the move that `greedy` would make.
fn follow_greedy(practice: &mut Practice) {
    let mut session = Session::open(&practice.timeline().record(0)).unwrap();
    session.trace(None).unwrap();
    session.advance(practice.timeline().pieces() + 1, &mut || false);
    let effect = session.report().moves.unwrap().remove(0).effect.unwrap();
    tap(practice, &[Hold][..effect.hold.into()]);
    for key in effect.inputs {
        tap(practice, &[[Clockwise, Anticlockwise, Left, Right, SoftDrop][key as usize]]);
    }
    practice.tick(250.0);
    tap(practice, &[HardDrop]);
}

fn with_keys(settings: &str) -> Practice {
    let handling = Handling::parse(&pairs("level=0")).unwrap();
    Practice::open(&record(&format!("agent=greedy&{settings}")), handling).unwrap()
}

#[test]
fn a_sprint_ends_at_forty_lines_and_is_a_best_only_without_help() {
    let mut practice = with_keys("mode=modern");
    practice.make_sprint();
    while !practice.has_ended() {
        assert_eq!(practice.attempt().unwrap().value, None);
        follow_greedy(&mut practice);
    }
    practice.tick(100.0);
    let view = practice.view();
    let pieces = view.game.state.pieces;
    assert!(view.lines_left == Some(0) && (40..44).contains(&view.game.state.lines));
    assert_eq!(view.attempt.unwrap().value, Some(pieces as f64 / 4.0));

    practice.rewind(pieces - 1).unwrap();
    follow_greedy(&mut practice);
    assert!(practice.has_ended() && practice.attempt().unwrap().value.is_none());
    assert!(!modern(SLOT).attempt().unwrap().is_unaided && modern("preview=2").attempt().is_none());
}

#[test]
fn a_cheese_race_goes_to_the_fewer_pieces() {
    let race_against = |rival: &str, idle_pieces| {
        let mut person = with_keys("mode=cheese&garbage=4&seed=2");
        let mut race = Race::begin(&person);
        while let Some(turn) = race.turn_record() {
            race.choose(choice(&turn, rival).unwrap());
        }
        assert_eq!(race.result(&person), None);
        (0..idle_pieces).for_each(|_| tap(&mut person, &[HardDrop]));
        while !person.has_ended() {
            follow_greedy(&mut person);
        }
        race.result(&person).unwrap()
    };
    assert_eq!(race_against("greedy", 0), RaceResult::Tie);
    assert_eq!(race_against("greedy", 6), RaceResult::RivalFinished);
    assert_eq!(race_against("random", 0), RaceResult::RivalToppedOut);
}

#[test]
fn a_key_that_is_still_down_turns_or_holds_the_next_piece_only_if_the_settings_say_so() {
    let second_move = |handling: &str, keys: &[stacklab::practice::Action]| {
        let handling = Handling::parse(&pairs(handling)).unwrap();
        let mut practice = Practice::open(&record("mode=modern&opening=OOTJ"), handling).unwrap();
        keys.iter().for_each(|&key| practice.key(key, true));
        tap(&mut practice, &[HardDrop, HardDrop]);
        let (play, _) = practice.timeline().record(9).moves.0[1];
        (play.placement.piece, play.placement.rotation, play.hold)
    };
    assert_eq!(second_move("", &[Hold, Clockwise]), (Piece::T, 0, false));
    assert_eq!(second_move("initial_rotation=on", &[Hold, Flip]), (Piece::T, 2, false));
    assert_eq!(second_move("initial_hold=on", &[Hold, Clockwise]), (Piece::O, 0, true));
}

#[test]
fn the_review_names_the_moves_that_wasted_keys_and_the_keys_that_would_have_done() {
    let mut practice = modern("opening=OTI");
    tap(&mut practice, &[Left, HardDrop, Right, Right, Left, HardDrop, HardDrop]);
    assert_eq!(practice.wasted_keys().text_from(0), "2:2");
    let turns = practice.own_turns(Goal::Score);
    assert_eq!(turns.iter().map(|turn| turn.wasted_keys).collect::<Vec<_>>(), [0, 2, 0]);
    let review = Coach::new(&turns[1]).unwrap().advance(&mut || false).unwrap().critique.unwrap();
    assert_eq!(review.fewest_presses, Some(vec![Press::Tap(Key::Right)]));

    assert_refused(practice.set_wasted_keys("4:1"), &["not among the game's moves"]);
    assert_refused(practice.set_wasted_keys("2"), &["such as 3:2"]);
    practice.rewind(1).unwrap();
    assert_eq!(practice.wasted_keys().text_from(0), "");
}
