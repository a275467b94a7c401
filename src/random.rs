//! Portable streams of random numbers.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{Seed, seed};

/// The generator's state, or a polynomial over GF(2) with its lowest term in the lowest bit.
type Bits = [u64; 4];

/// The characteristic polynomial of the generator's step, less its term x^256.
const STEP_POLYNOMIAL: Bits =
    [0x9d11_6f2b_b0f0_f001, 0x0280_002b_cefd_1a5e, 0x04b4_edcf_2625_9f85, 0x0003_c03c_3f3e_cb19];

impl Seed {
    /// The stream of random numbers that this seed starts.
    pub fn stream(self) -> Random {
        Random(Xoshiro256PlusPlus::seed_from_u64(self.0))
    }

    /// That stream after `draws` numbers, which takes no longer for a billion than for ten.
    ///
    /// ```
    /// # use stacklab::Seed;
    /// let mut stream = Seed(7).stream();
    /// (0..1000).for_each(|_| _ = stream.below(7));
    /// assert_eq!(stream, Seed(7).stream_after(1000));
    /// ```
    pub fn stream_after(self, draws: u64) -> Random {
        // Every new game comes this way, and the work below would cost more than a short game.
        if draws == 0 {
            return self.stream();
        }
        // The step is linear, so n steps are the polynomial x^n, reduced by the step's own, applied to the state.
        let mut power = [1, 0, 0, 0];
        for bit in (0..=draws.ilog2()).rev() {
            power = apply(power, power, times_x);
            if draws >> bit & 1 == 1 {
                power = times_x(power);
            }
        }
        let first_state = [0, 1, 2, 3].map(|index| seed::split_mix(self.0, index));
        let state = apply(power, first_state, step);
        Random(Xoshiro256PlusPlus::from_seed(std::array::from_fn(|byte| {
            state[byte / 8].to_le_bytes()[byte % 8]
        })))
    }
}

/// The sum of `operator` applied n times to `operand`, over each term x^n of `polynomial`.
#[inline(never)]
fn apply(polynomial: Bits, mut operand: Bits, operator: fn(Bits) -> Bits) -> Bits {
    let mut sum = [0; 4];
    for term in 0..256 {
        if polynomial[term / 64] >> (term % 64) & 1 == 1 {
            sum = add(sum, operand);
        }
        operand = operator(operand);
    }
    sum
}

fn add(one: Bits, other: Bits) -> Bits {
    std::array::from_fn(|word| one[word] ^ other[word])
}

fn times_x([a, b, c, d]: Bits) -> Bits {
    let shifted = [a << 1, b << 1 | a >> 63, c << 1 | b >> 63, d << 1 | c >> 63];
    if d >> 63 == 1 { add(shifted, STEP_POLYNOMIAL) } else { shifted }
}

/// What one draw does to the state of xoshiro256, which `rand` keeps private.
fn step([a, b, c, d]: Bits) -> Bits {
    [a ^ b ^ d, a ^ b ^ c, a ^ c ^ b << 17, (b ^ d).rotate_left(45)]
}

/// Random numbers that are the same on every platform. The sampling is spelled out here because
/// `rand` may change its own between releases, and stored seeds must keep their games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// A whole number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        (((self.0.next_u64() >> 32) * bound as u64) >> 32) as usize
    }

    /// A number in `[0, 1)`.
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// True with the given chance.
    pub fn chance(&mut self, chance: f64) -> bool {
        self.unit() < chance
    }

    /// A draw from the standard normal distribution.
    pub fn normal(&mut self) -> f64 {
        let radius = (-2.0 * libm::log(1.0 - self.unit())).sqrt();
        radius * libm::cos(std::f64::consts::TAU * self.unit())
    }

    /// An index drawn in proportion to its weight, or evenly if every weight is zero.
    pub fn weighted(&mut self, weights: &[f64]) -> usize {
        let Some(last) = weights.iter().rposition(|&weight| weight > 0.0) else {
            return self.below(weights.len());
        };
        let mut left = self.unit() * weights.iter().sum::<f64>();
        let spent = |weight: &f64| {
            left -= weight;
            left < 0.0
        };
        weights.iter().position(spent).unwrap_or(last)
    }

    /// A seed for a stream of its own.
    pub fn seed(&mut self) -> Seed {
        Seed(self.0.next_u64())
    }
}
