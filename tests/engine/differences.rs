//! What is said of two players, for games that are made up to show it.

use stacklab::{
    Seed,
    arena::{Difference, DifferenceBasis, DifferenceVerdict, Estimate, GameResult, Strength},
    game::{Goal, Tally},
};

use crate::support::sample;

const NAMES: [&str; 2] = ["Ann", "Bob"];

fn outcome(lines: u64, capped: bool) -> GameResult {
    GameResult {
        pieces: 10 + lines * 5 / 2,
        lines,
        score: 100 * lines,
        capped,
        holes: 0,
        rows_with_holes: 0,
        tally: None,
    }
}

/// Games that are capped at 400 lines, or just short of that.
fn lasting(lines: impl IntoIterator<Item = u64>) -> Vec<GameResult> {
    lines.into_iter().map(|lines| outcome(lines, lines >= 395)).collect()
}

fn modern(pieces: u64, attack: u64, garbage_left: Option<u32>) -> GameResult {
    GameResult {
        pieces,
        tally: Some(Tally { attack, garbage_left, ..Tally::default() }),
        ..outcome(0, garbage_left.is_none())
    }
}

/// A race of no pieces is a lost one.
fn races(pieces: impl IntoIterator<Item = u64>) -> Vec<GameResult> {
    pieces.into_iter().map(|pieces| modern(pieces, 0, Some(u32::from(pieces == 0)))).collect()
}

/// Also checks that the players' order changes nothing but the signs.
fn difference(goal: Goal, ann: &[GameResult], bob: &[GameResult]) -> Difference {
    let forward = Difference::of_games(goal, [0, 1], [ann, bob].map(sample));
    let backward = Difference::of_games(goal, [1, 0], [bob, ann].map(sample));
    assert_eq!(forward.wording(&NAMES).verdict, backward.wording(&NAMES).verdict);
    let [low, high] = backward.ends().map(|end| end.map(|end| -end));
    assert_eq!(forward.ends(), [high, low]);
    forward
}

fn verdict(goal: Goal, ann: &[GameResult], bob: &[GameResult]) -> String {
    difference(goal, ann, bob).wording(&NAMES).verdict.to_string()
}

#[test]
fn pairing_settles_a_small_gap_that_the_pieces_would_hide() {
    let attacks = |extra: &dyn Fn(u64) -> u64| -> Vec<_> {
        (0..10).map(|game| modern(100, 10 * game + extra(game), None)).collect()
    };
    let found = difference(Goal::Attack, &attacks(&|game| 1 + 2 * (game % 2)), &attacks(&|_| 0));
    // The gaps are 0.02 give or take 0.01, so the margin is 2.262 * 0.01 / 3.
    let wording = found.wording(&NAMES);
    assert_eq!(
        [wording.mean.unwrap(), wording.interval.unwrap().to_string()],
        ["+0.020", "+0.012 to +0.028"]
    );
    assert_eq!(wording.verdict, "Settled: Ann attacks harder.");
}

#[test]
fn attack_is_total_attack_over_total_pieces() {
    // The mean of the two games' own ratios would be 0.5.
    let (ann, bob) = ([modern(10, 0, None), modern(90, 90, None)], [modern(50, 25, None); 2]);
    assert_eq!(Strength::of(Goal::Attack, sample(&ann)).unwrap().mean, 0.9);
    assert!((difference(Goal::Attack, &ann, &bob).mean.unwrap() - 0.4).abs() < 1e-12);

    // One game differs, however much it moves the ratio that the other games are set against.
    let bob = [modern(100, 50, None); 50];
    let mut ann = bob;
    ann[0] = modern(100_000, 90_000, None);
    assert_eq!(difference(Goal::Attack, &ann, &bob).verdict, DifferenceVerdict::Unsettled);
}

#[test]
fn five_games_settle_nothing() {
    let (ann, bob) = (lasting([300, 200, 250, 310, 280, 290]), lasting([1, 0, 2, 1, 0, 3]));
    assert_eq!(
        verdict(Goal::Survive, &ann[..5], &bob),
        "Not settled: too few games differ, so it needs about 3 more games."
    );
    assert_eq!(verdict(Goal::Survive, &ann, &bob), "Settled: Ann lasts longer.");
    assert_eq!(verdict(Goal::Score, &bob, &ann), "Settled: Bob scores more.");
}

#[test]
fn the_games_that_are_advised_would_probably_settle_it() {
    let mut random = Seed(2026).stream();
    let mut study = |games: u32| {
        let mut play = |mean: f64| -> Vec<_> {
            (0..games).map(|_| modern(1000, (mean + 50.0 * random.normal()) as u64, None)).collect()
        };
        Difference::of_games(Goal::Attack, [0, 1], [sample(&play(510.0)), sample(&play(500.0))])
    };
    // One that happens to show the true gap, of 0.01.
    let is_typical = |first: &Difference| (first.mean.unwrap() - 0.01).abs() < 0.0002;
    let first = std::iter::repeat_with(|| study(100)).find(is_typical).unwrap();
    let more = first.more_games.unwrap();
    let advice = format!("Not settled: if the gap is real, it needs about {more} more games.");
    assert_eq!(first.wording(&NAMES).verdict.to_string(), advice);
    let games = 100 + more;
    let settled = (0..200).filter(|_| study(games).better == Some(0)).count();
    assert!((140..=190).contains(&settled), "{settled} of 200 studies of {games} games");
}

