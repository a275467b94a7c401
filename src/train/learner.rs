//! A network in floating point, with its gradients and Adam.
//!
//! The loops are plain and add in a fixed order. The compiler turns them into SIMD without changing a bit.

use std::marker::PhantomData;

use fearless_simd::{Level, dispatch};

use crate::{
    Random,
    eval::network::{FIRST_STEPS, HALF, LATER_STEPS, LATER_WEIGHTS, Model, SECOND, WIDE},
};

/// What a network learns to predict: its inputs, and its loss function.
pub trait LearningTarget {
    /// How many inputs there are.
    const INPUTS: usize;
    /// Added to the output.
    const OFFSET: f32;
    /// Besides helping play a little, decay makes the weights compress better.
    const WEIGHT_DECAY: f32;
    /// One example.
    type Sample;

    /// The matching input of the mirrored board.
    fn mirror(input: usize) -> usize;
    /// Calls `learn` with a sample's active inputs and the output that they should give.
    fn with_inputs(sample: &Self::Sample, learn: impl FnOnce(&[u16], f32));
    /// The derivative of the loss.
    fn slope(error: f32) -> f32;
}

/// From this share of the training on, the first layer is rounded as it will be in play.
const ROUNDED_FROM: f32 = 0.8;
/// The standard deviations of the untrained weights.
const FIRST_SPREAD: f64 = 0.02;
const LATER_SPREAD: f64 = 0.15;
/// The largest first-layer weight that a model can hold.
const MAX_FIRST_WEIGHT: f32 = i8::MAX as f32 / FIRST_STEPS;

/// The shares of the old and the new value in a running average. Both are written out, because `1.0 - old` would round
/// differently.
struct Shares {
    old: f32,
    new: f32,
}

const GRADIENT_SHARES: Shares = Shares { old: 0.9, new: 0.1 };
const SQUARE_SHARES: Shares = Shares { old: 0.999, new: 0.001 };
/// Keeps Adam's steps small when the gradients are small.
const EPSILON: f32 = 1e-2;
/// Keeps the moments of rare inputs from becoming subnormal, which is slow.
const TINY: f32 = 1e-20;

pub struct Learner<S> {
    /// In the order of a [`Model`].
    weights: Vec<f32>,
    mean_gradient: Vec<f32>,
    mean_square: Vec<f32>,
    mirrors: Vec<usize>,
    target: PhantomData<S>,
}

impl<S: LearningTarget> Learner<S> {
    const FIRST_WEIGHTS: usize = S::INPUTS * HALF;
    const WEIGHTS: usize = Self::FIRST_WEIGHTS + LATER_WEIGHTS;
    const BIASES: usize = Self::FIRST_WEIGHTS + WIDE * SECOND;
    const OUTPUTS: usize = Self::BIASES + SECOND;
    /// The weights, and Adam's two moments of each.
    const STATE_LENGTH: usize = 3 * Self::WEIGHTS;

    pub fn new(random: &mut Random) -> Self {
        let spread = |index| match index {
            _ if index < Self::FIRST_WEIGHTS => FIRST_SPREAD,
            _ if (Self::BIASES..Self::OUTPUTS).contains(&index) => 0.0,
            _ => LATER_SPREAD,
        };
        let mut state: Vec<f32> =
            (0..Self::WEIGHTS).map(|index| (spread(index) * random.normal()) as f32).collect();
        state.resize(Self::STATE_LENGTH, 0.0);
        Self::from_state(&state).expect("the state has the right length")
    }

    /// A learner that starts from a model's weights.
    pub fn from_model(model: &Model) -> Self {
        let first = model.first.iter().map(|&weight| f32::from(weight) / FIRST_STEPS);
        let later = model.later.iter().map(|&weight| f32::from(weight) / LATER_STEPS);
        let mut state: Vec<f32> = first.chain(later).collect();
        state.resize(Self::STATE_LENGTH, 0.0);
        Self::from_state(&state).expect("the state has the right length")
    }

    pub fn state(&self) -> impl Iterator<Item = f32> {
        self.weights.iter().chain(&self.mean_gradient).chain(&self.mean_square).copied()
    }

