use serde_json::{Value, json};
use stacklab::{
    agents::Player,
    game::{Game, Grid},
};

use crate::support::{Folder, setup};

fn keys(value: &Value) -> Vec<&str> {
    value.as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn play_prints_the_game_and_its_trace() {
    let folder = Folder::new("play");
    let moves = [json!({ "piece": "O", "cells": [[0, 0], [0, 1], [1, 0], [1, 1]] })];
    let board = ["OO........", "OO........"];
    let expected =
        json!({ "pieces": 1, "lines": 0, "score": 0, "over": false, "board": board, "moves": moves });
    assert_eq!(folder.json("play --agent greedy --queue o --trace"), expected);
    assert_eq!(keys(&folder.json("play --agent random")), ["board", "lines", "over", "pieces", "score"]);
    assert!(folder.run("play --agent greedy --randomizer sz --rows 6").contains("Lost after"));
    assert!(folder.run("play --pieces 3 --hold --preview 2 --seed random").contains("Capped after 3 pieces"));
}

#[test]
fn analyze_repeats_any_decision_of_a_game() {
    let folder = Folder::new("analyze");
    for agent in ["uct:simulations=3", "mcts:iterations=30", "random"] {
        let setup = setup(&format!("agent={agent}&seed=11&rows=24&randomizer=bag&preview=1&hold=on"));
        let mut game = Game::new(setup.rules, setup.seed);
        let mut player = Player::new(&setup.agent, setup.seed);
        for number in 0..16 {
            let play = player.decide(&mut game).unwrap();
            let turn = game.turn().unwrap();
            folder.write("board.txt", Grid::from(&turn.board()).to_string());
            let held = turn.hand.held.map_or("--hold".into(), |held| format!("--held {held}"));
            let piece = turn.hand.piece;
            let next = turn.hand.preview.first().unwrap();
            let printed = folder.run(&format!(
                "analyze --board board.txt --piece {piece} --next {next} {held} --agent {agent} --move {number} \
                 --seed 11 --rows 24 --randomizer bag --json"
            ));
            assert_eq!(
                printed.trim(),
                serde_json::to_string(&player.explain(turn)).unwrap(),
                "{agent}, move {number}"
            );
            game.play(play);
        }
    }
}

#[test]
fn analyze_lists_every_placement_with_every_feature() {
    let folder = Folder::new("candidates");
    let greedy = folder.json("analyze --piece T --agent greedy");
    let search = folder.json("analyze --piece T --agent uct");
    let candidates = greedy["candidates"].as_array().unwrap();
    assert!(
        candidates.len() == 34
            && candidates.iter().all(|one| keys(&one["features"]).len() == 17 && one.get("visits").is_none())
    );
    assert!(
        search["candidates"]
            .as_array()
            .unwrap()
            .iter()
            .all(|one| one["visits"].is_u64() && one["score"].is_number())
    );
    folder.write("full.txt", "#########.\n".repeat(4));
    let search = &folder.json("analyze --board full.txt --rows 4 --piece S")["search"];
    assert_eq!(
        folder.json("analyze --board full.txt --rows 4 --piece O"),
        json!({ "choice": null, "candidates": [], "search": search })
    );
    assert_eq!(folder.json("analyze --board v115@vhAAgH --piece T --agent greedy"), greedy);
}

#[test]
fn an_arena_in_parts_equals_one_on_any_threads() {
    let folder = Folder::new("parts");
    let study = "arena --agent greedy random --agent hamming --games 30 --rows 6 --pieces 200 --json";
    for (name, range) in [("a", "0..7"), ("b", "7..29"), ("c", "29..30"), ("overlap", "5..30")] {
        folder.write(name, folder.run(&format!("{study} --range {range} --threads 3")));
    }
    folder.write("other", folder.run(&format!("{study} --range 7..30 --seed 2")));
    assert_eq!(folder.run("arena --merge c a b --json"), folder.run(&format!("{study} --threads 1")));
    assert!(folder.run("arena --merge c a b").contains("includes capped games"));
    folder.assert_refuses("arena --merge a c", "games 7..29 are missing");
    folder.assert_refuses("arena --merge b c", "games 0..7 are missing");
    folder.assert_refuses("arena --merge a b", "games 29..30 are missing");
    folder.assert_refuses("arena --merge a overlap", "repeats game 5");
    folder.assert_refuses("arena --merge a other", "differ");
    folder.assert_refuses(&format!("{study} --range 9..31"), "START..END");

    folder.write("v1", include_str!("../fixtures/part-v1.json"));
    assert_eq!(folder.json("arena --merge v1"), folder.json("arena --agent greedy --games 2 --rows 5"));
}

#[test]
fn a_file_of_weights_plays_for_every_agent_that_has_weights() {
    let folder = Folder::new("weights");
    folder.write("mine.json", r#"{"weights": {"holes": -4, "landing_height": -1}, "version": 1}"#);
    for agent in ["greedy:", "uct:simulations=2,", "mcts:iterations=4,"] {
        let play = |weights: &str| folder.json(&format!("play --pieces 40 --agent {agent}{weights}"));
        assert_eq!(play("holes=-9,weights=mine.json"), play("weights=none,holes=-9,landing_height=-1"));
    }
    let summary = folder
        .json("train annealing:start=mine.json,features=lines,iterations=1,test_games=1 --out next.json");
    assert_eq!(summary["weights"]["holes"], -4.0);
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    let folder = Folder::new("refusals");
    folder.write("wide.txt", "##########.\n");
    folder.write("huge.txt", " ".repeat(70_000));
    for (arguments, words) in [
        ("play --agent best", "choose one of"),
        ("play --rows 3", "rows must be a whole number from 4 to 24"),
        ("bench --seed -1", "seed must be"),
        ("play --agent greedy:weights=nowhere.json", "a file or one of dt10"),
        ("play --agent network:model=wide.txt", "not a model"),
        ("analyze --board wide.txt --piece T", "wide.txt: line 1"),
        ("analyze --board huge.txt --piece T", "larger than the limit"),
        ("analyze --board missing.txt --piece T", "cannot read missing.txt"),
        ("analyze --piece Q", "not a piece"),
        ("analyze", "--piece is needed"),
        ("analyze --piece T --next SZSZSZ", "the preview holds 5"),
        ("arena --agent greedy --games 0", "--games"),
        ("arena --agent greedy --threads 0", "--threads"),
        ("estimate --agent greedy --no-clear", "clearing"),
        ("train luck --out x", "annealing, network"),
        ("train genetic --budget 0 --out x", "budget must be"),
        ("train genetic --out no/such/folder", "cannot write"),
        ("train network --hold --out x", "hold cannot be set"),
    ] {
        folder.assert_refuses(arguments, words);
    }
}

#[test]
fn flags_are_read_as_people_type_them() {
    let folder = Folder::new("typed");
    folder.write("w.json", r#"{"version": 1, "weights": {"holes": -4, "landing_height": -1}}"#);
    folder.write("board.txt", "######....");
    folder.write("part", include_str!("../fixtures/part-v1.json"));
    let quick = "test_games=1,test_cap=9 --json";
    for (typed, plain) in [
        (
            "play --agent GREEDY:Weights=DT20,Holes=−4 --pieces 1e2",
            "play --agent greedy:weights=dt20,holes=-4 --pieces 100",
        ),
        (
            "play --agent greedy:WEIGHTS=~/w.json,HOLES=-1 --pieces 1,000 --seed 1,000 --threads 1e0",
            "play --agent greedy:weights=w.json,holes=-1 --pieces 1000 --seed 1000",
        ),
        (
            "play --agent Network:Model=Shipped --rows 1e1 --hold=ON --randomizer Bag --scoring CLASSIC --pieces 9",
            "play --agent network --rows 10 --hold --randomizer bag --scoring classic --pieces 9",
        ),
        (
            "analyze --board=~/board.txt --piece t --move 1e3",
            "analyze --board board.txt --piece T --move 1000",
        ),
        (
            "arena --agent random --games 1,000,000 --range 1e3..1,002 --json",
            "arena --agent random --games 1000000 --range 1000..1002 --json",
        ),
        ("arena --merge=~/part", "arena --merge part"),
        ("estimate --agent greedy --rows 5 --moves 2e4", "estimate --agent greedy --rows 5 --moves 20000"),
        (
            &format!(
                "train Genetic:Start=~/w.json,Goal=Score,{quick} --budget 1,000 --out=~/a --log=~/b >c; cat ~/b"
            ),
            &format!("train genetic:start=w.json,goal=score,{quick} --budget 1000 --out d --log e >f; cat e"),
        ),
        (
            "train NETWORK --budget 4,000 --out=~/g >h; stacklab play --pieces 9 --agent network:model=~/g",
            "train network:boards=4000 --out i >j; stacklab play --pieces 9 --agent network:model=i",
        ),
    ] {
        let [typed_result, plain_result] =
            [typed, plain].map(|line| folder.printed(&format!("stacklab {line}")));
        assert_eq!(typed_result, plain_result, "{typed}");
    }
    assert!(folder.said("stacklab play --seed RANDOM --pieces 1").starts_with("seed: "));
    folder.assert_refuses("play --pieces −4", "whole number from 0");
    folder.assert_refuses("arena --agent random --games 1.5", "whole number from 1 to 10000000");
}

#[test]
fn what_has_no_effect_is_warned_of() {
    let folder = Folder::new("warnings");
    folder.write("w.json", r#"{"version": 1, "weights": {"holes": -4, "holes": -1}, "hihg": {}}"#);
    folder.write("part", include_str!("../fixtures/part-v1.json"));
    for (arguments, words) in [
        (
            "play --pieces 1 --agent greedy:weights=w.json",
            r#"warning: w.json: ignored 1 unknown key: "hihg""#,
        ),
        ("play --pieces 1 --agent greedy:weights=w.json", "w.json: holes is given more than once"),
        ("arena --merge part --rows 9 --no-clear", "--rows has no effect with --merge"),
        ("arena --merge part --rows 9 --no-clear", "--no-clear has no effect with --merge"),
        ("play --pieces 1 --agent greedy:lookahead=2", "lookahead=2 has no effect"),
        ("arena --pieces 1 --agent greedy:lookahead=2", "lookahead=2 has no effect"),
        ("analyze --piece T --agent greedy:lookahead=2", "lookahead=2 has no effect"),
        ("estimate --rows 4 --moves 1e4 --agent greedy:lookahead=2", "lookahead=2 has no effect"),
        ("train annealing:iterations=1 --no-clear --out a.json", "fitness is always 0"),
        ("analyze --piece T --next SZ --agent greedy:lookahead=2", ""),
        ("arena --merge part --threads 1", ""),
    ] {
        let said = folder.said(&format!("stacklab {arguments}"));
        assert!(
            if words.is_empty() { said.is_empty() } else { said.matches(words).count() == 1 },
            "{arguments}: {said}"
        );
    }
}

#[test]
fn one_of_anything_is_singular() {
    let folder = Folder::new("singular");
    assert!(folder.run("play --pieces 1").contains("after 1 piece: 0 lines"));
    let trained = folder.run("train annealing:iterations=1,test_games=1 --out a.json");
    assert!(trained.contains("for 1 step and") && trained.contains("On 1 unseen game of"), "{trained}");
    folder.assert_refuses("analyze --piece T --next S --preview 0", "shows 1 piece,");
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_shows_progress() {
    let folder = Folder::new("terminal");
    for (arguments, words) in [
        ("arena --agent random --games 1", "--pieces sets a cap"),
        ("analyze --piece T", "iterations"),
        ("train annealing:iterations=1,test_games=7 --out a.json", "/7 held-out games"),
    ] {
        let shown =
            folder.printed(&format!("TERM=xterm script -qec 'stacklab {arguments} >/dev/null' /dev/null"));
        assert!(shown.contains(words), "{arguments}: {shown}");
    }
}

#[test]
fn a_fumen_is_a_board_on_any_of_its_pages() {
    let folder = Folder::new("pages");
    let fumen = "v115@vhCRQJUGJAgH";
    folder.write("link.txt", format!("https://example.org/?{}\n", fumen.replace('@', "%40")));
    folder.write("second.txt", "...IIII...");
    let second = folder.json("analyze --board second.txt --piece T --agent greedy");
    for board in [fumen, "link.txt"] {
        assert_eq!(
            folder.json(&format!("analyze --board {board} --page 2 --piece T --agent greedy")),
            second
        );
        let said = folder.said(&format!("stacklab analyze --board {board} --piece T"));
        assert!(said.contains("has 3 pages") && said.contains("--page 1 to 3"), "{said}");
        folder.assert_refuses(&format!("analyze --board {board} --page 4 --piece T"), "no page 4");
    }
    folder.assert_refuses("analyze --board v110@7eAA4G --piece T", "v110 is unsupported");
    folder.assert_refuses("analyze --board me@home.txt --piece T", "cannot read me@home.txt");
}

#[test]
fn the_number_of_a_modern_move_has_the_limit_of_a_snapshot() {
    let folder = Folder::new("late-move");
    let analyze = "analyze --mode modern --agent greedy --piece T --pending 1 --move";
    folder.run(&format!("{analyze} 1e15"));
    folder
        .assert_refuses(&format!("{analyze} 1e19"), "move must be a whole number from 0 to 1000000000000000");
}
