//! What the network sees: a few dozen active inputs out of some 1,600.
//!
//! Rows are counted from the ceiling, so that one network serves every board height.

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

/// Each column's distance to the ceiling.
const ROOM: Group = Group { start: 0, places: WIDTH, values: ROWS + 1 };
/// Each column's height, if it is near the floor.
const LOW: Group = ROOM.then(WIDTH, 3);
/// The two steps between three neighbouring columns, each from -3 to 3.
const SHAPE: Group = LOW.then(WIDTH - 2, 7 * 7);
/// A step too big for `SHAPE`: 4 to 7 rows, down or up.
const CLIFF: Group = SHAPE.then(WIDTH - 1, 8);
/// How many cells cover a column's top hole.
const COVER: Group = CLIFF.then(WIDTH, 8);
/// The row of each of a column's top two holes.
const HOLE: Group = COVER.then(WIDTH, ROWS);
/// Each row's filled cells (up to 9), and whether it has a hole.
const ROW: Group = HOLE.then(1, ROWS * 9 * 2);
/// Whole-board counts, one after another.
const COUNTS: Group = ROW.then(1, 6 * COUNT_VALUES);
const COUNT_VALUES: usize = 25;

/// How many inputs there are.
pub const INPUTS: usize = COUNTS.then(0, 0).start;

/// The input that is active on a board's mirror image whenever `input` is active on the board.
pub fn mirror(input: usize) -> usize {
    let groups = [ROOM, LOW, SHAPE, CLIFF, COVER, HOLE, ROW, COUNTS];
    let group = groups.into_iter().rfind(|group| group.start <= input).expect("the first group starts at 0");
    let (place, value) = ((input - group.start) / group.values, (input - group.start) % group.values);
    let value = match group.start {
        start if start == SHAPE.start => (6 - value % 7) * 7 + (6 - value / 7),
        start if start == CLIFF.start => value ^ 4,
        _ => value,
    };
    group.at(group.places - 1 - place, value)
}

/// The active inputs of one board.
#[derive(Clone, Debug)]
pub struct Inputs {
    active: [u16; 128],
    len: usize,
}

impl Default for Inputs {
    fn default() -> Self {
        Self { active: [0; 128], len: 0 }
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
        self.active[self.len % 128] = input as u16;
        self.len += usize::from(active);
    }

    /// The inputs of a board.
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        let mut inputs = Self::default();
        let (rows, columns) = (usize::from(board.rows()), board.columns());
        let mut heights = [0; WIDTH];
        let (mut hole_rows, mut hole_depth) = (0u32, 0);
        // Four bit planes of a counter of filled cells, for all rows at once.
        let mut filled = [0u32; 4];
        for (x, &column) in columns.iter().enumerate() {
            let height = usize::from(board.height(x));
            heights[x] = height as i32;
            inputs.push(ROOM.at(x, rows - height), true);
            inputs.push(LOW.at(x, height), height < LOW.values);
            let holes = plain::below(height as u8) & !column;
            let top = (holes | 1).ilog2() as usize;
            inputs.push(COVER.at(x, height.wrapping_sub(top + 2).min(7)), holes != 0);
            inputs.push(HOLE.at(x, rows - 1 - top), holes != 0);
            let others = holes & !(1 << top);
            inputs.push(HOLE.at(x, rows - 1 - (others | 1).ilog2() as usize), others != 0);
            hole_rows |= holes;
            hole_depth += (column & (column + 1)).count_ones();
            let mut carry = column;
            for plane in &mut filled {
                (*plane, carry) = (*plane ^ carry, *plane & carry);
            }
        }

        let mut previous = 0;
        for x in 0..WIDTH - 1 {
            let step = heights[x + 1] - heights[x];
            let shape = (step.clamp(-3, 3) + 3) as usize;
            if x > 0 {
                inputs.push(SHAPE.at(x - 1, previous * 7 + shape), true);
            }
            previous = shape;
            let size = step.unsigned_abs() as usize;
            inputs.push(CLIFF.at(x, size.clamp(4, 7) - 4 + 4 * usize::from(step > 0)), size > 3);
        }

        let stack = usize::from(board.stack_height());
        for y in 0..stack {
            let [a, b, c, d] = filled;
            let cells = (a >> y & 1 | (b >> y & 1) << 1 | (c >> y & 1) << 2 | (d >> y & 1) << 3) as usize;
            let kind = (cells.clamp(1, 9) - 1) * 2 + (hole_rows >> y & 1) as usize;
            inputs.push(ROW.at(0, (rows - 1 - y) * 18 + kind), true);
        }

        let (mut gaps, mut well_cells) = (0, 0);
        for (x, &column) in columns.iter().enumerate() {
            let [left, right] = plain::neighbours(board, x);
            gaps += (left & !column).count_ones() as usize;
            well_cells += (left & right & !column).count_ones() as usize;
        }
        let extra_gaps = gaps.saturating_sub(rows);
        let counts = [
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
