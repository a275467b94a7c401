//! What the network sees: a few dozen active inputs out of some 1,600.
//!
//! Rows are counted from the ceiling, so that one network serves every board height.

use std::ops::Range;

use crate::{
    eval::plain,
    game::{Board, MAX_ROWS, WIDTH},
};

const ROWS: usize = MAX_ROWS as usize;

/// A block of inputs: `values` one-hot choices at each of `places` places across the board.
#[derive(Clone, Copy)]
struct Group {
    start: usize,
    places: usize,
    values: usize,
}

impl Group {
    const fn then(self, places: usize, values: usize) -> Self {
        Self { start: self.start + self.places * self.values, places, values }
    }

    #[inline(always)]
    const fn at(self, place: usize, value: usize) -> usize {
        self.start + place * self.values + value
    }
}

/// The heights, from 0, that count as near the floor.
const LOW_HEIGHTS: usize = 3;
/// The tallest step between two columns that is part of a shape. A taller one is also a cliff.
const MAX_STEP: i32 = 3;
/// The steps from `-MAX_STEP` to `MAX_STEP`.
const STEPS: usize = 2 * MAX_STEP as usize + 1;
const MIN_CLIFF: usize = MAX_STEP as usize + 1;
const MAX_CLIFF: usize = 7;
const CLIFF_SIZES: usize = MAX_CLIFF - MIN_CLIFF + 1;
/// The deepest cover over a hole that is told apart.
const MAX_COVER: usize = 8;
/// The most cells in a row that is not full.
const MAX_ROW_CELLS: usize = WIDTH - 1;
/// A row has some number of cells, with or without a hole.
const ROW_KINDS: usize = MAX_ROW_CELLS * 2;
/// The bits that a count of a row's cells needs.
const ROW_COUNT_BITS: usize = WIDTH.ilog2() as usize + 1;
const BOARD_COUNTS: usize = 6;
const COUNT_VALUES: usize = 25;
/// Room for the active inputs of any board. As a power of two, it makes the bounds check a mask.
const MAX_ACTIVE: usize = 128;

/// Each column's distance to the ceiling.
const ROOM: Group = Group { start: 0, places: WIDTH, values: ROWS + 1 };
/// Each column's height, if it is near the floor.
const LOW: Group = ROOM.then(WIDTH, LOW_HEIGHTS);
/// The two steps between three neighbouring columns.
const SHAPE: Group = LOW.then(WIDTH - 2, STEPS * STEPS);
/// A step too big for `SHAPE`: the sizes down, then the sizes up.
const CLIFF: Group = SHAPE.then(WIDTH - 1, 2 * CLIFF_SIZES);
/// How many cells cover a column's top hole.
const COVER: Group = CLIFF.then(WIDTH, MAX_COVER);
/// The row of each of a column's top two holes.
const HOLE: Group = COVER.then(WIDTH, ROWS);
/// The kind of each row.
const ROW: Group = HOLE.then(1, ROWS * ROW_KINDS);
/// Whole-board counts, one after another.
const COUNTS: Group = ROW.then(1, BOARD_COUNTS * COUNT_VALUES);

/// How many inputs there are.
pub const INPUTS: usize = COUNTS.then(0, 0).start;

/// The names of the kinds of input, which training can hide from a network.
pub const INPUT_KINDS: [&str; 5] = ["heights", "surface", "holes", "rows", "counts"];
/// The inputs of each of [`INPUT_KINDS`].
pub const INPUTS_BY_KIND: [Range<usize>; INPUT_KINDS.len()] = [
    ROOM.start..SHAPE.start,
    SHAPE.start..COVER.start,
    COVER.start..ROW.start,
    ROW.start..COUNTS.start,
    COUNTS.start..INPUTS,
];

/// The input that is active on a board's mirror image whenever `input` is active on the board.
pub fn mirror(input: usize) -> usize {
    let groups = [ROOM, LOW, SHAPE, CLIFF, COVER, HOLE, ROW, COUNTS];
    let group = groups.into_iter().rfind(|group| group.start <= input).expect("the first group starts at 0");
    let place = (input - group.start) / group.values;
    let value = (input - group.start) % group.values;
    let reversed = |step: usize| STEPS - 1 - step;
    let value = match group.start {
        start if start == SHAPE.start => reversed(value % STEPS) * STEPS + reversed(value / STEPS),
        start if start == CLIFF.start => (value + CLIFF_SIZES) % CLIFF.values,
        _ => value,
    };
    group.at(group.places - 1 - place, value)
}

