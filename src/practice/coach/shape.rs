//! What a player sees in a stack: its holes, its well and its T-slot.

use crate::game::{
    Piece, Placement, Ruleset, WIDTH,
    modern::{Field, Spin, Stack, placements},
};

/// A column is a well if at least this many rows are full but for it.
const SHALLOWEST_WELL: u32 = 2;

/// A place that is ready for a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    /// Counted from 1, as people do.
    pub column: u8,
    /// The rows that filling it would clear.
    pub rows: u32,
}

pub struct Shape {
    /// Empty cells with a filled one above them, other than those under the roof of the slot.
    pub holes: u32,
    /// The deepest well with nothing above it.
    pub well: Option<Gap>,
    /// The best place for a full T-spin that clears.
    pub slot: Option<Gap>,
    /// In a cheese race, the column of the top garbage row's hole, from 1, and the filled cells above it.
    pub garbage_hole: Option<(u8, u32)>,
}

impl Shape {
    pub fn of(Stack { field, cheese, .. }: &Stack, ruleset: Ruleset) -> Self {
        let spins = placements(field, Piece::T, ruleset).into_iter().filter(|&(_, spin)| spin == Spin::Full);
        let slots = spins.map(|(placement, _)| (placement, with(field, placement).full_rows().count_ones()));
        let slot = slots.filter(|&(_, rows)| rows > 0).max_by_key(|&(_, rows)| rows);
        let filled = slot.map_or(*field, |(placement, _)| with(field, placement));
        let garbage_hole = cheese.rows.checked_sub(1).and_then(|y| {
            let (x, column) = (1..).zip(field.columns).find(|(_, column)| column >> y & 1 == 0)?;
            Some((x, (column >> y).count_ones()))
        });
        Self {
            holes: holes(field).min(holes(&filled)),
            well: (0..WIDTH)
                .map(|x| shaft(field, x))
                .filter(|it| it.rows >= SHALLOWEST_WELL)
                .max_by_key(|it| it.rows),
            slot: slot.map(|(placement, rows)| Gap { column: placement.cells()[1][0] + 1, rows }),
            garbage_hole,
        }
    }
}

/// Whether the stack has a cell above one of a placement's, so that no straight drop gets there.
pub fn is_roofed(field: &Field, placement: Placement) -> bool {
    placement.cells().iter().any(|&[x, y]| field.columns[usize::from(x)] >> y != 0)
}

/// The rows that have a hole and more than one gap. A row of garbage has one gap, and a T-slot makes at most two such.
pub fn ragged_rows(field: &Field) -> usize {
    let gaps = |y: u8| field.columns.iter().filter(move |&column| column >> y & 1 == 0);
    (0..field.height()).filter(|&y| gaps(y).count() > 1 && gaps(y).any(|column| column >> y != 0)).count()
}

fn with(field: &Field, placement: Placement) -> Field {
    let mut field = *field;
    field.add(placement);
    field
}

fn height(column: u64) -> u32 {
    u64::BITS - column.leading_zeros()
}

fn holes(field: &Field) -> u32 {
    field.columns.iter().map(|&column| height(column) - column.count_ones()).sum()
}

fn shaft(field: &Field, x: usize) -> Gap {
    let mut others = *field;
    others.columns[x] = u64::MAX;
    Gap { column: x as u8 + 1, rows: (others.full_rows() >> height(field.columns[x])).trailing_ones() }
}
