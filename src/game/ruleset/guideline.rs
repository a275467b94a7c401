//! The guideline's rules.

use super::{Attack, Combo, HalfKicks, Kicks, PerfectClear, Points, Tables};
use crate::game::{Piece, srs::Offset};

pub const TABLES: Tables = Tables {
    kicks: srs_kicks(),
    half_kicks: half_turns_in_place(),
    agents_turn_by_half: false,
    last_kick_is_full_spin: [true; 4],
    has_all_spins: false,
    spawn_rows: [19, 20],
    highest_spawn_after_clear: 20,
    has_lock_out: true,
    has_clean_garbage: false,
    opener_pieces: 0,
    attack: Attack {
        by_spin: [[0, 0, 1, 2, 4], [0, 0, 1, 2, 4], [0, 2, 4, 6, 6]],
        back_to_back: 1,
        combo: Combo::Adds(&[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5]),
        perfect_clear: PerfectClear::Replaces(10),
        garbage_bonus: 0,
        surge_from: None,
    },
    points: Points {
        by_spin: [[0, 100, 300, 500, 800], [100, 200, 400, 400, 400], [400, 800, 1200, 1600, 1600]],
        back_to_back_percent: 50,
        combo: 50,
        perfect_clear: [0, 800, 1200, 1800, 2000],
    },
};

/// The table of the Super Rotation System. Each kick is the old rotation's offset less the new one's. This also moves I and O back to their true
/// centres, which lie between cells.
const fn offsets(piece: Piece, rotation: u8) -> [Offset; 5] {
    let by_rotation = match piece {
        Piece::O => [[(0, 0); 5], [(0, -1); 5], [(-1, -1); 5], [(-1, 0); 5]],
        Piece::I => [
            [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
            [(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
            [(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
            [(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
        ],
        _ => [
            [(0, 0); 5],
            [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
            [(0, 0); 5],
            [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
        ],
    };
    by_rotation[rotation as usize]
}

const fn srs_kicks() -> [[[Kicks; 2]; 4]; 7] {
    let mut kicks = [[[[(0, 0); 5]; 2]; 4]; 7];
    let mut slot = 0;
    while slot < 7 * 4 * 2 * 5 {
        let (piece, rotation, direction, kick) = (slot / 40, slot / 10 % 4, slot / 5 % 2, slot % 5);
        let from = offsets(Piece::ALL[piece], rotation as u8)[kick];
        let to = offsets(Piece::ALL[piece], (rotation + 1 + 2 * direction) as u8 % 4)[kick];
        kicks[piece][rotation][direction][kick] = (from.0 - to.0, from.1 - to.1);
        slot += 1;
    }
    kicks
}

/// A half turn has no kicks here. The pivots of I and O still move to the other side of their centres.
const fn half_turns_in_place() -> [[HalfKicks; 4]; 7] {
    let mut kicks = [[[(0, 0); 6]; 4]; 7];
    let mut slot = 0;
    while slot < 7 * 4 {
        let from = offsets(Piece::ALL[slot / 4], slot as u8 % 4)[0];
        let to = offsets(Piece::ALL[slot / 4], (slot as u8 + 2) % 4)[0];
        kicks[slot / 4][slot % 4] = [(from.0 - to.0, from.1 - to.1); 6];
        slot += 1;
    }
    kicks
}
