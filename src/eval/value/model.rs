//! A value network's weights as they are stored. `docs/formats.md` has the format.

use strum::VariantArray;

use super::{INPUTS, ModelKind, SCORES, Shortlist, inputs::VERSION_1_INPUTS};
use crate::{
    Result,
    eval::network::{HALF, MAX_TOWERS, Model},
    hash::checksum,
    refuse,
};

const MAGIC: &[u8] = b"stacklab value network";
const VERSION: u8 = 2;
const CHECKSUM_BYTES: usize = 4;

/// Rounded weights, with what they were trained for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueModel {
    /// The goal and mode that it was trained for.
    pub model_kind: ModelKind,
    /// The layers, which have the risk network's shape.
    pub weights: Model,
    /// The moves that it judges deep in a search. Without one, it judges them all.
    pub shortlist: Option<Shortlist>,
}

impl ValueModel {
    /// Whether a file starts like a value model, and not like the risk network's.
    pub fn is_one(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// Reads the model at the start of a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::split_file(bytes).map(|(model, _)| model)
    }

    /// Reads the model at the start of a file, and gives the bytes after it too.
    pub fn split_file(bytes: &[u8]) -> Result<(Self, &[u8])> {
        let Some(&[version, model_kind, ref rest @ ..]) = bytes.strip_prefix(MAGIC) else {
            refuse!(
                "not_a_value_network",
                "this is not a value network; `stacklab train network:goal=GOAL` makes one"
            );
        };
        Model::check_version(version, VERSION)?;
        let (inputs, towers, scores, weights) = match (version, rest) {
            (1, _) | (_, [] | [_]) => (VERSION_1_INPUTS, 1, 0, rest),
            (_, &[towers, has_shortlist, ref weights @ ..]) => (
                INPUTS,
                usize::from(towers).clamp(1, MAX_TOWERS),
                SCORES * usize::from(has_shortlist > 0),
                weights,
            ),
        };
        let weight_bytes = Model::weight_bytes(inputs, towers);
        let length = bytes.len() - weights.len() + weight_bytes + scores;
        Model::check_length(bytes, length + CHECKSUM_BYTES)?;
        let (contents, after) = bytes.split_at(length);
        let (sum, after) = after.split_at(CHECKSUM_BYTES);
        let Some(&model_kind) =
            ModelKind::VARIANTS.get(usize::from(model_kind)).filter(|_| sum == checksum(contents))
        else {
            refuse!("model_damaged", "this model is damaged: its checksum is wrong");
        };

        let scores = weights[weight_bytes..][..scores].iter().map(|&byte| byte as i8);
        let shortlist = (scores.len() > 0).then(|| Shortlist::new(scores.collect()));
        let mut weights = Model::read_weights(weights, inputs, towers);
        // The inputs that version 1 lacks are the last ones, and have no effect with weights of 0.
        weights.first.resize(towers * INPUTS * HALF, 0);
        Ok((Self { model_kind, weights, shortlist }, after))
    }

    /// The contents of a model file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header =
            [VERSION, self.model_kind as u8, self.weights.towers() as u8, self.shortlist.is_some().into()];
        let mut bytes = [MAGIC, &header].concat();
        self.weights.write_weights(&mut bytes);
        bytes
            .extend(self.shortlist.iter().flat_map(|shortlist| shortlist.0.iter().map(|&score| score as u8)));
        bytes.extend(checksum(&bytes));
        bytes
    }
}
