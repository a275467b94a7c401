use stacklab::{
    game::{Goal, Grid, Move, Piece, Turn},
    practice::{
        Action, Action::*, Handling, Practice, RACE_LINES, Race, RaceResult, TurnRecord, coach::AgentFeedback,
    },
    record::{Record, Timeline, borrowed},
    session::Session,
};

use crate::support::{assert_refused, pairs, setup};

fn practice(settings: &str, handling: &str) -> Practice {
    Practice::open(&setup(settings).into(), Handling::parse(&pairs(handling)).unwrap()).unwrap()
}

pub fn tap(practice: &mut Practice, actions: &[Action]) {
    for &action in actions {
        practice.press(action);
        practice.release(action);
    }
}

pub fn wait(practice: &mut Practice, milliseconds: u32) {
    (0..milliseconds / 10).for_each(|_| practice.tick(10.0));
}

fn corner(practice: &Practice) -> [u8; 2] {
    practice.view().cells.unwrap()[0]
}

fn advise(question: &TurnRecord, agent: &str) -> AgentFeedback {
    let mut inspection = question.inspect(&agent.parse().unwrap()).unwrap();
    inspection.advance(u64::MAX, &mut || false);
    AgentFeedback::new(question, &inspection.explanation()).unwrap().unwrap()
}

fn last_move(practice: &Practice) -> TurnRecord {
    practice.own_turns(Goal::Survive).pop().unwrap()
}

fn reopened(turn: &TurnRecord) -> Turn {
    *turn.inspect(&"random".parse().unwrap()).unwrap().turn()
}

/// The legal move with this index, if there is one.
pub fn nth_move(game: &Timeline, index: usize) -> Option<Move> {
    Some(game.turn()?.moves().get(index)?.0)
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
    assert_eq!((practice.game().totals().lines, practice.view().level), (12, 4));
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
    assert_eq!((corner(&instant), instant.game().totals().pieces), ([8, 0], 0));
}

#[test]
fn key_repeat_takes_fractions_of_a_millisecond() {
    let mut held = practice("opening=O", "level=0&delay=16.7&interval=16.7&soft_drop=0.5");
    held.press(Left);
    let columns = [16.6, 0.2, 16.5, 0.2].map(|milliseconds| {
        held.tick(milliseconds);
        corner(&held)[0]
    });
    assert_eq!(columns, [3, 2, 2, 1]);
    held.press(SoftDrop);
    held.tick(2.0);
    assert_eq!(corner(&held)[1], 15);
}

#[test]
fn an_agents_moves_are_not_reviewed_even_after_the_game_is_taken_up_again() {
    let own = |game: &Practice| Vec::from_iter(game.own_turns(Goal::Score).iter().map(|turn| turn.number));
    let mut game = practice("seed=3", "level=0");
    for is_agents in [false, true, true, true, false, true] {
        if is_agents { game.play_for(nth_move(game.timeline(), 0)) } else { tap(&mut game, &[HardDrop]) }
    }
    let text = game.agent_moves().text_from(0);
    assert_eq!((own(&game), &*text, &*game.agent_moves().text_from(2)), (vec![0, 4], "2-4,6", "3-4,6"));

    let mut again = open(&game.timeline().record(99));
    for bad in ["0", "4-2", "two", "7", "1-99999999999"] {
        assert_refused(again.set_agent_moves(bad), &[bad]);
    }
    again.set_agent_moves(&text).unwrap();
    assert_eq!(own(&again), [0, 4]);
    again.rewind(3).unwrap();
    tap(&mut again, &[HardDrop]);
    assert_eq!(own(&again), [0, 3]);

    // The move that loses a research game is never placed, but it is the agent's too.
    let mut lost = practice("rows=4&opening=OOOOOOOOOOO&clearing=off", "level=0");
    while !lost.has_ended() {
        lost.play_for(nth_move(lost.timeline(), 0));
    }
    let mut again = open(&lost.timeline().record(99));
    again.set_agent_moves(&lost.agent_moves().text_from(0)).unwrap();
    assert!(again.timeline().losing_move().is_some() && own(&again).is_empty());
}

