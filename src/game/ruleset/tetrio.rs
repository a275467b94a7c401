//! TETR.IO's league game, as the public model of its engine in halp1/triangle plays it. Stacklab has no tie to TETR.IO.

use super::{Attack, Combo, HalfKicks, Kicks, PerfectClear, Points, Tables, guideline};
use crate::game::{MAX_HEIGHT, Piece, srs::Offset};

pub const TABLES: Tables = Tables {
    kicks: kicks(),
    half_kicks: half_kicks(),
    agents_turn_by_half: true,
    last_kick_is_full_spin: [true, false, true, false],
    has_all_spins: true,
    spawn_rows: [21, 21],
    highest_spawn_after_clear: MAX_HEIGHT - 1,
    has_lock_out: false,
    has_clean_garbage: true,
    opener_pieces: 14,
    attack: Attack {
        by_spin: [[0, 0, 1, 2, 4], [0, 0, 1, 2, 10], [0, 2, 4, 6, 10]],
        back_to_back: 1,
        // Where ln(1 + 1.25c) passes each whole number, with c at least 2.
        combo: Combo::Multiplies(&[2, 6, 16, 43, 118]),
        perfect_clear: PerfectClear::Adds(5),
        garbage_bonus: 1,
        surge_from: Some(5),
    },
    // The league game has no points, so these are the guideline's, with a mini of three lines added.
    points: Points {
        by_spin: [[0, 100, 300, 500, 800], [100, 200, 400, 800, 1600], [400, 800, 1200, 1600, 1600]],
        ..guideline::TABLES.points
    },
};

/// The I's kicks in SRS+, by the rotation that is left, then clockwise and anticlockwise. They are the same in a mirror.
const I_KICKS: [[[Offset; 4]; 2]; 4] = [
    [[(1, 0), (-2, 0), (-2, -1), (1, 2)], [(-1, 0), (2, 0), (2, -1), (-1, 2)]],
    [[(-1, 0), (2, 0), (-1, 2), (2, -1)], [(-1, 0), (2, 0), (-1, -2), (2, 1)]],
    [[(2, 0), (-1, 0), (2, 1), (-1, -2)], [(-2, 0), (1, 0), (-2, 1), (1, -2)]],
    [[(1, 0), (-2, 0), (1, -2), (-2, 1)], [(1, 0), (-2, 0), (1, 2), (-2, -1)]],
];

/// The kicks of a half turn, by the rotation that is left. The I has only the first.
const HALF_KICKS: [[Offset; 5]; 4] = [
    [(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];

/// Replaces the kicks that follow the turn in place, which comes first. `kicks` count from there.
const fn set_kicks(list: &mut [Offset], kicks: &[Offset]) {
    let mut index = 0;
    while index < kicks.len() {
        list[index + 1] = (list[0].0 + kicks[index].0, list[0].1 + kicks[index].1);
        index += 1;
    }
}

const fn kicks() -> [[[Kicks; 2]; 4]; 7] {
    let mut kicks = guideline::TABLES.kicks;
    let mut slot = 0;
    while slot < 4 * 2 {
        set_kicks(&mut kicks[Piece::I as usize][slot / 2][slot % 2], &I_KICKS[slot / 2][slot % 2]);
        slot += 1;
    }
    kicks
}

const fn half_kicks() -> [[HalfKicks; 4]; 7] {
    let mut kicks = guideline::TABLES.half_kicks;
    let mut slot = 0;
    while slot < 7 * 4 {
        let count = match Piece::ALL[slot / 4] {
            Piece::O => 0,
            Piece::I => 1,
            _ => HALF_KICKS[0].len(),
        };
        set_kicks(&mut kicks[slot / 4][slot % 4], HALF_KICKS[slot % 4].split_at(count).0);
        slot += 1;
    }
    kicks
}
