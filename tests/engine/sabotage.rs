//! Sabotage, its rations and its par, and the dealer of the worst pieces.

use proptest::prelude::*;
use stacklab::{
    eval::worst::worst_piece,
    game::{Piece, Trouble},
    record::{Record, Sabotage, borrowed},
    session::{ParRun, Session},
};

use crate::support::assert_refused;

fn record(settings: &str) -> stacklab::Result<Record> {
    Record::parse(&settings.split('&').filter_map(|pair| pair.split_once('=')).collect::<Vec<_>>())
}

fn open(settings: &str) -> Session {
    Session::open(&record(settings).unwrap()).unwrap()
}

fn play_to(mut session: Session, pieces: u64) -> Session {
    session.advance(pieces, &mut || false);
    session
}

/// The session that a link to this one opens.
fn reopened(record: &Record) -> Session {
    Session::open(&Record::parse(&borrowed(&record.settings())).unwrap()).unwrap()
}

fn board(session: &Session) -> Vec<String> {
    session.report().board.lines()
}

#[test]
fn a_dealt_piece_is_the_next_in_hand_and_the_others_stay() {
    for rules in ["preview=0", "preview=3", "mode=modern&hold=off"] {
        let pieces = |session: &mut Session| {
            let in_hand = |pieces| {
                session.advance(pieces, &mut || false);
                session.game().state().hand.piece
            };
            (0..8).map(in_hand).collect::<Vec<_>>()
        };
        let mut expected = pieces(&mut open(&format!("agent=greedy&seed=3&{rules}")));
        let other = if expected[3] == Piece::S { Piece::Z } else { Piece::S };
        expected[3] = other;
        assert_eq!(pieces(&mut open(&format!("agent=greedy&seed=3&{rules}&sabotage=2{other}"))), expected);
    }
}

#[test]
fn garbage_lifts_the_stack_and_too_much_loses() {
    for mode in ["research", "modern"] {
        let lifted = board(&open(&format!("mode={mode}&board=TTT.......&sabotage=0g3")));
        assert_eq!((lifted.len(), lifted[0].as_str()), (4, "TTT......."));
        assert!(lifted[1..].iter().all(|row| row.matches('#').count() == 9), "{lifted:?}");
        let buried = play_to(open(&format!("mode={mode}&agent=greedy&sabotage=2g24.2g24")), 10).report();
        assert_eq!((buried.pieces, buried.over), (2, true));
    }
    let left = |settings| open(settings).report().tally.unwrap().garbage_left;
    assert_eq!(left("mode=cheese&garbage=18&sabotage=0g2"), Some(20));
}

#[test]
fn a_cell_is_filled_or_emptied_and_a_full_row_goes_without_credit() {
    assert_eq!(board(&open("board=XX........&sabotage=0c00.0c91")), [".........#", ".#........"]);
    let completed = open("board=X........./XXXXXXXXX.&sabotage=0c90");
    assert_eq!((board(&completed), completed.report().lines), (vec!["#.........".to_owned()], 0));
    assert_eq!(board(&open("clearing=off&board=XXXXXXXXX.&sabotage=0c90")), ["##########"]);
}

#[test]
fn bad_changes_are_refused_with_the_cause() {
    for (text, cause) in [
        ("3Q", "\"3Q\" is not a change"),
        ("S", "is not a change"),
        ("3c4", "is not a change"),
        ("3g0", "1 to 24 rows"),
        ("3g256", "1 to 24 rows"),
        ("3c420", "y from 0 to 19"),
        ("7S.3S", "turn 3 must come before turn 7"),
        (&"1S.".repeat(5001), "at most 5000"),
    ] {
        assert_refused(record(&format!("sabotage={text}")), &["sabotage", cause]);
    }
    assert_eq!(" 3s. 7G2.12C40.".parse::<Sabotage>().unwrap().to_string(), "3S.7g2.12c40");
    let mut ended = play_to(open("agent=greedy&queue=OO"), 1);
    assert_refused(ended.sabotage(1, Trouble::Deal(Piece::S)), &["no next piece"]);
    ended.advance(2, &mut || false);
    assert_refused(ended.sabotage(2, Trouble::Garbage(1)), &["has ended"]);
}

#[test]
fn a_change_at_an_earlier_turn_replaces_the_later_ones() {
    let mut session = play_to(open("agent=greedy&sabotage=2g1.6g1.9S"), 8);
    session.sabotage(4, Trouble::Toggle([0, 9])).unwrap();
    assert_eq!((session.report().pieces, session.record().sabotage.to_string().as_str()), (4, "2g1.4c09"));
}

