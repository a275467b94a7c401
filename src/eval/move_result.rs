//! What one modern move leaves, and the modern features of that.

use crate::{
    eval::{
        Feature, Features, Mark, PerFeature,
        highlight::Marks,
        plain::{self, Cells, LockedPiece},
    },
    game::{
        MAX_ROWS, Move, Piece, Placement, WIDTH,
        modern::{Lock, Position, Spin},
    },
};

/// The height from which [`Feature::ExcessHeight`] counts.
const SAFE_HEIGHT: u32 = 10;
const MAX_READY_ROWS: u32 = 4;

/// A move that has been played, before any garbage rises, because the holes of that garbage are not known yet. Features
/// see the lowest [`MAX_ROWS`] rows.
pub struct MoveResult {
    /// The move, as the research game's features see it.
    pub locked: LockedPiece,
    /// What the move cleared and sent.
    pub lock: Lock,
    back_to_back: bool,
    pending: u16,
    garbage_rows: u8,
}

/// A place where a T can spin in, pointing down.
#[derive(Clone, Copy)]
struct Slot {
    /// The T's lowest cell.
    x: usize,
    y: u8,
    /// The rows that it would fill, as a bitmask.
    rows: u32,
}

impl MoveResult {
    /// Plays a legal move on a copy of the position.
    #[inline(always)]
    pub fn new(position: &Position, Move { placement, .. }: Move, spin: Spin) -> Self {
        let mut stack = position.stack;
        stack.cancel(u16::MAX);
        stack.cheese.undealt = 0;
        let lock = stack.lock(placement, spin, &position.rules);
        let locked = LockedPiece {
            placement: Placement { y: placement.y.min(MAX_ROWS), ..placement },
            cleared: lock.cleared as u32,
            board: stack.field.window(0, MAX_ROWS),
        };
        Self {
            locked,
            lock,
            back_to_back: stack.chain > 0,
            pending: position.stack.pending.saturating_sub(lock.clear.attack().into()),
            garbage_rows: stack.cheese.rows.min(MAX_ROWS),
        }
    }

    /// Every feature of the research game.
    pub fn features(&self) -> Features {
        PerFeature(Feature::RESEARCH.map(|feature| self.locked.measure(feature)))
    }

    /// The value of one feature.
    #[inline(always)]
    pub fn measure(&self, feature: Feature) -> f32 {
        let clear = &self.lock.clear;
        let count = match feature {
            Feature::Attack => clear.attack().into(),
            Feature::BurntLines => u32::from(clear.lines) * u32::from(!clear.is_difficult()),
            Feature::WastedT => (self.locked.placement.piece == Piece::T && !clear.is_difficult()).into(),
            Feature::BackToBack => self.back_to_back.into(),
            Feature::TSlot => self.slot().is_some().into(),
            Feature::SlotLines => self.slot().map_or(0, |slot| slot.rows.count_ones()),
            Feature::ReadyRows => self.ready_rows().count_ones().min(MAX_READY_ROWS),
            Feature::ExcessHeight => (u32::from(self.locked.board.stack_height()) + u32::from(self.pending))
                .saturating_sub(SAFE_HEIGHT),
            Feature::Dug => self.lock.dug.into(),
            Feature::GarbageCover => self.cover(0).1.count_ones(),
            Feature::NextCover => self.cover(1).1.count_ones() + self.cover(2).1.count_ones(),
            Feature::CoverGaps => plain::count(self.gaps(self.cover(0).1)),
            _ => return self.locked.measure(feature),
        };
        count as f32
    }

    /// The cells that a modern feature counts, on the board before full rows are removed if it is
    /// [about the move](Feature::is_about_the_move). One that counts no cells is marked on a single cell.
    pub fn highlight(&self, feature: Feature) -> Vec<Mark> {
        let LockedPiece { placement, board, .. } = &self.locked;
        let value = self.measure(feature);
        let mut marks = Marks::default();
        match (feature, self.slot()) {
            _ if value == 0.0 => {}
            (Feature::TSlot, Some(Slot { x, y, .. })) => marks.add(x, y, value),
            (Feature::SlotLines, Some(Slot { x, rows, .. })) => marks.add_column(x, rows),
            (Feature::ReadyRows, _) => {
                let mut rows = self.ready_rows();
                while rows.count_ones() > MAX_READY_ROWS {
                    rows &= rows - 1;
                }
                marks.add_cells(self.gaps(rows));
            }
            (Feature::ExcessHeight, _) => {
                let tallest = (0..WIDTH).max_by_key(|&x| board.height(x)).expect("a board has columns");
                marks.add(tallest, board.height(tallest).saturating_sub(1), value);
            }
            (Feature::GarbageCover | Feature::NextCover, _) => {
                let depths = if feature == Feature::NextCover { 1..3 } else { 0..1 };
                depths.map(|depth| self.cover(depth)).for_each(|(x, cells)| marks.add_column(x, cells));
            }
            (Feature::CoverGaps, _) => marks.add_cells(self.gaps(self.cover(0).1)),
            _ => {
                let [x, y] = placement.cells()[0];
                marks.add(x.into(), y, value);
            }
        }
        marks.0
    }

    /// The empty cells of some rows.
    #[inline(always)]
    fn gaps(&self, rows: u32) -> Cells {
        let mut gaps = *self.locked.board.columns();
        for column in &mut gaps {
            *column = rows & !*column;
        }
        gaps
    }

    /// The slot that clears most: a notch in the surface, with room for the T's arms and a roof over one of them.
    #[inline(always)]
    fn slot(&self) -> Option<Slot> {
        let board = &self.locked.board;
        let columns = board.columns();
        let mut best: Option<Slot> = None;
        for x in 1..WIDTH - 1 {
            let y = board.height(x);
            let sides = [columns[x - 1] >> y & 0b111, columns[x + 1] >> y & 0b111];
            if sides != [0b001, 0b101] && sides != [0b101, 0b001] {
                continue;
            }
            let others = columns[..x - 1].iter().chain(&columns[x + 2..]);
            let rows = others.fold(0b11 << y, |rows, column| rows & column);
            if best.is_none_or(|best| rows.count_ones() > best.rows.count_ones()) {
                best = Some(Slot { x, y, rows });
            }
        }
        best
    }

    /// The rows with one empty cell, which is open to the sky, as a bitmask.
    #[inline(always)]
    fn ready_rows(&self) -> u32 {
        let board = &self.locked.board;
        let mut open = 0;
        let mut spoilt = 0;
        for (x, column) in board.columns().iter().enumerate() {
            spoilt |= !column & (open | plain::below(board.height(x)));
            open |= !column;
        }
        open & !spoilt
    }

    /// The column of the garbage hole that has `depth` others above it, and its cells above the garbage.
    #[inline(always)]
    fn cover(&self, depth: u8) -> (usize, u32) {
        let Some(y) = self.garbage_rows.checked_sub(depth + 1) else { return (0, 0) };
        let columns = self.locked.board.columns();
        let x = columns.iter().position(|column| column >> y & 1 == 0).unwrap_or(0);
        (x, columns[x] & !plain::below(self.garbage_rows))
    }
}
