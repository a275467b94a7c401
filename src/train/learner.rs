//! A network in floating point, with its gradients and Adam.
//!
//! The loops are plain and add in a fixed order. The compiler turns them into SIMD without changing a bit.

use std::{borrow::Cow, marker::PhantomData, ops::Range};

use fearless_simd::{Level, dispatch};

use crate::{
    Random,
    eval::network::{FIRST_STEPS, HALF, LATER_STEPS, MAX_TOWERS, Model, SECOND, WIDE, later_weights},
};

/// What a network learns to predict: its inputs, and its loss function.
pub trait LearningTarget {
    /// How many inputs there are.
    const INPUTS: usize;
    /// Added to the output.
    const OFFSET: f32;
    /// Besides helping play a little, decay makes the weights compress better.
    const WEIGHT_DECAY: f32;
    /// How Adam averages the squares of the gradients.
    const SQUARE_SHARES: Shares;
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
pub struct Shares {
    pub old: f32,
    pub new: f32,
}

const GRADIENT_SHARES: Shares = Shares { old: 0.9, new: 0.1 };
/// Keeps Adam's steps small when the gradients are small.
const EPSILON: f32 = 1e-2;
/// Keeps the moments of rare inputs from becoming subnormal, which is slow.
const TINY: f32 = 1e-20;

pub struct Learner<S> {
    /// In the order of a [`Model`].
    weights: Vec<f32>,
    mean_gradient: Vec<f32>,
    mean_square: Vec<f32>,
    towers: usize,
    mirrors: Vec<usize>,
    target: PhantomData<S>,
}

impl<S: LearningTarget> Learner<S> {
    /// The first-layer weights of one tower.
    const TOWER_WEIGHTS: usize = S::INPUTS * HALF;

    /// Where the second layer's weights, its biases and the output's weights begin.
    #[inline(always)]
    fn starts(&self) -> [usize; 3] {
        let seconds = self.towers * Self::TOWER_WEIGHTS;
        let biases = seconds + self.towers * WIDE * SECOND;
        [seconds, biases, biases + SECOND]
    }

    pub fn new(towers: usize, random: &mut Random) -> Self {
        let mut learner = Self::with_weights(towers, Vec::new());
        let [seconds, biases, outputs] = learner.starts();
        for (index, weight) in learner.weights.iter_mut().enumerate() {
            let spread = match index {
                _ if index < seconds => FIRST_SPREAD,
                _ if (biases..outputs).contains(&index) => 0.0,
                _ => LATER_SPREAD,
            };
            *weight = (spread * random.normal()) as f32;
        }
        learner
    }

    /// A learner that starts from a model's weights. Towers that the model lacks are added, and have no effect at first.
    pub fn from_model(model: &Model, towers: usize, random: &mut Random) -> Self {
        let added = towers.saturating_sub(model.towers());
        let (second, rest) = model.later.split_at(model.towers() * WIDE * SECOND);
        let later = |&weight: &i16| f32::from(weight) / LATER_STEPS;
        let first = model.first.iter().map(|&weight| f32::from(weight) / FIRST_STEPS);
        let weights = first
            .chain((0..added * Self::TOWER_WEIGHTS).map(|_| (FIRST_SPREAD * random.normal()) as f32))
            .chain(second.iter().map(later))
            .chain((0..added * WIDE * SECOND).map(|_| 0.0))
            .chain(rest.iter().map(later));
        Self::with_weights(model.towers() + added, weights.collect())
    }

    /// Weights that are left out are 0.
    fn with_weights(towers: usize, mut weights: Vec<f32>) -> Self {
        let zeros = vec![0.0; towers * Self::TOWER_WEIGHTS + later_weights(towers)];
        weights.resize(zeros.len(), 0.0);
        let mirrors = (0..S::INPUTS).map(S::mirror).collect();
        Self {
            weights,
            mean_gradient: zeros.clone(),
            mean_square: zeros,
            towers,
            mirrors,
            target: PhantomData,
        }
    }