fn any_trouble() -> impl Strategy<Value = Trouble> {
    prop_oneof![
        prop::sample::select(&Piece::ALL).prop_map(Trouble::Deal),
        (1..3u8).prop_map(Trouble::Garbage),
        (0..10u8, 0..10u8).prop_map(|(x, y)| Trouble::Toggle([x, y])),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(21), cases: 150, ..ProptestConfig::default() })]

    #[test]
    fn every_record_of_a_sabotaged_game_repeats_it(
        rules in prop::sample::select(&[
            "rows=12", "hold=on", "preview=2&hold=on&randomizer=bag", "randomizer=worst", "mode=modern&pressure=0.3",
            "mode=modern&preview=0", "mode=cheese&garbage=12",
        ]),
        seed in 0..1000u64,
        changes in prop::collection::vec((0..3u64, 0..3u64, any_trouble()), 1..10),
    ) {
        let mut live = open(&format!("agent=greedy&seed={seed}&{rules}"));
        let mut pieces = 0;
        for (wait, ahead, trouble) in changes {
            // The page's worker is often ahead of the turn on show.
            live.advance(pieces + wait + ahead, &mut || false);
            pieces = live.report().pieces.min(pieces + wait);
            if live.sabotage(pieces, trouble).is_err() {
                prop_assert!(live.timeline().ending().is_some());
            }
        }
        let live = play_to(live, 30);
        let whole = live.record();
        prop_assert_eq!(play_to(reopened(&whole), 30).report(), live.report());
        // At the cap the game has yet to find out whether its piece has room, but one that opens there knows.
        for turn in 0..=live.report().pieces.min(29) {
            let mut later = whole.clone();
            later.from = live.timeline().turn_state(turn).unwrap().snapshot();
            prop_assert_eq!(play_to(reopened(&later), 30).report(), live.report(), "{}", turn);
        }
    }
}

#[test]
fn each_tool_runs_out_and_comes_back() {
    for (tool, trouble) in
        [Trouble::Deal(Piece::S), Trouble::Garbage(1), Trouble::Toggle([0, 0])].into_iter().enumerate()
    {
        let mut session = open("agent=greedy");
        let stock = session.view(None).unwrap().attempt.stocks.unwrap()[tool];
        let uses_at = |session: &mut Session, pieces| {
            session.advance(pieces, &mut || false);
            (0..20).filter(|_| session.sabotage_on_rations(pieces, trouble).unwrap()).count() as u64
        };
        let wait = stock.pieces_per_use;
        assert_eq!([0, wait - 1, wait].map(|pieces| uses_at(&mut session, pieces)), [stock.most, 0, 1]);
        assert!(session.view(None).unwrap().attempt.is_fair);
        session.sabotage(wait, trouble).unwrap();
        assert!(!session.view(None).unwrap().attempt.is_fair);
    }
}

#[test]
fn rationed_paint_comes_down_to_the_stack() {
    let mut session = open("board=X........./X.........");
    assert!(session.sabotage_on_rations(0, Trouble::Toggle([4, 19])).unwrap());
    assert_eq!(board(&session), ["#...#.....", "#........."]);
    assert!(session.view(None).unwrap().attempt.is_fair);
    assert!(!open("sabotage=0c419").view(None).unwrap().attempt.is_fair);
}

#[test]
fn an_attempt_counts_from_its_first_change_and_for_one_agent() {
    let mut session = play_to(open("agent=greedy&rows=8&sabotage=5g3"), 7);
    let attempt = session.view(None).unwrap().attempt;
    assert_eq!((attempt.pieces, attempt.is_fair), (Some(2), true));
    session.set_agent(&"random".parse().unwrap()).unwrap();
    assert!(!session.view(None).unwrap().attempt.is_fair);
}

fn par_of(settings: &str) -> ParRun {
    let mut run = ParRun::start(&record(settings).unwrap()).unwrap();
    while !run.advance(&mut || true).unwrap() {}
    run
}

#[test]
fn par_is_a_fair_attempt_that_its_record_repeats() {
    for settings in ["agent=greedy&seed=2", "agent=beam:width=4&mode=modern&seed=2"] {
        let run = par_of(settings);
        let attempt = run.session().view(None).unwrap().attempt;
        assert!(attempt.is_fair && attempt.pieces.is_some() && attempt.pieces == run.par(), "{attempt:?}");
        assert_eq!(play_to(reopened(&run.session().record()), u64::MAX).report(), run.session().report());
    }
}

#[test]
fn hammering_any_one_tool_loses_to_par() {
    const CAP: u64 = 300;
    for seed in 1..=3 {
        let settings = format!("agent=greedy:weights=dt20&seed={seed}");
        let par = par_of(&settings).par().unwrap();
        for trouble in [Trouble::Deal(Piece::S), Trouble::Garbage(1), Trouble::Toggle([4, 0])] {
            let mut session = open(&settings);
            for pieces in 0..CAP {
                while session.timeline().ending().is_none()
                    && session.sabotage_on_rations(pieces, trouble).unwrap()
                {}
                session.advance(pieces + 1, &mut || false);
            }
            assert!(session.report().pieces > par, "{trouble:?} on seed {seed} beat a par of {par}");
        }
    }
}

#[test]
fn the_worst_dealer_gives_the_worst_piece_in_every_solo_mode() {
    for mode in ["research", "modern", "cheese"] {
        let mut session = open(&format!("agent=greedy&randomizer=worst&hold=off&mode={mode}"));
        while session.timeline().ending().is_none() {
            let turn = *session.game().state();
            assert_eq!((turn.hand.piece, turn.hand.preview.len()), (worst_piece(&turn), 0), "{mode}");
            assert!(turn.number < 500, "{mode}");
            session.advance(turn.number + 1, &mut || false);
        }
    }
    assert!(
        record("randomizer=worst&preview=2").unwrap().warnings[0]
            .to_string()
            .contains("preview has no effect")
    );
}
