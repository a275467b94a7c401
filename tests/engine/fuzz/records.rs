//! The records of games and matches.

use proptest::{prelude::*, sample::select};
use stacklab::{
    game::Goal,
    practice::{
        Action, Handling, HumanMatch, Practice, Race,
        coach::{AgentFeedback, Coach},
    },
    record::{Record, Setup, Timeline, borrowed},
    session::{PositionSetup, Session},
    versus::{MatchRecord, MoveHistory, Side},
};

use super::{accepted, brief, damaged, fuzz, stack, value};
use crate::{
    practice::nth_move,
    support::{assert_refused, pairs, seeded, setup},
};

#[test]
fn any_accepted_settings_play() {
    let keys = select([&Setup::KEYS[1..], &["rows", "preview", "hold", "randomizer"]].concat());
    let valid =
        select(pairs("rows=4&preview=5&hold=on&randomizer=sz&held=I&queue=SZ&board=#########.&seed=1e19"));
    let setting = prop_oneof![(keys, value()), valid.prop_map(|(key, text)| (key, text.to_owned()))];
    fuzz(prop::collection::vec(setting, 1..4), |settings| {
        let record = Record::parse(&borrowed(&settings));
        let Ok(mut session) = record.and_then(|record| Session::open(&record)) else { return false };
        session.advance(3, &mut brief());
        assert!(session.view(None).is_ok());
        true
    });
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_keys_keep_a_game_legal(
        keys in prop::collection::vec((0..7usize, any::<bool>(), 0.0..200.0), 0..300),
        seed: u8,
    ) {
        use Action::*;
        let setup = setup(&format!("rows={}&hold=on&preview={}&seed={seed}", 4 + seed % 21, seed % 2));
        let mut practice = Practice::open(&setup.clone().into(), Handling::parse(&[("level", "12")]).unwrap()).unwrap();
        for (key, is_down, milliseconds) in keys {
            let action = [Left, Right, SoftDrop, HardDrop, Clockwise, Anticlockwise, Hold][key];
            if is_down { practice.press(action) } else { practice.release(action) }
            practice.tick(milliseconds);
            let state = practice.view().game.state;
            let board = practice.game().state().board();
            prop_assert_eq!(u64::from(board.filled_cells()), 4 * state.pieces - 10 * state.lines);
            prop_assert_eq!(state.board.board(board.rows()), board);
        }
        for question in practice.own_turns(Goal::Survive) {
            let explanation = question.inspect(&"greedy:lookahead=0".parse().unwrap()).unwrap().explanation();
            prop_assert!(AgentFeedback::new(&question, &explanation).unwrap().unwrap().judgement.is_some());
        }
    }
}

/// Of a match with the seed 216479.
const PLAIN_MOVES: &str = "-O020-O000-T050-T070";

fn read_history(moves: &str) -> stacklab::Result<MoveHistory> {
    MoveHistory::read(moves, &mut MatchRecord::parse(&pairs("rival=reader&seed=216479"))?.to_match()?)
}

fn packed_moves() -> String {
    read_history(PLAIN_MOVES).unwrap().to_string()
}

#[test]
fn damaged_packed_moves_are_never_read_as_another_match() {
    let whole = packed_moves();
    fuzz(prop_oneof![3 => damaged(whole.clone()), 1 => "[0-9]\\.[-_A-Za-z0-9]{0,200}"], |text| {
        let history = accepted(read_history(&text)).filter(|history| history.moves().len() > 0);
        assert!(history.is_none() || text.trim() == whole);
        history.is_some()
    });
}

#[test]
fn whatever_a_person_plays_in_a_match_is_packed_and_read_back() {
    use Action::*;
    let keys = prop::collection::vec(0..10usize, 0..400);
    proptest!(seeded(), |(keys in keys, seed: u8)| {
        let record = MatchRecord::parse(&[("rival", "reader"), ("seed", &seed.to_string())]).unwrap();
        let mut human_match = HumanMatch::open(&record, Handling::parse(&pairs("soft_drop=0")).unwrap()).unwrap();
        for key in keys {
            match [Left, Left, Right, Right, SoftDrop, HardDrop, Clockwise, Anticlockwise, Hold].get(key) {
                Some(&action) => human_match.key(action, true),
                None => human_match.key(Flip, true),
            }
        }
        let again = MatchRecord::parse(&borrowed(&human_match.record(None).settings())).unwrap();
        let moves = |game: &Timeline| game.record(usize::MAX).moves;
        prop_assert_eq!(moves(again.to_match().unwrap().side(Side::Second)), moves(human_match.person().timeline()));
    });
}

