//! A quick guess at which moves are worth a value network's time.
//!
//! Most of a position's 70 or so moves are plainly bad. A move's score here is a sum of about 20 learnt numbers, picked by
//! the cells around the piece. It needs no copy of the position, and costs a tenth of the network's judgement.

use strum::{EnumCount, VariantArray};

use super::inputs::Skyline;
use crate::game::{
    Move, Piece, WIDTH,
    modern::{Position, Spin},
};

/// Scores count in steps of one over this, in log odds.
pub const SCORE_STEPS: f32 = 8.0;
/// A move that scores this much less than the best is never listed.
const MAX_GAP: i16 = 128;

const POSES: usize = 7 * 4;
/// The columns that are shown around a piece. Each shows six cells, from two under the piece, and whether any above is filled.
const COLUMNS: usize = 6;
const CELLS: u32 = 6;
const CELLS_BELOW: u32 = 2;
const COLUMN_PATTERNS: usize = 2 << CELLS;
const ROW_PATTERNS: usize = 1 << WIDTH;
const FULL_ROW: u16 = ROW_PATTERNS as u16 - 1;
const LEVELS: usize = 16;
const HEIGHT_CLASSES: usize = 8;
/// How many rows with holes are looked at, from the top.
const HOLED_ROWS: usize = 3;
/// The walls are this thick, so that a piece's columns never lie outside.
const WALL: usize = 3;

/// How many features a move has.
pub const ACTIVE: usize = COLUMNS + 2 * 4 + 7;

/// A group of features.
#[derive(Clone, Copy, EnumCount, VariantArray)]
enum Group {
    Column,
    RowBefore,
    RowAfter,
    RowBelow,
    Place,
    Level,
    Top,
    Clear,
    Held,
    Holes,
}

impl Group {
    const fn size(self) -> usize {
        match self {
            Self::Column => POSES * COLUMNS * COLUMN_PATTERNS,
            Self::RowBefore | Self::RowBelow => ROW_PATTERNS,
            // The piece's lowest row has a set of its own.
            Self::RowAfter => 2 * ROW_PATTERNS,
            Self::Place => POSES * WIDTH,
            Self::Level | Self::Top => HEIGHT_CLASSES * LEVELS,
            Self::Clear => 7 * 5 * 3 * 8,
            Self::Held => 7 * 8,
            Self::Holes => HEIGHT_CLASSES * (2 << HOLED_ROWS),
        }
    }

    #[inline(always)]
    fn feature(self, member: usize) -> u16 {
        (STARTS[self as usize] + member) as u16
    }
}

/// Where each group begins, and where the last one ends.
const STARTS: [usize; Group::COUNT + 1] = {
    let mut starts = [0; Group::COUNT + 1];
    let mut index = 0;
    while index < Group::COUNT {
        starts[index + 1] = starts[index] + Group::VARIANTS[index].size();
        index += 1;
    }
    starts
};

/// How many scores a shortlist has. It is a power of two, so that a look-up needs no check.
pub const SCORES: usize = STARTS[Group::COUNT].next_power_of_two();

/// The cells of each pose, row by row.
const POSE_ROWS: [[u16; 4]; POSES] = {
    let mut rows = [[0; 4]; POSES];
    let mut slot = 0;
    while slot < POSES * 16 {
        let (pose, x, y) = (slot / 16, slot / 4 % 4, slot % 4);
        let poses = Piece::ALL[pose / 4].poses();
        rows[pose][y] |= (poses[pose % 4 % poses.len()].columns[x] as u16 >> y & 1) << x;
        slot += 1;
    }
    rows
};

/// What the features of all moves of one position are read from.
pub struct Surroundings {
    /// With walls on both sides, and moved up to make room for a floor.
    columns: [u32; 16],
    /// Moved up by one, over a full row.
    rows: [u16; 32],
    lowest: usize,
    top: usize,
    height_class: usize,
    /// The columns of the holes in each of the highest rows that have any.
    holes: [u16; HOLED_ROWS],
    /// Three bits: a back-to-back, a combo, and waiting rows.
    streaks: usize,
    /// The piece that is left in the hold slot, without and with a hold.
    held: [usize; 2],
}

impl Surroundings {
    /// Prepares a position.
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let Skyline { walled, heights, rows: stack_rows, top } = Skyline::new(position);
        let mut columns = [u32::MAX; 16];
        for x in 0..WIDTH {
            columns[WALL + x] = !(!walled[x + 1] << CELLS_BELOW);
        }
        let mut rows = [0; 32];
        rows[0] = FULL_ROW;
        rows[1..=stack_rows.len()].copy_from_slice(&stack_rows);

