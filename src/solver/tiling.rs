//! Every way to fill an area with pieces, whatever their order.
//!
//! Rows keep their places here even after they are cleared. So a piece that is placed after a clear may be split in two
//! by the row that has gone.

use super::{MAX_LINES, MAX_PIECES};
use crate::game::{Piece, WIDTH, modern::Field};

/// Cells of the lowest eight rows: a byte for each column, with the floor in its lowest bit.
pub type Cells = u128;

/// The cell on the floor in every column.
const FLOOR: Cells = (Cells::MAX / 0xff) >> (8 * (16 - WIDTH));
const CELLS: usize = 8 * WIDTH;
/// How many tiles one step tries.
const TILES_PER_STEP: u32 = 512;

/// The rows under a height, which a perfect clear must fill.
#[derive(Clone, Copy)]
pub struct Area {
    pub filled: Cells,
    empty: Cells,
    height: u8,
}

impl Area {
    /// The area, unless counting its cells shows that no pieces can fill it.
    pub fn new(field: &Field, height: u8) -> Option<Self> {
        if field.height() > height {
            return None;
        }
        let gaps = field.columns.map(|column| !column & ((1 << height) - 1));
        let mut count = 0;
        for (x, column) in gaps.into_iter().enumerate() {
            count += column.count_ones();
            // No piece can cross between two columns that have no empty row in common.
            let is_walled = gaps.get(x + 1).is_none_or(|next| next & column == 0);
            if is_walled && count % 4 != 0 {
                return None;
            }
        }
        let empty = gaps.into_iter().rev().fold(0, |cells, column| cells << 8 | Cells::from(column));
        Some(Self { filled: (FLOOR * ((1 << height) - 1)) ^ empty, empty, height })
    }

    /// How many pieces fill it.
    pub fn pieces(&self) -> usize {
        self.empty.count_ones() as usize / 4
    }
}

/// A piece in an area.
#[derive(Clone, Copy)]
pub struct Tile {
    pub cells: Cells,
    pub piece: Piece,
    pub rotation: u8,
    pub x: u8,
    /// The rows that it has cells in, as a bitmask.
    pub rows: u8,
    /// The rows that split it. They must be cleared before it is placed.
    pub skipped: u8,
}

/// For each row, the rows that must be cleared before it.
type ClearOrder = [u8; MAX_LINES as usize];

/// The choice of the tile for one cell.
#[derive(Clone, Copy)]
struct Level {
    /// The cells that are empty before it.
    empty: Cells,
    order: ClearOrder,
    /// How many of the cell's tiles have been tried.
    tried: usize,
}

/// A depth-first search that always covers the first empty cell, from the left and the floor.
pub struct Tilings {
    area: Area,
    /// The tiles that fit, by their first cell.
    by_cell: Vec<Vec<Tile>>,
    /// How many of each piece are left.
    counts: [u8; 7],
    levels: Vec<Level>,
    chosen: Vec<Tile>,
}

impl Tilings {
    /// A search that is over until it is [restarted](Self::restart).
    pub fn new(area: Area) -> Self {
        let mut by_cell = vec![Vec::new(); CELLS];
        // Tiles in one part come first, since they are likelier to be in a solution.
        for is_split in [false, true] {
            for rows in (1..1u16 << area.height).map(|rows| rows as u8) {
                let span = (u8::MAX >> rows.leading_zeros()) & (u8::MAX << rows.trailing_zeros());
                if rows.count_ones() <= 4 && (span != rows) == is_split {
                    add_tiles(&mut by_cell, area.empty, rows, span ^ rows);
                }
            }
        }
        let (levels, chosen) = (Vec::with_capacity(MAX_PIECES), Vec::with_capacity(MAX_PIECES));
        Self { area, by_cell, counts: [0; 7], levels, chosen }
    }

    /// How many pieces a tiling has.
    pub fn pieces(&self) -> usize {
        self.area.pieces()
    }

    /// Starts again, with up to this many of each piece.
    pub fn restart(&mut self, counts: [u8; 7]) {
        self.counts = counts;
        self.levels.clear();
        self.levels.push(Level { empty: self.area.empty, order: ClearOrder::default(), tried: 0 });
        self.chosen.clear();
    }

    pub fn is_over(&self) -> bool {
        self.levels.is_empty()
    }

    /// The share of the search that is done, if every branch took equally long.
    pub fn progress(&self) -> f64 {
        let within = |inner: f64, level: &Level| {
            let tiles = self.by_cell[level.empty.trailing_zeros() as usize].len().max(1);
            (level.tried.saturating_sub(1) as f64 + inner) / tiles as f64
        };
        if self.is_over() { 1.0 } else { self.levels.iter().rev().fold(0.0, within) }
    }

    /// Searches on for a short time. Stops early at a tiling, and gives it.
    pub fn step(&mut self) -> Option<&[Tile]> {
        for _ in 0..TILES_PER_STEP {
            let depth = self.levels.len().checked_sub(1)?;
            if let Some(undone) = self.chosen.get(depth) {
                self.counts[undone.piece as usize] += 1;
                self.chosen.truncate(depth);
            }
            let level = &mut self.levels[depth];
            let tiles = &self.by_cell[level.empty.trailing_zeros() as usize][level.tried..];
            let fits = |tile: &Tile| tile.cells & !level.empty == 0 && self.counts[tile.piece as usize] > 0;
            let Some(index) = tiles.iter().position(fits) else {
                self.levels.pop();
                continue;
            };
            let tile = tiles[index];
            level.tried += index + 1;
            let Some(order) = with_tile(level.order, &tile) else { continue };
            let empty = level.empty ^ tile.cells;
            self.counts[tile.piece as usize] -= 1;
            self.chosen.push(tile);
            if empty == 0 {
                return Some(&self.chosen);
            }
            self.levels.push(Level { empty, order, tried: 0 });
        }
        None
    }
}

/// Adds every tile that has its cells in these rows, and lies in the empty cells.
fn add_tiles(by_cell: &mut [Vec<Tile>], empty: Cells, rows: u8, skipped: u8) {
    for piece in Piece::ALL {
        for (rotation, pose) in (0..).zip(piece.poses()) {
            if u32::from(pose.height) != rows.count_ones() {
                continue;
            }
            let mut shape = 0;
            let mut left = rows;
            for row in 0..pose.height {
                shape |= (u32::from_le_bytes(pose.columns) >> row & 0x0101_0101) << left.trailing_zeros();
                left &= left - 1;
            }
            for x in 0..pose.positions() as u8 {
                let cells = Cells::from(shape) << (8 * x);
                if cells & !empty == 0 {
                    by_cell[cells.trailing_zeros() as usize].push(Tile {
                        cells,
                        piece,
                        rotation,
                        x,
                        rows,
                        skipped,
                    });
                }
            }
        }
    }
}

/// The order once a tile is added, unless two rows would then wait for each other.
fn with_tile(mut order: ClearOrder, tile: &Tile) -> Option<ClearOrder> {
    if tile.skipped == 0 {
        return Some(order);
    }
    let skipped = (0..).zip(order).filter(|(row, _)| tile.skipped >> row & 1 == 1);
    let earlier = skipped.fold(tile.skipped, |earlier, (_, before)| earlier | before);
    for (row, before) in order.iter_mut().enumerate() {
        if (*before | 1 << row) & tile.rows != 0 {
            *before |= earlier;
        }
    }
    (earlier & tile.rows == 0).then_some(order)
}
