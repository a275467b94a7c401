//! The messages of the Tetris Bot Protocol.

use proptest::{prelude::*, sample::select};
use serde_json::json;
use stacklab::{
    Seed,
    record::{Record, Timeline},
    session::Session,
    tbp::{Bot, FromBot, Frontend, ToBot, candidates},
};

use super::{Edit, accepted, damaged, fuzz, stack};
use crate::{support::pairs, tbp};

/// A conversation of the Tetris Bot Protocol in which one value of one message is replaced.
#[test]
fn no_message_breaks_either_end_of_the_protocol() {
    let agents = select(vec!["beam:width=2", "mcts:iterations=4", "greedy", "random"]);
    let record = Record::parse(&pairs("mode=modern&agent=random&opening=TI")).unwrap();
    fuzz(
        (0..4usize, Edit::any(), agents, 0..=40usize, any::<u64>()),
        |(which, edit, agent, height, seed)| {
            let mut random = Seed(seed).stream();
            let mut row = || {
                format!(".{}/", String::from_iter((0..9).map(|_| if random.chance(0.7) { '#' } else { '.' })))
            };
            let mut start = tbp::start("TIOSZJLT", &String::from_iter((0..height).map(|_| row())));
            start["randomizer"] = json!({"type": "seven_bag", "bag_state": ["I", "O"]});
            let play =
                json!({"type": "play", "move": tbp::spelled("T", "north", 4, height.min(38) as i32, "full")});
            let mut messages =
                [start, play, json!({"type": "new_piece", "piece": "L"}), json!({"type": "suggest"})];
            edit.apply(&mut messages[which]);

            let game = Timeline::open(&record, 0).unwrap();
            let mut suggested = vec![messages[1]["move"].clone()];
            let mut bot = Bot::new(&agent.parse().unwrap(), Default::default(), Seed(seed)).unwrap();
            let mut refusals = 0;
            for message in messages {
                match accepted(
                    ToBot::parse(message.to_string().as_bytes()).and_then(|message| bot.handle(message)),
                ) {
                    Some(Some(FromBot::Suggestion { moves })) => suggested.extend(moves),
                    answer => refusals += u32::from(answer.is_none()),
                }
            }
            if let Ok((play, spin)) = Frontend::default().choose(&game, &suggested) {
                assert!(game.allows(play, spin));
            }
            refusals == 0
        },
    );
    fuzz(
        damaged(json!({"type": "play", "move": tbp::spelled("T", "east", 1, 1, "mini")}).to_string()),
        |line| FromBot::parse(line.as_bytes()).is_ok() && ToBot::parse(line.as_bytes()).is_ok(),
    );
}

#[test]
fn a_bot_survives_messages_in_any_order() {
    let piece = || select(vec!["I", "O", "T"]);
    let play =
        (piece(), select(vec!["north", "east", "south"]), 0..10, 0..41, select(vec!["none", "mini", "full"]));
    let message = prop_oneof![
        2 => ("[IOT]{0,9}", stack()).prop_map(|(queue, rows)| tbp::start(&queue, &rows)),
        4 => play.prop_map(|(piece, facing, x, y, spin)| json!({"type": "play", "move": tbp::spelled(piece, facing, x, y, spin)})),
        1 => piece().prop_map(|piece| json!({"type": "new_piece", "piece": piece})),
        1 => select(vec!["suggest", "rules", "stop", "other"]).prop_map(|kind| json!({"type": kind})),
    ];
    fuzz(
        (prop::collection::vec(message, 1..12), select(vec!["greedy", "beam:width=2"])),
        |(messages, agent)| {
            let mut bot = Bot::new(&agent.parse().unwrap(), Default::default(), Seed(1)).unwrap();
            for message in messages {
                accepted(bot.handle(ToBot::parse(message.to_string().as_bytes()).unwrap()));
            }
            match bot.handle(ToBot::Suggest { candidates: None }) {
                Ok(Some(FromBot::Suggestion { moves })) => !moves.is_empty(),
                other => panic!("suggest always has an answer, not {other:?}"),
            }
        },
    );
}

#[test]
fn whatever_a_bot_says_is_refused_or_is_a_legal_move() {
    let games = select(vec![
        "hold=on&preview=1&rows=24",
        "clearing=off&rows=24",
        "mode=modern&opening=T",
        "mode=cheese",
    ]);
    let answers = (any::<prop::sample::Index>(), 0..6usize, prop::option::weighted(0.8, Edit::any()));
    fuzz((games, stack(), answers), |(game, board, (choice, kind, edit))| {
        let record = Record::parse(&pairs(&format!("agent=random&{game}&board={board}"))).unwrap();
        let Some(mut session) = accepted(Session::open(&record)) else { return false };
        let legal = candidates(session.timeline());
        let mut message = match kind {
            0 => json!({"type": "info", "name": "Bot", "features": ["stacklab_candidates"]}),
            1 => json!({"type": "error", "reason": "unsupported_rules"}),
            _ => {
                json!({"type": "suggestion", "moves": Vec::from_iter(legal.get(choice.index(legal.len() + 1)).map(|one| one.play))})
            }
        };
        edit.into_iter().for_each(|edit| edit.apply(&mut message));
        let Some(FromBot::Suggestion { moves }) = accepted(FromBot::parse(message.to_string().as_bytes()))
        else {
            return false;
        };
        let mut frontend = Frontend::default();
        frontend.catch_up(session.timeline());
        let Some((play, spin)) = accepted(frontend.choose(session.timeline(), &moves)) else { return false };
        assert!(session.timeline().allows(play, spin));
        session.trace(None).unwrap();
        session.play_given(play, spin);
        for news in frontend.catch_up(session.timeline()) {
            ToBot::parse(&serde_json::to_vec(&news).unwrap()).unwrap();
        }
        true
    });
}
