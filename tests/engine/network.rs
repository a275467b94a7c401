use stacklab::{
    Seed,
    eval::network::{Inputs, Network, mirror, risk_map::RiskMap},
    game::{Board, Piece},
};

use crate::support::{board, random_board, simd_levels};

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
fn the_risk_map_points_at_what_a_player_would_fear() {
    let network = Network::shipped();
    let map = RiskMap::new(&network, &board(10, "##.......#/###.#..###/######.###/##.#######/#######.##"));
    assert_eq!([map.cells[0].cell, map.cells[1].cell], [[2, 1], [7, 0]], "the two holes come first");
    let mended = RiskMap::new(&network, &board(10, "##.......#/###.#..###/######.###/#######.##"));
    assert!((f64::from(map.cells[0].factor) * mended.risk / map.risk - 1.0).abs() < 1e-4);
    assert!(map.columns[2] > 2.0 && map.columns[7] > 2.0 && map.columns[0] == 1.0, "{:?}", map.columns);
    assert!(map.cells.iter().all(|risky| risky.cell != [5, 0]), "a cell deep in the stack is not tried");

    // On a flat floor, only S and Z must make a hole.
    let mut replies = RiskMap::new(&network, &Board::empty(6)).replies;
    replies.sort_by(|one, other| other.risk.total_cmp(&one.risk));
    assert!(replies[..2].iter().all(|reply| [Piece::S, Piece::Z].contains(&reply.piece)), "{replies:?}");
    let full = RiskMap::new(&network, &board(4, "#.#.#.#.#./#.#.#.#.#./#.#.#.#.#./#.#.#.#.#."));
    assert!(full.replies.iter().all(|reply| reply.cells.is_some() == (reply.piece == Piece::I)));
}
