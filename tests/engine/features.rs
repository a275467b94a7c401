use serde_json::Value;
use stacklab::{
    Seed,
    eval::{
        Evaluator, Feature, Kernel, PRESET_NAMES, PerFeature, Scored, Weights, highlight,
        plain::{self, LockedPiece},
    },
    game::{Board, Observation, Piece, Placement},
};

use crate::support::{board, random_board, simd_levels, turn};

fn ranking(weights: Weights, kernel: Kernel, turn: &Observation) -> Vec<Scored> {
    let mut ranked = Vec::new();
    Evaluator::with_kernel(weights.into(), kernel).rank(turn, 68, &mut ranked);
    ranked
}

fn measure(board: Board, feature: Feature) -> f32 {
    LockedPiece { placement: Placement { piece: Piece::O, rotation: 0, x: 0, y: 0 }, cleared: 0, board }
        .measure(feature)
}

#[test]
fn drops_and_features_equal_those_of_an_independent_model() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../data/features.json")).unwrap();
    assert_eq!(cases.len(), 9);
    for case in cases {
        let board = board(case["rows"].as_u64().unwrap() as u8, &case["board"].to_string());
        let placements: Vec<_> = board.placements(case["piece"].as_str().unwrap().parse().unwrap()).collect();
        let drops = case["drops"].as_array().unwrap();
        assert_eq!(placements.len(), drops.len());
        for (placement, drop) in placements.into_iter().zip(drops) {
            assert_eq!(serde_json::to_value(placement.cells()).unwrap(), drop["cells"]);
            let features = plain::features(&board, placement, true);
            for (name, value) in drop["features"].as_object().unwrap() {
                assert_eq!(
                    f64::from(features[name.parse().unwrap()]),
                    value.as_f64().unwrap(),
                    "{name} of {drop}"
                );
            }
        }
    }
}

#[test]
fn move_sequences_are_counted_as_an_independent_model_counts_them() {
    fn perft(board: Board, queue: &[Piece]) -> usize {
        let Some((&piece, rest)) = queue.split_first() else { return 1 };
        let turn = turn(board, piece, true);
        turn.moves().map(|play| perft(turn.after(play).0.board, rest)).sum()
    }
    for line in include_str!("../data/perft.csv").lines().skip(1) {
        let [rows, picture, queue, count] = line.split(',').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let counted = perft(board(rows.parse().unwrap(), picture), &Piece::parse_queue(queue).unwrap());
        assert_eq!(counted.to_string(), count);
    }
}

#[test]
fn a_well_three_deep_counts_six() {
    assert_eq!(measure(board(20, "####.#####/####.#####/####.#####"), Feature::CumulativeWells), 6.0);
}

#[test]
fn a_cell_is_sealed_only_if_no_path_leads_to_the_sky() {
    let board = board(
        8,
        "####..###.
         #.....#.#.
         #.#####.#.
         #..#..####",
    );
    let values =
        [Feature::Holes, Feature::SealedCells, Feature::SealedCover].map(|feature| measure(board, feature));
    assert_eq!(values, [10.0, 4.0, 3.0]);
}

#[test]
fn every_simd_level_gives_the_bits_of_the_reference() {
    let mut random = Seed(1).stream();
    let mut clears = [0; 5];
    for rows in 4..=24 {
        for round in 0..700 {
            let turn = turn(random_board(rows, &mut random), Piece::ALL[round % 7], round % 10 != 0);
            let weights = match round % 3 {
                0 => Weights::preset(PRESET_NAMES[random.below(PRESET_NAMES.len())]).unwrap(),
                1 => PerFeature([(); Feature::RESEARCH_COUNT].map(|()| random.normal())),
                _ => PerFeature(
                    [(); Feature::RESEARCH_COUNT]
                        .map(|()| if random.chance(0.15) { random.normal() } else { 0.0 }),
                ),
            };
            let expected = ranking(weights, Kernel::Plain, &turn);
            assert_eq!(expected.len(), turn.moves().count());
            for level in simd_levels() {
                assert_eq!(ranking(weights, Kernel::Simd(level), &turn), expected, "{level:?} on {turn:?}");
            }
            turn.moves().for_each(|play| clears[turn.after(play).1.count_ones() as usize] += 1);
        }
    }
    assert!(clears.iter().all(|&count| count > 10), "the boards should clear 0 to 4 lines: {clears:?}");
}

#[test]
fn bounds_never_hide_the_best_move() {
    let mut random = Seed(3).stream();
    let penalties =
        [Feature::RowTransitions, Feature::CumulativeWells, Feature::HoleDepth, Feature::RowsWithHoles];
    for round in 0..40_000 {
        let low = random_board(4 + random.below(5) as u8, &mut random);
        let board = Board::from_columns(low.rows() + [0, 2, 12][random.below(3)], *low.columns());
        let turn = turn(board, Piece::ALL[round % 7], true);
        // Whole weights make ties, and weights of many sizes test the rounding.
        let mut weights = PerFeature(Feature::RESEARCH.map(|feature| match round % 3 {
            _ if feature > Feature::Diversity => 0.0,
            0 => random.normal().round(),
            1 => random.normal(),
            _ => random.normal() * [0.001, 0.1, 1.0, 10.0, 1000.0][random.below(5)],
        }));
        penalties.into_iter().for_each(|feature| weights[feature] = -weights[feature].abs());
        let best = |kernel| Evaluator::with_kernel(weights.into(), kernel).best(&turn);
        let expected = best(Kernel::Plain);
        for level in simd_levels() {
            assert_eq!(best(Kernel::Simd(level)), expected, "{level:?} with {weights:?} on {turn:?}");
        }
    }
}

#[test]
fn the_highlighted_cells_of_each_feature_add_up_to_its_value() {
    let mut random = Seed(2).stream();
    for round in 0..400 {
        let board = random_board(4 + (round % 21) as u8, &mut random);
        for placement in board.placements(Piece::ALL[random.below(7)]) {
            let locked = LockedPiece::new(&board, placement, true);
            for feature in Feature::RESEARCH {
                let marks = highlight(&locked, feature);
                assert_eq!(
                    marks.iter().fold(0.0, |sum, mark| sum + mark.amount),
                    locked.measure(feature),
                    "{feature}"
                );
                assert!(marks.iter().all(|mark| mark.x < 10 && mark.y < board.rows()));
            }
        }
    }
}

#[test]
fn holes_are_highlighted_where_they_are() {
    let board = board(6, "#.........");
    let locked = LockedPiece::new(&board, board.land(Piece::O, 0, 0).unwrap(), true);
    let cells = |feature| highlight(&locked, feature).iter().map(|mark| [mark.x, mark.y]).collect::<Vec<_>>();
    assert_eq!(cells(Feature::Holes), [[1, 0]]);
    assert_eq!(cells(Feature::HoleDepth), [[1, 1], [1, 2]]);
}