    pub fn from_state(state: &[f32]) -> Option<Self> {
        let part = |index: usize| state[index * Self::WEIGHTS..][..Self::WEIGHTS].to_vec();
        (state.len() == Self::STATE_LENGTH && state.iter().all(|number| number.is_finite())).then(|| Self {
            weights: part(0),
            mean_gradient: part(1),
            mean_square: part(2),
            mirrors: (0..S::INPUTS).map(S::mirror).collect(),
            target: PhantomData,
        })
    }

    pub fn model(&self) -> Model {
        let (first, later) = self.weights.split_at(Self::FIRST_WEIGHTS);
        Model {
            first: first.iter().map(|weight| round(weight * FIRST_STEPS) as i8).collect(),
            later: later.iter().map(|weight| round(weight * LATER_STEPS) as i16).collect(),
        }
    }

    /// Takes one step of Adam on a batch, `done` of the way through training. Returns the sum of the errors.
    pub fn learn(&mut self, batch: &[S::Sample], rate: f32, done: f32) -> f32 {
        dispatch!(Level::new(), _simd => self.learn_inlined(batch, rate, done))
    }

    #[inline(always)]
    fn learn_inlined(&mut self, batch: &[S::Sample], rate: f32, done: f32) -> f32 {
        let mut weights = self.weights.clone();
        if done > ROUNDED_FROM {
            for weight in &mut weights[..Self::FIRST_WEIGHTS] {
                *weight = round(*weight * FIRST_STEPS) / FIRST_STEPS;
            }
        }
        let decay = 1.0 - rate * S::WEIGHT_DECAY;
        let mut gradient = vec![0.0; Self::WEIGHTS];
        let backward = transpose(&weights[Self::FIRST_WEIGHTS..]);
        let mut total_error = 0.0;
        for sample in batch {
            S::with_inputs(
                sample,
                #[inline(always)]
                |inputs, target| {
                    let pass = self.forward(&weights, inputs);
                    let error = pass.output - target;
                    total_error += error.abs();
                    self.add_gradient(&backward, &pass, S::slope(error), &mut gradient);
                },
            );
        }
        let moments = self.mean_gradient.iter_mut().zip(&mut self.mean_square);
        for ((weight, gradient), (mean, square)) in self.weights.iter_mut().zip(gradient).zip(moments) {
            *mean = GRADIENT_SHARES.old * *mean + GRADIENT_SHARES.new * gradient + TINY;
            *square = SQUARE_SHARES.old * *square + SQUARE_SHARES.new * gradient * gradient + TINY;
            *weight = *weight * decay - rate * *mean / (square.sqrt() + EPSILON);
        }
        for weight in &mut self.weights[..Self::FIRST_WEIGHTS] {
            *weight = weight.clamp(-MAX_FIRST_WEIGHT, MAX_FIRST_WEIGHT);
        }
        total_error
    }

    #[inline(always)]
    fn forward<'a>(&self, weights: &[f32], inputs: &'a [u16]) -> ForwardPass<'a> {
        let mut halves = [[0.0; HALF]; 2];
        for &input in inputs {
            add_scaled(&mut halves[0], 1.0, &weights[usize::from(input) * HALF..]);
            add_scaled(&mut halves[1], 1.0, &weights[self.mirrors[usize::from(input)] * HALF..]);
        }
        let mut first = [0.0; WIDE];
        first.copy_from_slice(halves.as_flattened());
        for unit in &mut first {
            *unit = unit.max(0.0);
        }
        let mut second = [0.0; SECOND];
        second.copy_from_slice(&weights[Self::BIASES..Self::OUTPUTS]);
        for (unit, &activity) in first.iter().enumerate() {
            add_scaled(&mut second, activity, &weights[Self::FIRST_WEIGHTS + unit * SECOND..]);
        }
        for unit in &mut second[1..] {
            *unit = unit.max(0.0);
        }
        let output = second
            .iter()
            .zip(&weights[Self::OUTPUTS..])
            .fold(S::OFFSET, |sum, (unit, weight)| sum + unit * weight);
        ForwardPass { inputs, first, second, output }
    }

    /// Adds `slope` times the gradient of the output. `backward` is the second layer, transposed.
    #[inline(always)]
    fn add_gradient(&self, backward: &[f32], pass: &ForwardPass, slope: f32, gradient: &mut [f32]) {
        let mut second = [0.0; SECOND];
        let mut first = [0.0; WIDE];
        for unit in 0..SECOND {
            gradient[Self::OUTPUTS + unit] += slope * pass.second[unit];
            let is_open = unit == 0 || pass.second[unit] > 0.0;
            second[unit] = if is_open { slope * self.weights[Self::OUTPUTS + unit] } else { 0.0 };
            gradient[Self::BIASES + unit] += second[unit];
            add_scaled(&mut first, second[unit], &backward[unit * WIDE..]);
        }
        for (unit, &activity) in pass.first.iter().enumerate() {
            add_scaled(row::<SECOND>(gradient, Self::FIRST_WEIGHTS + unit * SECOND), activity, &second);
        }
        for (slope, &activity) in first.iter_mut().zip(&pass.first) {
            *slope = if activity > 0.0 { *slope } else { 0.0 };
        }
        for &input in pass.inputs {
            add_scaled(row::<HALF>(gradient, usize::from(input) * HALF), 1.0, &first);
            add_scaled(row::<HALF>(gradient, self.mirrors[usize::from(input)] * HALF), 1.0, &first[HALF..]);
        }
    }
}

