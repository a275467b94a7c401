use proptest::prelude::*;
use stacklab::{
    Seed,
    game::Ending,
    record::{MAX_MOVES, Record, Timeline, borrowed},
    session::{HISTORY, RUN_AHEAD, Session},
};

use crate::support::{assert_refused, pairs};

fn record(settings: &str) -> stacklab::Result<Record> {
    Record::parse(&pairs(settings))
}

fn open(settings: &str) -> stacklab::Result<Session> {
    Session::open(&record(settings)?)
}

fn play(session: &mut Session, target: u64) {
    session.advance(target, &mut || false);
}

/// What someone else gets from a link to this record.
fn through_a_link(record: &Record) -> Record {
    Record::parse(&borrowed(&record.settings())).unwrap()
}

#[test]
fn a_stream_can_start_after_any_number_of_draws() {
    let mut stream = Seed(u64::MAX).stream();
    for draws in 0..=100_000 {
        if draws < 300 || draws == 100_000 {
            assert_eq!(Seed(u64::MAX).stream_after(draws), stream, "{draws}");
        }
        stream.unit();
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(11), ..ProptestConfig::default() })]

    #[test]
    fn a_link_gives_the_game_after_any_changes_of_agent_and_rewinds(
        seed: u64,
        randomizer in prop::sample::select(&["uniform", "bag", "nes", "sz"][..]),
        preview in 0..=5u8,
        start in prop::sample::select(&[
            "", "hold=on", "held=T&opening=IIOS", "board=XX.X..XXXX&opening=ZZZZZZZZZZZZZZZZZZZZ",
            "hold=on&queue=IOTSZJLIOTSZJLIOTSZJL", "held=L&queue=IOTSZJLIOT", "clearing=off&rows=10",
        ][..]),
        steps in prop::collection::vec((0..3usize, 0..15u64, 0..8u64), 1..5),
    ) {
        let mut session = open(&format!("agent=greedy&seed={seed}&randomizer={randomizer}&preview={preview}&{start}"))?;
        for (agent, forward, back) in steps {
            let target = session.report().pieces + forward;
            play(&mut session, target);
            session.set_agent(&["greedy:weights=lee", "random", "uct:simulations=2"][agent].parse()?).unwrap();
            session.rewind(session.report().pieces.saturating_sub(back))?;
        }
        let mut linked = Session::open(&through_a_link(&session.record()))?;
        let target = session.report().pieces + 25;
        play(&mut session, target);
        play(&mut linked, target);
        let (shown, seen) = (session.view(None)?, linked.view(None)?);
        prop_assert_eq!((shown.game.state, shown.game.snapshot), (seen.game.state, seen.game.snapshot));
    }

    #[test]
    fn a_damaged_snapshot_or_list_of_moves_is_refused_or_played(
        from in "(pieces=[0-9]{1,17}|queue=[IOT]{0,9}|held=[IOx]|swapped|seen=[IOTSZJL]{0,8}|board=[X.]{10}|,){0,9}",
        moves in "(h?[IOTx][0-9]{2,5}){0,4}",
    ) {
        if let Ok(mut session) = open(&format!("agent=greedy&hold=on&preview=2&from=lines=1,{from}&moves={moves}")) {
            let pieces = session.report().pieces;
            play(&mut session, pieces + 3);
            prop_assert!(session.report().over || session.report().pieces == pieces + 3);
        }
    }
}

#[test]
fn a_link_stays_short_and_needs_no_replay() {
    let mut session = open("agent=greedy:weights=dt20&seed=5&randomizer=bag").unwrap();
    play(&mut session, 200_000);
    session.set_agent(&"network".parse().unwrap()).unwrap();
    let link = through_a_link(&session.record());
    assert!(link.from.as_ref().unwrap().to_string().len() < 200);
    let mut linked = Session::open(&link).unwrap();
    assert_eq!(linked.report(), session.report());
    play(&mut session, 200_050);
    play(&mut linked, 200_050);
    assert_eq!(linked.report(), session.report());
    assert_eq!(open("from=pieces=1e15").unwrap().report().pieces, 1_000_000_000_000_000);
}

#[test]
fn a_lost_game_is_lost_in_its_link_too() {
    let mut session = open("agent=random&rows=6").unwrap();
    play(&mut session, 999);
    let from = session.view(None).unwrap().game.snapshot.unwrap();
    let linked = open(&format!("agent=random&rows=6&from={from}")).unwrap();
    assert!(linked.report().over);
    assert_eq!(linked.report(), session.report());
}

#[test]
fn running_ahead_costs_the_turn_on_show_none_of_its_history() {
    let mut session = open("agent=greedy").unwrap();
    play(&mut session, 3000);
    let earliest = session.view(None).unwrap().game.earliest;
    assert_eq!(earliest, 3000 - HISTORY as u64);
    play(&mut session, 3000 + RUN_AHEAD as u64);
    assert_eq!(session.view(Some(earliest)).unwrap().game.state.pieces, earliest);
}

