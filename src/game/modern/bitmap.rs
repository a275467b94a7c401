//! A set of cells, with a lane for each column and a bit for each row, in two sizes.

use std::ops::{BitAnd, BitOr};

use fearless_simd::{prelude::*, u8x32, u16x16};

use super::{Field, field::ALL_ROWS};
use crate::game::{Piece, WIDTH, srs::Offset};

/// No cell of a piece, and no kick, is further than this from the pivot's column.
const MARGIN: usize = 3;
/// Under this height every pose above the stack can be reached, so a flood need not begin at the spawn.
pub const TALL_SKY: u8 = 16;
/// The rows of [`Low`] in which a pivot is blocked by the stack alone, and never by the bitmap's top.
const LOW_SKY: u8 = 13;

/// Under this height [`Low`] will do: a kick that its top row turns aside still ends above the stack.
#[inline(always)]
pub fn low_sky(piece: Piece) -> u8 {
    if piece == Piece::I { LOW_SKY - 3 } else { LOW_SKY }
}

/// The rows of each column.
pub type Columns = [u64; WIDTH];

/// What a flood needs of a set of cells.
pub trait Bitmap: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    /// Whether the loop over the rotations is unrolled. That pays only for a fast bitmap, since the code grows.
    const IS_WRITTEN_OUT: bool = false;
    /// Its cells that are not in `other`.
    fn without(self, other: Self) -> Self;
    /// For each cell, the bit that lies at this offset from it. Nothing lies outside the bitmap.
    fn at(&self, offset: Offset) -> Self;
    /// Its cells that have no gap between them and the sky.
    fn under_the_sky(self) -> Self;
    fn any(self) -> bool;
    fn columns(self) -> Columns;
}

/// Every row of a field. Empty lanes on both sides let it be read at an offset.
#[derive(Clone, Copy)]
pub struct Tall([u64; WIDTH + 2 * MARGIN]);

impl Tall {
    /// The empty cells of a field.
    #[inline(always)]
    pub fn free(field: &Field) -> Self {
        Self::each(|x| !field.columns[x] & ALL_ROWS)
    }

    #[inline(always)]
    pub fn each(column: impl Fn(usize) -> u64) -> Self {
        let mut lanes = [0; WIDTH + 2 * MARGIN];
        for x in 0..WIDTH {
            lanes[MARGIN + x] = column(x);
        }
        Self(lanes)
    }

    #[inline(always)]
    fn column(&self, x: usize) -> u64 {
        self.0[MARGIN + x]
    }
}

impl BitAnd for Tall {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::each(|x| self.column(x) & other.column(x))
    }
}

impl BitOr for Tall {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::each(|x| self.column(x) | other.column(x))
    }
}

impl Bitmap for Tall {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self::each(|x| self.column(x) & !other.column(x))
    }

    #[inline(always)]
    fn at(&self, (right, up): Offset) -> Self {
        let lanes = &self.0[(MARGIN as i8 + right) as usize..][..WIDTH];
        Self::each(|x| lanes[x] >> up.max(0) << (-up).max(0))
    }

    #[inline(always)]
    fn under_the_sky(self) -> Self {
        const SKY: u64 = (1 << (TALL_SKY + 4)) - 1;
        Self::each(|x| self.column(x) & u64::MAX << (u64::BITS - (!self.column(x) & SKY).leading_zeros()))
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.columns().iter().fold(0, |any, column| any | column) != 0
    }

    #[inline(always)]
    fn columns(self) -> Columns {
        std::array::from_fn(|x| self.column(x))
    }
}

/// The lowest sixteen rows, in one vector. Its spare lanes are empty, and stand for both walls.
#[derive(Clone, Copy)]
pub struct Low<S: Simd>(u16x16<S>);

impl<S: Simd> Low<S> {
    /// The empty cells of a field.
    #[inline(always)]
    pub fn free(simd: S, field: &Field) -> Self {
        let mut lanes = [0; 16];
        for (lane, column) in lanes.iter_mut().zip(field.columns) {
            *lane = !column as u16;
        }
        Self(u16x16::load_array(simd, lanes))
    }

    /// The cells of all four.
    #[inline(always)]
    pub fn count([a, b, c, d]: [Self; 4]) -> u64 {
        (a.0.count_ones() + b.0.count_ones() + c.0.count_ones() + d.0.count_ones()).reduce_sum().into()
    }
}

impl<S: Simd> BitAnd for Low<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<S: Simd> BitOr for Low<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Any 32 of these in a row pick the bytes of a rotated vector.
const BYTES_TWICE: [u8; 64] = {
    let mut bytes = [0; 64];
    let mut index = 0;
    while index < 64 {
        bytes[index] = index as u8 % 32;
        index += 1;
    }
    bytes
};

impl<S: Simd> Bitmap for Low<S> {
    const IS_WRITTEN_OUT: bool = S::u16s::LEN >= 16;

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    fn at(&self, (right, up): Offset) -> Self {
        let rotation = u8x32::from_slice(self.0.simd, &BYTES_TWICE[2 * (right as usize % 16)..][..32]);
        Self(self.0.swizzle_dyn(rotation) >> (up.max(0) as u32) << ((-up).max(0) as u32))
    }

    #[inline(always)]
    fn under_the_sky(self) -> Self {
        let mut shaded = !self.0 & ((1 << LOW_SKY) - 1);
        for rows in [1, 2, 4, 8] {
            shaded |= shaded >> rows;
        }
        Self(self.0 & !shaded)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.simd_ne(0).any_true()
    }

    #[inline(always)]
    fn columns(self) -> Columns {
        let mut columns = [0; WIDTH];
        for (column, lane) in columns.iter_mut().zip(self.0.to_array()) {
            *column = lane.into();
        }
        columns
    }
}
