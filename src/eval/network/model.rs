//! The network's weights as they are stored.

use super::inputs::INPUTS;
use crate::{Result, hash::fnv, refuse};

const MAGIC: &[u8] = b"stacklab network";
pub(crate) const VERSION: u8 = 1;

/// First-layer units that look at the board. As many more share their weights and look at its mirror image.
pub const HALF: usize = 48;
/// All first-layer units.
pub const WIDE: usize = 2 * HALF;
/// Second-layer units. The first has no ReLU, which gives the first layer a linear path to the output.
pub const SECOND: usize = 32;

/// The first layer's weights count in steps of one over this.
pub const FIRST_STEPS: f32 = 64.0;
/// All later weights count in steps of one over this.
pub const LATER_STEPS: f32 = 256.0;
/// The second layer's weights, input by input, then its biases, then the output's weights.
pub const LATER_WEIGHTS: usize = WIDE * SECOND + SECOND + SECOND;

/// Rounded weights, which is what a model file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Model {
    /// [`HALF`] weights for each input.
    pub first: Vec<i8>,
    /// [`LATER_WEIGHTS`] more.
    pub later: Vec<i16>,
}

impl Model {
    /// The length of a model file, not counting a checkpoint that may follow it.
    pub const BYTES: usize = MAGIC.len() + 1 + INPUTS * HALF + 2 * LATER_WEIGHTS;

    /// Reads the model at the start of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let Some([version, weights @ ..]) = bytes.strip_prefix(MAGIC) else {
            refuse!("not_a_model", "this is not a model; `stacklab train network` makes one");
        };
        Self::check_file(*version, bytes, Self::BYTES)?;
        Ok(Self::read_weights(weights, INPUTS))
    }

    /// Refuses the file of any model if it has another format version, or is shorter than `needed`.
    pub(crate) fn check_file(version: u8, bytes: &[u8], needed: usize) -> Result<()> {
        if version != VERSION {
            refuse!(
                "model_version",
                "this model has format version {version}, and this release reads version {supported}",
                version,
                VERSION
            );
        }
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
    pub(crate) fn read_weights(bytes: &[u8], inputs: usize) -> Self {
        let (first, later) = bytes.split_at(inputs * HALF);
        Self {
            first: first.iter().map(|&byte| byte as i8).collect(),
            later: later.as_chunks().0[..LATER_WEIGHTS].iter().copied().map(i16::from_le_bytes).collect(),
        }
    }

    pub(crate) fn write_weights(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.first.iter().map(|&weight| weight as u8));
        bytes.extend(self.later.iter().flat_map(|weight| weight.to_le_bytes()));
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
