//! Arena studies that are joined from parts, or cut short.

use serde_json::{Value, json};
use stacklab::eval::network::Model;

use crate::support::{Folder, assert_within};

fn part(agent: &str, range: &str) -> String {
    format!("stacklab arena --agent {agent} --rows 5 --games 6 --range {range} --json")
}

#[test]
fn parts_are_matched_by_what_their_files_held() {
    let folder = Folder::new("contents");
    let weights = |holes: i32| format!(r#"{{"version": 1, "weights": {{"holes": {holes}}}}}"#).into_bytes();
    let shipped = include_bytes!("../../src/eval/network/shipped.model").to_vec();
    let mut changed = shipped.clone();
    changed[Model::BYTES / 2] ^= 1;
    for (key, first, second) in
        [("greedy:weights", weights(-1), weights(-2)), ("network:model", shipped, changed)]
    {
        folder.write("best", &first);
        folder.write("renamed", &first);
        folder.write("a", folder.printed(&part(&format!("{key}=best"), "0..3")));
        folder.write("same", folder.printed(&part(&format!("{key}=renamed"), "3..6")));
        let whole = folder.json(&format!("arena --agent {key}=best --rows 5 --games 6"));
        folder.write("best", second);
        folder.write("other", folder.printed(&part(&format!("{key}=best"), "3..6")));
        assert_eq!(folder.json("arena --merge a same"), whole);
        folder.assert_refuses("arena --merge a other", "differ in the contents of their agents' files");
    }
}

#[test]
fn a_part_of_the_first_release_joins_newer_ones() {
    let folder = Folder::new("older-part");
    folder.write("w", r#"{"version": 1, "weights": {"holes": -1}}"#);
    for (agent, is_warned) in [("greedy", false), ("greedy:weights=w", true)] {
        let mut older: Value = folder.printed(&part(agent, "0..3")).parse().unwrap();
        older["part"]["plan"].as_object_mut().unwrap().remove("contents").unwrap();
        folder.write("older", older.to_string());
        let (merged, said) =
            folder.printed_and_said(&format!("{} | stacklab arena --merge older -", part(agent, "3..6")));
        assert_eq!(merged, folder.run(&format!("arena --agent {agent} --rows 5 --games 6")));
        assert_eq!(said.contains("only their names are compared"), is_warned, "{said}");
    }
}

#[test]
fn one_stream_may_hold_several_parts() {
    let folder = Folder::new("stream");
    let [a, b, c] = ["0..2", "2..4", "4..6"].map(|range| folder.printed(&part("greedy", range)));
    folder.write("all", format!("\u{feff}{c}\u{feff}{a}\r\n{b}"));
    assert_eq!(
        folder.printed("stacklab arena --merge - < all"),
        folder.run("arena --agent greedy --rows 5 --games 6")
    );
    for (text, words) in [
        (format!("{a}{b}{b}{c}"), "part 3 of bad repeats game 2"),
        (format!("{a}{b}{}", &c[..c.len() / 2]), "cut off"),
        (format!("{a}Killed\n{b}{c}"), "line 2"),
        (String::new(), "empty"),
    ] {
        folder.write("bad", text);
        folder.assert_refuses("arena --merge bad", words);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_finished_games() {
    /// Whether a process has computed for 0.2 s, which is thousands of these games on any machine.
    fn has_played(id: u32) -> bool {
        let stat = std::fs::read_to_string(format!("/proc/{id}/stat")).unwrap();
        stat.rsplit(')').next().unwrap().split_whitespace().nth(11).unwrap().parse::<u32>().unwrap() >= 20
    }
    let folder = Folder::new("interrupted");
    let interrupted = |arguments: &str| {
        let mut running = folder.start(arguments);
        running.wait_until(has_played);
        let output = running.stop("INT");
        assert!(String::from_utf8(output.stderr).unwrap().starts_with("Interrupted after"));
        serde_json::from_slice::<Value>(&output.stdout).unwrap()
    };
    let report = interrupted("arena --agent random mcts --games 3 --json");
    assert_eq!(report["results"], folder.json("arena --agent random --games 3")["results"]);
    assert_eq!(report["interrupted"], true);

    let study = "arena --agent greedy --rows 7 --games 1e7 --threads 2";
    let report = interrupted(&format!("{study} --range 5..1e7 --json"));
    let games = report["results"][0]["games"].as_u64().unwrap();
    let first_games = folder.json(&format!("{study} --range 5..{}", 5 + games));
    assert_eq!([&first_games["results"], &first_games["part"]], [&report["results"], &report["part"]]);
}

#[test]
fn no_interval_goes_past_what_the_cap_allows() {
    let folder = Folder::new("capped-intervals");
    let report = folder.json("arena --agent greedy random --games 5 --pieces 200");
    let greedy = &report["results"][0];
    assert_eq!([&greedy["ci95"][1], &greedy["pieces_ci95"][1]], [80.0, 200.0]);
    assert_eq!(greedy["lines_ci95"][1], Value::Null);
    assert!(report["differences"][0]["ci95"][1].as_f64().unwrap() <= 80.0, "{report}");

    let one = &folder.json("arena --agent random --games 1 --rows 6 --pieces 50 --no-clear")["results"][0];
    assert_eq!([&one["ci95"][1], &one["score_ci95"][1], &one["rows_with_holes_ci95"][1]], [0.0, 0.0, 6.0]);
    let race =
        &folder.json("arena --agent greedy --games 1 --mode cheese --garbage 2 --pieces 40")["results"][0];
    assert_eq!([&race["dig_ci95"][1], &race["ci95"][1]], [40.0, 17.0]);
}

#[test]
fn games_that_use_no_seed_give_exact_results() {
    let folder = Folder::new("exact");
    let study = "arena --agent greedy network random --randomizer sz --games 4";
    let report = folder.json(study);
    let field = |list: &str, name: &str| {
        report[list].as_array().unwrap().iter().map(|row| row[name].clone()).collect::<Vec<_>>()
    };
    assert_eq!(field("results", "ci95")[..2], [json!([45.0, 45.0]), json!([85.0, 85.0])]);
    assert_eq!(field("results", "exact"), [json!(true), json!(true), Value::Null]);
    assert_eq!(field("differences", "verdict"), ["settled", "unsettled", "unsettled"]);
    assert_eq!(field("differences", "ci95")[0], json!([-40.0, -40.0]));
    assert!(folder.run(study).contains("45.00         exact"), "{}", folder.run(study));
    folder.write("part", folder.run(&format!("{study} --range 0..4 --json")));
    assert_eq!(folder.json("arena --merge part"), report);

    // Garbage comes from the seed, and games that tie by chance are not exact.
    for rules in ["--randomizer sz --mode modern --pressure 1", "--randomizer sz --mode cheese", "--pieces 1"]
    {
        let result = &folder.json(&format!("arena --agent greedy --games 3 {rules}"))["results"][0];
        assert!(result["exact"].is_null() && result["pieces_ci95"][0] != result["pieces_ci95"][1], "{rules}");
    }
}

#[test]
fn modern_parts_merge_into_the_whole_study() {
    let folder = Folder::new("modern-parts");
    let study = |rules: &str| format!("arena --agent greedy random --games 4 --pieces 60 {rules}");
    let write = |name, rules, range| {
        folder.write(name, folder.run(&format!("{} --range {range} --json", study(rules))))
    };
    for rules in ["--mode cheese --garbage 3", "--mode modern --pressure 0.3"] {
        write("a", rules, "0..1");
        write("b", rules, "1..4");
        assert_eq!(folder.json("arena --merge b a"), folder.json(&study(rules)));
        assert_eq!(folder.run("arena --merge b a"), folder.run(&study(rules)));
    }
    for (rules, words) in
        [("--mode modern", "their rules"), ("--randomizer bag --preview 5 --hold", "their modes")]
    {
        write("other", rules, "1..4");
        folder.assert_refuses("arena --merge a other", words);
    }
    // The first release refuses any version but 1, and would otherwise take these for research games.
    let mut part: Value = serde_json::from_slice(&folder.read("a")).unwrap();
    assert_eq!(part["part"]["version"], 2);
    part["part"]["outcomes"][0][0].as_object_mut().unwrap().remove("tally").unwrap();
    folder.write("damaged", part.to_string());
    folder.assert_refuses("arena --merge damaged b", "damaged");
}

#[test]
fn only_finished_races_count_as_digs_and_an_endless_game_is_capped() {
    let folder = Folder::new("races");
    let report = folder.json("arena --mode cheese --garbage 3 --agent greedy random --games 3");
    let [greedy, random] = [0, 1].map(|index| &report["results"][index]);
    assert_eq!((&greedy["finished"], &greedy["pieces_to_dig"]), (&3.into(), &greedy["mean_pieces"]));
    assert_eq!((&random["finished"], &random["pieces_to_dig"]), (&0.into(), &Value::Null));

    let (printed, said) =
        folder.printed_and_said("stacklab arena --mode modern --agent greedy --games 1 --json");
    assert_eq!(printed.parse::<Value>().unwrap()["results"][0]["pieces"], 500);
    assert!(said.contains("stops after 500 pieces"), "{said}");
}

#[test]
fn each_pair_is_compared_by_the_figure_of_its_goal_whole_or_merged() {
    let folder = Folder::new("differences");
    for (players, figure) in [
        ("--agent random greedy random --rows 5", "mean_lines"),
        ("--agent random network:goal=score random --pieces 60", "mean_score"),
        ("--agent random greedy random --mode modern --pieces 60", "attack_per_piece"),
    ] {
        let study = format!("arena {players} --games 10");
        let report = folder.json(&study);
        let differences = report["differences"].as_array().unwrap();
        let field = |name: &str| differences.iter().map(|pair| pair[name].clone()).collect::<Value>();
        assert_eq!([field("a"), field("b")], [json!([0, 0, 1]), json!([1, 2, 2])]);
        assert_eq!(field("verdict"), json!(["settled", "identical", "settled"]), "{study}");
        assert_eq!(field("better"), json!([1, null, 1]));
        let [random, other] = [0, 1].map(|index| report["results"][index][figure].as_f64().unwrap());
        assert_within(differences[2]["mean"].as_f64().unwrap(), other - random, 1e-9, figure);

        for (name, range) in [("a", "0..3"), ("b", "3..10")] {
            folder.write(name, folder.run(&format!("{study} --range {range} --json")));
        }
        assert_eq!(folder.json("arena --merge b a"), report);
        assert!(folder.run(&study).contains("random (agent 1) against random (agent 3): 0 "));
    }
    assert_eq!(folder.json("arena --agent random --games 2").get("differences"), None);
}

#[test]
fn a_trace_lists_every_game_with_the_seed_that_repeats_it() {
    let folder = Folder::new("arena-trace");
    let study = "arena --agent greedy random --rows 6 --games 4 --seed 9";
    assert!(folder.json(study)["results"][0].get("outcomes").is_none());
    let traced = folder.json(&format!("{study} --trace"));
    for result in traced["results"].as_array().unwrap() {
        let outcomes = result["outcomes"].as_array().unwrap();
        assert_eq!(outcomes.len(), 4);
        for outcome in outcomes {
            let [agent, seed] = [&result["agent"], &outcome["seed"]].map(|text| text.as_str().unwrap());
            let game = folder.json(&format!("play --agent {agent} --rows 6 --seed {seed}"));
            assert!(["pieces", "lines", "score"].iter().all(|key| game[key] == outcome[key]), "{outcome}");
        }
    }
    let outcomes = traced["results"][0]["outcomes"].as_array().unwrap();
    let part = folder.json(&format!("{study} --trace --range 2..4"));
    assert_eq!(part["results"][0]["outcomes"].as_array().unwrap()[..], outcomes[2..]);
    let table = folder.printed(&format!("stacklab {study} --trace"));
    assert_eq!(table.matches(outcomes[3]["seed"].as_str().unwrap()).count(), 2);
}
