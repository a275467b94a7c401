//! Both ends of the Tetris Bot Protocol, with no processes.

use serde_json::{Value, json};
use stacklab::{
    Result, Seed,
    agents::{Player, SearchStatus},
    game::{Cell, Mode, Piece, Randomizer, Rules, modern::Spin},
    record::{Record, Timeline},
    session::Session,
    tbp::{Bot, BotMove, FromBot, Frontend, Quoting, ToBot, candidates},
    versus::referee,
};

use crate::support::{assert_refused, pairs};

const T_SLOT: &str = "##......../#...######/##.#######";

fn game(settings: &str) -> Timeline {
    Timeline::open(&Record::parse(&pairs(&format!("agent=random&{settings}"))).unwrap(), 0).unwrap()
}

pub fn spelled(piece: &str, orientation: &str, x: i32, y: i32, spin: &str) -> Value {
    json!({"location": {"type": piece, "orientation": orientation, "x": x, "y": y}, "spin": spin})
}

/// A `start` on a board whose rows are listed from the top of the stack down.
pub fn start(queue: &str, rows: &str) -> Value {
    let row = |row: &str| Value::from_iter(row.chars().map(|cell| (cell != '.').then_some("G")));
    let rows = rows.rsplit_terminator('/').chain(std::iter::repeat(".........."));
    let board: Vec<_> = rows.take(40).map(row).collect();
    let queue: Vec<_> = queue.chars().collect();
    json!({"type": "start", "hold": null, "queue": queue, "combo": 0, "back_to_back": false, "board": board})
}

fn bot(agent: &str) -> Bot {
    Bot::new(&agent.parse().unwrap(), Default::default(), Seed(1)).unwrap()
}

fn tell(bot: &mut Bot, message: &impl serde::Serialize) -> Result<Option<FromBot>> {
    let message = bot.read(&serde_json::to_vec(message).unwrap())?;
    bot.handle(message)
}

fn suggestion(bot: &mut Bot) -> Vec<Value> {
    match tell(bot, &json!({"type": "suggest"})) {
        Ok(Some(FromBot::Suggestion { moves })) => moves,
        other => panic!("{other:?}"),
    }
}

fn cells(play: Value) -> [Cell; 4] {
    serde_json::from_value::<BotMove>(play).unwrap().placement().unwrap().cells()
}

#[test]
fn a_centre_is_the_cell_that_the_specification_names() {
    let square = [[4, 4], [4, 5], [5, 4], [5, 5]];
    let flat = [[3, 4], [4, 4], [5, 4], [6, 4]];
    let upright = [[4, 3], [4, 4], [4, 5], [4, 6]];
    for (piece, orientation, [x, y], expected) in [
        ("O", "north", [4, 4], square),
        ("O", "east", [4, 5], square),
        ("O", "south", [5, 5], square),
        ("O", "west", [5, 4], square),
        ("I", "north", [4, 4], flat),
        ("I", "south", [5, 4], flat),
        ("I", "east", [4, 5], upright),
        ("I", "west", [4, 4], upright),
        ("S", "north", [4, 4], [[3, 4], [4, 4], [4, 5], [5, 5]]),
        ("S", "south", [4, 5], [[3, 4], [4, 4], [4, 5], [5, 5]]),
        ("T", "west", [4, 4], [[3, 4], [4, 3], [4, 4], [4, 5]]),
        ("L", "east", [4, 4], [[4, 3], [4, 4], [4, 5], [5, 3]]),
    ] {
        assert_eq!(cells(spelled(piece, orientation, x, y, "none")), expected, "{piece} {orientation}");
    }
}

#[test]
fn an_agent_plays_the_same_game_through_the_protocol() {
    let usual = Rules::new(Mode::Versus);
    for (agent, rules) in [
        ("beam:width=2", usual),
        ("beam:width=2", Rules { preview: 2, ..usual }),
        ("mcts:iterations=10", usual),
        ("network", Rules { randomizer: Randomizer::Uniform, ..usual }),
        ("greedy", usual),
    ] {
        let record = Record::new(Rules { mode: Mode::Versus, ..rules }, agent.parse().unwrap(), Seed(1));
        let mut game = Timeline::open(&record, 0).unwrap();
        let mut player = Player::new(&game.now().agent, Seed(1));
        let (mut bot, mut frontend) = (bot(agent), Frontend::default());
        for number in 0..150 {
            for message in frontend.catch_up(&game) {
                assert_eq!(matches!(message, ToBot::Start(_)), number == 0, "{agent}");
                tell(&mut bot, &message).unwrap();
            }
            let (play, spin) = frontend.choose(&game, &suggestion(&mut bot)).unwrap();
            let SearchStatus::Play(own) = game.ask(&mut player, &mut || false) else {
                panic!("{agent} lost")
            };
            assert_eq!(play.placement, own.placement, "{agent}");
            game.play_by_hand(play, spin);
        }
        assert!(game.now().game.tally().unwrap().attack > 30, "{agent}");
    }
}

