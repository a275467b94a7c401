//! Series of matches, in the library and from the command line.

use serde_json::json;
use stacklab::{
    Seed,
    arena::share_ci95,
    versus::{
        MatchOutcome, Side,
        series::{MatchResult, Series, Standings},
    },
};

use crate::support::{Folder, assert_refused};

fn series(agents: [&str; 2], first: u32, games: u32) -> Series {
    Series {
        agents: agents.map(|agent| agent.parse().unwrap()),
        ruleset: Default::default(),
        seed: Seed(5),
        first,
        games,
    }
}

fn play(series: &Series, mut pause: impl FnMut() -> bool) -> Vec<MatchResult> {
    let mut run = series.start().unwrap();
    while !run.advance(&mut pause) {}
    run.results().into()
}

/// The examples of Newcombe, "Two-sided confidence intervals for the single proportion" (1998).
#[test]
fn the_interval_of_a_share_is_wilsons() {
    for (wins, games, expected) in
        [(81, 263, [0.2553, 0.3662]), (15, 148, [0.0624, 0.1605]), (0, 20, [0.0, 0.1611]), (0, 0, [0.0, 1.0])]
    {
        assert_eq!(share_ci95(wins, games).map(|bound| (bound * 1e4).round() / 1e4), expected);
    }
    assert_eq!(share_ci95(20, 20)[1], 1.0);
}

#[test]
fn draws_are_no_wins_but_do_not_hide_the_stronger_side() {
    let result = |outcome| -> MatchResult {
        let result = json!({"seed": "1", "outcome": outcome, "pieces": [10, 8], "attack": [5, 2]});
        serde_json::from_value(result).unwrap()
    };
    let standings = |counts: [usize; 3]| {
        let outcomes = [MatchOutcome::Won(Side::First), MatchOutcome::Won(Side::Second), MatchOutcome::Draw];
        Standings::new(&[0, 1, 2].map(|kind| vec![result(outcomes[kind]); counts[kind]]).concat())
    };
    let drawish = standings([10, 0, 30]);
    assert_eq!((drawish.wins, drawish.draws, drawish.share), ([10, 0], 30, 0.25));
    assert_eq!((drawish.stronger, drawish.ci95), (Some(Side::First), share_ci95(10, 40)));
    assert_eq!((drawish.attack_per_piece, drawish.mean_rounds), ([0.5, 0.25], 10.0));
    assert_eq!(standings([12, 8, 0]).stronger, None);
    assert_eq!(standings([2, 18, 0]).stronger, Some(Side::Second));
}

#[test]
fn slices_parts_and_threads_change_no_match() {
    let agents = ["greedy", "beam:width=2,depth=2"];
    let whole = play(&series(agents, 0, 6), || false);
    let mut calls = 0;
    let often = || {
        calls += 1;
        calls % 3 == 0
    };
    assert_eq!([play(&series(agents, 0, 2), often), play(&series(agents, 2, 4), || false)].concat(), whole);

    let standings = Standings::new(&whole);
    for threads in [1, 3] {
        let [first, second] = agents;
        let command =
            format!("versus --agent {first} --agent {second} --games 6 --seed 5 --trace --threads {threads}");
        let report = Folder::new("series").json(&command);
        assert_eq!(report["matches"], json!(whole));
        assert_eq!((&report["ci95"], &report["draws"]), (&json!(standings.ci95), &json!(standings.draws)));
        for (side, player) in report["players"].as_array().unwrap().iter().enumerate() {
            assert_eq!(
                (&player["agent"], &player["wins"]),
                (&json!(agents[side]), &json!(standings.wins[side]))
            );
            assert_eq!(player["attack_per_piece"], standings.attack_per_piece[side]);
            assert!(player["ms_per_move"].as_f64().unwrap() > 0.0);
        }
    }
}

#[test]
fn what_cannot_be_a_match_is_refused() {
    assert_refused(series(["greedy", "beam:goal=dig"], 0, 1).start(), &["goal=dig"]);
    let folder = Folder::new("no-match");
    for (arguments, words) in [
        ("--agent greedy", "two players, not 1"),
        ("--agent greedy random --bot cat", "two players, not 3"),
        ("--agent greedy beam:goal=survive", "goal=survive"),
        ("--agent greedy random --mode cheese", "leave out --mode"),
        ("--agent greedy random --games 0", "from 1 to"),
        ("--agent greedy --bot '", "missing closing quote"),
        ("--agent greedy --bot=", "needs a command"),
        ("--agent greedy --bot ./absent", "cannot run \"./absent\""),
    ] {
        folder.assert_refuses(&format!("versus {arguments}"), words);
    }
    let said =
        folder.said("stacklab versus --agent greedy random --games 1 --mode versus --preview 2 --think 5");
    assert!(said.contains("--preview has no effect") && said.contains("--think has no effect"), "{said}");
}
