use stacklab::{
    Seed,
    arena::{
        Comparison, Estimate, EstimateJob, Evidence, GameResult, Job, Mean, Measurement, MeasurementStage,
        MeasurementWork, Strength, Sweep, TrialRun, TrialTotals, signature, survival,
    },
    game::{Goal, Randomizer, Rules, Scoring},
    map_in_order,
};

use crate::support::{assert_refused, assert_within, pairs, play_games, run_jobs};

fn study(agent: &str, rules: Rules, seed: u64, moves: u64) -> EstimateJob {
    EstimateJob { rules, agent: agent.parse().unwrap(), seed: Seed(seed), moves }
}

fn totals(agent: &str, rules: Rules, seed: u64, moves: u64) -> Vec<TrialTotals> {
    let trials = study(agent, rules, seed, moves).trials().unwrap();
    let run = |index: usize| TrialRun::new(trials[index].clone()).advance(&mut || false).unwrap();
    map_in_order(trials.len(), run)
}

pub fn estimate(agent: &str, rules: Rules, seed: u64, moves: u64) -> Estimate {
    Estimate::new(&totals(agent, rules, seed, moves)).unwrap()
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
    let whole = job.run().unwrap();
    assert_eq!(run_jobs(&job.split(4).collect::<Vec<_>>()), whole);
    let mut paused = job.start().unwrap();
    while !paused.advance(&mut || true) {}
    assert_eq!(paused.results(), whole);

    assert!(whole.iter().all(|game| game.capped == (game.pieces == 100)));
    assert!((1..23).contains(&crate::support::summary(&whole).capped));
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
    let game = |(lines, capped)| GameResult {
        pieces: 0,
        lines,
        score: 0,
        capped,
        holes: 0,
        rows_with_holes: 0,
        tally: None,
    };
    let curve = survival(&[(30, false), (10, false), (20, true), (40, true)].map(game));
    assert_eq!(curve, [[10.0, 0.75], [30.0, 0.375], [40.0, 0.375]]);
}

#[test]
#[ignore = "a long study, which `./build.sh bench` runs"]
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
#[ignore = "a long study, which `./build.sh bench` runs"]
fn the_estimates_interval_covers_the_truth() {
    let rules = Rules::with_rows(7);
    let truth = play_games("greedy", rules, 30_000).mean_lines;
    let covers = |seed: &u64| {
        let [low, high] = estimate("greedy", rules, *seed, 200_000).ci95;
        high.is_finite() && (low..=high).contains(&truth)
    };
    let covered = (0..100).filter(covers).count();
    assert!(covered >= 85, "{covered} of 100");
}

/// The truths are those of long studies. Student's interval misses them in many such runs.
#[test]
#[ignore = "a long study, which `./build.sh bench` runs"]
fn a_small_study_of_a_strong_player_gives_a_lower_bound_that_holds() {
    for (agent, truth, moves, runs) in
        [("greedy:weights=dt20", 58.5e6, 100_000, 20), ("network", 158e9, 400_000, 3)]
    {
        let studies = (1000..1000 + runs).map(|seed| estimate(agent, Rules::default(), seed, moves));
        let bounds: Vec<f64> = studies.map(|study| study.ci95).map(|[low, _]| low).collect();
        let misses = bounds.iter().filter(|&&low| !(truth / 1e4..truth).contains(&low)).count() as u64;
        assert!(misses <= runs / 10, "{agent}: {bounds:?}");
    }
}

#[test]
fn a_rough_estimate_has_no_upper_end_and_names_a_budget_that_has() {
    let run = |moves| totals("greedy", Rules::with_rows(10), 1, moves);
    let small = run(30_000);
    let rough = Estimate::new(&small).unwrap();
    assert!(
        rough.rough && rough.ci95[1].is_infinite() && Strength::from(rough).ci95.1.is_none(),
        "{rough:?}"
    );
    let large = run(Estimate::moves_needed(&small).unwrap());
    let sound = Estimate::new(&large).unwrap();
    assert!(!sound.rough && sound.ci95[1] < 2.0 * sound.ci95[0], "{sound:?}");
    assert_eq!(Estimate::moves_needed(&large), None);
}

