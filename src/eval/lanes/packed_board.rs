//! A low board in two words, which is the quickest way to score a single placement.

use super::table::{EIGHT_ROWS, LANES};
use crate::{
    eval::{Feature::*, PerFeature},
    game::{Board, Piece, WIDTH},
};

/// The bits of a column. The highest stays empty, so that nothing carries over to the next column.
const ROWS: u32 = 12;
/// The tallest stack on which any piece still fits.
pub const MAX_STACK: u8 = ROWS as u8 - 5;
const COLUMN: u64 = (1 << ROWS) - 1;
/// Row 0 of the five columns in a word.
const FLOOR: u64 = ((1 << (5 * ROWS)) - 1) / COLUMN;

/// The cells that have at least this many rows above them.
const fn under(rows: u32) -> u64 {
    FLOOR * (COLUMN >> rows)
}

/// The cells of each lane's placement, if it lay on the floor.
static SHAPES: [[[u64; 2]; LANES]; 7] = {
    let mut shapes = [[[0; 2]; LANES]; 7];
    let mut slot = 0;
    while slot < 7 * LANES * WIDTH {
        let (piece, lane, x) = (slot / (LANES * WIDTH), slot / WIDTH % LANES, slot % WIDTH);
        shapes[piece][lane][x % 2] |= (EIGHT_ROWS[piece].cells[x][lane] as u64) << (x as u32 / 2 * ROWS);
        slot += 1;
    }
    shapes
};

/// Columns 0, 2, 4, 6 and 8 in one word and the rest in the other, so that each word holds the other's neighbours.
#[derive(Clone, Copy)]
pub struct PackedBoard {
    even: u64,
    odd: u64,
    rows: u8,
}

/// The features of a board from `row_transitions` to `diversity`, and its rows with holes as a bitmask.
pub struct Terms {
    pub row_transitions: u32,
    pub column_transitions: u32,
    pub holes: u32,
    pub cumulative_wells: u32,
    pub hole_depth: u32,
    pub hole_rows: u32,
    pub diversity: u32,
}

impl Terms {
    /// `score` with their weighted sum, added in the order of the features.
    #[inline(always)]
    pub fn added_to(self, score: f32, weights: &PerFeature<f32>) -> f32 {
        score
            + weights[RowTransitions] * self.row_transitions as f32
            + weights[ColumnTransitions] * self.column_transitions as f32
            + weights[Holes] * self.holes as f32
            + weights[CumulativeWells] * self.cumulative_wells as f32
            + weights[HoleDepth] * self.hole_depth as f32
            + weights[RowsWithHoles] * self.hole_rows.count_ones() as f32
            + weights[Diversity] * self.diversity as f32
    }
}

impl PackedBoard {
    /// A board whose stack is at most [`MAX_STACK`] high.
    #[inline(always)]
    pub fn new(board: &Board) -> Self {
        let mut words = [0; 2];
        for x in 0..WIDTH {
            words[x % 2] |= u64::from(board.columns()[x]) << (x as u32 / 2 * ROWS);
        }
        Self { even: words[0], odd: words[1], rows: board.rows() }
    }

    /// The score of a lane's placement on row `y`, on the features up to `diversity`, with clearing on.
    #[inline(always)]
    pub fn score(mut self, piece: Piece, lane: usize, y: u8, weights: &PerFeature<f32>) -> f32 {
        let [even, odd] = SHAPES[piece as usize][lane];
        let (even, odd) = (even << y, odd << y);
        self.even |= even;
        self.odd |= odd;

        let full = self.full_rows();
        let lines = full.count_ones();
        let eroded = lines * count([even & (full * FLOOR), odd & (full * FLOOR)]);
        self.remove(full);

        let top = y + EIGHT_ROWS[piece as usize].height[lane];
        let score = 0.0
            + weights[LandingHeight] * (f32::from(y + top - 1) / 2.0)
            + weights[PieceTop] * f32::from(top)
            + weights[Lines] * lines as f32
            + weights[ErodedCells] * eroded as f32;
        self.terms().added_to(score, weights)
    }

    #[inline(always)]
    fn full_rows(self) -> u64 {
        !rows_of(!(self.even & self.odd)) & COLUMN
    }

    #[inline(always)]
    pub fn terms(self) -> Terms {
        let Self { even, odd, rows } = self;
        let left_of_even = (odd << ROWS | COLUMN) & under(0);
        let right_of_odd = even >> ROWS | COLUMN << (4 * ROWS);
        // No two gaps start side by side, so both words share one count. Each gap makes two transitions.
        let gaps = ((left_of_even & !even) | (even & !odd)).count_ones() + u32::from(rows) - ROWS;
        let room = [!even & under(1), !odd & under(1)];
        let runs_of_holes = count([even >> 1 & room[0], odd >> 1 & room[1]]);
        let outlines = [outline(even), outline(odd)];
        let holes = [outlines[0] ^ even, outlines[1] ^ odd];
        Terms {
            row_transitions: 2 * gaps,
            column_transitions: 2 * runs_of_holes + WIDTH as u32,
            holes: count(holes),
            cumulative_wells: cumulative_wells(
                [left_of_even & odd & !even, even & right_of_odd & !odd],
                room,
            ),
            hole_depth: count([even & (even + FLOOR), odd & (odd + FLOOR)]),
            hole_rows: rows_of(holes[0] | holes[1]) as u32,
            diversity: diversity([outlines[0] + FLOOR, outlines[1] + FLOOR]),
        }
    }

    #[inline(always)]
    fn remove(&mut self, mut rows: u64) {
        while rows != 0 {
            let below = ((rows - 1) & !rows) * FLOOR;
            for word in [&mut self.even, &mut self.odd] {
                *word = (*word & below) | (*word >> 1 & !below & under(1));
            }
            rows = rows >> 1 & !below;
        }
    }
}

#[inline(always)]
fn count([even, odd]: [u64; 2]) -> u32 {
    even.count_ones() + odd.count_ones()
}

/// The rows that hold any of a word's cells.
#[inline(always)]
fn rows_of(cells: u64) -> u64 {
    let pairs = cells | cells >> ROWS;
    (pairs | pairs >> (2 * ROWS) | cells >> (4 * ROWS)) & COLUMN
}

/// The columns with every cell under their tops filled.
#[inline(always)]
fn outline(mut cells: u64) -> u64 {
    for rows in [1, 2, 4, 8] {
        cells |= cells >> rows & under(rows);
    }
    cells
}

#[inline(always)]
fn cumulative_wells([mut even, mut odd]: [u64; 2], room: [u64; 2]) -> u32 {
    let mut total = 0;
    loop {
        // Few wells are deep, so with four steps to a pass the processor foresees the end of the loop.
        for _ in 0..4 {
            total += (even | odd).count_ones();
            (even, odd) = (even >> 1 & room[0], odd >> 1 & room[1]);
        }
        if even | odd == 0 {
            return total;
        }
    }
}

/// `diversity`, from the cell just above each column.
#[inline(always)]
fn diversity([even, odd]: [u64; 2]) -> u32 {
    let next_even = even >> ROWS;
    let mut steps = u32::from((even & odd) | (odd & next_even) != 0);
    for rows in [1, 2] {
        let up = (even & odd >> rows) | (odd & next_even >> rows);
        let down = (even >> rows & odd) | (odd >> rows & next_even);
        steps += u32::from(up & under(rows) != 0) + u32::from(down & under(rows) != 0);
    }
    steps
}
