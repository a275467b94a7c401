use stacklab::practice::{Action, Action::*, Advice, Handling, Practice, Question};

use crate::support::{pairs, setup};

fn practice(settings: &str, handling: &str) -> Practice {
    Practice::new(&setup(settings), Handling::parse(&pairs(handling)).unwrap()).unwrap()
}

fn tap(practice: &mut Practice, actions: &[Action]) {
    for &action in actions {
        practice.press(action);
        practice.release(action);
    }
}

fn wait(practice: &mut Practice, milliseconds: u32) {
    (0..milliseconds / 10).for_each(|_| practice.tick(10.0));
}

fn corner(practice: &Practice) -> [u8; 2] {
    practice.frame().cells.unwrap()[0]
}

fn advise(question: &Question, agent: &str) -> Advice {
    let mut inspection = question.put_to(&agent.parse().unwrap()).unwrap();
    inspection.advance(u64::MAX, &mut || false);
    question.advise(&inspection.explanation()).unwrap()
}

#[test]
fn gravity_follows_the_level_and_can_be_off() {
    let row_after = |level: u32, milliseconds| {
        let mut practice = practice("opening=O", &format!("level={level}"));
        wait(&mut practice, milliseconds);
        corner(&practice)[1]
    };
    assert_eq!(
        [row_after(0, 9000), row_after(1, 3050), row_after(5, 3050), row_after(20, 20)],
        [20, 17, 12, 0]
    );

    let mut practice = practice(&format!("opening=III&board={}", "#########./".repeat(12)), "level=3");
    (0..3).for_each(|_| tap(&mut practice, &[Clockwise, Right, Right, Right, Right, HardDrop]));
    assert_eq!((practice.frame().totals.lines, practice.frame().level), (12, 4));
}

#[test]
fn a_held_key_repeats_after_its_delay_and_the_later_key_wins() {
    let mut held = practice("opening=O", "level=0&delay=200&interval=50");
    held.press(Left);
    let columns = [190, 10, 50].map(|milliseconds| {
        wait(&mut held, milliseconds);
        corner(&held)[0]
    });
    assert_eq!(columns, [3, 2, 1]);
    held.press(Right);
    wait(&mut held, 200);
    assert_eq!(corner(&held)[0], 3);

    let mut instant = practice("opening=O", "level=0&delay=100&interval=0");
    instant.press(Right);
    instant.press(SoftDrop);
    wait(&mut instant, 9000);
    assert_eq!((corner(&instant), instant.frame().totals.pieces), ([8, 0], 0));
}

#[test]
fn a_piece_locks_after_half_a_second_and_moves_delay_that_fifteen_times() {
    let locks_after = |moves: usize| {
        let mut practice = practice("opening=O", "level=1");
        tap(&mut practice, &[SoftDrop; 20]);
        let mut waited = 0;
        while practice.frame().totals.pieces == 0 {
            if waited % 100 == 0 && (1..=moves).contains(&(waited / 100)) {
                tap(&mut practice, &[[Left, Right][waited / 100 % 2]]);
            }
            practice.tick(10.0);
            waited += 10;
        }
        waited
    };
    assert_eq!([locks_after(0), locks_after(3), locks_after(15), locks_after(99)], [500, 800, 2000, 2000]);
}

#[test]
fn a_hard_drop_locks_at_the_ghost_whatever_follows_in_the_frame() {
    let mut practice = practice("opening=OT", "level=1");
    tap(&mut practice, &[HardDrop, Left]);
    assert_eq!(practice.frame().board.lines(), ["....OO....", "....OO...."]);
    assert_eq!(corner(&practice), [2, 20]);
}

#[test]
fn undoing_to_the_start_restores_hold_queue_and_generator() {
    let mut practice = practice("hold=on&preview=3&randomizer=bag&seed=5", "level=0");
    let (game, frame) = (practice.game().clone(), practice.frame());
    tap(&mut practice, &[Hold, HardDrop, HardDrop, HardDrop]);
    (0..3).rev().for_each(|pieces| practice.rewind(pieces).unwrap());
    assert!(*practice.game() == game && practice.frame() == frame && practice.take_unjudged().is_empty());
}

#[test]
fn locking_above_the_top_ends_the_game_until_it_is_undone() {
    let mut practice = practice("rows=4&opening=OOO", "level=0");
    tap(&mut practice, &[HardDrop; 5]);
    assert_eq!(
        (practice.frame().piece, practice.frame().totals.pieces, practice.question()),
        (None, 2, None)
    );
    practice.rewind(2).unwrap();
    assert!(practice.frame().piece.is_some());
}

#[test]
fn the_coach_ranks_a_move_and_prices_a_mistake() {
    let judge = |actions: &[Action]| {
        let mut practice = practice("rows=10&board=########../########..&opening=O", "level=0");
        assert!(
            advise(&practice.question().unwrap(), "greedy").reason.unwrap().contains("clears more lines")
        );
        tap(&mut practice, actions);
        advise(&practice.take_unjudged()[0], "network").judgement.unwrap()
    };
    let (right, wrong) =
        (judge(&[Right, Right, Right, Right, HardDrop]), judge(&[Right, Right, Right, HardDrop]));
    assert_eq!((right.rank, right.moves, right.cost, right.reason), (1, 9, 1.0, None));
    assert!(wrong.rank > 5 && wrong.cost > 2.0, "{wrong:?}");
    assert_eq!(wrong.reason.as_deref(), Some("leaves fewer holes"));
}

#[test]
fn a_tuck_is_judged_by_the_board_that_it_leaves() {
    let mut practice = practice("rows=8&board=###......./.......###&opening=I", "level=0");
    tap(&mut practice, &[&[SoftDrop; 9][..], &[Left, Left, Left, HardDrop]].concat());
    let judgement = advise(&practice.take_unjudged()[0], "network").judgement.unwrap();
    assert!(
        judgement.tuck && judgement.rank == 1 && judgement.moves == 18 && judgement.cost < 1.0,
        "{judgement:?}"
    );
}

#[test]
fn the_coach_sees_only_what_the_player_saw() {
    let question = |settings: &str| {
        let mut practice = practice(settings, "level=0");
        tap(&mut practice, &[Hold, HardDrop]);
        let question = practice.take_unjudged().remove(0);
        (question.pieces.iter().map(|piece| piece.letter()).collect::<String>(), question.played.unwrap().0)
    };
    assert_eq!(question("hold=on&preview=1&opening=TSZI"), ("TS".into(), true));
    assert_eq!(question("hold=on&preview=0&opening=TSZI"), ("S".into(), false));
}