#[test]
fn an_estimate_from_short_trials_says_that_it_is_rough() {
    let is_rough = |rows| estimate("greedy:weights=dt20", Rules::with_rows(rows), 1, 400_000).rough;
    assert_eq!([10, 20].map(is_rough), [false, true]);
}

/// On 20 rows this study reads several times too high, though its trials are long and agree with each other.
#[test]
#[ignore = "a long study, which `./build.sh bench` runs"]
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

#[test]
fn a_list_of_agents_is_split_at_semicolons_and_loses_none_in_silence() {
    let parse = |settings: &str| Comparison::parse(&pairs(settings));
    let five =
        parse("agents=mcts:c=0,5,iterations=1,000; greedy;random;;hamming;uct;&rows=6&cap=1e3").unwrap();
    let specs: Vec<String> = five.agents.iter().map(ToString::to_string).collect();
    assert_eq!(specs, ["mcts:c=0,5,iterations=1,000", "greedy", "random", "hamming", "uct"]);
    let job = five.job(&five.agents[4]).unwrap();
    assert_eq!((job.rules.rows, job.games, job.cap, five.warnings.len()), (6, 100, Some(1000), 0));

    let crowd = parse(&format!("agents={}&speed=3", "random;".repeat(17))).unwrap();
    assert_eq!(crowd.agents.len(), 16);
    let warnings = ["only the first 16 of 17 agents are compared", "\"speed\" has no effect on a comparison"];
    assert_eq!(crowd.warnings, warnings);

    assert_refused(parse("agents=random;mcts:c=abc"), &["agent 2", "c must be"]);
    assert_refused(parse("agents=mcts:c=2,greedy"), &["several agents", ";"]);
    assert_refused(parse("agents=;"), &["at least one"]);
    assert_refused(parse("agents=random&games=1"), &["games must be", "from 2 to 100000"]);
    assert_refused(parse("agents=random&cap=9"), &["cap must be"]);
}

#[test]
fn a_comparison_is_judged_by_its_goal_and_gives_it_to_agents_that_name_none() {
    let parse = |settings: &str| Comparison::parse(&pairs(settings));
    for (settings, goal, cap, agents) in [
        ("agents=beam;greedy", Goal::Survive, 100_000, "beam;greedy"),
        ("agents=mcts;network:goal=score", Goal::Score, 1000, "mcts;network:goal=score"),
        ("agents=beam&mode=modern&goal=attack", Goal::Attack, 500, "beam"),
        ("agents=beam&mode=cheese&garbage=200", Goal::Dig, 2000, "beam"),
        (
            "agents=beam;greedy;mcts:goal=attack&mode=modern&goal=score&cap=50",
            Goal::Score,
            50,
            "beam:goal=score;greedy;mcts:goal=attack",
        ),
    ] {
        let comparison = parse(settings).unwrap();
        let specs: Vec<String> = comparison.agents.iter().map(ToString::to_string).collect();
        assert_eq!((comparison.goal, comparison.cap, &*specs.join(";")), (goal, cap, agents), "{settings}");
        let is_classic = comparison.rules.scoring == Scoring::Classic;
        assert_eq!(is_classic, cap == 1000, "{settings}");
    }
    let race = parse("agents=beam:goal=attack;greedy&mode=cheese&rows=6").unwrap();
    assert_refused(race.job(&race.agents[0]), &["goal=attack", "mode=cheese"]);
    assert_eq!(race.warnings, ["rows has no effect in mode=cheese"]);
    assert_refused(parse("agents=beam&goal=dig"), &["use it with mode=cheese"]);
    assert_refused(parse("agents=greedy,beam"), &["several agents"]);
}

