use stacklab::{
    Seed,
    arena::Job,
    eval::network::{Inputs, Model, Network, mirror},
    game::{Board, Rules},
    train::{ModelRun, risk::RiskRun},
};

use crate::support::{Folder, assert_refused, board, play_games, random_board, run_jobs, simd_levels};

#[test]
fn every_simd_level_gives_the_same_risk() {
    let network = Network::shipped();
    let mut random = Seed(4).stream();
    for rows in (4..=24).cycle().take(2100) {
        let board = random_board(rows, &mut random);
        let risks: Vec<f32> =
            simd_levels().into_iter().map(|level| network.log_risk_at(level, &board)).collect();
        assert!(risks.iter().all(|&risk| risk == risks[0] && risk < 0.0), "{risks:?}");
    }
}

#[test]
fn mirroring_the_inputs_is_mirroring_the_board() {
    let mut random = Seed(5).stream();
    let sorted = |board: &Board, change: fn(usize) -> usize| {
        let mut inputs: Vec<usize> =
            Inputs::of(board).active().iter().map(|&input| change(input.into())).collect();
        inputs.sort_unstable();
        inputs
    };
    for rows in (4..=24).cycle().take(1000) {
        let board = random_board(rows, &mut random);
        assert_eq!(sorted(&board, mirror), sorted(&board.mirrored(), |input| input));
    }
}

#[test]
fn danger_rises_with_height_and_holes() {
    let messy = |height| "#.##.####./".repeat(height);
    let dangers = [0, 2, 5, 8].map(|height| Network::shipped().danger(&board(10, &messy(height))));
    assert!(dangers[0] == 0.0 && dangers.is_sorted() && dangers[1] > 0.0 && dangers[3] > 0.7, "{dangers:?}");
}

#[test]
fn a_short_run_on_a_small_board_beats_dt10() {
    let mut run = RiskRun::new("network:boards=1200000,rate=0.002", Some(6), Seed(1)).unwrap();
    while !run.is_finished() {
        run.step();
    }
    let rules = Rules::with_rows(6);
    let agent =
        "network".parse::<stacklab::agents::AgentSpec>().unwrap().with_network(Network::new(&run.model()));
    let job = Job { rules, agent, seed: Seed(2026), first: 0, games: 3000, cap: None };
    let ours = crate::support::summary(&run_jobs(&[job]));
    let theirs = play_games("greedy:weights=dt10", rules, 3000);
    assert!(ours.ci95[0] > theirs.ci95[1], "{ours:?} against {theirs:?}");
}

#[test]
fn training_is_the_same_on_any_threads_and_across_a_checkpoint() {
    let folder = Folder::new("network-training");
    folder.run("train network:boards=40000 --seed 3 --threads 1 --out one.model");
    let mut run = RiskRun::new("network:boards=40000", None, Seed(3)).unwrap();
    (0..4).for_each(|_| run.step());
    folder.write("half.model", run.to_bytes());
    folder.run("train network --resume half.model --threads 4 --out four.model");
    assert!(folder.read("one.model") == folder.read("four.model"));
    assert_eq!(folder.json("play --agent mcts:model=half.model --pieces 5")["pieces"], 5);
    folder.assert_refuses("train network:boards=9 --resume half.model --out x", "other settings");

    let mut damaged = run.to_bytes();
    damaged[Model::BYTES + 500] ^= 1;
    assert_refused(RiskRun::from_bytes(&damaged), &["damaged"]);
    assert_refused(RiskRun::from_bytes(&folder.read("one.model")), &["has ended"]);
    assert_refused(Model::from_bytes(&damaged[..5000]), &["cut off"]);
    assert_refused(Model::from_bytes(b"stacklab network\x02"), &["version 2"]);
    assert_refused(Model::from_bytes(b"{}"), &["not a model"]);
}
