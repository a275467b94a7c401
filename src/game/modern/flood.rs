//! The poses that a piece can be steered to, found by flooding bitmaps.
//!
//! Each rotation has a bitmap that says where the piece's pivot is. Closures are avoided, because one that is not
//! inlined loses the instruction set chosen at run time.

use super::bitmap::Bitmap;
use crate::game::{
    Piece, Ruleset,
    srs::{self, Offset},
};

/// The shape of one rotation of a piece.
#[derive(Clone, Copy)]
struct Rotation {
    cells: [Offset; 4],
    /// The pivot, from the corner of its bounding box.
    pivot: Offset,
}

impl Rotation {
    const fn new(piece: Piece, rotation: u8) -> Self {
        let cells = srs::shape(piece, rotation);
        let mut pivot = (0, 0);
        let mut cell = 0;
        while cell < cells.len() {
            let (x, y) = cells[cell];
            pivot = (if -x > pivot.0 { -x } else { pivot.0 }, if -y > pivot.1 { -y } else { pivot.1 });
            cell += 1;
        }
        Self { cells, pivot }
    }
}

const ROTATIONS: [[Rotation; 4]; 7] = {
    let mut all = [[Rotation::new(Piece::I, 0); 4]; 7];
    let mut slot = 0;
    while slot < 7 * 4 {
        all[slot / 4][slot % 4] = Rotation::new(Piece::ALL[slot / 4], slot as u8 % 4);
        slot += 1;
    }
    all
};

/// Runs `$body` for each rotation. Written out, its offsets are constants wherever the piece is one.
macro_rules! each_rotation {
    ($rotation:ident => $body:block) => {
        if B::IS_WRITTEN_OUT {
            each_rotation!($rotation in 0 1 2 3 => $body);
        } else {
            for $rotation in 0..4 $body
        }
    };
    ($rotation:ident in $($index:literal)* => $body:block) => {
        $(let $rotation: usize = $index; $body)*
    };
}

/// The poses of one piece on one field.
pub struct Flood<B> {
    piece: Piece,
    ruleset: Ruleset,
    rotations: &'static [Rotation; 4],
    free: B,
    fits: [B; 4],
    /// The poses that fit and cannot fall.
    resting: [B; 4],
    reached: [B; 4],
    /// The poses that a turn reaches, and the poses that it reaches by the kick for a full spin.
    turned: [B; 4],
    kicked_full: [B; 4],
    /// Where a turn would be a spin by the rule of three corners.
    tight: B,
    /// Where a piece that is reached in another way may still be reached by a spin.
    may_spin: B,
}

impl<B: Bitmap> Flood<B> {
    /// Floods the `free` cells: from a `spawn` or, under an open sky, from every straight drop.
    /// Spins take longer to find, so they are looked for only if wanted.
    #[inline(always)]
    pub fn new(free: B, piece: Piece, ruleset: Ruleset, spawn: Option<B>, wants_spins: bool) -> Self {
        let rotations = &ROTATIONS[piece as usize];
        let empty = free.without(free);
        let (mut fits, mut resting, mut reached) = ([empty; 4], [empty; 4], [empty; 4]);
        each_rotation!(rotation => {
            let [_pivot, a, b, c] = rotations[rotation].cells;
            let room = free & free.at(a) & free.at(b) & free.at(c);
            (fits[rotation], resting[rotation]) = (room, room.without(room.at((0, -1))));
            if spawn.is_none() {
                reached[rotation] = room.under_the_sky();
            }
        });
        reached[0] = spawn.unwrap_or(reached[0]);
        let mut tight = empty;
        if wants_spins && piece == Piece::T {
            let [a, b, c, d] = corners(&free);
            tight = free.without(((a | b) & (c | d)) | (a & b) | (c & d));
        }
        // Only a turn leads to a pose that cannot move, unless the piece spawns in it.
        let may_spin = tight | spawn.unwrap_or(empty);
        let (turned, kicked_full) = ([empty; 4], [empty; 4]);
        let mut flood = Self {
            piece,
            ruleset,
            rotations,
            free,
            fits,
            resting,
            reached,
            turned,
            kicked_full,
            tight,
            may_spin,
        };
        flood.spread();
        flood
    }

