//! How often the arena's intervals cover the truth. `--nocapture` prints the figures of the manual.
//!
//! Each study draws its games from a pool of real ones, whose own mean is then the truth.

use stacklab::{
    Seed,
    arena::{Comparison, Conditions, Difference, GameResult, GameSample, Summary, length_ci95},
    game::Goal,
    map_in_order,
};

use crate::support::pairs;

const SIZES: [usize; 3] = [5, 10, 100];
const STUDIES: usize = 2000;

/// The games of each agent of a comparison, its goal, and their conditions.
fn pools(settings: &str) -> (Vec<Vec<GameResult>>, Goal, Conditions) {
    let comparison = Comparison::parse(&pairs(settings)).unwrap();
    let batch = |seat: usize| comparison.job(&comparison.agents[seat]).unwrap();
    let games = map_in_order(comparison.agents.len(), |seat| batch(seat).run().unwrap());
    (games, comparison.goal, batch(0).conditions())
}

/// For each of [`SIZES`], the share of studies that pass a test. It is given the same games of each pool.
fn shares(label: &str, pools: &[&[GameResult]], passes: impl Fn(&[Vec<GameResult>]) -> bool) -> [f64; 3] {
    let mut random = Seed(2026).stream();
    let shares = SIZES.map(|size| {
        let mut study = || {
            let drawn: Vec<usize> = (0..size).map(|_| random.below(pools[0].len())).collect();
            pools.iter().map(|pool| drawn.iter().map(|&game| pool[game]).collect()).collect::<Vec<_>>()
        };
        (0..STUDIES).filter(|_| passes(&study())).count() as f64 / STUDIES as f64
    });
    println!("{label}: {shares:.3?}");
    shares
}

fn difference(goal: Goal, conditions: Conditions, games: [&[GameResult]; 2]) -> Difference {
    Difference::of_games(goal, [0, 1], games.map(|games| GameSample { games, conditions }))
}

fn difference_coverage(settings: &str) -> [f64; 3] {
    let (pools, goal, conditions) = pools(settings);
    let pair = [&pools[0][..], &pools[1]];
    let truth = difference(goal, conditions, pair).mean.unwrap();
    shares(settings, &pair, |games| {
        let ci95 = difference(goal, conditions, [&games[0], &games[1]]).ci95;
        ci95.is_none_or(|[low, high]| (low..=high).contains(&truth))
    })
}

/// With 100 games it must be neither too narrow nor much too wide.
#[track_caller]
fn assert_covers([five, ten, hundred]: [f64; 3], least_of_few: f64) {
    assert!(five.min(ten) >= least_of_few, "{five} and {ten}");
    assert!((0.93..=0.98).contains(&hundred), "{hundred}");
}

#[test]
fn the_interval_of_lines_covers_the_truth() {
    for settings in [
        "agents=greedy&rows=6&games=3000",
        "agents=hamming&rows=6&games=3000",
        "agents=greedy:weights=uct-rollout&games=1000",
        "agents=random&games=5000",
        "agents=greedy&rows=6&cap=300&games=1000",
    ] {
        let (pools, _, conditions) = pools(settings);
        let summary = |games: &[GameResult]| Summary::new(String::new(), GameSample { games, conditions });
        let pool = &pools[0];
        let truth = summary(pool).mean_lines;
        let covered = shares(settings, &[pool], |games| {
            let [low, high] = summary(&games[0]).ci95;
            (low..=high).contains(&truth)
        });
        assert_covers(covered, 0.94);
    }
}

#[test]
fn the_interval_of_a_difference_of_lengths_covers_the_truth() {
    for settings in [
        "agents=greedy;greedy:weights=lee&rows=5&games=3000",
        "agents=greedy;random&rows=5&games=3000",
        "agents=greedy:weights=dt10;greedy:weights=dt10,holes=-1.2&rows=5&games=3000",
        "agents=greedy;hamming&rows=6&cap=100&games=3000",
        "agents=greedy;hamming&rows=5&goal=score&games=3000",
    ] {
        assert_covers(difference_coverage(settings), 0.92);
    }
}

/// These get Student's interval, which a rare bad game makes too narrow for a small sample. The manual says so.
#[test]
fn the_interval_of_other_differences_covers_the_truth_given_enough_games() {
    for settings in [
        "agents=greedy;greedy:weights=lee&rows=10&cap=200&goal=score&games=1000",
        "agents=greedy;greedy:weights=dt10&mode=modern&cap=40&games=300",
        "agents=greedy;greedy:weights=dt10&mode=cheese&garbage=5&games=300",
    ] {
        assert_covers(difference_coverage(settings), 0.88);
    }
}

#[test]
fn equal_players_are_seldom_told_apart() {
    let (pools, goal, conditions) = pools("agents=greedy&rows=5&games=3000");
    let ours = &pools[0];
    let mut theirs = ours.clone();
    theirs.rotate_left(1);
    let settled = shares("false verdicts", &[ours, &theirs], |games| {
        difference(goal, conditions, [&games[0], &games[1]]).better.is_some()
    });
    assert!(settled.iter().all(|&share| share <= 0.06), "{settled:?}");
}

#[test]
fn no_lines_and_capped_games_claim_no_more_than_was_seen() {
    // A geometric game of this mean gives five zeros in a row about once in 14 studies.
    let [low, high] = length_ci95(&[0.0; 5]);
    assert_eq!(low, 0.0);
    assert!((high - 0.702).abs() < 0.001, "{high}");

    let (capped, _, conditions) = pools("agents=greedy&games=5&cap=1000");
    let (low, high) = GameSample { games: &capped[0], conditions }.played_out_ci95();
    assert!((150.0..300.0).contains(&low) && high.is_none(), "{low} to {high:?}");
}

#[test]
fn the_interval_of_lengths_scales_with_them() {
    let [small, large] =
        [1e6, 1e15].map(|unit| length_ci95(&[unit, 2.0 * unit, 9.0 * unit]).map(|end| end / unit));
    assert!((0..2).all(|end| (small[end] / large[end] - 1.0).abs() < 1e-5), "{small:?} {large:?}");
    assert!(small[1] - 4.0 > 4.0 - small[0] && small[0] > 0.0, "{small:?}");
}
