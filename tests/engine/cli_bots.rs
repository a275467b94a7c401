//! Programs under the referee, and `stacklab tbp` as one. The bots are those in `examples` and `tests/bots`.

use std::{
    fs,
    process::Command,
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::{support::Folder, tbp::start};

/// A folder that holds the bots.
fn folder(name: &str) -> Folder {
    let folder = Folder::new(name);
    for path in [
        "examples/bot.py",
        "examples/bot.mjs",
        "tests/bots/faulty.sh",
        "tests/bots/loose.py",
        "tests/bots/spinner.sh",
    ] {
        folder.write(path.rsplit('/').next().unwrap(), fs::read(path).unwrap());
    }
    folder
}

fn json(folder: &Folder, arguments: &str) -> Value {
    folder.printed(&format!("stacklab {arguments} --json")).parse().unwrap()
}

/// Waits until the faulty bots and their children have ended. One that nobody has reaped yet counts as ended.
#[track_caller]
fn assert_none_is_left(folder: &Folder) {
    let is_alive = |id: &str| {
        let state = Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap().stdout;
        !state.trim_ascii().is_empty() && !state.contains(&b'Z')
    };
    let ids = folder.text("pids");
    let began = Instant::now();
    while ids.lines().any(is_alive) {
        assert!(began.elapsed().as_secs() < 30, "one of these lives on: {ids}");
        sleep(Duration::from_millis(10));
    }
}

#[test]
fn the_examples_play_as_greedy_does_with_their_weights() {
    let folder = folder("examples");
    let python = folder.text("bot.py");
    assert!(fs::read_to_string("docs/bots.md").unwrap().contains(python.split_once('\n').unwrap().1));
    for rules in ["--rows 8", "--rows 8 --hold", "--mode modern --pressure 0.2", "--mode cheese"] {
        let play = |player| json(&folder, &format!("play {player} {rules} --pieces 40 --trace"));
        let expected = play("--agent greedy:weights=dellacherie");
        assert_eq!(play("--bot 'python3 bot.py'"), expected, "{rules}");
        assert_eq!(play("--bot 'node bot.mjs'"), expected, "{rules}");
    }
}

#[test]
fn a_bot_gets_a_row_after_the_agents_and_the_same_games() {
    let folder = folder("bot-arena");
    let arena =
        "arena --bot 'node bot.mjs' --agent greedy:weights=dellacherie --rows 5 --games 5 --pieces 30";
    let mut results = json(&folder, &format!("{arena} --threads 2"))["results"].take();
    assert_eq!(results[1]["agent"].take(), "node bot.mjs");
    results[0]["agent"].take();
    assert_eq!(results[0], results[1]);
    folder.printed(&format!(
        "stacklab {arena} --range 0..2 --json > a; stacklab {arena} --range 2..5 --json > b"
    ));
    assert_eq!(folder.json("arena --merge a b")["results"][1]["pieces"], results[1]["pieces"]);
}

#[test]
fn a_bot_differs_from_the_agents_as_the_agent_with_its_weights_does() {
    let folder = folder("bot-differences");
    for rules in ["--rows 5", "--mode cheese --garbage 2"] {
        let arena = format!("arena --agent greedy:weights=dellacherie random {rules} --games 8 --pieces 30");
        let differences = |last| json(&folder, &format!("{arena} {last}"))["differences"].take();
        let with_bot = differences("--bot 'node bot.mjs'");
        assert_eq!(with_bot, differences("--agent greedy:weights=dellacherie"), "{rules}");
        assert_eq!(
            [&with_bot[1]["verdict"], &with_bot[2]["better"]],
            [&json!("identical"), &json!(2)],
            "{rules}"
        );
    }
}

#[test]
fn our_own_bot_beats_a_weaker_agent_under_the_referee() {
    let players = "--bot 'stacklab tbp --agent beam:width=2' --agent greedy:weights=dellacherie";
    let report = json(&folder("own-bot"), &format!("versus {players} --games 4 --think 0 --threads 2"));
    let bot = &report["players"][1];
    assert_eq!((&bot["wins"], &bot["forfeits"]), (&json!(4), &json!(0)), "{report}");
}

#[test]
fn a_bot_that_fails_is_named_with_the_cause_and_its_last_words() {
    for (fault, cause) in [
        ("picky", "it sent the error \"unsupported_rules\""),
        ("crash", "it crashed (exit status: 3) before its suggestion"),
        ("signal", "it crashed (signal: 9"),
        ("leave", "it exited before its suggestion"),
        ("close", "it closed its output"),
        ("chatter", "\"thinking...\" is not a JSON object"),
        ("flood", "it flooded its output"),
        ("blank", "it flooded its output"),
        ("endless", "it flooded its output"),
        ("malformed", "a \"suggestion\" message is malformed"),
        ("nothing", "it suggested no move"),
        ("shapeless", "a move must be {location"),
        ("floating", "O facing north at x=4, y=9 is no place"),
        ("outside", "is outside the field"),
        ("stranger", "is not the piece in hand"),
    ] {
        assert_fails(fault, "--timeout 60000", cause);
    }
}

#[test]
fn a_bot_that_hangs_times_out() {
    std::thread::scope(|scope| {
        for (fault, cause) in [
            ("mute", "sent no info within 2,000 ms"),
            ("stubborn", "sent no suggestion within 2,000 ms"),
            ("shout", "sent no suggestion within 2,000 ms"),
            ("deaf", "did not read its input within 2,000 ms"),
        ] {
            scope.spawn(move || assert_fails(fault, "--timeout 2000", cause));
        }
    });
}

fn assert_fails(fault: &str, flags: &str, cause: &str) {
    let folder = folder(&format!("fault-{fault}"));
    let game = format!("--mode modern --queue {} --think 0 {flags}", "O".repeat(30));
    let output = folder.shell(&format!("stacklab play --bot 'sh faulty.sh {fault}' {game}"));
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && output.stdout.is_empty(), "{fault}: {said}");
    let expected = [&format!("`sh faulty.sh {fault}` failed"), cause, "last words"];
    assert!(expected.iter().all(|words| said.contains(words)) && said.len() < 4000, "{fault}: {said}");
    assert_none_is_left(&folder);
}