#[test]
fn any_accepted_match_is_spelled_as_it_was_read() {
    let moves = prop_oneof![damaged(PLAIN_MOVES.into()), damaged(packed_moves())];
    let key = select(vec!["level", "pace", "at", "agent", "rival", "mode", "rows"]);
    fuzz((moves, prop::option::of((key, value()))), |(moves, other)| {
        let mut settings = vec![("rival", "reader"), ("seed", "216479"), ("moves", &moves)];
        settings.extend(other.as_ref().map(|(key, text)| (*key, text.as_str())));
        let Ok(record) = MatchRecord::parse(&settings) else { return false };
        let Ok(state) = record.to_match() else { return false };
        let spelled = record.settings();
        let again: Vec<_> = spelled.iter().map(|(key, text)| (*key, text.as_str())).collect();
        let again = MatchRecord::parse(&again).unwrap();
        assert_eq!(
            (again.settings(), again.to_match().unwrap().view(record.at)),
            (spelled, state.view(record.at))
        );
        true
    });
}

const GAMES: [&str; 7] = [
    "rows=24&hold=on",
    "clearing=off&preview=2",
    "mode=modern",
    "mode=modern&pressure=4&preview=0",
    "mode=modern&randomizer=nes&queue=TI",
    "mode=cheese",
    "mode=cheese&garbage=2&hold=off",
];
const AGENTS: [&str; 4] = ["greedy", "random", "beam:width=2,depth=2", "mcts:iterations=3"];

/// A snapshot whose fields are each well formed, but need not go together.
fn snapshot() -> impl Strategy<Value = String> {
    let keys =
        ["pieces", "lines", "attack", "combo", "b2b", "pending", "pending", "cheese", "undealt", "lost"];
    let count = (select(keys.to_vec()), select(vec!["0", "1", "2", "8", "9", "40", "256", "65535", "9e14"]));
    let field = prop_oneof![
        3 => count.prop_map(|(key, count)| format!("{key}={count}")),
        1 => "queue=[IOT]{0,7}|held=[IT]|swapped=on|seen=[IOTSZJL]{0,8}",
    ];
    (prop::collection::vec(field, 0..5), stack())
        .prop_map(|(fields, board)| [fields, vec![format!("board={board}")]].concat().join(","))
}

#[track_caller]
fn assert_opens_again(game: &Timeline, most_moves: usize) {
    let spelled = game.record(most_moves).settings();
    let record = Record::parse(&borrowed(&spelled)).unwrap();
    assert_eq!(record.settings(), spelled);
    let again = Timeline::open(&record, 1).unwrap();
    assert_eq!((again.now().grid, again.now().game.totals()), (game.now().grid, game.now().game.totals()));
}

#[test]
fn an_agent_plays_on_from_any_accepted_snapshot() {
    fuzz((select(&GAMES), select(&AGENTS), snapshot()), |(game, agent, from)| {
        let record = Record::parse(&pairs(&format!("{game}&agent={agent}&from={from}")));
        let Some(mut session) = accepted(record.and_then(|record| Session::open(&record))) else {
            return false;
        };
        let first = session.timeline().pieces();
        accepted(session.inspect(first)).map(|mut inspection| inspection.explanation());
        session.trace(None).unwrap();
        session.advance(first + 3, &mut || false);
        session.view(None).unwrap();
        assert_opens_again(session.timeline(), 0);
        true
    });
}