/// What the network computed for one board.
struct ForwardPass<'a> {
    inputs: &'a [u16],
    first: [f32; WIDE],
    second: [f32; SECOND],
    output: f32,
}

#[inline(always)]
fn row<const N: usize>(values: &mut [f32], start: usize) -> &mut [f32; N] {
    values[start..].first_chunk_mut().expect("the row lies within the weights")
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], scale: f32, values: &[f32]) {
    let values: [f32; N] = *values.first_chunk().expect("the row lies within the weights");
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += scale * value;
    }
}

/// Rounds a small number by pushing its fraction out of the mantissa, which needs no call to the C library.
#[inline(always)]
fn round(value: f32) -> f32 {
    const SHIFT: f32 = 12_582_912.0;
    value + SHIFT - SHIFT
}

fn transpose(later: &[f32]) -> Vec<f32> {
    (0..WIDE * SECOND).map(|index| later[index % WIDE * SECOND + index / WIDE]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Seed,
        eval::network::{Inputs, Network},
        train::risk::{RiskTarget, explorer::fresh_board},
    };

    type Learner = super::Learner<RiskTarget>;
    const WEIGHTS: usize = Learner::WEIGHTS;

    #[test]
    fn gradients_match_finite_differences() {
        let mut random = Seed(3).stream();
        let learner = Learner::new(&mut random);
        let inputs = Inputs::of(&fresh_board(Some(12), &mut random));
        let pass = learner.forward(&learner.weights, inputs.active());
        let mut gradient = vec![0.0; WEIGHTS];
        learner.add_gradient(
            &transpose(&learner.weights[Learner::FIRST_WEIGHTS..]),
            &pass,
            1.0,
            &mut gradient,
        );

        let gates =
            |pass: &ForwardPass| (pass.first.map(|unit| unit > 0.0), pass.second.map(|unit| unit > 0.0));
        let mut weights = learner.weights.clone();
        let mut nonzero = 0;
        for index in 0..WEIGHTS {
            let [up, down] = [0.002, -0.002].map(|step| {
                weights[index] = learner.weights[index] + step;
                learner.forward(&weights, inputs.active())
            });
            weights[index] = learner.weights[index];
            // A difference across a ReLU's corner is not a derivative.
            if gates(&up) == gates(&down) {
                let measured = (up.output - down.output) / 0.004;
                assert!(
                    (measured - gradient[index]).abs() < 1e-3,
                    "{index}: {measured} and {}",
                    gradient[index]
                );
                nonzero += usize::from(measured.abs() > 5e-3);
            }
        }
        assert!(nonzero > 1000, "only {nonzero} gradients were large enough to check");
    }

    #[test]
    fn the_integer_network_computes_what_was_learnt() {
        let mut random = Seed(4).stream();
        let mut learner = Learner::new(&mut random);
        learner
            .weights
            .iter_mut()
            .for_each(|weight| *weight = round(*weight * 2.0 * FIRST_STEPS) / FIRST_STEPS);
        let network = Network::new(&learner.model());
        for _ in 0..200 {
            let board = fresh_board(None, &mut random);
            let learnt = learner.forward(&learner.weights, Inputs::of(&board).active()).output;
            assert!((network.log_risk(&board) - learnt.min(-0.01)).abs() < 0.02);
        }
    }
}