#[test]
fn a_bot_is_started_again_exactly_when_garbage_rises() {
    let record = Record::parse(&pairs("mode=modern&pressure=0.3&agent=greedy")).unwrap();
    let (mut session, mut bot, mut frontend) =
        (Session::open(&record).unwrap(), bot("greedy"), Frontend::default());
    frontend.catch_up(session.timeline()).iter().for_each(|message| _ = tell(&mut bot, message).unwrap());
    let mut rises = 0;
    while !session.timeline().has_no_room() && session.timeline().pieces() < 60 {
        let (play, spin) = frontend.choose(session.timeline(), &suggestion(&mut bot)).unwrap();
        let waited = session.timeline().now().game.stack().unwrap().pending > 0;
        session.play_given(play, spin);
        let has_risen = waited && session.timeline().now().game.last_lock().clear.lines == 0;
        let messages = frontend.catch_up(session.timeline());
        assert_eq!(matches!(messages[..], [ToBot::Stop, ToBot::Start(_)]), has_risen);
        messages.iter().for_each(|message| _ = tell(&mut bot, message).unwrap());
        rises += u32::from(has_risen);
    }
    assert!(rises >= 3);
}

#[test]
fn start_has_the_board_from_the_floor_up_and_the_rest_of_the_bag() {
    let messages =
        Frontend::default().catch_up(&game("mode=modern&opening=IOTSZJ&held=T&board=L........./#########."));
    let mut expected = start("IOTSZJ", "#........./#########.");
    expected["board"][1][0] = json!("L");
    expected["hold"] = json!("T");
    expected["randomizer"] = json!({"type": "seven_bag", "bag_state": ["L"]});
    assert_eq!(json!(messages), json!([expected]));
}

#[test]
fn a_move_may_take_any_spin_that_it_can_arrive_with_and_otherwise_gets_its_best() {
    let choose = |board: &str, play: Value| {
        let game = game(&format!("mode=modern&opening=TI&board={board}"));
        Frontend::default().choose(&game, &[play]).map(|(play, spin)| (play.hold, spin))
    };
    assert_eq!(choose(T_SLOT, spelled("T", "south", 2, 1, "full")), Ok((false, Spin::Full)));
    assert_eq!(choose(T_SLOT, spelled("T", "south", 2, 1, "none")), Ok((false, Spin::Full)));
    // This T can drop straight in, or turn in.
    assert_eq!(choose(T_SLOT, spelled("T", "east", 2, 1, "none")), Ok((false, Spin::None)));
    assert_eq!(choose(T_SLOT, spelled("T", "east", 2, 1, "mini")), Ok((false, Spin::Mini)));
    assert_eq!(choose("", spelled("I", "south", 2, 0, "none")), Ok((true, Spin::None)));
    assert_eq!(choose(T_SLOT, spelled("T", "east", 2, 1, "full")), Ok((false, Spin::Mini)));
    assert_eq!(choose("", spelled("T", "north", 4, 0, "mini")), Ok((false, Spin::None)));
    assert_eq!(choose("", spelled("I", "north", 4, 0, "full")), Ok((true, Spin::None)));
}

#[test]
fn the_quirks_of_bots_change_no_message() {
    let read = |message: Value| FromBot::parse(message.to_string().as_bytes()).unwrap();
    for features in [json!(null), json!({}), json!(""), json!([null])] {
        let info = json!({"type": "info", "name": null, "version": 2, "features": features});
        assert_eq!(read(info), read(json!({"type": "info"})));
    }
    assert_eq!(read(json!({"type": "suggestion", "moves": null})), FromBot::Suggestion { moves: Vec::new() });
    assert_eq!(read(json!({"type": "error", "reason": 7})), FromBot::Error { reason: "7".into() });

    let game = game(&format!("mode=modern&opening=TI&board={T_SLOT}"));
    let choose = |play: Value| Frontend::default().choose(&game, &[play]);
    let loose = |x: f64, spin: Value| {
        choose(json!({"location": {"type": "t", "orientation": "East", "x": x, "y": 1.0}, "spin": spin}))
    };
    assert_eq!(loose(2.0, json!("None")).unwrap(), choose(spelled("T", "east", 2, 1, "none")).unwrap());
    for spin in [json!(null), json!(true), json!("tspin")] {
        assert_eq!(loose(2.0, spin), choose(spelled("T", "east", 2, 1, "mini")));
    }
    assert_refused(loose(2.5, json!("none")), &["a move must be"]);
}

