use stacklab::{
    Seed,
    arena::{Estimate, Job, JobRun, Mean, Outcome, Study, Summary, TrialRun, signature, survival},
    game::{Randomizer, Rules},
    map_in_order,
};

use crate::support::{assert_refused, assert_within, play_games, run_jobs};

fn study(agent: &str, rules: Rules, seed: u64, moves: u64) -> Study {
    Study { rules, agent: agent.parse().unwrap(), seed: Seed(seed), moves }
}

pub fn estimate(agent: &str, rules: Rules, seed: u64, moves: u64) -> Estimate {
    let trials = study(agent, rules, seed, moves).trials().unwrap();
    let run = |index: usize| TrialRun::new(trials[index].clone()).advance(&mut || false).unwrap();
    Estimate::new(&map_in_order(trials.len(), run)).unwrap()
}

/// A change of this number is a change in play, which breaks every link and embed. Make it only on purpose.
#[test]
fn the_signature_has_not_changed() {
    assert_eq!(signature(), 2_843_714_875);
}

#[test]
fn a_job_gives_the_same_games_whole_split_or_paused() {
    let agent = "uct:simulations=3".parse().unwrap();
    let job = Job { rules: Rules::with_rows(6), agent, seed: Seed(8), first: 5, games: 23, cap: Some(100) };
    let whole = job.run();
    assert_eq!(run_jobs(&job.split(4).collect::<Vec<_>>()), whole);
    let mut paused = JobRun::new(job);
    while !paused.advance(&mut || true) {}
    assert_eq!(paused.outcomes(), whole);

    assert!(whole.iter().all(|game| game.capped == (game.pieces == 100)));
    assert!((1..23).contains(&Summary::new(String::new(), &whole).capped));
}

#[test]
fn intervals_follow_students_t() {
    let mean = Mean::of([2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0]);
    assert_eq!(mean.value, 5.0);
    assert_within(mean.margin, 2.3646 * (32.0f64 / 7.0 / 8.0).sqrt(), 0.001, "eight values");
    assert_eq!(Mean::of([1.0, 3.0]).ci95(), [0.0, 14.706]);
    assert_eq!(Mean::of([]).ci95(), [0.0, 0.0]);
}

#[test]
fn a_capped_game_leaves_the_survival_curve_without_dying() {
    let game = |(lines, capped)| Outcome { pieces: 0, lines, score: 0, capped, holes: 0, rows_with_holes: 0 };
    let curve = survival(&[(30, false), (10, false), (20, true), (40, true)].map(game));
    assert_eq!(curve, [[10.0, 0.75], [30.0, 0.375], [40.0, 0.375]]);
}

#[test]
fn estimates_agree_with_games_played_out() {
    let (short, easy) = (Rules::with_rows(7), Rules { randomizer: Randomizer::Bag, ..Rules::with_rows(6) });
    for (agent, rules, moves, games) in [
        ("greedy:weights=dt10", short, 1_500_000, 6000),
        ("greedy:weights=lee", Rules::with_rows(12), 1_500_000, 6000),
        ("greedy:weights=dellacherie", easy, 1_500_000, 6000),
        ("greedy:weights=bcts", Rules { hold: true, ..Rules::with_rows(5) }, 1_000_000, 6000),
        ("network", short, 1_000_000, 3000),
        ("hamming", Rules::with_rows(10), 300_000, 3000),
        ("mcts:iterations=2", Rules::with_rows(5), 200_000, 3000),
    ] {
        assert_within(
            estimate(agent, rules, 1, moves).mean_lines,
            play_games(agent, rules, games).mean_lines,
            0.1,
            agent,
        );
    }
}

#[test]
fn the_estimates_interval_covers_the_truth() {
    let rules = Rules::with_rows(7);
    let truth = play_games("greedy", rules, 30_000).mean_lines;
    let covers = |seed: &u64| {
        let [low, high] = estimate("greedy", rules, *seed, 200_000).ci95;
        (low..=high).contains(&truth)
    };
    let covered = (0..100).filter(covers).count();
    assert!(covered >= 85, "{covered} of 100");
}

#[test]
fn an_estimate_from_short_trials_says_that_it_is_rough() {
    let is_rough = |rows| estimate("greedy:weights=dt20", Rules::with_rows(rows), 1, 400_000).rough;
    assert_eq!([10, 20].map(is_rough), [false, true]);
}

/// On 20 rows this study reads several times too high, though its trials are long and agree with each other.
#[test]
fn an_estimate_of_games_far_longer_than_the_study_says_that_it_is_rough() {
    let is_rough = |rows| estimate("network", Rules::with_rows(rows), 1, 4_000_000).rough;
    assert_eq!([14, 20].map(is_rough), [false, true]);
}

#[test]
fn an_estimate_is_refused_where_its_formula_fails() {
    let trials = |rules, moves| study("greedy", rules, 1, moves).trials();
    assert_refused(trials(Rules { clearing: false, ..Rules::default() }, 100_000), &["clearing"]);
    assert_refused(trials(Rules { randomizer: Randomizer::Sz, ..Rules::default() }, 100_000), &["sz"]);
    assert_refused(trials(Rules::default(), 5), &["moves", "10000"]);
    assert_refused(Estimate::new(&[Default::default(); 16]), &["more moves"]);
}
