use proptest::prelude::*;
use stacklab::{
    Seed,
    agents::hamming::{Layer, Maxnet},
    eval::plain,
    game::{Board, Piece, Rules},
};

use crate::support::{analyze, assert_within, play_games, random_board, seeded};

fn settle(inputs: &[f64], epsilon: f64) -> Maxnet {
    let mut maxnet = Maxnet::new(inputs, epsilon);
    while maxnet.step() {
        assert!(maxnet.rounds() < 50_000, "{inputs:?} do not settle at {epsilon}");
    }
    maxnet
}

#[test]
fn a_pose_vector_marks_cells_under_and_over_the_piece() {
    assert_eq!(Layer::all(&Board::empty(20), Piece::S, 0.3)[0].pose, [0.3, 0.0, 0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn without_the_open_cost_w_times_p_is_the_holes_made() {
    let mut random = Seed(3).stream();
    let holes = |board: &Board| f64::from(plain::count(plain::holes(board)));
    for round in 0..700 {
        let board = random_board(20, &mut random);
        for neuron in Layer::all(&board, Piece::ALL[round % 7], 0.0).iter().flat_map(|layer| &layer.neurons) {
            let mut after = board;
            after.place(neuron.placement, false);
            assert_eq!(neuron.distance, holes(&after) - holes(&board));
            assert_eq!(neuron.output, 40.0 - neuron.distance - f64::from(neuron.placement.y));
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_one_neuron_left_is_the_first_largest_input(
        tenths in prop::collection::vec(prop_oneof![-700..480, 396..400], 1..=34),
        epsilon in 0.001..=0.03,
    ) {
        let maxnet = settle(&tenths.iter().map(|&tenths| f64::from(tenths) / 10.0).collect::<Vec<_>>(), epsilon);
        prop_assert_eq!(maxnet.leader(), tenths.iter().position(|input| Some(input) == tenths.iter().max()));
        prop_assert_eq!(maxnet.activities().iter().filter(|&&activity| activity > 0.0).count(), 1);
    }
}

#[test]
fn ties_settle_at_both_ends_of_the_range_and_slowly_at_the_small_one() {
    let [slow, quick] = [0.001, 0.03].map(|epsilon| settle(&[40.0; 34], epsilon));
    assert_eq!((slow.leader(), quick.leader()), (Some(0), Some(0)));
    assert!(slow.rounds() > 10 * quick.rounds());
}

#[test]
fn the_trace_runs_from_the_layers_outputs_to_the_move_played() {
    let explanation = analyze("agent=hamming&board=XXX..X..XX&opening=T");
    let trace = explanation.hamming.unwrap();
    let ((_, first), (last_round, last)) = (&trace.rounds[0], trace.rounds.last().unwrap());
    assert!(
        explanation
            .candidates
            .iter()
            .zip(first)
            .all(|(one, input)| (f64::from(one.score) - input).abs() < 1e-4)
    );
    assert_eq!(
        (*last_round, last.iter().position(|&activity| activity > 0.0)),
        (trace.total_rounds, explanation.choice)
    );
}

#[test]
fn it_reproduces_its_paper() {
    let summary = play_games("hamming", Rules { clearing: false, ..Rules::default() }, 1000);
    assert_within(summary.mean_holes, 7.55, 0.1, "holes");
    assert_within(summary.mean_rows_with_holes, 5.95, 0.1, "rows with holes");
}
