//! Every placement that a piece can be steered to.

use fearless_simd::{Level, dispatch};

use super::{
    Field, SHOWN_ROWS, Spawn, Spin,
    bitmap::{Bitmap, Columns, Low, TALL_SKY, Tall, low_sky},
    flood::Flood,
};
use crate::game::{Falling, Piece, Placement, Ruleset, WIDTH};

/// Where each pose of a piece can lock, and where that is with a spin and with a full one.
struct Reach {
    locks: [Columns; 4],
    spins: Option<[[Columns; 2]; 4]>,
}

impl Reach {
    fn new(field: &Field, piece: Piece, ruleset: Ruleset, spawn: Spawn) -> Self {
        dispatch!(Level::new(), simd => match is_low(field, piece) {
            true => Self::of(&Flood::new(Low::free(simd, field), piece, ruleset, None, true), piece),
            false => Self::of(&tall_flood(field, piece, ruleset, spawn), piece),
        })
    }

    #[inline(always)]
    fn of<B: Bitmap>(flood: &Flood<B>, piece: Piece) -> Self {
        let mut reach = Self { locks: [[0; WIDTH]; 4], spins: None };
        for (columns, locks) in reach.locks.iter_mut().zip(flood.locks()) {
            *columns = locks.columns();
        }
        if flood.may_have_spins() {
            let spins = reach.spins.insert([[[0; WIDTH]; 2]; 4]);
            for rotation in 0..4 {
                let merged = &mut spins[rotation & (piece.poses().len() - 1)];
                for (merged, found) in merged.iter_mut().zip(flood.spins(rotation)) {
                    merged.iter_mut().zip(found.columns()).for_each(|(merged, found)| *merged |= found);
                }
            }
        }
        reach
    }
}

/// Whether the stack is low enough for the fast bitmap. Wasm has no vectors that wide, so it leaves that code out.
#[inline(always)]
fn is_low(field: &Field, piece: Piece) -> bool {
    !cfg!(target_arch = "wasm32") && field.height() < low_sky(piece)
}

#[inline(always)]
fn tall_flood(field: &Field, piece: Piece, ruleset: Ruleset, spawn: Spawn) -> Flood<Tall> {
    let spawn = (field.height() >= TALL_SKY).then(|| {
        let (column, row) = field.spawn(piece, ruleset, spawn).map_or((-1, 0), |spawned| spawned.pose().1);
        Tall::each(|x| u64::from(x as i8 == column) << row)
    });
    Flood::new(Tall::free(field), piece, ruleset, spawn, true)
}

/// Calls `visit` for each set of cells that the piece can lock in, with the best spin that it can arrive with: by
/// rotation, then from left to right, then from the floor up. There is none if the piece cannot spawn.
#[inline(always)]
pub(super) fn for_each_placement(
    field: &Field,
    piece: Piece,
    ruleset: Ruleset,
    spawn: Spawn,
    mut visit: impl FnMut(Placement, Spin),
) {
    let Reach { locks, spins } = &Reach::new(field, piece, ruleset, spawn);
    for (rotation, columns) in locks[..piece.poses().len()].iter().enumerate() {
        for (x, mut rows) in (0..).zip(*columns) {
            while rows != 0 {
                let y = rows.trailing_zeros() as u8;
                rows &= rows - 1;
                let has = |columns: &Columns| columns[usize::from(x)] >> y & 1 == 1;
                let spin = match spins.as_ref().map(|spins| &spins[rotation]) {
                    Some([spun, full]) if has(spun) && has(full) => Spin::Full,
                    Some([spun, _]) if has(spun) => Spin::Mini,
                    _ => Spin::None,
                };
                visit(Placement { piece, rotation: rotation as u8, x, y }, spin);
            }
        }
    }
}

/// The same, as a list.
pub fn placements_from(
    field: &Field,
    piece: Piece,
    ruleset: Ruleset,
    spawn: Spawn,
) -> Vec<(Placement, Spin)> {
    let mut found = Vec::new();
    for_each_placement(field, piece, ruleset, spawn, |placement, spin| found.push((placement, spin)));
    found
}

/// That list, from the usual spawn.
pub fn placements(field: &Field, piece: Piece, ruleset: Ruleset) -> Vec<(Placement, Spin)> {
    placements_from(field, piece, ruleset, Spawn::Usual)
}

/// How many ways there are to play these pieces in turn, with no hold.
///
/// As in the published counts, a line ends where its piece would have to spawn a row higher.
pub fn perft(field: &Field, queue: &[Piece], ruleset: Ruleset) -> u64 {
    let Some((&piece, rest)) = queue.split_first() else { return 1 };
    if !has_usual_spawn(field, piece, ruleset) {
        return 0;
    }
    dispatch!(Level::new(), simd => {
        let mut leaves = 0;
        for_each_placement(field, piece, ruleset, Spawn::Usual, #[inline(always)] |placement, _| {
            let mut next = *field;
            next.add(placement);
            next.remove(next.full_rows());
            leaves += match *rest {
                [] => 1,
                _ if placement.y >= SHOWN_ROWS && ruleset.tables().has_lock_out => 0,
                [last] if is_low(&next, last) => Low::count(low_locks(Low::free(simd, &next), last, ruleset)),
                // A copy lets `next` stay in registers.
                _ => perft(&{ next }, rest, ruleset),
            };
        });
        leaves
    })
}

/// Where a piece can lock under an open sky. In each arm the piece is a constant, and so are its offsets.
#[inline(always)]
fn low_locks<B: Bitmap>(free: B, piece: Piece, ruleset: Ruleset) -> [B; 4] {
    if !B::IS_WRITTEN_OUT || !ruleset.is_default() {
        return Flood::new(free, piece, ruleset, None, false).locks();
    }
    let ruleset = Ruleset::default();
    match piece {
        Piece::I => Flood::new(free, Piece::I, ruleset, None, false).locks(),
        Piece::O => Flood::new(free, Piece::O, ruleset, None, false).locks(),
        Piece::T => Flood::new(free, Piece::T, ruleset, None, false).locks(),
        Piece::S => Flood::new(free, Piece::S, ruleset, None, false).locks(),
        Piece::Z => Flood::new(free, Piece::Z, ruleset, None, false).locks(),
        Piece::J => Flood::new(free, Piece::J, ruleset, None, false).locks(),
        Piece::L => Flood::new(free, Piece::L, ruleset, None, false).locks(),
    }
}

#[inline(always)]
fn has_usual_spawn(field: &Field, piece: Piece, ruleset: Ruleset) -> bool {
    field.height() < SHOWN_ROWS
        || Falling::spawn(piece, ruleset.tables().spawn_rows[0], ruleset).shifted(field, 0, 0).is_some()
}