#[test]
fn a_bot_may_be_right_at_its_second_move_or_its_second_try() {
    for fault in ["second", "slow"] {
        let play = format!("play --bot 'sh faulty.sh {fault}' --mode modern --queue O --think 0");
        assert_eq!(json(&folder("second-try"), &play)["board"], json!(["....OO....", "....OO...."]));
    }
}

#[test]
fn a_bot_with_sound_moves_and_loose_wording_plays() {
    let game = json(&folder("loose"), "play --mode modern --queue OOOOO --think 0 --bot 'python3 loose.py'");
    assert_eq!((&game["lines"], &game["spins"]), (&json!(2), &json!(0)));
}

#[test]
fn a_bot_that_never_played_is_an_error_in_every_command() {
    let folder = folder("never-played");
    for (command, bot, cause) in [
        ("versus --agent random", "python3 nosuch.py", "nosuch.py"),
        ("versus --agent random --json", "sh faulty.sh picky", "unsupported_rules"),
        ("versus --agent random", "sh faulty.sh crash", "exit status: 3"),
        ("versus --bot 'stacklab tbp --agent greedy'", "sh faulty.sh floating", "no legal move"),
        ("play --pieces 0", "sh faulty.sh picky", "unsupported_rules"),
        ("arena --pieces 0", "sh faulty.sh picky", "unsupported_rules"),
    ] {
        let output = folder.shell(&format!("stacklab {command} --bot '{bot}' --think 0"));
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && output.stdout.is_empty(), "{command}, {bot}: {output:?}");
        assert!(said.contains(&format!("the bot `{bot}` failed")) && said.contains(cause), "{said}");
    }
}

#[test]
fn an_agent_is_as_blind_to_waiting_garbage_as_the_bot_that_it_meets() {
    let folder = folder("blind");
    let matches = |players: &str| {
        json(&folder, &format!("versus {players} --games 3 --think 0 --trace"))["matches"].take()
    };
    let bot = "--bot 'stacklab tbp --agent greedy'";
    let blind = matches(&format!("{bot} {bot}"));
    assert_eq!(matches(&format!("--agent greedy {bot}")), blind);
    assert_ne!(matches("--agent greedy greedy"), blind);
}

#[test]
fn a_failure_forfeits_one_match_and_settles_nothing_but_stops_an_arena() {
    let folder = folder("forfeit");
    let bot = "--bot 'sh faulty.sh fickle' --games 5 --think 0";
    let (printed, said) = folder.printed_and_said(&format!("stacklab versus --agent random {bot} --json"));
    let report = printed.parse::<Value>().unwrap();
    let players = &report["players"];
    assert_eq!((&players[0]["wins"], &players[1]["forfeits"]), (&json!(5), &json!(5)));
    assert_eq!(report["stronger"], Value::Null);
    assert!(
        said.contains("is forfeit") && said.contains("exit status: 3") && said.contains("last words"),
        "{said}"
    );
    assert_eq!(folder.text("pids").lines().count(), 5, "it is started again for each");

    // This agent's games would never end.
    let output = folder.shell(&format!("stacklab arena --agent mcts {bot}"));
    assert!(output.status.code() == Some(2) && output.stdout.is_empty(), "{output:?}");
    assert!(String::from_utf8(output.stderr).unwrap().contains("exit status: 3"));
}