#[test]
fn a_game_plays_through_any_accepted_sabotage() {
    let change =
        prop_oneof![6 => "[IOTSzjl]|g[1-4]|g24|c[0-9][0-5]|c[0-9][123][0-9]", 1 => "[gc][0-9]{0,22}|.{0,2}"];
    let changes = prop::collection::vec((0..4u64, change), 1..6).prop_map(|mut changes| {
        changes.sort_by_key(|&(turn, _)| turn);
        Vec::from_iter(changes.iter().map(|(turn, change)| format!("{turn}{change}"))).join(".")
    });
    let texts = prop_oneof![3 => changes, 1 => damaged("0S.1g2.2c40.18446744073709551615T".into())];
    fuzz((select(&GAMES), select(&AGENTS[..2]), texts), |(game, agent, text)| {
        let settings = [pairs(game), vec![("agent", agent), ("sabotage", &text)]].concat();
        let Some(record) = accepted(Record::parse(&settings)) else { return false };
        assert_eq!(record.sabotage.to_string().parse().as_ref(), Ok(&record.sabotage));
        let Some(mut session) = accepted(Session::open(&record)) else { return false };
        session.advance(5, &mut || false);
        session.view(None).unwrap();
        let mut again =
            Session::open(&Record::parse(&borrowed(&session.record().settings())).unwrap()).unwrap();
        again.advance(5, &mut || false);
        let [now, then] = [&again, &session].map(|session| session.timeline().now());
        assert_eq!((now.grid, now.game.totals()), (then.grid, then.game.totals()));
        true
    });
    assert_refused(Record::parse(&[("sabotage", &"0c00.".repeat(1_000_000))]), &["at most 5000 changes"]);
}

#[test]
fn a_person_plays_on_from_any_accepted_snapshot_and_moves() {
    let indices = prop::collection::vec(0..17usize, 1..4);
    let typo = (any::<prop::sample::Index>(), "[0-9IThsm]?");
    fuzz((select(&GAMES), snapshot(), indices, typo), |(game, from, indices, (place, typed))| {
        let open = |moves: &str| {
            let record = Record::parse(&pairs(&format!("{game}&from={from}&moves={moves}")))?;
            Practice::open(&record, Handling::parse(&[])?)
        };
        let Some(mut person) = accepted(open("")) else { return false };
        for index in indices {
            person.play_for(nth_move(person.timeline(), index));
        }
        let mut moves = person.timeline().record(9).moves.to_string() + " ";
        let place = place.index(moves.len());
        moves.replace_range(place..=place, &typed);

        let is_accepted = accepted(open(moves.trim())).map(|other| person = other).is_some();
        if let Some(turn) = person.turn_record(Goal::usual(person.timeline().rules().mode)) {
            Coach::new(&turn).unwrap().advance(&mut || true);
        }
        person.press(Action::HardDrop);
        Race::begin(&person).view(&person);
        assert_opens_again(person.timeline(), 9);
        is_accepted
    });
}

#[test]
fn any_accepted_position_is_explained() {
    let momentum = (
        any::<u8>(),
        any::<u8>(),
        select(vec![0, 1, 8, PositionSetup::MAX_PENDING]),
        select(vec![0, 9, u64::MAX]),
    );
    fuzz((select(&GAMES), select(&AGENTS), stack(), momentum), |(game, agent, board, momentum)| {
        let record = Record::parse(&pairs(&format!("{game}&opening=TIO&board={board}"))).unwrap();
        let mut situation = PositionSetup::new(record.setup);
        (situation.combo, situation.chain, situation.pending, situation.number) = momentum;
        let Some(mut inspection) = accepted(situation.inspect(&agent.parse().unwrap())) else { return false };
        inspection.advance(u64::MAX, &mut || false);
        let candidates = inspection.explanation().candidates;
        assert!(candidates.iter().all(|candidate| candidate.score.is_finite()));
        assert!([0, candidates.len()].contains(&inspection.planned_lines().len()));
        true
    });
}

#[test]
fn any_accepted_bout_goes_on_whatever_its_ai_is_asked() {
    let moves = prop_oneof![Just(packed_moves()), damaged(PLAIN_MOVES.into())];
    fuzz((moves, 1..=5u8, prop::option::of(snapshot())), |(moves, level, question)| {
        let settings =
            [("rival", "reader"), ("seed", "216479"), ("moves", &moves), ("level", &level.to_string())];
        let open = |record| HumanMatch::open(&record, Handling::parse(&[])?);
        let Some(mut human_match) = accepted(MatchRecord::parse(&settings).and_then(open)) else {
            return false;
        };
        let question = question.or(human_match.view().question).unwrap();
        let Some(mut work) = accepted(HumanMatch::begin_decision(&human_match.record(None), &question))
        else {
            return false;
        };
        work.advance(&mut || false);
        work.choice().map(|play| accepted(human_match.answer(&question, play)));
        human_match.key(Action::HardDrop, true);
        (0..30).for_each(|_| human_match.tick(100.0));
        assert_eq!(human_match.record(None).to_match().unwrap().steps(), human_match.view().step);
        true
    });
}