        let stack = &position.stack;
        let mut holes = [0; HOLED_ROWS];
        let (mut found, mut covered) = (0, 0);
        for y in (0..top).rev() {
            // The open hole of a garbage row is as worth keeping open as a covered one is worth opening.
            let is_cheese = y < stack.cheese.rows.into();
            let gaps = !stack_rows[y] & if is_cheese { FULL_ROW } else { covered };
            covered |= stack_rows[y];
            if gaps != 0 && found < HOLED_ROWS {
                holes[found] = gaps;
                found += 1;
            }
        }
        let number = |piece: Option<Piece>| piece.map_or(7, |piece| piece as usize);
        Self {
            columns,
            rows,
            lowest: heights.into_iter().fold(top, usize::min),
            top,
            height_class: ((top + usize::from(stack.pending)) / 3).min(HEIGHT_CLASSES - 1),
            holes,
            streaks: usize::from(stack.chain > 0)
                | usize::from(stack.combo > 0) << 1
                | usize::from(stack.pending > 0) << 2,
            held: [number(position.held), number(position.queue.get(0))],
        }
    }

    /// The features of a legal move.
    #[inline(always)]
    pub fn features(&self, Move { placement, hold }: Move, spin: Spin) -> [u16; ACTIVE] {
        let piece = placement.piece as usize;
        let pose = piece * 4 + usize::from(placement.rotation % 4);
        let (x, y) = (usize::from(placement.x), usize::from(placement.y).min(24));
        let shape = placement.pose();
        let mut features = [0; ACTIVE];

        let first = x + WALL - (COLUMNS - usize::from(shape.width)) / 2;
        for (offset, feature) in features[..COLUMNS].iter_mut().enumerate() {
            let cells = self.columns[(first + offset) % 16] >> y;
            let pattern = (cells % (1 << CELLS)) as usize * 2 + usize::from(cells >> CELLS != 0);
            *feature = Group::Column.feature((pose * COLUMNS + offset) * COLUMN_PATTERNS + pattern);
        }
        let mut lines = 0;
        for (row, cells) in POSE_ROWS[pose].into_iter().enumerate() {
            // A row that the piece does not reach counts as empty.
            let before = if cells == 0 { 0 } else { self.rows[y + 1 + row] };
            let after = before | cells << x;
            lines += usize::from(after == FULL_ROW);
            features[COLUMNS + 2 * row] = Group::RowBefore.feature(before.into());
            features[COLUMNS + 2 * row + 1] =
                Group::RowAfter.feature(usize::from(row == 0) * ROW_PATTERNS + usize::from(after));
        }

        let span = ((1 << shape.width) - 1) << x;
        let covers = self.holes.iter().fold(0, |bits, holes| bits * 2 + usize::from(holes & span != 0));
        let by_height = |level: usize| self.height_class * LEVELS + level.min(LEVELS - 1);
        features[COLUMNS + 8..].copy_from_slice(&[
            Group::RowBelow.feature(self.rows[y].into()),
            Group::Place.feature(pose * WIDTH + x),
            Group::Level.feature(by_height((y + 3).saturating_sub(self.lowest))),
            Group::Top.feature(by_height((self.top + 4).saturating_sub(y + usize::from(shape.height)))),
            Group::Clear.feature(((piece * 5 + lines) * 3 + spin as usize) * 8 + self.streaks),
            Group::Held.feature(piece * 8 + self.held[usize::from(hold)]),
            Group::Holes.feature((self.height_class * 2 + usize::from(lines > 0)) << HOLED_ROWS | covers),
        ]);
        features
    }
}

/// The learnt score of each feature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortlist(pub Box<[i8; SCORES]>);

impl Shortlist {
    /// The shortlist with these scores, of which there must be [`SCORES`].
    pub fn new(scores: Vec<i8>) -> Self {
        Self(scores.try_into().expect("there is a score for each feature"))
    }

    /// Keeps the `count` most promising moves, in their order, and any that tie with the last of them.
    #[inline(always)]
    pub fn keep(
        &self,
        count: usize,
        position: &Position,
        moves: &mut Vec<(Move, Spin)>,
        scores: &mut Vec<i16>,
    ) {
        if moves.len() <= count {
            return;
        }
        let surroundings = Surroundings::of(position);
        let mut best = i16::MIN;
        scores.clear();
        for &(play, spin) in moves.iter() {
            let mut score = 0;
            for feature in surroundings.features(play, spin) {
                score += i16::from(self.0[usize::from(feature) % SCORES]);
            }
            best = best.max(score);
            scores.push(score);
        }

        let mut counts = [0u16; MAX_GAP as usize + 1];
        for &score in scores.iter() {
            counts[(best - score).min(MAX_GAP) as usize] += 1;
        }
        let (mut gap, mut listed) = (0, counts[0]);
        while usize::from(listed) < count && gap + 1 < MAX_GAP {
            gap += 1;
            listed += counts[gap as usize];
        }
        // With no branch, which could not be predicted.
        let mut kept = 0;
        for (index, &score) in scores.iter().enumerate() {
            moves[kept] = moves[index];
            kept += usize::from(best - score <= gap);
        }
        moves.truncate(kept);
    }
}
