//! The few operations that differ between lanes of 16 and of 32 bits.

use fearless_simd::{SimdIntElement, prelude::*, u8x16};

use super::table::{self, Table};
use crate::game::Piece;

/// An integer that holds one column in a lane of a vector.
pub trait Lanes<S: Simd>: SimdIntElement + 'static {
    type Vector: SimdInt<S, Element = Self, ByteVector = S::u8s>;
    /// How many rows fit.
    const ROWS: u32;
    fn table(piece: Piece) -> &'static Table<Self>;
    /// The low bits of `value` in every lane.
    fn splat(simd: S, value: u32) -> Self::Vector;
    /// `1 << exponent`, or anything if that does not fit.
    fn power_of_two(simd: S, exponent: Self::Vector) -> Self::Vector;
    /// The lanes as 32-bit ones; the second vector repeats the first if one holds them all.
    fn widen(values: Self::Vector) -> [S::u32s; 2];

    #[inline(always)]
    fn store_wide(values: Self::Vector, out: &mut [u32]) {
        let wide = Self::widen(values);
        for (half, out) in out.chunks_exact_mut(S::u32s::LEN).enumerate() {
            wide[half].store_slice(out);
        }
    }
}

impl<S: Simd> Lanes<S> for u16 {
    type Vector = S::u16s;
    const ROWS: u32 = 16;

    #[inline(always)]
    fn table(piece: Piece) -> &'static Table<Self> {
        &table::NARROW[piece as usize]
    }

    #[inline(always)]
    fn splat(simd: S, value: u32) -> S::u16s {
        S::u16s::splat(simd, value as u16)
    }

    #[inline(always)]
    fn power_of_two(simd: S, exponent: S::u16s) -> S::u16s {
        const POWERS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        // The low byte looks up the exponent, and the high byte the exponent less 8.
        lookup(simd, POWERS, ((exponent & 15) * 0x0101) ^ 0x0800)
    }

    #[inline(always)]
    fn widen(values: S::u16s) -> [S::u32s; 2] {
        values.widen().into()
    }
}

impl<S: Simd> Lanes<S> for u32 {
    type Vector = S::u32s;
    const ROWS: u32 = 32;

    #[inline(always)]
    fn table(piece: Piece) -> &'static Table<Self> {
        &table::WIDE[piece as usize]
    }

    #[inline(always)]
    fn splat(simd: S, value: u32) -> S::u32s {
        S::u32s::splat(simd, value)
    }

    #[inline(always)]
    fn power_of_two(simd: S, exponent: S::u32s) -> S::u32s {
        S::u32s::splat(simd, 1) << exponent
    }

    #[inline(always)]
    fn widen(values: S::u32s) -> [S::u32s; 2] {
        [values; 2]
    }
}

/// Replaces each byte of `indices`, which must be under 16, with that entry of `table`.
#[inline(always)]
pub fn lookup<S: Simd, V: SimdInt<S, ByteVector = S::u8s>>(simd: S, table: [u8; 16], indices: V) -> V {
    let table = S::u8s::block_splat(u8x16::load_array(simd, table));
    V::from_bytes(table.swizzle_dyn_within_blocks(indices.to_bytes()))
}

/// The bits set in each lane, over all of `masks`. The total must be under 256.
#[inline(always)]
pub fn count<S: Simd, E: Lanes<S>, const N: usize>(simd: S, masks: [E::Vector; N]) -> E::Vector {
    // Bytes are what the hardware counts, so they are joined into lanes once, at the end.
    let mut bytes = S::u8s::splat(simd, 0);
    for mask in masks {
        bytes += mask.to_bytes().count_ones();
    }
    (E::Vector::from_bytes(bytes) * E::splat(simd, 0x0101_0101)) >> (E::ROWS - 8)
}