    /// Where each pose can lock, by the corner of its box. Rotations that cover the same cells are merged.
    #[inline(always)]
    pub fn locks(&self) -> [B; 4] {
        let distinct = self.piece.poses().len();
        let mut locks = [self.free.without(self.free); 4];
        for (rotation, Rotation { pivot, .. }) in self.rotations.iter().enumerate() {
            let merged = &mut locks[rotation & (distinct - 1)];
            *merged = *merged | (self.resting[rotation] & self.reached[rotation]).at(*pivot);
        }
        locks
    }

    /// Whether any lock could be a spin.
    #[inline(always)]
    pub fn may_have_spins(&self) -> bool {
        let [a, b, c, d] = self.turned;
        (self.piece == Piece::T || self.ruleset.has_all_spins()) && (a | b | c | d).any()
    }

    /// By the same corners, where a rotation can arrive with a spin, and where such a spin is a full one.
    #[inline(always)]
    pub fn spins(&self, rotation: usize) -> [B; 2] {
        let corners = corners(&self.free);
        let mut spun = self.tight & self.turned[rotation];
        let full = spun.without(corners[rotation] | corners[(rotation + 1) % 4])
            | (spun & self.kicked_full[rotation]);
        if self.ruleset.has_all_spins() {
            let fits = &self.fits[rotation];
            let can_move = fits.at((-1, 0)) | fits.at((1, 0)) | fits.at((0, 1));
            spun = spun | (self.turned[rotation] & self.resting[rotation]).without(can_move);
        }
        let pivot = self.rotations[rotation].pivot;
        [spun.at(pivot), full.at(pivot)]
    }

    #[inline(always)]
    fn spread(&mut self) {
        // Most often straight drops reach every place to rest, and nearly always slides do.
        if self.is_done() {
            return;
        }
        let tables = self.ruleset.tables();
        loop {
            self.slide();
            if self.is_done() {
                return;
            }
            let mut new = self.free.without(self.free);
            each_rotation!(from => {
                let [clockwise, anticlockwise] = &tables.kicks[self.piece as usize][from];
                let is_full = tables.last_kick_is_full_spin[from];
                new = new | self.turn(from, (from + 1) % 4, clockwise, is_full);
                new = new | self.turn(from, (from + 3) % 4, anticlockwise, is_full);
            });
            if tables.agents_turn_by_half {
                for (from, kicks) in tables.half_kicks[self.piece as usize].iter().enumerate() {
                    new = new | self.turn(from, (from + 2) % 4, kicks, false);
                }
            }
            if !new.any() {
                return;
            }
        }
    }

    /// Whether every place to rest is reached, and none could be a spin.
    #[inline(always)]
    fn is_done(&self) -> bool {
        let mut open = self.free.without(self.free);
        for rotation in 0..4 {
            open = open | self.resting[rotation].without(self.reached[rotation].without(self.may_spin));
        }
        !open.any()
    }

    /// Spreads the poses sideways and down.
    #[inline(always)]
    fn slide(&mut self) {
        loop {
            let mut new = self.free.without(self.free);
            each_rotation!(rotation => {
                let reached = &self.reached[rotation];
                let next = (reached.at((-1, 0)) | reached.at((1, 0)) | reached.at((0, 1))) & self.fits[rotation];
                new = new | next.without(*reached);
                self.reached[rotation] = *reached | next;
            });
            if !new.any() {
                return;
            }
        }
    }

    /// Turns every pose of a rotation into another. Returns the poses that are new.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn turn(&mut self, from: usize, to: usize, kicks: &[Offset], last_is_full_spin: bool) -> B {
        let fits = &self.fits[to];
        let mut waiting = self.reached[from];
        let mut arrived = waiting.without(waiting);
        let mut moved = arrived;
        for &(right, up) in kicks {
            let has_room = fits.at((right, up));
            moved = (waiting & has_room).at((-right, -up));
            waiting = waiting.without(has_room);
            arrived = arrived | moved;
        }
        if last_is_full_spin {
            self.kicked_full[to] = self.kicked_full[to] | moved;
        }
        let new = arrived.without(self.reached[to]);
        self.turned[to] = self.turned[to] | arrived;
        self.reached[to] = self.reached[to] | arrived;
        new
    }
}

/// For a T's pivot, whether each corner of its box is free: clockwise, from the first that the spawn pose points at.
#[inline(always)]
fn corners<B: Bitmap>(free: &B) -> [B; 4] {
    [free.at((-1, 1)), free.at((1, 1)), free.at((1, -1)), free.at((-1, -1))]
}