/// The active inputs of one board.
#[derive(Clone, Debug)]
pub struct Inputs {
    active: [u16; MAX_ACTIVE],
    len: usize,
}

impl Default for Inputs {
    fn default() -> Self {
        Self { active: [0; MAX_ACTIVE], len: 0 }
    }
}

impl Inputs {
    /// The numbers of the active inputs.
    #[inline(always)]
    pub fn active(&self) -> &[u16] {
        &self.active[..self.len]
    }

    /// Writes either way and counts only if `active`, since a branch here would be mispredicted.
    #[inline(always)]
    fn push(&mut self, input: usize, active: bool) {
        self.active[self.len % MAX_ACTIVE] = input as u16;
        self.len += usize::from(active);
    }

    /// The inputs of a board.
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let mut inputs = Self::default();
        let rows = usize::from(board.rows());
        let columns = board.columns();
        let mut heights = [0; WIDTH];
        let mut hole_rows = 0u32;
        let mut hole_depth = 0;
        // The bit planes of a counter of filled cells, for all rows at once.
        let mut filled = [0u32; ROW_COUNT_BITS];
        for (x, &column) in columns.iter().enumerate() {
            let height = usize::from(board.height(x));
            heights[x] = height as i32;
            inputs.push(ROOM.at(x, rows - height), true);
            inputs.push(LOW.at(x, height), height < LOW_HEIGHTS);
            let holes = plain::below(height as u8) & !column;
            let top = (holes | 1).ilog2() as usize;
            let cover = height.wrapping_sub(top + 1);
            inputs.push(COVER.at(x, cover.wrapping_sub(1).min(MAX_COVER - 1)), holes != 0);
            inputs.push(HOLE.at(x, rows - 1 - top), holes != 0);
            let others = holes & !(1 << top);
            inputs.push(HOLE.at(x, rows - 1 - (others | 1).ilog2() as usize), others != 0);
            hole_rows |= holes;
            hole_depth += (column & (column + 1)).count_ones();
            let mut carry = column;
            for plane in &mut filled {
                let overflow = *plane & carry;
                *plane ^= carry;
                carry = overflow;
            }
        }

        let mut previous = 0;
        for x in 0..WIDTH - 1 {
            let step = heights[x + 1] - heights[x];
            let shape = (step.clamp(-MAX_STEP, MAX_STEP) + MAX_STEP) as usize;
            if x > 0 {
                inputs.push(SHAPE.at(x - 1, previous * STEPS + shape), true);
            }
            previous = shape;
            let size = step.unsigned_abs() as usize;
            let cliff = size.clamp(MIN_CLIFF, MAX_CLIFF) - MIN_CLIFF + CLIFF_SIZES * usize::from(step > 0);
            inputs.push(CLIFF.at(x, cliff), size >= MIN_CLIFF);
        }

        let stack = usize::from(board.stack_height());
        for y in 0..stack {
            let [ones, twos, fours, eights] = filled;
            let bit = |plane: u32| (plane >> y & 1) as usize;
            let cells = bit(ones) | bit(twos) << 1 | bit(fours) << 2 | bit(eights) << 3;
            let kind = (cells.clamp(1, MAX_ROW_CELLS) - 1) * 2 + bit(hole_rows);
            inputs.push(ROW.at(0, (rows - 1 - y) * ROW_KINDS + kind), true);
        }

        let mut gaps = 0;
        let mut well_cells = 0;
        for (x, &column) in columns.iter().enumerate() {
            let [left, right] = plain::neighbours(board, x);
            gaps += (left & !column).count_ones() as usize;
            well_cells += (left & right & !column).count_ones() as usize;
        }
        let extra_gaps = gaps.saturating_sub(rows);
        let counts: [usize; BOARD_COUNTS] = [
            rows,
            rows - stack,
            extra_gaps,
            well_cells,
            hole_depth as usize,
            hole_rows.count_ones() as usize,
        ];
        for (index, count) in counts.into_iter().enumerate() {
            inputs.push(COUNTS.at(0, index * COUNT_VALUES + count.min(COUNT_VALUES - 1)), true);
        }
        inputs
    }
}