#[test]
fn only_the_same_games_are_identical() {
    let games = lasting([3, 400, 90]);
    let same = difference(Goal::Survive, &games, &games);
    assert_eq!(
        (same.verdict, same.mean, same.ci95),
        (DifferenceVerdict::Identical, Some(0.0), Some([0.0; 2]))
    );
    assert_eq!((same.better, same.more_games, same.wording(&NAMES).interval), (None, None, None));

    let mut longer = lasting([0; 10]);
    longer[0].pieces += 1;
    let level = difference(Goal::Survive, &longer, &lasting([0; 10]));
    assert_eq!(level.wording(&NAMES).verdict, "Not settled: these games show almost no difference.");
    assert!(level.ci95.unwrap()[1] > 0.0);
    assert_eq!(difference(Goal::Survive, &[], &games).mean, None);
}

#[test]
fn a_cap_leaves_an_end_open_and_a_low_stack_wins_nothing() {
    let (capped, short) = (lasting([399; 20]), lasting(1..=20));
    let one = difference(Goal::Survive, &capped, &short);
    assert!(matches!(one.ends(), [Some(200.0..388.0), None]), "{one:?}");
    assert!(one.wording(&NAMES).interval.unwrap().to_string().ends_with(" or more"));
    assert_eq!(one.wording(&NAMES).verdict, "Settled: Ann lasts longer.");

    let once_capped = lasting((1..20).chain([399]));
    assert_eq!(verdict(Goal::Survive, &capped, &once_capped), "Settled: Ann lasts longer within the cap.");

    let both = difference(Goal::Survive, &lasting([399; 5000]), &lasting([396; 5000]));
    assert_eq!((both.mean, both.verdict, both.ahead()), (Some(3.0), DifferenceVerdict::Capped, None));
    assert!(both.wording(&NAMES).interval.unwrap().to_string().ends_with("within the cap"));
}

#[test]
fn fewer_pieces_win_a_race_but_finishing_comes_first() {
    let slow = races((0..20).map(|race| 60 + race % 3));
    let quick = difference(Goal::Dig, &races((0..20).map(|race| if race == 0 { 0 } else { 40 })), &slow);
    assert_eq!((quick.games, quick.mean), (19, Some(-21.0)));
    assert_eq!(quick.wording(&NAMES).verdict, "Settled: Ann digs in fewer pieces.");

    let reckless = difference(Goal::Dig, &races((0..20).map(|race| 40 * (race % 2))), &slow);
    assert!(reckless.mean.unwrap() < 0.0);
    assert_eq!(reckless.wording(&NAMES).verdict, "Settled: Bob finishes more races.");

    let hopeless = difference(Goal::Dig, &races([0; 20]), &slow);
    assert_eq!((hopeless.mean, hopeless.basis, hopeless.better), (None, DifferenceBasis::Finishes, Some(1)));
    assert_eq!(
        verdict(Goal::Dig, &races([0, 50]), &races([50, 0])),
        "Not settled: there is no race that both finished."
    );
}

#[test]
fn an_estimate_settles_only_what_its_interval_does() {
    let estimate = |mean: f64, rough| {
        let ci95 = if rough { [0.09 * mean, f64::INFINITY] } else { [0.9 * mean, 1.1 * mean] };
        Strength::from(Estimate { mean_lines: mean, ci95, rough })
    };
    let played = |lines| Strength::of(Goal::Survive, sample(&lasting([lines; 100]))).unwrap();
    for (ann, bob, better) in [
        (estimate(1000.0, false), estimate(1100.0, false), None),
        (estimate(1000.0, false), estimate(2000.0, false), Some(1)),
        (estimate(1000.0, false), estimate(5000.0, true), None),
        (estimate(5000.0, true), played(100), Some(0)),
        (estimate(5000.0, true), estimate(1e6, false), None),
        (estimate(5000.0, false), played(400), None),
    ] {
        let found = Difference::of_estimates([0, 1], [&ann, &bob]);
        assert_eq!((found.better, found.mean, found.more_games), (better, None, None), "{ann:?} {bob:?}");
        assert!(found.wording(&NAMES).verdict.to_string().contains("an estimate"));
    }
}

#[test]
fn a_large_field_shows_its_leader_against_the_closest_rivals() {
    let games = [3, 9, 1, 20, 7, 2, 8, 5, 4].map(|unit| lasting((1..=10).map(|game| unit * game)));
    let all = Difference::of_each_pair(Goal::Survive, &games.each_ref().map(|games| sample(games)));
    assert_eq!(all.len(), 36);
    let shown: Vec<_> = Difference::foremost(&all).iter().map(|pair| [pair.a, pair.b]).collect();
    assert_eq!(shown, [[1, 3], [3, 6], [3, 4], [3, 7], [3, 8], [0, 3]]);
}
