//! A value network's weights as they are stored.

use strum::VariantArray;

use super::{INPUTS, ModelKind};
use crate::{
    Result,
    eval::network::{HALF, LATER_WEIGHTS, Model, VERSION},
    hash::checksum,
    refuse,
};

const MAGIC: &[u8] = b"stacklab value network";
const CHECKSUM_BYTES: usize = 4;

/// Rounded weights, with what they were trained for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueModel {
    /// The goal and mode that it was trained for.
    pub model_kind: ModelKind,
    /// The layers, which have the risk network's shape.
    pub weights: Model,
}

impl ValueModel {
    /// The length of a model file, not counting a checkpoint that may follow it.
    pub const BYTES: usize = MAGIC.len() + 2 + INPUTS * HALF + 2 * LATER_WEIGHTS + CHECKSUM_BYTES;

    /// Whether a file starts like a value model, and not like the risk network's.
    pub fn is_one(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// Reads the model at the start of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let Some([version, model_kind, weights @ ..]) = bytes.strip_prefix(MAGIC) else {
            refuse!(
                "not_a_value_network",
                "this is not a value network; `stacklab train network:goal=GOAL` makes one"
            );
        };
        Model::check_file(*version, bytes, Self::BYTES)?;
        let (contents, sum) = bytes[..Self::BYTES].split_at(Self::BYTES - CHECKSUM_BYTES);
        let Some(&model_kind) =
            ModelKind::VARIANTS.get(usize::from(*model_kind)).filter(|_| sum == checksum(contents))
        else {
            refuse!("model_damaged", "this model is damaged: its checksum is wrong");
        };
        Ok(Self { model_kind, weights: Model::read_weights(weights, INPUTS) })
    }

    /// The contents of a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &[VERSION, self.model_kind as u8]].concat();
        self.weights.write_weights(&mut bytes);
        bytes.extend(checksum(&bytes));
        bytes
    }
}