#[test]
fn a_piece_locks_after_half_a_second_and_moves_delay_that_fifteen_times() {
    let locks_after = |moves: usize| {
        let mut practice = practice("opening=O", "level=1");
        tap(&mut practice, &[SoftDrop; 20]);
        let mut waited = 0;
        while practice.game().totals().pieces == 0 {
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
    assert_eq!(practice.view().game.state.board.lines(), ["....OO....", "....OO...."]);
    assert_eq!(corner(&practice), [2, 20]);
}

#[test]
fn undoing_to_the_start_restores_hold_queue_and_generator() {
    let mut practice = practice("hold=on&preview=3&randomizer=bag&seed=5", "level=0");
    let (game, frame) = (practice.game().clone(), practice.view());
    tap(&mut practice, &[Hold, HardDrop, HardDrop, HardDrop]);
    (0..3).rev().for_each(|pieces| practice.rewind(pieces).unwrap());
    assert!(
        *practice.game() == game && practice.view() == frame && practice.own_turns(Goal::Survive).is_empty()
    );
}

#[test]
fn locking_above_the_top_ends_the_game_until_it_is_undone() {
    let mut practice = practice("rows=4&opening=OOO", "level=0");
    tap(&mut practice, &[HardDrop; 5]);
    assert_eq!(
        (practice.view().cells, practice.game().totals().pieces, practice.turn_record(Goal::Survive)),
        (None, 2, None)
    );
    practice.rewind(2).unwrap();
    assert!(practice.view().cells.is_some());
}

#[test]
fn the_coach_ranks_a_move_and_prices_a_mistake() {
    let judge = |actions: &[Action]| {
        let mut practice = practice("rows=10&board=########../########..&opening=O", "level=0");
        assert!(
            advise(&practice.turn_record(Goal::Survive).unwrap(), "greedy")
                .reason
                .unwrap()
                .to_string()
                .contains("clears more lines")
        );
        tap(&mut practice, actions);
        advise(&last_move(&practice), "network").judgement.unwrap()
    };
    let (right, wrong) =
        (judge(&[Right, Right, Right, Right, HardDrop]), judge(&[Right, Right, Right, HardDrop]));
    assert_eq!((right.rank, right.moves, right.cost, right.reason), (1, 9, 1.0, None));
    assert!(wrong.rank > 5 && wrong.cost > 2.0, "{wrong:?}");
    assert_eq!(wrong.reason.unwrap(), "The AI's move leaves fewer holes than yours.");
}

#[test]
fn a_tuck_is_judged_by_the_board_that_it_leaves() {
    let mut practice = practice("rows=8&board=###......./.......###&opening=I", "level=0");
    tap(&mut practice, &[&[SoftDrop; 9][..], &[Left, Left, Left, HardDrop]].concat());
    let judgement = advise(&last_move(&practice), "network").judgement.unwrap();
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
        let turn = last_move(&practice);
        let hand = reopened(&turn).hand;
        let pieces: Vec<_> = [hand.piece].into_iter().chain(hand.preview.pieces()).collect();
        (Piece::letters(&pieces), turn.played.unwrap().starts_with('h'))
    };
    assert_eq!(question("hold=on&preview=1&opening=TSZI"), ("TS".into(), true));
    assert_eq!(question("hold=on&preview=0&opening=TSZI"), ("S".into(), false));
}

pub fn open(record: &Record) -> Practice {
    let record = Record::parse(&borrowed(&record.settings())).unwrap();
    Practice::open(&record, Handling::parse(&[]).unwrap()).unwrap()
}

fn watched(settings: &str, pieces: u64) -> Session {
    let mut session = crate::support::session(settings);
    session.advance(pieces, &mut || false);
    session
}

pub fn choice(turn: &TurnRecord, agent: &str) -> Option<Move> {
    let mut inspection = turn.inspect(&agent.parse().unwrap()).unwrap();
    inspection.advance(u64::MAX, &mut || false);
    let explanation = inspection.explanation();
    Some(explanation.candidates[explanation.choice?].play)
}

#[test]
fn the_losing_move_is_judged() {
    let last_judgement = |board: &str| {
        let mut practice = practice(&format!("rows=4&opening=O&board={}", board.repeat(3)), "level=0");
        tap(&mut practice, &[HardDrop]);
        assert_eq!(practice.view().last_move, Some(0));
        advise(&last_move(&practice), "network").judgement.unwrap()
    };
    let needless = last_judgement("..########/");
    assert_eq!((needless.rank, needless.moves, needless.cost, needless.tuck), (2, 2, f32::INFINITY, false));
    let forced = last_judgement(".#########/");
    assert_eq!((forced.rank, forced.cost, forced.best), (1, 1.0, None));
}

#[test]
fn undo_takes_back_a_hold_a_loss_or_else_a_piece() {
    let target = |settings: &str, actions: &[Action]| {
        let mut practice = practice(settings, "level=0");
        tap(&mut practice, actions);
        practice.undo_target()
    };
    assert_eq!(target("hold=on", &[Left]), None);
    assert_eq!(target("hold=on", &[HardDrop, HardDrop]), Some(1));
    assert_eq!(target("hold=on", &[HardDrop, HardDrop, Hold]), Some(2));
    assert_eq!(target("rows=4&opening=OOO", &[HardDrop; 3]), Some(2));
    assert_eq!(target("queue=OO", &[HardDrop; 2]), Some(1));
}

#[test]
fn a_record_gives_the_game_by_hand_again() {
    for settings in
        ["preview=0", "preview=3&randomizer=bag", "preview=1&queue=TSZIO", "held=I&randomizer=nes"]
    {
        let mut practice = practice(&format!("rows=8&hold=on&{settings}"), "level=1");
        for turn in 0..12 {
            tap(&mut practice, &[[Hold, Left, Clockwise][turn % 3], HardDrop]);
            assert_eq!(open(&practice.timeline().record(99)).view(), practice.view(), "{settings}");
            let short = open(&practice.timeline().record(1));
            assert_eq!(short.game().snapshot(Grid::default()), practice.game().snapshot(Grid::default()));
        }
        assert!(practice.timeline().ending().is_some());
    }
}

#[test]
fn a_loss_by_the_stand_in_is_in_the_record() {
    let mut practice = practice(&format!("rows=4&opening=O&board={}", ".#########/".repeat(3)), "level=0");
    practice.play_for(None);
    assert!(open(&practice.timeline().record(9)).view().game.state.over);
}

#[test]
fn a_game_that_is_taken_over_keeps_its_totals_and_pieces_and_starts_at_the_first_level() {
    let mut session = watched("agent=greedy&hold=on&randomizer=bag&preview=2", 90);
    let mut practice = open(&session.timeline().record(0));
    assert_eq!((practice.view().origin, practice.view().level, practice.undo_target()), (90, 1, None));
    for pieces in 91..100 {
        practice.play_for(choice(&practice.turn_record(Goal::Survive).unwrap(), "greedy"));
        session.advance(pieces, &mut || false);
        assert_eq!(practice.game(), session.game());
    }
}

#[test]
fn the_coach_knows_what_is_left_in_the_bag() {
    for settings in ["randomizer=bag&opening=TIO&preview=1", "randomizer=bag&held=T", "randomizer=nes"] {
        let mut practice = practice(&format!("hold=on&{settings}"), "level=0");
        for _ in 0..9 {
            let told = reopened(&practice.turn_record(Goal::Survive).unwrap());
            assert_eq!(told.hand.forecast.odds(), practice.game().state().hand.forecast.odds(), "{settings}");
            tap(&mut practice, &[Hold, HardDrop]);
        }
    }
}

/// Gives the rival time for some pieces, at ten a second.
fn run(race: &mut Race, person: &Practice, agent: &str, pieces: usize) {
    for _ in 0..pieces {
        if let Some(turn) = race.turn_record() {
            race.choose(choice(&turn, agent).unwrap());
        }
        race.tick(100.0, 10.0, person);
    }
}

#[test]
fn the_rival_starts_where_the_person_is_and_plays_the_agents_own_game() {
    let mut session = watched("agent=greedy&hold=on&randomizer=bag", 30);
    let person = open(&session.timeline().record(0));
    let mut race = Race::begin(&person);
    run(&mut race, &person, "greedy", 10);
    race = Race::resume(&person, &race.progress()).unwrap();
    run(&mut race, &person, "greedy", 200);
    let view = race.view(&person);
    session.advance(view.rival.state.pieces, &mut || false);
    assert_eq!(view.rival.state, session.report());
    assert_eq!(view.rival_lines, session.report().lines - person.game().totals().lines);
    assert!((RACE_LINES..RACE_LINES + 4).contains(&view.rival_lines));
    assert_eq!((view.person_lines, view.result), (0, Some(RaceResult::RivalFinished)));
}

#[test]
fn the_rival_keeps_its_pace_and_does_not_make_up_for_slow_thought() {
    let person = practice("seed=1", "level=0");
    let mut race = Race::begin(&person);
    (0..100).for_each(|_| race.tick(100.0, 1.25, &person));
    for _ in 0..20 {
        if let Some(turn) = race.turn_record() {
            race.choose(reopened(&turn).moves()[0].0);
        }
        race.tick(100.0, 1.25, &person);
    }
    assert_eq!(race.view(&person).rival.state.pieces, 3);
}

#[test]
fn a_top_out_decides_a_race_and_only_the_persons_can_be_undone() {
    let mut person = practice("rows=4&opening=OOO", "level=0");
    let mut race = Race::begin(&person);
    tap(&mut person, &[HardDrop; 3]);
    run(&mut race, &person, "random", 5);
    assert_eq!(race.result(&person), Some(RaceResult::PersonToppedOut));
    assert_eq!(race.view(&person).rival.state.pieces, 0);

    person.rewind(2).unwrap();
    race.note_undo(&person);
    assert_eq!(race.result(&person), None);
    run(&mut race, &person, "random", 50);
    tap(&mut person, &[HardDrop]);
    assert_eq!(race.result(&person), Some(RaceResult::RivalToppedOut));
}

#[test]
fn a_win_says_whether_an_agent_helped_and_is_undone_with_its_moves() {
    let mut person = practice("seed=1", "level=0");
    tap(&mut person, &[HardDrop]);
    let mut race = Race::begin(&person);
    while race.result(&person).is_none() {
        race.note_help(&person);
        person.play_for(choice(&person.turn_record(Goal::Survive).unwrap(), "greedy"));
    }
    assert_eq!(race.result(&person), Some(RaceResult::PersonFinished));
    let mut after_undo = |pieces| {
        person.rewind(pieces).unwrap();
        race.note_undo(&person);
        let view = race.view(&person);
        (view.result, view.is_helped, view.rival.state.pieces)
    };
    assert_eq!(after_undo(50), (None, true, 1));
    assert_eq!(after_undo(1), (None, false, 1));
    assert_eq!(after_undo(0), (None, false, 0));
}
