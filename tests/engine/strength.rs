//! Strength on fixed seeds that neither training nor tuning saw. `docs/measurements.md` has the larger samples.

use stacklab::game::Rules;

use crate::{
    arena::estimate,
    support::{Folder, assert_within, play_games},
};

#[test]
#[ignore = "a long study, which `./build.sh bench` runs"]
fn published_players_clear_their_published_lines() {
    for (weights, published) in [("bcts", 3800.0), ("dt10", 5000.0), ("dt20", 4300.0), ("rvce", 5379.0)] {
        let summary = play_games(&format!("greedy:weights={weights}"), Rules::with_rows(10), 2000);
        assert_within(summary.mean_lines, published, 0.1, weights);
    }
}

#[test]
#[ignore = "a long study, which `./build.sh bench` runs"]
fn search_helps() {
    let lines = |agent, games| play_games(agent, Rules::with_rows(7), games).mean_lines;
    let greedy = lines("greedy:weights=dt10", 5000);
    let (uct, mcts) = (lines("uct:weights=dt10", 50) / greedy, lines("mcts:weights=dt10", 50) / greedy);
    assert!(uct >= 2.0 && mcts >= 1.8, "uct {uct}, mcts {mcts}");
}

#[test]
#[ignore = "a long study, which `./build.sh bench` runs"]
fn the_network_clears_ten_times_the_record() {
    let [low, _] = estimate("network", Rules::with_rows(10), 2026, 4_000_000).ci95;
    assert!(low >= 54_000.0, "{low}");
}

#[test]
#[ignore = "a long study, which `./build.sh bench` runs"]
fn dt20_is_estimated_near_its_published_51_million() {
    let estimate = estimate("greedy:weights=dt20", Rules::default(), 2026, 20_000_000);
    assert!((35e6..75e6).contains(&estimate.mean_lines) && !estimate.rough, "{estimate:?}");
}

/// Each line of the fixture is a mean and its command: the first games of a long study. While those stay the same, so
/// does the study's result.
#[test]
fn the_long_studies_begin_with_the_same_games() {
    let folder = Folder::new("pinned-studies");
    let pinned = include_str!("../fixtures/studies-v1.txt").lines().filter_map(|line| line.split_once(' '));
    for (mean, command) in pinned {
        let printed = folder.json(command);
        let result = printed.pointer("/results/0").unwrap_or(&printed);
        assert_eq!(result["mean_lines"].as_f64(), mean.parse().ok(), "{command}");
    }
}