#[test]
fn no_process_outlives_the_command_however_that_ends() {
    for (command, signal) in [
        ("versus --agent greedy", "INT"),
        ("arena", "INT"),
        ("play", "INT"),
        ("arena", "TERM"),
        ("play", "KILL"),
    ] {
        let folder = folder("outlive");
        folder.printed("printf '#!/bin/sh\\nsh faulty.sh stubborn' > bot; chmod +x bot");
        let mut running = folder.start(&format!("{command} --bot ./bot --think 0 --timeout 1e6"));
        running.wait_until(|_| folder.0.join("hanging").exists());
        running.stop(signal);
        assert_none_is_left(&folder);
    }
}

/// These are lower bounds, which a busy machine cannot break.
#[cfg(target_os = "linux")]
#[test]
fn a_bot_has_its_time_by_either_clock() {
    let folder = folder("clocks");
    let times = |bot: &str, flags: &str| {
        let report = json(&folder, &format!("versus --agent random --bot '{bot}' --games 1 {flags}"));
        assert_eq!(report["players"][1]["forfeits"], 0);
        ["ms_per_move", "wall_ms_per_move"].map(|key| report["players"][1][key].as_f64().unwrap())
    };
    let quick = "stacklab tbp --agent greedy";
    let [processor, wall] = times(quick, "--think 10");
    assert!(processor < wall && wall >= 10.0, "{processor} {wall}");
    assert!(times(&format!("sh spinner.sh {quick}"), "--think 10 --clock cpu")[0] >= 10.0);
    // By the wall clock too, though these matches want more cores than most machines have.
    let crowded = json(
        &folder,
        &format!("versus --agent random --bot 'sh spinner.sh {quick}' --think 2 --games 6 --threads 6"),
    );
    assert!(crowded["players"][1]["ms_per_move"].as_f64().unwrap() >= 2.0, "{crowded}");
    // These would take an hour a move if they were waited for.
    times(quick, "--think 3600000 --clock cpu");
    times("node bot.mjs", "--think 3600000");
}

#[test]
fn a_match_by_the_wall_clock_has_a_core_for_each_side() {
    let folder = folder("cores");
    folder.write("counted", "echo $$ >>pids; exec stacklab tbp --agent greedy");
    json(&folder, "versus --agent random --bot 'sh counted' --think 1 --games 2");
    let cores = std::thread::available_parallelism().unwrap().get();
    assert!(folder.text("pids").lines().count() <= (cores / 2).max(1));
}

#[test]
fn the_bot_answers_with_no_moves_until_it_has_a_game_again() {
    let folder = Folder::new("tbp-no-game");
    let (good, bad, ask) =
        (start("O", ""), json!({"type": "start", "queue": ["I"]}), json!({"type": "suggest"}));
    folder.write("input", [&ask, &good, &ask, &bad, &ask, &good, &ask].map(Value::to_string).join("\n"));
    let (printed, said) = folder.printed_and_said("stacklab tbp --agent greedy < input");
    let count = |line: &str| line.parse::<Value>().unwrap()["moves"].as_array().unwrap().len();
    assert_eq!(Vec::from_iter(printed.lines().skip(1).map(count)), [0, 9, 0, 9]);
    assert!(said.contains("missing field `board`. There is no game until the next start"), "{said}");
}

#[test]
fn the_bot_reads_past_whatever_it_cannot_use() {
    let folder = Folder::new("tbp-input");
    let game = format!("{{\"type\":\"rules\"}}\r\n\r\n{}\r\n{{\"type\":\"suggest\"}}", start("IO", ""));
    let noise = [
        b"\xff\xfe\0".to_vec(),
        "[".repeat(100_000).into(),
        "x".repeat(3 << 20).into(),
        "?\n".repeat(5000).into(),
    ];
    folder.write("clean", format!("\u{feff}{game}"));
    folder.write("noisy", [noise.join(&b'\n'), game.clone().into()].concat());
    folder.write("ended", format!("{{\"type\":\"quit\"}}\n{game}"));
    let answer = |file| folder.printed_and_said(&format!("stacklab tbp --agent greedy < {file}"));
    let kinds = |printed: &str| {
        Value::from_iter(printed.lines().map(|line| line.parse::<Value>().unwrap()["type"].take()))
    };

    let (clean, said) = answer("clean");
    assert_eq!((kinds(&clean), said.as_str()), (json!(["info", "ready", "suggestion"]), ""));
    let (noisy, said) = answer("noisy");
    assert_eq!(noisy, clean);
    assert!(said.contains("at most 1048576 bytes") && said.lines().count() == 10, "{said}");
    assert_eq!(kinds(&answer("ended").0), json!(["info"]));
}