#[test]
fn moves_by_hand_are_played_again_and_checked() {
    let tuck = "rows=4&board=XX......../..........&hold=on&queue=OIOO";
    let timeline = |moves: &str| Timeline::open(&record(&format!("{tuck}&moves={moves}"))?, 10);
    let played = timeline("hI000O002").unwrap();
    assert_eq!(played.now().grid.lines(), ["OO........", "OO........", "##........", "IIII......"]);
    assert_eq!(played.record(9).moves.to_string(), "hI000O002");
    assert_eq!(played.record(1).moves.to_string(), "O002");
    assert_eq!(Timeline::open(&through_a_link(&played.record(1)), 10).unwrap().now().game, played.now().game);

    let lost = timeline("hI000O002O004").unwrap();
    assert_eq!((lost.ending(), lost.pieces()), (Some(Ending::Lost), 2));
    assert_eq!(lost.record(0).moves.to_string(), "O004");
    for (moves, cause) in
        [("I000", "move 1"), ("O000", "move 1"), ("O053", "move 1"), ("O090", "move 1"), ("O0", "not a move")]
    {
        assert_refused(timeline(moves), &[cause]);
    }
    assert_refused(timeline(&"O000".repeat(MAX_MOVES + 1)), &["at most"]);
}

#[test]
fn the_order_of_settings_does_not_matter_and_what_gives_way_is_named() {
    for (one, other) in [("opening=T", "queue=SZ"), ("clearing=on", "no-clear=on")] {
        let (forward, backward) =
            (record(&format!("{one}&{other}")).unwrap(), record(&format!("{other}&{one}")).unwrap());
        assert_eq!(forward.settings(), record(other).unwrap().settings());
        assert_eq!(forward.settings(), backward.settings());
        assert!(forward.warnings[0].to_string().contains("has no effect"));
    }
}

#[test]
fn ordinary_settings_bring_no_warning() {
    for settings in ["", "board=", "board=XX.X..XXXX&opening=T&mode=Research"] {
        assert_eq!(record(settings).unwrap().warnings, [""; 0], "{settings}");
    }
}

#[test]
fn a_fumen_is_a_board_with_its_pieces() {
    let start = record("board=XX.X..XXXX&held=L&opening=TSZ").unwrap();
    let fumen = stacklab::formats::write_fumen(&start.setup.start).unwrap();
    assert_eq!(Record::parse(&[("board", &fumen)]).unwrap().settings(), start.settings());
    let own_pieces = Record::parse(&[("board", &fumen), ("queue", "I")]).unwrap();
    assert_eq!(own_pieces.settings(), record("board=XX.X..XXXX&held=L&queue=I").unwrap().settings());
}

#[test]
fn at_most_sixteen_rows_rise_after_one_lock() {
    let mut session = open("mode=cheese&agent=greedy&from=pending=8,undealt=50").unwrap();
    play(&mut session, 1);
    let now = session.timeline().now();
    let stack = now.game.stack().unwrap();
    assert_eq!((stack.pending, stack.cheese.rows), (0, 8));
    assert_eq!(stacklab::game::modern::Field::from(&now.grid), stack.field);
}

#[test]
fn a_races_garbage_may_be_painted_but_must_be_on_the_board() {
    let race = |from| open(&format!("mode=cheese&agent=greedy&from={from}"));
    // Sabotage can give a garbage row a second hole, and its snapshot must still open.
    let painted = race("cheese=2,undealt=5,board=XXXXXX..../XXXX.XXXXX").unwrap();
    assert_eq!(painted.report().tally.unwrap().garbage_left, Some(7));
    for from in
        ["cheese=3,board=XXXXXX..../XXXX.XXXXX", "cheese=1,undealt=101,board=XXXXXXXXX.", "cheese=256"]
    {
        assert_refused(race(from), &["from", "more garbage than its board"]);
    }
}

#[test]
fn a_snapshot_from_before_the_first_move_stays_in_the_record() {
    let session = open("agent=greedy&from=queue=T,board=XXXX.XXXXX").unwrap();
    let linked = Session::open(&through_a_link(&session.record())).unwrap();
    assert_eq!(linked.view(None), session.view(None));
}

#[test]
fn a_snapshot_that_names_its_game_is_left_out_of_any_other() {
    let mut from = "pieces=3,lines=1,score=100,queue=T,board=........LL".to_owned();
    record("seed=42&rows=8").unwrap().game_id().add_to(&mut from);
    assert!(from.ends_with(",game=3710958529"), "links hold {from}");
    let with_snapshot = |game| record(&format!("{game}&from={from}&moves=T030")).unwrap();
    for same in ["seed=42&rows=8", "rows=8&seed=042&hold=off&agent=greedy"] {
        let record = with_snapshot(same);
        assert_eq!((record.from.unwrap().totals.pieces, record.warnings.len()), (3, 0), "{same}");
    }
    for other in [
        "seed=43&rows=8",
        "seed=42&rows=9",
        "seed=42&rows=8&randomizer=bag",
        "seed=42&rows=8&opening=T",
        "seed=42&rows=8&board=X.........",
    ] {
        let changed = with_snapshot(other);
        assert_eq!(changed.settings(), record(other).unwrap().settings());
        assert!(changed.warnings[0].to_string().contains("starts at its first piece"), "{other}");
    }
}