    /// The weights, and Adam's two moments of each.
    pub fn state(&self) -> impl Iterator<Item = f32> {
        self.weights.iter().chain(&self.mean_gradient).chain(&self.mean_square).copied()
    }

    pub fn from_state(towers: usize, state: &[f32]) -> Option<Self> {
        let empty = Self::with_weights(towers, Vec::new());
        let count = empty.weights.len();
        let part = |index: usize| state[index * count..][..count].to_vec();
        (state.len() == 3 * count && state.iter().all(|number| number.is_finite())).then(|| Self {
            weights: part(0),
            mean_gradient: part(1),
            mean_square: part(2),
            ..empty
        })
    }

    pub fn model(&self) -> Model {
        let (first, later) = self.weights.split_at(self.starts()[0]);
        Model {
            first: first.iter().map(|weight| round(weight * FIRST_STEPS) as i8).collect(),
            later: later.iter().map(|weight| round(weight * LATER_STEPS) as i16).collect(),
        }
    }

    /// Sets the weights of some inputs of the first tower to 0, so that the network cannot see those inputs.
    pub fn hide(&mut self, inputs: Range<usize>) {
        self.weights[inputs.start * HALF..inputs.end * HALF].fill(0.0);
    }

    /// Takes one step of Adam on a batch, `done` of the way through training. Returns the sum of the errors.
    pub fn learn(&mut self, batch: &[S::Sample], rate: f32, done: f32) -> f32 {
        dispatch!(Level::new(), _simd => self.learn_inlined(batch, rate, done))
    }

    #[inline(always)]
    fn learn_inlined(&mut self, batch: &[S::Sample], rate: f32, done: f32) -> f32 {
        let [seconds, biases, _] = self.starts();
        let mut weights = Cow::from(&self.weights);
        if done > ROUNDED_FROM {
            for weight in &mut weights.to_mut()[..seconds] {
                *weight = round(*weight * FIRST_STEPS) / FIRST_STEPS;
            }
        }
        let decay = 1.0 - rate * S::WEIGHT_DECAY;
        let mut gradient = vec![0.0; weights.len()];
        let backward = transpose(&weights[seconds..biases]);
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
            *square = S::SQUARE_SHARES.old * *square + S::SQUARE_SHARES.new * gradient * gradient + TINY;
            *weight = *weight * decay - rate * *mean / (square.sqrt() + EPSILON);
        }
        for weight in &mut self.weights[..seconds] {
            *weight = weight.clamp(-MAX_FIRST_WEIGHT, MAX_FIRST_WEIGHT);
        }
        total_error
    }

    #[inline(always)]
    fn forward<'a>(&self, weights: &[f32], inputs: &'a [u16]) -> ForwardPass<'a> {
        let [seconds, biases, outputs] = self.starts();
        let mut first = [[0.0; WIDE]; MAX_TOWERS];
        let mut second = [0.0; SECOND];
        second.copy_from_slice(&weights[biases..outputs]);
        for (tower, units) in first[..self.towers].iter_mut().enumerate() {
            let rows = &weights[tower * Self::TOWER_WEIGHTS..];
            let mut halves = [[0.0; HALF]; 2];
            for &input in inputs {
                add_scaled(&mut halves[0], 1.0, &rows[usize::from(input) * HALF..]);
                add_scaled(&mut halves[1], 1.0, &rows[self.mirrors[usize::from(input)] * HALF..]);
            }
            for (unit, sum) in units.iter_mut().zip(halves.as_flattened()) {
                *unit = sum.max(0.0);
            }
            for unit in nonzero(units) {
                add_scaled(&mut second, units[unit], &weights[seconds + (tower * WIDE + unit) * SECOND..]);
            }
        }
        for unit in &mut second[1..] {
            *unit = unit.max(0.0);
        }
        let output =
            second.iter().zip(&weights[outputs..]).fold(S::OFFSET, |sum, (unit, weight)| sum + unit * weight);
        ForwardPass { inputs, first, second, output }
    }

    /// Adds `slope` times the gradient of the output. `backward` is the second layer, transposed.
    #[inline(always)]
    fn add_gradient(&self, backward: &[f32], pass: &ForwardPass, slope: f32, gradient: &mut [f32]) {
        let [seconds, biases, outputs] = self.starts();
        let mut second = [0.0; SECOND];
        for unit in 0..SECOND {
            gradient[outputs + unit] += slope * pass.second[unit];
            let is_open = unit == 0 || pass.second[unit] > 0.0;
            second[unit] = if is_open { slope * self.weights[outputs + unit] } else { 0.0 };
            gradient[biases + unit] += second[unit];
        }
        for (tower, units) in pass.first[..self.towers].iter().enumerate() {
            let mut first = [0.0; WIDE];
            for unit in nonzero(&second) {
                add_scaled(&mut first, second[unit], &backward[(tower * SECOND + unit) * WIDE..]);
            }
            for unit in nonzero(units) {
                let weights = row::<SECOND>(gradient, seconds + (tower * WIDE + unit) * SECOND);
                add_scaled(weights, units[unit], &second);
            }
            for (slope, &activity) in first.iter_mut().zip(units) {
                *slope = if activity > 0.0 { *slope } else { 0.0 };
            }
            let rows = &mut gradient[tower * Self::TOWER_WEIGHTS..];
            for &input in pass.inputs {
                add_scaled(row::<HALF>(rows, usize::from(input) * HALF), 1.0, &first);
                add_scaled(row::<HALF>(rows, self.mirrors[usize::from(input)] * HALF), 1.0, &first[HALF..]);
            }
        }
    }
}