#[test]
fn a_batch_keeps_its_mode_through_json_and_is_never_estimated() {
    let measure = |settings: &str| {
        let mut measurement = measurement(settings);
        let Some(MeasurementWork::Games(batch)) = measurement.work() else {
            panic!("games should come first")
        };
        let sent: Job = serde_json::from_str(&serde_json::to_string(&batch).unwrap()).unwrap();
        let games: Vec<GameResult> = sent.split(7).flat_map(|part| part.run().unwrap()).collect();
        assert_eq!(games, batch.run().unwrap());
        measurement.add_games(&games);
        assert!(measurement.work().is_none());
        (measurement.finding(), games)
    };
    let (finding, games) = measure("mode=modern&cap=30");
    let sent: u64 = games.iter().map(|game| game.tally.unwrap().attack).sum();
    let strength = finding.strength.unwrap();
    assert_eq!(strength.evidence, Evidence::Limited { games: 20, lost: 0 });
    assert_within(strength.mean, sent as f64 / 600.0, 1e-9, "attack a piece");

    let (finding, games) = measure("mode=cheese&garbage=3&cap=12");
    let dug: Vec<u64> = games.iter().filter(|game| !game.capped).map(|game| game.pieces).collect();
    assert!((1..20).contains(&dug.len()), "some races should be finished, and some not: {dug:?}");
    let strength = finding.strength.unwrap();
    assert_eq!(strength.evidence, Evidence::Raced { games: 20, finished: dug.len() });
    assert_within(strength.mean, dug.iter().sum::<u64>() as f64 / dug.len() as f64, 1e-9, "pieces to dig");

    let (finding, _) = measure("mode=cheese&cap=10");
    assert_eq!(
        (finding.strength, finding.obstacle.unwrap().to_string()),
        (None, "it finished none of 20 races".into())
    );
}

#[test]
fn a_sweep_reads_its_values_as_they_were_meant_or_says_why_not() {
    let sweep = |key, list| Sweep::parse(&"mcts".parse().unwrap(), key, list);
    let readings: [(&str, &str, &[f64]); 11] = [
        ("c", "0 0.3 1", &[0.0, 0.3, 1.0]),
        ("c", "0,5 1,5", &[0.5, 1.5]),
        ("c", "0,5, 1,5, 2", &[0.5, 1.5, 2.0]),
        ("c", "0,5;1,5", &[0.5, 1.5]),
        ("c", "1,2,3", &[1.0, 2.0, 3.0]),
        ("c", "1,2,3 4", &[1.0, 2.0, 3.0, 4.0]),
        ("c", "0.5,1.5,", &[0.5, 1.5]),
        ("c", "10,100", &[10.0, 100.0]),
        ("ITERATIONS", "16, 1 4", &[1.0, 4.0, 16.0]),
        ("iterations", "1,500 1e2", &[100.0, 1500.0]),
        ("holes", "−4 -0,5", &[-4.0, -0.5]),
    ];
    for (key, list, values) in readings {
        assert_eq!(sweep(key, list).unwrap().values, values, "{list}");
    }
    for list in ["0,5,1,5", "0.5 1,2", "0,05,1", "1,000,10", "10 1 000"] {
        assert_refused(sweep("c", list), &["more than one way"]);
    }
    assert_refused(sweep("c", "1,414 2"), &["could mean two things"]);
    assert_refused(sweep("iterations", "1,5 2,5"), &["whole number", "1,5"]);
    assert_refused(sweep("c", "1 1.0"), &["2 to 16 different numbers"]);
    assert_refused(sweep("evaluator", "1 2"), &["no number called"]);
    assert_eq!(sweep("c", "2 1 2").unwrap().warnings, ["2 is given again, and is played once"]);
}

/// A measurement of 20 games, which the tests feed with outcomes of their own.
fn measurement(rules: &str) -> Measurement {
    let comparison = Comparison::parse(&pairs(&format!("agents=greedy&games=20&{rules}"))).unwrap();
    Measurement::new(comparison.job(&comparison.agents[0]).unwrap(), comparison.goal).unwrap()
}

fn games_of_ten_lines(lost: usize, capped: usize) -> Vec<GameResult> {
    let game = |index| GameResult {
        pieces: 30,
        lines: 10,
        score: 0,
        capped: index >= lost,
        holes: 0,
        rows_with_holes: 0,
        tally: None,
    };
    (0..lost + capped).map(game).collect()
}

