//! Every agent plays every mode, and a seed keeps its game.

use stacklab::{
    Seed,
    agents::{AGENTS, AgentSpec, Drawing},
    game::{Mode, Rules},
    session::{PositionSetup, SearchReplay},
    versus::series::Series,
};

use crate::support::{Folder, session, setup};

/// With small budgets.
const DROPPERS: [&str; 4] = [
    "uct:simulations=2,depth=2",
    "hamming",
    "mcts:preset=textbook,iterations=8",
    "mcts:weights=dt20,iterations=8",
];

#[test]
fn every_agent_plays_every_goal_in_its_mode() {
    let games = [
        ("research", "survive"),
        ("research", "score"),
        ("modern", "attack"),
        ("modern", "score"),
        ("cheese", "dig"),
    ];
    for agent in AGENTS.iter().map(|agent| agent.schema.name).chain(DROPPERS) {
        for (mode, goal) in games {
            let separator = if agent.contains(':') { ',' } else { ':' };
            let mut game = session(&format!("mode={mode}&agent={agent}{separator}goal={goal}"));
            game.advance(3, &mut || false);
            let played = (game.report().pieces, game.timeline().now().agent.goal().name());
            assert_eq!(played, (3, goal), "{agent} in {mode}");
        }
    }
}

#[test]
fn an_agent_of_straight_drops_plays_legal_moves_until_it_has_none() {
    for agent in DROPPERS {
        for seed in 1..=6 {
            let mut game = session(&format!("mode=modern&pressure=2&seed={seed}&agent={agent}"));
            while game.timeline().ending().is_none() {
                let (before, pieces) = (*game.game().state(), game.timeline().pieces());
                let mut inspection = game.inspect(pieces).unwrap();
                inspection.advance(u64::MAX, &mut || false);
                let explanation = inspection.explanation();
                game.advance(pieces + 1, &mut || false);

                let played = game.timeline().played(pieces).map(|&(_, play)| play);
                let legal: Vec<_> = before.moves().into_iter().map(|(play, _)| play).collect();
                assert_eq!(explanation.choice.map(|index| explanation.candidates[index].play), played);
                assert_eq!(played.is_some(), !legal.is_empty(), "{agent} with seed {seed}");
                assert!(explanation.candidates.iter().all(|candidate| legal.contains(&candidate.play)));
                if let Some(play) = played.filter(|_| before.stack().unwrap().field.height() < 16) {
                    assert!(before.observation().moves().any(|drop| drop == play));
                }
            }
        }
    }
}

#[test]
fn it_plays_the_research_game_move_for_move_until_garbage_comes() {
    for agent in DROPPERS {
        let [modern, research] = ["mode=modern", "randomizer=bag&preview=5&hold=on"].map(|rules| {
            let mut game = session(&format!("{rules}&agent={agent}"));
            game.advance(25, &mut || false);
            game.report().board
        });
        assert_eq!(modern, research, "{agent}");
    }
}

#[test]
fn its_tree_or_its_network_is_drawn_in_a_race_too() {
    for agent in DROPPERS {
        let setup = setup(&format!("mode=cheese&board=XXXX.XXXXX&opening=TSZ&agent={agent}"));
        let mut study = SearchReplay::new(PositionSetup::new(setup.clone()).inspect(&setup.agent).unwrap());
        study.advance(u64::MAX, &mut || false);
        let has_picture = study.picture(9).is_some_and(|picture| !picture.nodes.is_empty());
        assert_eq!(has_picture, setup.agent.abilities().drawing == Drawing::Uct, "{agent}");
        assert_eq!(study.into_inspection().explanation().hamming.is_some(), !has_picture, "{agent}");
    }
}

#[test]
fn it_beats_random_in_a_match() {
    for agent in DROPPERS {
        let agents: [AgentSpec; 2] = [agent, "random"].map(|spec| spec.parse().unwrap());
        assert!(agents[0].in_game(&Rules::new(Mode::Versus)).unwrap().is_limited_to_drops());
        let mut run = Series { agents, ruleset: Default::default(), seed: Seed(1), first: 0, games: 2 }
            .start()
            .unwrap();
        run.advance(&mut || false);
        assert_eq!(stacklab::versus::series::Standings::new(run.results()).wins, [2, 0], "{agent}");
    }
}

/// Each line of the fixture is a checksum of a game's cells, and the flags of that game.
#[test]
fn each_agent_mode_and_goal_keeps_its_moves() {
    let folder = Folder::new("pinned-games");
    for (expected, flags) in
        include_str!("../fixtures/games-v1.txt").lines().filter_map(|line| line.split_once(' '))
    {
        let report = folder.json(&format!("play --trace {flags}"));
        let cells = report["moves"].as_array().unwrap().iter().map(|play| play["cells"].to_string());
        let checksum = cells
            .collect::<String>()
            .bytes()
            .fold(0, |sum: u32, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
        assert_eq!(format!("{checksum:08x}"), expected, "{flags}");
    }
}