/// What the network computed for one board.
struct ForwardPass<'a> {
    inputs: &'a [u16],
    first: [[f32; WIDE]; MAX_TOWERS],
    second: [f32; SECOND],
    output: f32,
}

/// The indices of the values that are not 0. A ReLU makes most of them 0, and a branch for each would be mispredicted.
#[inline(always)]
fn nonzero<const N: usize>(values: &[f32; N]) -> impl Iterator<Item = usize> + use<N> {
    let (mut indices, mut count) = ([0u8; N], 0);
    for (index, &value) in values.iter().enumerate() {
        indices[count] = index as u8;
        count += usize::from(value != 0.0);
    }
    (0..count).map(move |place| indices[place].into())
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

/// Transposes the second layer's weights, tower by tower.
fn transpose(second: &[f32]) -> Vec<f32> {
    let transposed = |tower: &[f32]| -> Vec<f32> {
        (0..WIDE * SECOND).map(|index| tower[index % WIDE * SECOND + index / WIDE]).collect()
    };
    second.chunks(WIDE * SECOND).flat_map(transposed).collect()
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

    #[test]
    fn gradients_match_finite_differences() {
        let mut random = Seed(3).stream();
        let learner = Learner::new(2, &mut random);
        let inputs = Inputs::of(&fresh_board(Some(12), &mut random));
        let pass = learner.forward(&learner.weights, inputs.active());
        let mut gradient = vec![0.0; learner.weights.len()];
        let [seconds, biases, _] = learner.starts();
        learner.add_gradient(&transpose(&learner.weights[seconds..biases]), &pass, 1.0, &mut gradient);

        let gates = |pass: &ForwardPass| {
            (pass.first.map(|tower| tower.map(|unit| unit > 0.0)), pass.second.map(|unit| unit > 0.0))
        };
        let mut weights = learner.weights.clone();
        let mut nonzero = 0;
        // Of the first layer, only the weights of inputs that are on have a gradient. A sample of the others is enough.
        for index in (0..weights.len()).filter(|&index| gradient[index] != 0.0 || index % 97 == 0) {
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
        let mut learner = Learner::new(2, &mut random);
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

    #[test]
    fn an_added_tower_changes_no_output_at_first() {
        let mut random = Seed(5).stream();
        let narrow = Learner::new(1, &mut random).model();
        let wide = Learner::from_model(&narrow, 2, &mut random).model();
        assert_eq!(wide.towers(), 2);
        let board = fresh_board(None, &mut random);
        assert_eq!(Network::new(&wide).log_risk(&board), Network::new(&narrow).log_risk(&board));
    }
}
