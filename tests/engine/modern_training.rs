//! The trainers of weights, for attack and for digging.

use stacklab::{
    arena::{GameResult, Job},
    game::Rules,
    train::{Run, WeightsFile},
};

use crate::support::{Folder, assert_refused, pairs};

fn start(spec: &str, settings: &str) -> stacklab::Result<Run> {
    Run::new(spec.parse()?, &pairs(settings))
}

fn play(run: &Run) -> Vec<GameResult> {
    run.jobs().iter().flat_map(|batch| batch.run().unwrap()).collect()
}

fn finish(mut run: Run) -> Run {
    while run.verdict().is_none() {
        run.take(&play(&run)).unwrap();
    }
    run
}

#[test]
fn both_goals_are_learnt_from_nothing() {
    let train = |goal| {
        let spec = format!("cross-entropy:goal={goal},population=40,games=1,test_games=20");
        finish(start(&spec, "budget=200000").unwrap())
    };
    let attack = train("attack").verdict().unwrap();
    assert!(attack.fitness_ci95[0] > 0.25, "{attack:?}");
    let dig = train("dig").endings().unwrap();
    // The weights of `dt10` take some 490 pieces.
    assert!(dig.finished >= 18 && dig.pieces_ci95[1] < 470.0, "{dig:?}");
}

#[test]
fn fitness_charges_a_lost_game_the_whole_cap() {
    let fitness = |goal: &str, pieces: u64, capped: bool, attack: u64, left: Option<u32>| {
        let mut run = start(&format!("annealing:goal={goal},games=1,cap=500"), "").unwrap();
        let mut games = play(&run);
        for game in &mut games {
            game.pieces = pieces;
            game.capped = capped;
            let tally = game.tally.as_mut().unwrap();
            tally.attack = attack;
            tally.garbage_left = left;
        }
        run.take(&games).unwrap().unwrap().fitness[0]
    };
    let attack = |pieces, attack| fitness("attack", pieces, pieces == 500, attack, None);
    assert!((attack(500, 200) - 0.4).abs() < 0.002 && (attack(20, 20) - 0.04).abs() < 0.002);
    assert!(attack(20, 0) < attack(500, 0) && attack(500, 0) < attack(20, 1));

    let dig = |pieces, left| fitness("dig", pieces, pieces == 500 && left > 0, 0, Some(left));
    let ranked = [dig(20, 100), dig(400, 100), dig(20, 50), dig(500, 1), dig(500, 0), dig(250, 0)];
    assert!(ranked.is_sorted_by(|worse, better| worse < better), "{ranked:?}");
    assert_eq!(dig(250, 0), 0.4);
}

#[test]
fn a_run_resumes_exactly_and_its_file_plays() {
    let folder = Folder::new("modern-weights");
    for (trainer, rules) in [
        ("genetic:goal=attack,population=6,generations", "--mode modern --pressure 0.5"),
        ("cross-entropy:goal=dig,high_above=12,population=6,generations", "--mode cheese --garbage 10"),
        ("annealing:start=tuned,features=attack+t_slot,iterations", "--mode modern --hold=off"),
    ] {
        let train =
            |steps, more| format!("train {trainer}={steps},games=2,cap=40,test_games=3,test_cap=40 {more}");
        let summary = folder.json(&train(4, format!("{rules} --threads 1 --out whole.json --log whole.csv")));
        folder.run(&train(2, format!("{rules} --out cut.json --log cut.csv")));
        let said = folder.run(&train(4, "--resume cut.json --out cut.json --log cut.csv".into()));
        assert!(said.contains(&format!("stacklab play {rules}")), "{said}");
        let text = |name| String::from_utf8(folder.read(name)).unwrap();
        assert_eq!([text("whole.json"), text("whole.csv")], [text("cut.json"), text("cut.csv")]);
        assert_eq!(WeightsFile::parse(&text("whole.json")).unwrap().0.to_json(), text("whole.json"));

        let game = |agent: &str| {
            folder.json(&format!("play {rules} --pieces 30 --trace --agent {agent}"))["moves"].take()
        };
        assert_eq!(game("greedy:weights=whole.json"), game(summary["agent"].as_str().unwrap()));
        assert!(summary["agent"].as_str().unwrap().contains(if rules.contains("cheese") {
            ",dug="
        } else {
            ",attack="
        }));
    }
    folder
        .assert_refuses("train annealing --pressure 1 --resume cut.json --out x", "cannot change its rules");
    folder.assert_refuses("train annealing:goal=dig --resume cut.json --out x", "cannot change its");
}

#[test]
fn what_does_not_fit_the_goal_is_refused_or_warned_of() {
    assert_eq!(start("genetic", "mode=cheese").unwrap().spec().to_string(), "genetic:goal=dig");
    for (spec, settings, words) in [
        ("genetic:goal=dig", "mode=modern", "goal=dig is trained in mode=cheese"),
        ("genetic:goal=lines", "mode=cheese", "goal=dig"),
        ("genetic:goal=attack", "rows=8", "rows is not a rule of mode=modern"),
        ("genetic", "pressure=1", "pressure is not a rule of mode=research"),
        ("genetic:goal=attack,features=holes+dug", "", "dug has no effect with goal=attack"),
    ] {
        assert_refused(start(spec, settings), &[words]);
    }
    let mut run = start("genetic:goal=attack,dug=1,test_rows=9", "").unwrap();
    assert_eq!(
        run.warnings(),
        ["dug=1 has no effect with goal=attack", "test_rows=9 has no effect with goal=attack"]
    );

    let file = WeightsFile::of_run(&run, None).to_json();
    assert_refused(
        WeightsFile::parse(&file.replace(r#""mode":"modern""#, r#""mode":"cheese""#)),
        &["does not fit"],
    );
    let high = r#"{"version": 1, "weights": {}, "high": {"above": 3, "weights": {"attack": 1}}}"#;
    assert_refused(WeightsFile::parse(high), &["attack", "high"]);
    let research_games = Job { rules: Rules::default(), ..run.jobs().remove(0) }.run().unwrap();
    assert_refused(run.take(&research_games), &["mode=modern"]);
}