fn evidence(measurement: &Measurement) -> (MeasurementStage, Option<Evidence>) {
    let finding = measurement.finding();
    (finding.stage, finding.strength.map(|strength| strength.evidence))
}

#[test]
fn games_are_played_out_unless_too_many_reach_the_cap() {
    for (capped, stage) in [(1, MeasurementStage::Done), (2, MeasurementStage::Estimating)] {
        let mut measurement = measurement("cap=500");
        let Some(MeasurementWork::Games(pilot)) = measurement.work() else {
            panic!("a pilot should come first")
        };
        assert_eq!((pilot.games, pilot.cap), (2, Some(500)));
        measurement.add_games(&games_of_ten_lines(1, 1));
        assert_eq!(evidence(&measurement), (MeasurementStage::Playing, None));
        measurement.add_games(&games_of_ten_lines(5, 0));
        assert_eq!(
            evidence(&measurement),
            (MeasurementStage::Playing, Some(Evidence::Played { games: 5, capped: 0 }))
        );
        measurement.add_games(&games_of_ten_lines(15 - capped, capped));
        assert_eq!(evidence(&measurement), (stage, Some(Evidence::Played { games: 20, capped })));
    }

    let mut without_estimate = measurement("randomizer=sz");
    without_estimate.add_games(&games_of_ten_lines(0, 20));
    assert_eq!(
        evidence(&without_estimate),
        (MeasurementStage::Done, Some(Evidence::Played { games: 20, capped: 20 }))
    );
    assert!(without_estimate.finding().obstacle.unwrap().to_string().contains("needs random pieces"));
}

#[test]
fn an_agent_that_outlasts_the_pilot_is_estimated_from_trials_in_any_order() {
    let finish = |hazard: f64| {
        let mut measurement = measurement("");
        measurement.add_games(&games_of_ten_lines(0, 2));
        let Some(MeasurementWork::Trials(trials)) = measurement.work() else {
            panic!("an estimate should follow")
        };
        let totals =
            |index| TrialTotals { moves: 9000, steps: 2000, lost: hazard * index as f64, cells_left: 0.0 };
        for index in (0..trials.len()).rev() {
            assert_eq!(measurement.finding().stage, MeasurementStage::Estimating);
            measurement.add_trial(index, totals(index));
        }
        assert!(measurement.work().is_none());
        (measurement.finding(), Estimate::new(&(0..trials.len()).map(totals).collect::<Vec<_>>()))
    };
    let (finding, estimate) = finish(0.1);
    assert_eq!((finding.strength, finding.obstacle), (Some(estimate.unwrap().into()), None));
    let (finding, _) = finish(0.0);
    assert!(finding.strength.is_none() && finding.obstacle.unwrap().to_string().contains("too seldom"));
}

#[test]
fn the_survival_curve_of_an_estimate_has_its_mean_as_its_area() {
    let curve =
        Strength::from(Estimate { mean_lines: 5000.0, ci95: [4000.0, 6000.0], rough: false }).survival;
    let strip = |pair: &[[f64; 2]]| (pair[1][0] - pair[0][0]) * (pair[0][1] + pair[1][1]) / 2.0;
    assert_within(curve[0][0] + curve.windows(2).map(strip).sum::<f64>(), 5000.0, 0.01, "the area");
}

#[test]
fn an_agent_that_is_not_random_plays_one_game_of_fixed_pieces() {
    for rules in ["rows=6&preview=1&hold=on", "mode=modern"] {
        let agents = "mcts:iterations=8;mcts:preset=textbook,iterations=8;uct:simulations=2;network;greedy;hamming;\
                      beam:width=2;random";
        let settings = format!("agents={agents}&{rules}&randomizer=sz&games=3&cap=30");
        let comparison = Comparison::parse(&crate::support::pairs(&settings)).unwrap();
        for batch in comparison.agents.iter().filter_map(|agent| comparison.job(agent).ok()) {
            let games = batch.run().unwrap();
            let are_alike = games.iter().all(|game| *game == games[0]);
            assert_eq!(batch.conditions().is_exact, are_alike, "{} with {rules}", batch.agent);
        }
    }
}
