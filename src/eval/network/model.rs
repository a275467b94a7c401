//! The network's weights as they are stored.

use super::inputs::INPUTS;
use crate::{Result, hash::fnv, refuse};

const MAGIC: &[u8] = b"stacklab network";
const VERSION: u8 = 1;

/// First-layer units that look at the board. As many more share their weights and look at its mirror image.
pub const HALF: usize = 48;
/// The first-layer units of one tower. A wider network has several towers, side by side.
pub const WIDE: usize = 2 * HALF;
/// The most towers that a network can have.
pub const MAX_TOWERS: usize = 3;
/// Second-layer units. The first has no ReLU, which gives the first layer a linear path to the output.
pub const SECOND: usize = 32;

/// The first layer's weights count in steps of one over this.
pub const FIRST_STEPS: f32 = 64.0;
/// All later weights count in steps of one over this.
pub const LATER_STEPS: f32 = 256.0;

/// How many weights follow the first layer: the second layer's, input by input, then its biases, then the output's.
pub const fn later_weights(towers: usize) -> usize {
    towers * WIDE * SECOND + SECOND + SECOND
}

/// Rounded weights, which is what a model file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model {
    /// For each tower, [`HALF`] weights for each input.
    pub first: Vec<i8>,
    /// See [`later_weights`].
    pub later: Vec<i16>,
}

impl Model {
    /// The length of a model file, not counting a checkpoint that may follow it.
    pub const BYTES: usize = MAGIC.len() + 1 + Self::weight_bytes(INPUTS, 1);

    /// Reads the model at the start of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let Some([version, weights @ ..]) = bytes.strip_prefix(MAGIC) else {
            refuse!("not_a_model", "this is not a model; `stacklab train network` makes one");
        };
        Self::check_version(*version, VERSION)?;
        Self::check_length(bytes, Self::BYTES)?;
        Ok(Self::read_weights(weights, INPUTS, 1))
    }

    /// How many towers its first layer has.
    pub fn towers(&self) -> usize {
        self.later.len() / (WIDE * SECOND)
    }

    /// The length of the layers in a file.
    pub(crate) const fn weight_bytes(inputs: usize, towers: usize) -> usize {
        towers * inputs * HALF + 2 * later_weights(towers)
    }

    /// Refuses the file of any model if its format version is not known.
    pub(crate) fn check_version(version: u8, newest: u8) -> Result<()> {
        if !(1..=newest).contains(&version) {
            refuse!(
                "model_version",
                "this model has format version {version}, and this release reads version {supported}",
                version,
                newest
            );
        }
        Ok(())
    }

    /// Refuses the file of any model if it is shorter than `needed`.
    pub(crate) fn check_length(bytes: &[u8], needed: usize) -> Result<()> {
        if bytes.len() < needed {
            refuse!(
                "model_cut_off",
                "this model is cut off: it has {length} of {needed} bytes",
                bytes.len(),
                needed
            );
        }
        Ok(())
    }

    /// Reads the layers of a network with this many inputs. There must be enough bytes.
    pub(crate) fn read_weights(bytes: &[u8], inputs: usize, towers: usize) -> Self {
        let (first, later) = bytes.split_at(towers * inputs * HALF);
        Self {
            first: first.iter().map(|&byte| byte as i8).collect(),
            later: later.as_chunks().0[..later_weights(towers)]
                .iter()
                .copied()
                .map(i16::from_le_bytes)
                .collect(),
        }
    }

    pub(crate) fn write_weights(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.first.iter().map(|&weight| weight as u8));
        bytes.extend(self.later.iter().flat_map(|weight| weight.to_le_bytes()));
    }

    /// Whether a unit of the first layer responds to these inputs.
    pub fn is_active(&self, unit: usize, inputs: &[u16]) -> bool {
        inputs.iter().map(|&input| i32::from(self.first[usize::from(input) * HALF + unit])).sum::<i32>() > 0
    }

    /// A number that tells two models apart.
    pub fn checksum(&self) -> u32 {
        fnv(self.to_bytes().into_iter().map(u32::from))
    }

    /// The contents of a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &[VERSION]].concat();
        self.write_weights(&mut bytes);
        bytes
    }
}