#[test]
fn a_command_keeps_its_backslashes_on_windows() {
    for (command, words) in [
        (r"C:\bots\bot.exe", &[r"C:\bots\bot.exe"][..]),
        (r#" "C:\My Bots\bot.exe"  --dir="D:\a b\" "" "#, &[r"C:\My Bots\bot.exe", r"--dir=D:\a b\", ""]),
        (r"py '\\server\my share\bot.py' #1", &["py", r"\\server\my share\bot.py", "#1"]),
        (r"C:\Users\O'Neil\bot.exe", &[r"C:\Users\O'Neil\bot.exe"]),
    ] {
        assert_eq!(Quoting::Windows.split(command).unwrap(), words);
    }
    assert_refused(Quoting::Windows.split(r#""C:\bot.exe"#), &["missing closing quote"]);
    assert_eq!(Quoting::Posix.split(r"./my\ bot 'a\b'").unwrap(), ["./my bot", r"a\b"]);
}

#[test]
fn the_quirks_of_front_ends_change_no_answer() {
    let answer = |start: &Value| {
        let mut bot = bot("beam:width=4");
        tell(&mut bot, &self::start("SZ", "")).unwrap();
        tell(&mut bot, start).unwrap();
        suggestion(&mut bot)
    };
    let with = |changes: Value| {
        let mut start = start("TOSZJL", T_SLOT);
        start["back_to_back"] = json!(true);
        start["randomizer"] = json!({"type": "seven_bag", "bag_state": ["I"]});
        start.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        start
    };
    let expected = answer(&with(json!({})));
    assert!(expected.contains(&spelled("T", "south", 2, 1, "full")));
    let short_board = &start("", T_SLOT)["board"].as_array().unwrap()[..20].to_vec();
    for changes in [
        json!({"back_to_back": 3, "combo": -1, "novelty": {"a": [1]}}),
        json!({"randomizer": {"type": "seven_bag", "bag": ["I"]}}),
        json!({"board": short_board}),
        json!({
            "queue": Piece::parse_queue("TOSZJLIZS").unwrap(),
            "randomizer": {"type": "seven_bag", "bag_state": ["I", "O", "T", "J", "L"]},
        }),
    ] {
        assert_eq!(answer(&with(changes.clone())), expected, "{changes}");
    }
    let unknown = answer(&with(json!({"randomizer": null})));
    assert_eq!(unknown.len(), expected.len());
    assert_eq!(answer(&with(json!({"randomizer": {"type": "general_bag"}}))), unknown);
    assert_eq!(answer(&with(json!({"queue": ["O"]}))).len(), 9);
    assert!(answer(&with(json!({"queue": []}))).is_empty());
}

#[test]
fn a_message_that_is_refused_ends_the_game() {
    let mut bot = bot("greedy");
    assert!(suggestion(&mut bot).is_empty());
    assert_refused(tell(&mut bot, &json!({"type": "new_piece", "piece": "T"})), &["send start first"]);
    let play = |play| json!({"type": "play", "move": play});
    for (message, words) in [
        (play(spelled("T", "north", 4, 0, "none")), "not in empty cells"),
        (play(spelled("T", "north", 9, 5, "none")), "not in empty cells"),
        (play(spelled("S", "north", 4, 5, "none")), "not in hand"),
        (json!({"type": "new_piece", "piece": "X"}), "not a piece"),
        (json!({"type": "start", "queue": []}), "missing field `board`"),
        (start("T", "##########"), "is full"),
        (start(&"T".repeat(100_001), ""), "at most 100000 pieces"),
        (start(&"T".repeat(300_000), ""), "at most 1048576 bytes"),
    ] {
        tell(&mut bot, &start("TOS", T_SLOT)).unwrap();
        // What is no message at all says nothing of the front end's game.
        assert_refused(tell(&mut bot, &json!(["suggest"])), &["not a JSON object"]);
        assert!(!suggestion(&mut bot).is_empty());
        assert_refused(tell(&mut bot, &message), &[words, "no game until the next start"]);
        assert!(suggestion(&mut bot).is_empty(), "{words}");
    }
}

#[test]
fn the_candidates_of_a_match_do_not_give_away_the_waiting_rows() {
    let mut game =
        Timeline::open(&referee::record(&"random".parse().unwrap(), Default::default(), Seed(1)), 0).unwrap();
    let before = candidates(&game);
    game.receive(12);
    assert_eq!(candidates(&game), before);
}

#[test]
fn a_candidate_has_the_board_and_features_that_its_move_leaves() {
    for (mode, features) in [("research", 17), ("modern", 25), ("cheese", 29)] {
        let game = game(&format!("mode={mode}&opening=TI&hold=on&preview=1&board={T_SLOT}"));
        let listed = candidates(&game);
        assert!(listed.iter().any(|candidate| candidate.hold));
        for candidate in listed {
            let (play, spin) = Frontend::default().choose(&game, &[json!(candidate.play)]).unwrap();
            let mut after = game.clone();
            after.play_by_hand(play, spin);
            // In a race, garbage has risen under it since.
            assert!(after.now().grid.lines().starts_with(&candidate.board.lines()));
            assert_eq!((play.placement.cells(), play.hold), (candidate.cells, candidate.hold));
            assert_eq!(candidate.features.len(), features);
            assert!(candidate.features.contains(&("lines", after.now().game.totals().lines as f32)));
        }
    }
    assert_eq!(candidates(&game("mode=modern&opening=OO")).len(), 9, "a hold for the same piece is left out");
}
